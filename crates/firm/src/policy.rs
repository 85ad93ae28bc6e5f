//! `policy.toml`. A key that is not known is an error: a misspelt rule must not go unnoticed.

use std::path::Path;

use mempane_protocol::{Controller, Error, Policy, SensitiveCategory, errors, json, limits};
use serde::{Deserialize, Deserializer, de::Error as _};
use sha2::{Digest, Sha256};

use crate::{PublicKey, disk};

#[derive(Debug)]
pub struct Trouble {
    pub line: Option<u32>,
    pub error: Error,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(deserialize_with = "key")]
    office_key: Option<String>,
    blocked_words: List,
    blocked_sources: List,
    #[serde(deserialize_with = "categories")]
    blocked_sensitive: Vec<SensitiveCategory>,
    #[serde(deserialize_with = "days")]
    retention_days: Option<u32>,
    purposes: Option<List>,
    controller: Controller,
    #[serde(deserialize_with = "folder")]
    requests_folder: Option<String>,
}

/// Between double quotes, the `\t` of `C:\temp` is a tab.
fn refuse_escapes(text: &str) -> Result<(), &'static str> {
    if text.contains(char::is_control) { Err("put a path with backslashes in single quotes") } else { Ok(()) }
}

/// Sorted, so that the same entries give the same digest.
#[derive(Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
struct List(Vec<String>);

impl TryFrom<Vec<String>> for List {
    type Error = String;

    fn try_from(entries: Vec<String>) -> Result<Self, String> {
        let mut entries: Vec<String> = entries
            .iter()
            .map(|entry| entry.trim().into())
            .filter(|entry: &String| !entry.is_empty())
            .collect();
        entries.iter().try_for_each(|entry| refuse_escapes(entry))?;
        entries.sort();
        entries.dedup();
        if entries.len() > limits::POLICY_ENTRIES {
            return Err(format!("a list has at most {} entries", limits::POLICY_ENTRIES));
        }
        Ok(Self(entries))
    }
}

fn key<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let key = PublicKey::parse(&String::deserialize(value)?);
    key.map(|key| Some(key.text()))
        .ok_or_else(|| D::Error::custom("expected the key that `mempane office init` prints"))
}

fn folder<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let path = String::deserialize(value)?;
    refuse_escapes(&path).map(|()| Some(path)).map_err(D::Error::custom)
}

fn categories<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<SensitiveCategory>, D::Error> {
    let parsed: Result<Vec<_>, _> =
        List::deserialize(value)?.0.iter().map(|name| name.to_lowercase().parse()).collect();
    let mut categories = parsed.map_err(D::Error::custom)?;
    categories.sort();
    categories.dedup();
    Ok(categories)
}

fn days<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    let days = u32::deserialize(value).ok().filter(|days| (1..=limits::LONGEST_DAYS).contains(days));
    days.map(Some).ok_or_else(|| {
        D::Error::custom(format!("expected a number of days from 1 to {}", limits::LONGEST_DAYS))
    })
}

pub fn parse(path: &Path, bytes: &[u8]) -> Result<Policy, Trouble> {
    let at = |offset: usize, reason: &str| {
        let line = 1 + bytes[..offset.min(bytes.len())].iter().filter(|byte| **byte == b'\n').count() as u32;
        Trouble { line: Some(line), error: errors::policy_line(path.display(), line, reason.trim()) }
    };
    let text = str::from_utf8(bytes).map_err(|error| at(error.valid_up_to(), "save the file as UTF-8"))?;
    // A failed copy must not lift the policy.
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        return Err(at(0, "the file is empty; remove it to lift the policy"));
    }
    let written: Written = toml_edit::de::from_str(text)
        .map_err(|error| at(error.span().map_or(0, |span| span.start), error.message()))?;
    Ok(Policy {
        office_key: written.office_key,
        blocked_words: written.blocked_words.0,
        blocked_sources: written.blocked_sources.0,
        blocked_sensitive: written.blocked_sensitive,
        retention_days: written.retention_days,
        purposes: written.purposes.map(|purposes| purposes.0),
        controller: written.controller,
        requests_folder: written.requests_folder,
    })
}

pub fn read(path: &Path) -> Result<Policy, Trouble> {
    parse(path, &disk::read(path, limits::POLICY_BYTES).map_err(|error| Trouble { line: None, error })?)
}

/// Of the rules. A shared folder has another path on each system.
pub fn digest(policy: &Policy) -> String {
    hex::encode(&Sha256::digest(json(&Policy { requests_folder: None, ..policy.clone() }))[..8])
}

pub fn sample(office_key: &PublicKey) -> String {
    include_str!("sample-policy.toml").replace("@KEY@", &office_key.text())
}
