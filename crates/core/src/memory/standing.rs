//! Changes to how one memory stands, rather than to what it says.

use chrono::TimeDelta;
use mempane_protocol::{Action, OWNER, Result, ReviewType, Rule, State};

use super::keys;
use crate::{
    audit,
    housekeeping::pairs,
    lifetime,
    op::Op,
    review, source,
    store::{
        lineage,
        memories::{self, Content, Record},
        micros, reviews,
        tombstones::Severity,
    },
};

/// The owner vouches for it, which lifts its source's lifetime. The caller saves the record.
pub fn confirm(op: &Op, record: &mut Record, content: &Content) -> Result<()> {
    let project = op.project(Some(&record.project))?;
    (record.confirmed, record.trust) = (true, source::CONFIRMED);
    record.review_at = Some(op.now + lifetime::review_interval(&project.content.rules.lifetimes, content));
    Ok(())
}

/// The trust that this content has in a memory that nobody confirmed.
pub fn unconfirmed_trust(op: &Op, record: &Record, content: &Content) -> Result<u8> {
    let claimed = source::trust(content.source.r#type);
    let most = if record.batch.is_some() { source::IMPORTED } else { claimed };
    Ok(claimed.min(most).min(lineage::lowest_trust_above(op.db, &record.id)?))
}

/// Confirms it, and takes away any date. The caller saves the record.
pub fn keep_for_good(op: &Op, record: &mut Record) -> Result<()> {
    (record.chosen_end, record.end_is_firm) = (None, false);
    confirm(op, record, &record.content.clone())
}

/// What follows when a memory starts to be served, or is edited.
pub fn take_effect(op: &Op, record: &Record, replaces: Vec<Record>) -> Result<()> {
    take_place(op, record, replaces)?;
    if record.state_at(op.now) == State::Active { pairs::check(op, record) } else { Ok(()) }
}

/// The same without guessing at contradictions, which needs the project's index.
pub fn take_place(op: &Op, record: &Record, replaces: Vec<Record>) -> Result<()> {
    // What arrives expired replaces nothing in force, and must not come back beside it.
    if record.state_at(op.now) != State::Active {
        return keys::settle(op, &record.id);
    }
    if record.confirmed {
        record.statement().unbury(op.db)?;
    }
    supersede(op, record, replaces)?;
    // What lies outside the writer's grant is not its to replace, nor to hear of.
    for hidden in &keys::rivals(op, record)? {
        pairs::open(op, record, hidden, Rule::SameKey)?;
    }
    Ok(())
}

pub fn supersede(op: &Op, successor: &Record, replaced: Vec<Record>) -> Result<()> {
    // To the owner, replacing a memory is correcting it away.
    if op.caller.actor == OWNER && successor.confirmed {
        replaced.iter().try_for_each(|old| old.statement().bury(op.db, Severity::Hold, op.now))?;
    }
    replace_quietly(op, successor, replaced)
}

/// Leaves their texts free to be written again.
pub fn replace_quietly(op: &Op, successor: &Record, mut replaced: Vec<Record>) -> Result<()> {
    for old in &mut replaced {
        old.superseded_by = Some(successor.id.clone());
        retire(op, old, State::Superseded)?;
    }
    audit::entry(Action::Supersede).target(&successor.id).log_change(op, &replaced)
}

/// For one that was held, archived or replaced until now. The caller saves the record.
pub fn activate(op: &Op, record: &mut Record) -> Result<()> {
    let since = record.retired_at.take().unwrap_or(record.created_at);
    (record.state, record.superseded_by) = (State::Active, None);
    memories::note_absence(op.db, &record.id, since, op.now)
}

/// What agents asked for goes on waiting. Mempane's own questions about the memory are moot.
pub fn retire(op: &Op, record: &mut Record, state: State) -> Result<()> {
    (record.state, record.retired_at) = (state, Some(op.now));
    lifetime::save(op, record)?;
    let moot = reviews::about(op.db, &record.id)?
        .into_iter()
        .filter(|item| !matches!(item.r#type, ReviewType::Forget | ReviewType::Edit));
    moot.into_iter().try_for_each(|item| review::close(op, &item))
}

/// Forgetting rules leave it alone for a year.
pub fn spare(op: &Op, record: &Record) -> Result<()> {
    memories::spare(op.db, &record.id, Some(micros(op.now + TimeDelta::days(365))))
}
