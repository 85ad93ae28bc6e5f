//! One record of a file becomes a memory. An ordinary import is never confirmed and gains no trust; a move keeps all.

use chrono::TimeDelta;
use mempane_domain::{ActorId, Content, MemoryId, Version, as_strings, lifetime, source, tidy_all};
use mempane_formats::{Record, export::Original};
use mempane_gate::{Arrival, Submitter, inspect, judge};
use mempane_protocol::{Action, IMPORT, Kind, Outcome, PersonRef, Result, ReviewType, Rule, State, Written};
use mempane_store::{imports::original_ids, memories, people, reviews};

use super::destination::{self, Destination};
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::memory::{draft::Draft, repeat},
    rules::{admission, keys, outcome::accepted, schedule, standing},
};

/// How one import treats each of its records.
pub struct Terms<'a> {
    pub batch: &'a str,
    pub is_move: bool,
    pub arrival: Arrival,
}

fn parents(cx: &ReadContext, batch: &str, original: &Original) -> Result<Vec<MemoryId>> {
    original
        .derived_from
        .iter()
        .filter_map(|id| original_ids::memory_of(cx.db, batch, id).transpose())
        .collect()
}

pub fn draft(cx: &WriteContext, destination: &mut Destination, terms: Terms, from: &Record) -> Result<Draft> {
    let Terms { batch, is_move, mut arrival } = terms;
    let mut write = from.write.clone();
    let original = from.original.as_ref();
    let is_move = is_move && original.is_some();
    if original.is_none() && write.kind.is_none() && inspect::gives_orders(&write.text) {
        write.kind = Some(Kind::Procedural);
    }
    from.restricted.iter().try_for_each(|person| destination::restrict(cx, person.clone()))?;
    arrival.is_restricted =
        is_move || !from.restricted.is_empty() || original.is_some_and(|original| original.is_restricted);
    arrival.is_held = from.state == State::Pending;
    if let Some(original) = original {
        write.derived_from = Some(as_strings(&parents(cx, batch, original)?));
        for (named, id) in write.subjects.iter_mut().flatten().zip(&original.subjects) {
            if let Some(id) = destination.person(id) {
                *named = PersonRef::Known { id: id.to_string() };
            }
        }
    }
    let mut draft = Draft::new(cx, if is_move { Submitter::Move } else { Submitter::Import }, write)?;
    let is_expired = from.state == State::Expired && draft.record.chosen_end.is_none_or(|end| end > cx.now);
    draft.lapses_at =
        [draft.lapses_at, from.lapses_at, is_expired.then_some(cx.now)].into_iter().flatten().min();
    draft.arrival = Some(arrival);
    let record = &mut draft.record;
    record.author = ActorId::new(IMPORT);
    record.editor = ActorId::new(IMPORT);
    record.batch = Some(batch.into());
    record.trust = record.trust.min(source::IMPORTED);
    record.end_is_firm &= from.lapses_at.is_none() && !is_expired;
    record.paused = from.paused;
    record.content.filed = from.filed;
    record.state = if from.state == State::Expired { State::Active } else { from.state };
    record.retired_at = matches!(from.state, State::Archived | State::Superseded).then_some(cx.now);
    if let Some(original) = original {
        let latest_review = cx.now + TimeDelta::days(lifetime::LONGEST_REVIEW_DAYS.into());
        record.trust = record.trust.min(original.trust.max(source::OUTSIDE));
        record.created_at = original.created_at.min(cx.now);
        record.content.carried = true;
        record.review_at = original.review_at.map(|due| due.min(latest_review));
        record.retired_at = original.retired_at.filter(|_| record.retired_at.is_some()).or(record.retired_at);
        if is_move {
            keep_everything(cx, destination, original, &mut draft)?;
        }
    }
    Ok(if from.state == State::Pending { draft.held_for(Rule::HeldBefore) } else { draft })
}

fn trust_of(confirmed: bool, claimed: u8) -> u8 {
    if confirmed { source::CONFIRMED } else { claimed.clamp(source::OUTSIDE, source::CONFIRMED - 1) }
}

