//! When a memory's service ends. Nothing here erases: see `countdown`.

use chrono::TimeDelta;
use mempane_protocol::{Expiry, Kind, Lifetimes, SourceType, State, Time};

use crate::{
    directory::Directory,
    records::{Content, ProjectRow, Record},
    source,
    time::Day,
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

pub fn retention_end(record: &Record, project: &ProjectRow) -> Option<Time> {
    project.retention_days().map(|days| record.created_at + TimeDelta::days(days.into()))
}

/// When its service ends, and why.
pub fn end(record: &Record, project: &ProjectRow) -> Option<(Time, Expiry)> {
    let is_outside = record.trust == source::OUTSIDE;
    let has_lifetime = record.state == State::Active
        && !record.confirmed
        && !record.end_is_firm
        && !record.is_managed()
        && (is_outside || !is_lasting(&record.content));
    let ends = [
        (retention_end(record, project), Expiry::Retention),
        (record.chosen_end.filter(|_| record.state != State::Archived), Expiry::Chosen),
        (
            has_lifetime.then(|| record.used_at + of_source(record, &project.content.rules.lifetimes)),
            if is_outside { Expiry::Outside } else { Expiry::Unused },
        ),
    ];
    ends.into_iter().filter_map(|(end, why)| Some((end?, why))).min_by_key(|(end, _)| *end)
}

/// Once the retention period is over, that is the reason which counts: renewing cannot help.
pub fn why_it_ends(record: &Record, project: &ProjectRow, now: Time) -> Option<Expiry> {
    let is_past_retention = retention_end(record, project).is_some_and(|end| end <= now);
    end(record, project).map(|(_, why)| if is_past_retention { Expiry::Retention } else { why })
}

/// Shortens its lifetime without making that a date which erases it.
pub fn lapse_by(record: &mut Record, lifetimes: &Lifetimes, end: Time) {
    record.used_at = record.used_at.min(end - of_source(record, lifetimes));
}

/// What is held waits for the owner, and what the owner pinned or archived is to be kept.
pub fn erasing_date(record: &Record) -> Option<Time> {
    record.chosen_end.filter(|_| matches!(record.state, State::Active | State::Superseded) && !record.pinned)
}

fn is_counting_down(record: &Record, project: &ProjectRow, now: Time) -> bool {
    [erasing_date(record), retention_end(record, project)].into_iter().flatten().any(|end| end <= now)
}

/// Works out the dates that follow from the rest of the record.
pub fn work_out_dates(record: &mut Record, directory: &Directory, now: Time) {
    let Some(project) = directory.project(&record.project) else { return };
    let lifetimes = &project.content.rules.lifetimes;
    record.expires_at = end(record, project).map(|(end, _)| end);
    record.review_at.get_or_insert(record.created_at + review_interval(lifetimes, &record.content));
    record.ended_day =
        is_counting_down(record, project, now).then(|| record.ended_day.unwrap_or(directory.today));
}

/// A read, an edit or the same text again. Returns whether that changed the record.
pub fn note_use(record: &mut Record, today: Day, now: Time) -> bool {
    let before = (record.used_at, record.used_day);
    if record.trust != source::OUTSIDE && now - record.used_at > USE_NOTED_EVERY {
        record.used_at = now;
    }
    record.used_day = today;
    (record.used_at, record.used_day) != before
}

/// Whether the same text, written again, has it served.
pub fn is_renewed_by_use(record: &Record, project: &ProjectRow, now: Time) -> bool {
    let mut used = record.clone();
    note_use(&mut used, record.used_day, now);
    end(&used, project).is_none_or(|(end, _)| end > now)
}

/// The owner wants it served again: a date that has passed goes, and a lifetime that has run out starts anew.
pub fn revive(record: &mut Record, directory: &Directory, now: Time) {
    if record.chosen_end.is_some_and(|end| end <= now) {
        record.chosen_end = None;
        record.end_is_firm = false;
    }
    let ending = directory.project(&record.project).and_then(|project| end(record, project));
    if ending.is_some_and(|(end, why)| end <= now && why != Expiry::Retention) {
        record.used_at = now;
        record.used_day = directory.today;
    }
}
