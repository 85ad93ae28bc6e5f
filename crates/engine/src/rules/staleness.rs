//! What shows that a memory may be out of date. It is worked out whenever the memory is shown, so it follows the clock,
//! the project's folder and each edit.

use mempane_domain::Record;
use mempane_protocol::{Result, Time, days};
use mempane_search::plans;
use mempane_store::memories;

use super::paths;
use crate::context::ReadContext;

/// "Next week" counts from then, whatever labels it was given since.
fn worded_at(cx: &ReadContext, record: &Record) -> Result<Time> {
    if record.revision > 1 {
        let versions = memories::versions(cx.db, record)?;
        let first = versions.iter().find(|version| version.content.text == record.content.text);
        if let Some(reworded) = first.filter(|version| version.revision > 1) {
            return Ok(reworded.at);
        }
    }
    Ok(record.content.observed_at.unwrap_or(record.created_at))
}

pub fn valid_until(cx: &ReadContext, record: &Record) -> Result<Option<Time>> {
    let content = &record.content;
    if content.valid_until.is_some() || !plans::may_end(&content.text) {
        return Ok(content.valid_until);
    }
    Ok(plans::end(&content.text, days::of(worded_at(cx, record)?)).map(days::start))
}

/// Whether its plan has passed, while the same words, said now, would look ahead again: "The demo is tomorrow".
pub fn means_another_day_now(cx: &ReadContext, record: &Record) -> Result<bool> {
    let has_passed = valid_until(cx, record)?.is_some_and(|end| end <= cx.now);
    let today = days::of(cx.now);
    Ok(has_passed && plans::end(&record.content.text, today).is_some_and(|end| end > today))
}

pub fn missing_paths(cx: &ReadContext, record: &Record) -> Result<Option<Vec<String>>> {
    if !record.content.text.contains('/') {
        return Ok(None);
    }
    let directory = cx.directory()?;
    let folder = directory.project(&record.project).and_then(|project| project.content.path.as_deref());
    Ok(folder
        .map(|folder| paths::missing(&record.content.text, folder))
        .filter(|missing| !missing.is_empty()))
}
