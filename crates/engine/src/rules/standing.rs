//! Changes to how one memory stands, rather than to what it says.

use chrono::TimeDelta;
use mempane_domain::{Content, Record, Severity, lifetime, micros, source};
use mempane_protocol::{Action, OWNER, Result, ReviewType, State};
use mempane_store::{lineage, memories, reviews, tombstones};

use super::{queue, schedule};
use crate::context::{ReadContext, WriteContext, audit};

/// The owner vouches for it, which lifts its source's lifetime. The caller saves the record.
pub fn confirm(cx: &ReadContext, record: &mut Record, content: &Content) -> Result<()> {
    let project = cx.project(Some(&record.project))?;
    record.confirmed = true;
    record.trust = source::CONFIRMED;
    record.review_at = Some(cx.now + lifetime::review_interval(&project.content.rules.lifetimes, content));
    Ok(())
}

/// The trust that this content has in a memory that nobody confirmed.
pub fn unconfirmed_trust(cx: &ReadContext, record: &Record, content: &Content) -> Result<u8> {
    let claimed = source::trust(content.source.r#type);
    let most = if record.batch.is_some() { source::IMPORTED } else { claimed };
    Ok(claimed.min(most).min(lineage::lowest_trust_above(cx.db, &record.id)?))
}

/// Confirms it, and takes away any date. The caller saves the record.
pub fn keep_for_good(cx: &ReadContext, record: &mut Record) -> Result<()> {
    record.chosen_end = None;
    record.end_is_firm = false;
    confirm(cx, record, &record.content.clone())
}

pub fn supersede(cx: &WriteContext, successor: &Record, replaced: Vec<Record>) -> Result<()> {
    // To the owner, replacing a memory is correcting it away.
    if cx.caller.actor == OWNER && successor.confirmed {
        replaced
            .iter()
            .try_for_each(|old| tombstones::bury(cx.db, &old.tombstone(), Severity::Hold, cx.now))?;
    }
    replace_quietly(cx, successor, replaced)
}

/// Leaves their texts free to be written again.
pub fn replace_quietly(cx: &WriteContext, successor: &Record, mut replaced: Vec<Record>) -> Result<()> {
    for old in &mut replaced {
        old.superseded_by = Some(successor.id.clone());
        retire(cx, old, State::Superseded)?;
    }
    audit::entry(Action::Supersede).target(&successor.id).log_change(cx, &replaced)
}

/// For one that was held, archived or replaced until now. The caller saves the record.
pub fn activate(cx: &WriteContext, record: &mut Record) -> Result<()> {
    let since = record.retired_at.take().unwrap_or(record.created_at);
    record.state = State::Active;
    record.superseded_by = None;
    memories::note_absence(cx.db, &record.id, since, cx.now)
}

/// What agents asked for goes on waiting. Mempane's own questions about the memory are moot.
pub fn retire(cx: &WriteContext, record: &mut Record, state: State) -> Result<()> {
    record.state = state;
    record.retired_at = Some(cx.now);
    schedule::save(cx, record)?;
    let moot = reviews::about(cx.db, &record.id)?
        .into_iter()
        .filter(|item| !matches!(item.r#type, ReviewType::Forget | ReviewType::Edit));
    moot.into_iter().try_for_each(|item| queue::close(cx, &item))
}

/// Forgetting rules leave it alone for a year.
pub fn spare(cx: &WriteContext, record: &Record) -> Result<()> {
    memories::spare(cx.db, &record.id, Some(micros(cx.now + TimeDelta::days(365))))
}
