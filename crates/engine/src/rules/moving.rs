//! Takes memories to another project, whose rules then apply to them.

use std::collections::HashSet;

use mempane_domain::{MemoryId, ProjectRow, Record, countdown};
use mempane_gate::{Fields, inspect};
use mempane_protocol::{Action, Result, ReviewType, State, errors};
use mempane_store::{memories, reviews};

use super::{keys, policy, queue, schedule, sources, standing};
use crate::context::{ReadContext, WriteContext, audit};

pub struct Moved {
    pub ids: Vec<MemoryId>,
    /// They were in force before, and are not in the other project.
    pub no_longer_served: Vec<MemoryId>,
}

fn check_blocks(cx: &ReadContext, record: &Record, to: &ProjectRow) -> Result<()> {
    // What the policy withholds already, it withholds there too.
    if let (false, Some(reason)) =
        (cx.directory()?.blocks(record.n), policy::objections(cx, record, to.personal)?.pop())
    {
        return Err(errors::move_blocked(&record.id, reason.into_error()));
    }
    let rules = &to.content.rules;
    if rules.blocked_words.is_empty() && rules.blocked_sources.is_empty() && rules.record_data.is_empty() {
        return Ok(());
    }
    let origin = sources::of(cx, record)?.map(|origin| origin.name);
    let mut reasons =
        inspect::never_stored(&Fields::of(&record.content), Some(rules), &cx.directory()?.allowed_values);
    reasons.extend(inspect::source_objections(&record.content, origin.as_deref(), rules));
    reasons.pop().map_or(Ok(()), |reason| Err(errors::move_blocked(&record.id, reason.into_error())))
}

/// A question about two memories is moot once they are in two projects.
fn part_from_others(cx: &WriteContext, record: &Record, moving: &HashSet<MemoryId>) -> Result<()> {
    for item in
        reviews::about(cx.db, &record.id)?.iter().filter(|item| item.r#type == ReviewType::Contradiction)
    {
        if !item.other.iter().chain([&item.memory]).all(|id| moving.contains(id)) {
            queue::close(cx, item)?;
        }
    }
    Ok(())
}

/// Of two that say the same, the one that the owner has marked, or else the more trusted, stays in force.
pub fn settle_repeat(cx: &WriteContext, id: &MemoryId) -> Result<()> {
    let Some(record) = memories::get(cx.db, id)? else { return Ok(()) };
    let fingerprint =
        memories::fingerprint(cx.db, &record.project, &record.content, &record.subjects, record.created_at);
    let mut twins = memories::with_fingerprint(cx.db, fingerprint)?;
    // Replacing a line of a managed file would take it out of that.
    twins.retain(|twin| twin.state_at(cx.now) == State::Active && !twin.is_managed());
    twins.sort_by_key(|twin| (twin.paused, twin.rule, twin.pinned, twin.trust, twin.n != record.n));
    twins.pop().map_or(Ok(()), |kept| standing::replace_quietly(cx, &kept, twins))
}

/// All of them go, or none.
pub fn move_all(cx: &WriteContext, mut records: Vec<Record>, to: &ProjectRow) -> Result<Moved> {
    records.retain(|record| record.project != to.id);
    let directory = cx.directory()?;
    let moving: HashSet<_> = records.iter().map(|record| record.id.clone()).collect();
    let is_in_force = |record: &&Record| record.state_at(cx.now) == State::Active;
    let in_force: Vec<_> = records.iter().filter(is_in_force).map(|record| record.id.clone()).collect();
    let entry = audit::entry(Action::Move).target(&to.id);
    let before = records.clone();
    entry.clone().log_change(cx, &before)?;
    for record in &mut records {
        check_blocks(cx, record, to)?;
        part_from_others(cx, record, &moving)?;
        // Leaving a paused project must not start its service.
        let was_paused = directory.project(&record.project).is_some_and(|from| from.paused);
        memories::relocate(cx.db, record, &to.id)?;
        record.paused |= was_paused && !to.paused;
        countdown::leave_grace(&directory, record);
        schedule::save(cx, record)?;
    }
    entry.log_change(cx, &records)?;
    for record in records.iter().filter(|record| record.state == State::Active) {
        settle_repeat(cx, &record.id)?;
        keys::settle(cx, &record.id)?;
    }
    queue::join_due(cx, &to.id)?;
    let still = memories::get_all(cx.db, &in_force)?;
    Ok(Moved {
        ids: records.into_iter().map(|record| record.id).collect(),
        no_longer_served: still
            .iter()
            .filter(|record| !is_in_force(record))
            .map(|out| out.id.clone())
            .collect(),
    })
}
