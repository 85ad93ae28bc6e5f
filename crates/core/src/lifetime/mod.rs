//! When a memory's service ends, and what starts its lifetime anew. Nothing here erases: see `countdown`.

pub mod countdown;

use chrono::TimeDelta;
use mempane_protocol::{Expiry, Kind, Lifetimes, Result, Role, Rules, SourceType, State, Time};

use crate::{
    memory::keys,
    op::Op,
    source,
    store::memories::{self, Content, Record},
};

pub const LONGEST_REVIEW_DAYS: u32 = 365;

/// The keys of the graph tools, Anthropic's memory tool and the LangGraph store, which replace things that never expire.
const LASTING_KEYS: [&str; 3] = ["graph:", "/memories/", "langgraph/"];

/// Noting every read would make each one a write to every memory that it serves.
const USE_NOTED_EVERY: TimeDelta = TimeDelta::hours(1);

pub fn is_lasting(content: &Content) -> bool {
    content.key.as_ref().is_some_and(|key| LASTING_KEYS.iter().any(|start| key.starts_with(start)))
}

/// Outside content shortens the life of whatever is built on it.
fn of_source(record: &Record, lifetimes: &Lifetimes) -> TimeDelta {
    let by_source = match record.content.source.r#type {
        SourceType::Record => lifetimes.record,
        SourceType::User => lifetimes.user,
        SourceType::Import => lifetimes.import,
        SourceType::Inferred => lifetimes.inferred,
        SourceType::Summary => lifetimes.summary,
        SourceType::External => lifetimes.external,
    };
    let limits = [
        (record.content.kind == Kind::Episodic).then_some(lifetimes.event),
        (record.trust == source::OUTSIDE).then_some(lifetimes.external),
    ];
    TimeDelta::days(limits.into_iter().flatten().fold(by_source, u32::min).into())
}

pub fn review_interval(lifetimes: &Lifetimes, content: &Content) -> TimeDelta {
    let days = if content.kind == Kind::Procedural { lifetimes.procedure_review } else { lifetimes.review };
    TimeDelta::days(days.min(LONGEST_REVIEW_DAYS).into())
}

pub fn retention_end(record: &Record, rules: &Rules) -> Option<Time> {
    rules.retention_days.map(|days| record.created_at + TimeDelta::days(days.into()))
}

/// When its service ends, and why.
pub fn end(record: &Record, rules: &Rules) -> Option<(Time, Expiry)> {
    let is_outside = record.trust == source::OUTSIDE;
    let has_lifetime = record.state == State::Active
        && !record.confirmed
        && !record.end_is_firm
        && (is_outside || !is_lasting(&record.content));
    let ends = [
        (retention_end(record, rules), Expiry::Retention),
        (record.chosen_end.filter(|_| record.state != State::Archived), Expiry::Chosen),
        (
            has_lifetime.then(|| record.used_at + of_source(record, &rules.lifetimes)),
            if is_outside { Expiry::Outside } else { Expiry::Unused },
        ),
    ];
    ends.into_iter().filter_map(|(end, why)| Some((end?, why))).min_by_key(|(end, _)| *end)
}

/// Once the retention period is over, that is the reason which counts: renewing cannot help.
pub fn why_it_ends(record: &Record, rules: &Rules, now: Time) -> Option<Expiry> {
    let is_past_retention = retention_end(record, rules).is_some_and(|end| end <= now);
    end(record, rules).map(|(_, why)| if is_past_retention { Expiry::Retention } else { why })
}

/// Shortens its lifetime without making that a date which erases it.
pub fn lapse_by(record: &mut Record, lifetimes: &Lifetimes, end: Time) {
    record.used_at = record.used_at.min(end - of_source(record, lifetimes));
}

/// Works out the dates that follow from the rest of the record.
pub fn schedule(op: &Op, record: &mut Record) -> Result<()> {
    let directory = op.directory()?;
    let Some(project) = directory.project(&record.project) else { return Ok(()) };
    let rules = &project.content.rules;
    record.expires_at = end(record, rules).map(|(end, _)| end);
    record.review_at.get_or_insert(record.created_at + review_interval(&rules.lifetimes, &record.content));
    record.ended_day =
        countdown::has_begun(record, rules, op.now).then(|| record.ended_day.unwrap_or(directory.today));
    Ok(())
}

