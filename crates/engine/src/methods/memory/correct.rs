//! `memory.correct` and `memory.restore`.

use mempane_domain::{Content, MemoryId, PersonId, Record, tidy, tidy_all};
use mempane_protocol::{MemoryCorrect, MemoryRestore, Outcome, Result, Time, Written, errors, limits};
use mempane_store::{memories, people, steps};

use super::{
    draft::tidy_source,
    edit::{self, Edit, Intent},
    undo,
};
use crate::{
    context::{ReadContext, WriteContext},
    rules::{outcome::gated, standing},
};

fn at_revision(cx: &ReadContext, id: &str, revision: u32) -> Result<Record> {
    let record = cx.memory(&cx.everywhere()?.ignoring_switches(), id)?;
    if record.revision != revision {
        return Err(errors::revision_outdated(record.revision));
    }
    Ok(record.into_record())
}

/// Sending back the expiry that was read sets no date. An agent can only bring the end forward.
fn date_asked_for(cx: &ReadContext, record: &Record, asked: Option<Option<Time>>) -> Option<Option<Time>> {
    let asked = asked?.map(limits::writable);
    let is_earlier = asked.is_some_and(|asked| record.expires_at.is_none_or(|end| asked < end));
    let is_new = asked != record.chosen_end && (asked.is_none() || asked != record.expires_at);
    (is_new && (cx.is_owner() || is_earlier)).then_some(asked)
}

pub fn correct(cx: &WriteContext, params: MemoryCorrect) -> Result<Written> {
    let record = at_revision(cx, &params.id, params.revision)?;
    // The owner can put things right even on a full disk.
    if !cx.is_owner() {
        cx.admit_writes(1)?;
    }
    let intent =
        Intent::Correct { claims_source: params.source.is_some(), gives_text: params.text.is_some() };
    let mut edit = Edit::of(&record, intent);
    let old = edit.content;
    edit.content = Content {
        text: params.text.unwrap_or(old.text),
        kind: params.kind.unwrap_or(old.kind),
        source: params.source.map_or(old.source, tidy_source),
        tags: params.tags.map_or(old.tags, tidy_all),
        filed: old.filed && params.category.is_none(),
        category: params.category.map_or(old.category, tidy),
        key: params.key.map_or(old.key, tidy),
        purpose: params.purpose.map_or(old.purpose, tidy),
        confidence: params.confidence.unwrap_or(old.confidence),
        importance: params.importance.unwrap_or(old.importance),
        observed_at: params.observed_at.unwrap_or(old.observed_at),
        valid_until: params.valid_until.unwrap_or(old.valid_until),
        ..old
    };
    edit.chosen_end = date_asked_for(cx, &record, params.expires_at);
    if let Some(named) = params.subjects {
        edit.named = named;
        // An agent that could drop a person would put the memory out of reach of their requests.
        if cx.is_owner() {
            edit.subjects.clear();
        }
    }
    gated(cx, &record.project.clone(), || edit::submit(cx, record, edit))
}

/// Brings back a revision as it was, with its trust and its people, and takes back what the later ones did to others.
pub fn restore(cx: &WriteContext, params: MemoryRestore) -> Result<Written> {
    let record = at_revision(cx, &params.id, params.revision)?;
    let version =
        memories::versions(cx.db, &record)?.into_iter().find(|version| version.revision == params.to);
    let version = version.ok_or_else(errors::no_such_revision)?;
    let trust =
        version.trust.map_or_else(|| standing::unconfirmed_trust(cx, &record, &version.content), Ok)?;
    let edit = Edit {
        content: version.content,
        subjects: with_restricted(cx, people::existing(cx.db, version.subjects)?, &record)?,
        ..Edit::of(&record, Intent::Restore { revision: params.to, confirmed: version.confirmed, trust })
    };
    let later = steps::since(cx.db, &record.id, params.to)?;
    let written = gated(cx, &record.project.clone(), || edit::submit(cx, record, edit))?;
    if written.outcome == Outcome::Stored {
        undo::restore_others(cx, &MemoryId::new(&params.id), &later)?;
    }
    Ok(written)
}

/// Going back in time must not lift a restriction.
fn with_restricted(cx: &ReadContext, mut subjects: Vec<PersonId>, record: &Record) -> Result<Vec<PersonId>> {
    let directory = cx.directory()?;
    subjects.extend(record.subjects.iter().filter(|person| directory.restricted.contains(person)).cloned());
    Ok(subjects)
}
