//! The public data sets, and the project's own fixtures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

pub struct Data {
    pub folder: PathBuf,
    pub tune: bool,
}

pub fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

pub fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn rows(path: &Path) -> Result<Vec<Value>> {
    read(path)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Data {
    pub fn json(&self, name: &str) -> Result<Value> {
        Ok(serde_json::from_str(&read(&self.folder.join(name))?)?)
    }

    pub fn rows(&self, name: &str) -> Result<Vec<Value>> {
        rows(&self.folder.join(name))
    }

    /// The half that was not tuned on, unless this is a tuning run.
    fn half(&self, name: &str, ending: &str) -> PathBuf {
        repository()
            .join(format!("tests/fixtures/{name}-{}.{ending}", if self.tune { "tune" } else { "holdout" }))
    }

    pub fn fixture(&self, name: &str) -> Result<Vec<Value>> {
        rows(&self.half(name, "jsonl"))
    }

    pub fn json_fixture(&self, name: &str) -> Result<Value> {
        Ok(serde_json::from_str(&read(&self.half(name, "json"))?)?)
    }

    pub fn miss(&self, what: impl std::fmt::Display) {
        if self.tune {
            eprintln!("  {what}");
        }
    }

    /// LoCoMo's generated facts, for each conversation.
    pub fn observations(&self) -> Result<Vec<Vec<String>>> {
        let members = |object: &Value| {
            object.as_object().into_iter().flat_map(|members| members.values().cloned()).collect::<Vec<_>>()
        };
        let facts = |conversation: &Value| {
            let by_speaker =
                members(&conversation["observation"]).iter().flat_map(members).collect::<Vec<_>>();
            by_speaker.iter().flat_map(items).map(|fact| text(&fact[0]).to_owned()).collect()
        };
        Ok(items(&self.json("locomo-dev.json")?).iter().map(facts).collect())
    }

    pub fn questions(&self) -> Result<Vec<String>> {
        let locomo = self.json("locomo-dev.json")?;
        Ok(items(&locomo)
            .iter()
            .flat_map(|conversation| items(&conversation["qa"]))
            .map(|pair| text(&pair["question"]).into())
            .collect())
    }

    /// Pairs of persona sentences, all different.
    pub fn texts(&self, range: std::ops::Range<usize>) -> Result<Vec<String>> {
        let all = read(&self.folder.join("personas.txt"))?;
        let lines: Vec<_> = all.lines().collect();
        let pair = |n: usize| {
            format!("{} {}", lines[n % lines.len()], lines[(n * 7_919 + n / lines.len() + 1) % lines.len()])
        };
        Ok(range.map(pair).collect())
    }
}
