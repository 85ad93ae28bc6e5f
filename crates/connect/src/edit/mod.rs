//! Changes Mempane's parts of a configuration, and keeps its comments, order and layout.

mod json;
mod toml;

use std::path::Path;

use serde_json::Value;

use crate::setting::{Part, Setting};

/// What is wrong with a file's text.
pub type Problem = String;

const BYTE_ORDER_MARK: &str = "\u{feff}";

fn is_toml(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == "toml")
}

fn unmarked(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

pub fn parse(file: &Path, text: &str) -> Result<Value, Problem> {
    if is_toml(file) { toml::parse(unmarked(text)) } else { json::parse(unmarked(text)) }
}

/// Puts in the settings that are wanted, and makes the places of the others as they are in `original`.
/// They are all of one file.
pub fn apply(text: &str, settings: &[&Setting], original: &str) -> Result<String, Problem> {
    let edited = match settings {
        [Setting { part: Part::Whole(whole), is_wanted, .. }] => {
            return Ok(if *is_wanted { whole } else { original }.into());
        }
        [setting] if is_toml(&setting.file) => toml::apply(unmarked(text), setting, unmarked(original))?,
        _ => json::apply(unmarked(text), settings, unmarked(original))?,
    };
    Ok(if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.to_owned() + &edited } else { edited })
}

pub fn at<'a>(root: &'a Value, path: &[&str]) -> &'a Value {
    path.iter().fold(root, |value, name| &value[name])
}