fn keep_everything(
    cx: &WriteContext,
    destination: &mut Destination,
    original: &Original,
    draft: &mut Draft,
) -> Result<()> {
    let record = &mut draft.record;
    let kept = &original.kept;
    let details = &original.kept.details;
    record.confirmed = kept.confirmed && record.state != State::Pending;
    record.pinned = kept.pinned;
    record.content.quote.clone_from(&kept.quote);
    record.rule = kept.rule && record.may_be_rule();
    record.trust = trust_of(record.confirmed, original.trust);
    record.author = destination.author(cx, &kept.author, kept.author_name.as_deref())?;
    record.editor = match &details.editor {
        Some(editor) => destination.author(cx, editor, details.editor_name.as_deref())?,
        None => record.author.clone(),
    };
    record.revision = kept.revision.clamp(1, u32::MAX / 2);
    record.updated_at = kept.updated_at.min(cx.now);
    record.change = details.change.unwrap_or_default();
    let content = &mut record.content;
    content.inherited_categories =
        tidy_all([&content.inherited_categories[..], &details.inherited_categories].concat());
    content.inherited_purposes =
        tidy_all([&content.inherited_purposes[..], &details.inherited_purposes].concat());
    if let Some(used_at) = details.used_at {
        record.used_at = used_at.min(cx.now);
        record.end_is_firm = details.end_is_firm && record.chosen_end.is_some();
        draft.lapses_at = None;
    }
    Ok(())
}

/// Returns how many revisions were left out, because they hold what is never stored.
pub fn add_history(
    cx: &WriteContext,
    destination: &mut Destination,
    original: &Original,
    memory: &MemoryId,
) -> Result<u32> {
    let Some(record) = memories::get(cx.db, memory)? else { return Ok(0) };
    let mut left_out = 0;
    let mut later = record.revision;
    for earlier in &original.kept.details.revisions {
        let revision = &earlier.revision;
        if !(1..later).contains(&revision.revision) {
            continue;
        }
        later = revision.revision;
        let mut version = Version {
            revision: revision.revision,
            at: revision.at.min(record.updated_at),
            actor: destination.author(cx, &revision.actor, revision.actor_name.as_deref())?,
            change: revision.change,
            subjects: record.subjects.clone(),
            content: Content {
                text: revision.text.clone(),
                quote: record.content.quote.clone().filter(|_| revision.text == record.content.text),
                ..record.content.clone()
            },
            confirmed: false,
            trust: None,
        };
        if let Some(was) = earlier.was.clone() {
            let subjects = was.subjects.iter().filter_map(|id| destination.person(id).cloned());
            version.subjects = people::existing(cx.db, subjects.collect())?;
            version.confirmed = was.confirmed;
            version.trust = was.trust.map(|trust| trust_of(was.confirmed, trust));
            let content = &mut version.content;
            content.kind = was.kind;
            content.source = was.source;
            content.tags = was.tags;
            content.key = was.key;
            content.category = was.category;
            content.filed = was.filed;
            content.purpose = was.purpose;
        }
        match judge::history(version.content.clone(), &cx.directory()?.allowed_values)? {
            Some(content) => memories::add_version(cx.db, memory, &version, &content)?,
            None => left_out += 1,
        }
    }
    Ok(left_out)
}

/// For a record that an earlier import brought. Saying it again is a use, and a move brings what that import left out.
pub fn again(
    cx: &WriteContext,
    terms: &Terms,
    mut existing: mempane_domain::Record,
    from: &Record,
) -> Result<Written> {
    let was_expired = existing.state_at(cx.now) == State::Expired;
    schedule::count_use(cx, &mut existing)?;
    let kept = from.original.as_ref().map(|original| &original.kept);
    if let Some(kept) = kept.filter(|_| terms.is_move && existing.content.text == from.write.text) {
        let confirms = kept.confirmed && !existing.confirmed;
        if confirms {
            let content = existing.content.clone();
            standing::confirm(cx, &mut existing, &content)?;
        }
        let makes_rule = confirms && kept.rule;
        if confirms || (kept.pinned && !existing.pinned) {
            existing.rule |= makes_rule;
            existing.pinned |= kept.pinned;
            schedule::save(cx, &mut existing)?;
            audit::entry(Action::Import).target(terms.batch).log_change(cx, [&existing])?;
        }
        if confirms && existing.state == State::Pending {
            admission::admit(cx, &mut existing, vec![])?;
        }
    }
    if was_expired && existing.state_at(cx.now) == State::Active {
        audit::entry(Action::Renew).target(terms.batch).log_change(cx, [&existing])?;
        keys::settle(cx, &existing.id)?;
    }
    repeat::note_giver(cx, &existing, Some(terms.batch))?;
    let held = reviews::about(cx.db, &existing.id)?.into_iter().find(|item| item.r#type == ReviewType::Write);
    let (review, reasons) = held.map(|item| (Some(item.id), item.reasons)).unwrap_or_default();
    Ok(Written { review, reasons, ..accepted(Outcome::Duplicate, &existing.id) })
}
