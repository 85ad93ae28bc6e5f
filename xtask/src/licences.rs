//! Holds the window's npm packages to the licences that `deny.toml` allows for crates.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::{command, output, root};

/// An SPDX expression: every part of an AND needs one allowed choice.
fn is_allowed(expression: &str, allowed: &[&str]) -> bool {
    expression.split(" AND ").all(|part| part.split([' ', '(', ')']).any(|name| allowed.contains(&name)))
}

pub fn check_npm() -> Result<()> {
    let rules: toml::Table = fs::read_to_string(root().join("deny.toml"))?.parse()?;
    let allowed = rules["licenses"]["allow"].as_array().context("deny.toml allows no licence")?;
    let allowed: Vec<_> = allowed.iter().filter_map(toml::Value::as_str).collect();
    let packages: Vec<serde_json::Value> = serde_json::from_str(&output(&mut command("npm query .prod"))?)?;
    let refused: Vec<_> = packages
        .iter()
        .filter(|package| package["private"] != true)
        .filter(|package| !is_allowed(package["license"].as_str().unwrap_or_default(), &allowed))
        .map(|package| format!("{} ({})", package["name"], package["license"]))
        .collect();
    ensure!(refused.is_empty(), "these packages' licences are not allowed: {refused:#?}");
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_copyleft_licence_needs_an_allowed_alternative() {
        let cases = [("MIT OR GPL-3.0", true), ("(MIT OR ISC) AND GPL-3.0", false), ("", false)];
        for (expression, expected) in cases {
            assert_eq!(super::is_allowed(expression, &["MIT", "ISC"]), expected, "{expression}");
        }
    }
}