/// The one way to save how a memory stands.
pub fn save(op: &Op, record: &mut Record) -> Result<()> {
    let expired_since = record.expires_at.filter(|end| *end <= op.now);
    schedule(op, record)?;
    if let Some(since) = expired_since.filter(|_| record.expires_at.is_none_or(|end| end > op.now)) {
        memories::note_absence(op.db, &record.id, since, op.now)?;
    }
    memories::save_standing(op.db, record)
}

/// A read, an edit or the same text again. Returns whether that changed the record, which the caller saves.
pub fn note_use(op: &Op, record: &mut Record) -> Result<bool> {
    let before = (record.used_at, record.used_day);
    if record.trust != source::OUTSIDE && op.now - record.used_at > USE_NOTED_EVERY {
        record.used_at = op.now;
    }
    record.used_day = op.directory()?.today;
    Ok((record.used_at, record.used_day) != before)
}

/// For memories that are being handed out. An auditor's look is no use.
pub fn note_reads(op: &Op, records: &mut [Record]) -> Result<()> {
    for record in records.iter_mut().filter(|_| op.caller.role != Role::Auditor) {
        if note_use(op, record)? {
            save(op, record)?;
        }
    }
    Ok(())
}

/// The owner wants it served again: a date that has passed goes, and a lifetime that has run out starts anew.
pub fn revive(op: &Op, record: &mut Record) -> Result<()> {
    if record.chosen_end.is_some_and(|end| end <= op.now) {
        (record.chosen_end, record.end_is_firm) = (None, false);
    }
    let directory = op.directory()?;
    let ending = directory.project(&record.project).and_then(|project| end(record, &project.content.rules));
    if ending.is_some_and(|(end, why)| end <= op.now && why != Expiry::Retention) {
        (record.used_at, record.used_day) = (op.now, directory.today);
    }
    Ok(())
}

/// Whether the same text, written again, has it served.
pub fn is_renewed_by_use(op: &Op, record: &Record, rules: &Rules) -> Result<bool> {
    let mut used = record.clone();
    note_use(op, &mut used)?;
    Ok(end(&used, rules).is_none_or(|(end, _)| end > op.now))
}

/// Applies a project's rules to all that it has, after they changed or its memories came from elsewhere.
pub fn apply_rules(op: &Op, project: &str) -> Result<()> {
    for n in op.db.column("SELECT n FROM memories WHERE project = ? ORDER BY n", [project])? {
        let Some(mut record) = memories::numbered(op.db, n)? else { continue };
        let dates = |record: &Record| (record.expires_at, record.review_at, record.ended_day);
        // Format 1 left an expired value holding its key beside the one that was written after it.
        if record.state_at(op.now) == State::Expired && !keys::rivals(op, &record)?.is_empty() {
            keys::settle(op, &record.id)?;
            record = memories::numbered(op.db, n)?.unwrap_or(record);
        }
        let mut scheduled = record.clone();
        schedule(op, &mut scheduled)?;
        if dates(&scheduled) != dates(&record) {
            save(op, &mut record)?;
        }
    }
    Ok(())
}

/// Moves the review dates by as much as the days until a review have changed.
pub fn move_reviews(op: &Op, project: &str, before: &Lifetimes, after: &Lifetimes) -> Result<()> {
    if (before.review, before.procedure_review) == (after.review, after.procedure_review) {
        return Ok(());
    }
    let latest = op.now + TimeDelta::days(LONGEST_REVIEW_DAYS.into());
    for n in op.db.column("SELECT n FROM memories WHERE project = ?", [project])? {
        let Some(mut record) = memories::numbered(op.db, n)? else { continue };
        let by = review_interval(after, &record.content) - review_interval(before, &record.content);
        record.review_at = record.review_at.map(|due| (due + by).min(latest));
        save(op, &mut record)?;
    }
    Ok(())
}
