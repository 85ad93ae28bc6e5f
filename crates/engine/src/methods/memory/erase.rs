//! `memory.erase`: the owner erases; an agent erases its own work and asks for the rest.

use std::collections::HashSet;

use mempane_domain::{MemoryId, Record, ReviewRow, Severity, as_ids};
use mempane_protocol::{Erased, Filter, MemoryErase, Result, ReviewType, Rule, State, errors};
use mempane_store::{lacks_room, lineage, memories, reviews};

use crate::{
    context::{ReadContext, WriteContext},
    rules::{erasure::Plan, files, queue, select},
    transactions::Call,
};

/// An erasure needs as much room in the write-ahead log as it erases.
const MEMORIES_AT_A_TIME_ON_A_FULL_DISK: usize = 8;

pub fn erase(call: &Call, params: MemoryErase) -> Result<Erased> {
    match call.write(|cx| erase_at_once(cx, &params)) {
        Err(error) if lacks_room(&error) && call.caller.is_owner() => {
            let preview = MemoryErase { dry_run: Some(true), ..params };
            in_parts(call, call.write(|cx| erase_at_once(cx, &preview))?, Some(Severity::Hold))
        }
        erased => erased,
    }
}

/// Erases what a preview names in several transactions, and so cannot be cancelled.
pub fn in_parts(call: &Call, previewed: Erased, severity: Option<Severity>) -> Result<Erased> {
    call.progress.finish_regardless();
    // What derives from the others comes last, and so goes first.
    for part in previewed.ids.rchunks(MEMORIES_AT_A_TIME_ON_A_FULL_DISK) {
        call.write(|cx| Plan::new(cx, memories::get_all(cx.db, &as_ids(part))?)?.execute(cx, severity))?;
    }
    Ok(Erased { preview: None, details: None, ..previewed })
}

fn erase_at_once(cx: &WriteContext, params: &MemoryErase) -> Result<Erased> {
    let selection = params.selection();
    let dry_run = params.dry_run == Some(true);
    let narrows = selection.filter.is_some_and(|filter| *filter != Filter::default())
        || select::query(selection).is_some();
    if selection.ids.is_none() && !narrows {
        return Err(errors::erasure_needs_selection());
    }
    cx.require_right_to_change()?;
    let (mut selected, mut not_found) = select::records(cx, selection)?;
    let mut held = Vec::new();
    if cx.is_owner() {
        selected.extend(files::companions(cx, &selected)?);
    } else {
        selected.extend(take_own_pending(cx, &mut not_found)?);
        (selected, held) = split_off_shared(cx, selected)?;
    }
    let with_replaced = params.with_replaced == Some(true);
    let mut replaced = if with_replaced || dry_run { earlier_values(cx, &selected)? } else { vec![] };
    let replaced_count = replaced.len() as u32;
    if with_replaced {
        if !cx.is_owner() {
            // An agent cannot see these, so it cannot ask for the rest either.
            (replaced, _) = split_off_shared(cx, replaced)?;
        }
        selected.extend(replaced);
    }
    let plan = Plan::new(cx, selected)?;
    let mut reply = plan.reply(cx, dry_run, params.expect.as_deref())?;
    if let Some(details) = &mut reply.details {
        details.replaced_count = replaced_count;
    }
    if !dry_run {
        plan.execute(cx, cx.is_owner().then_some(Severity::Hold))?;
        for record in &held {
            queue::hold(
                cx,
                record,
                queue::item(cx, record, ReviewType::Forget, vec![Rule::Forget.into()]),
                None,
            )?;
        }
    }
    Ok(Erased { held: held.into_iter().map(|record| record.id.into()).collect(), not_found, ..reply })
}

/// What these superseded, and what that superseded in turn.
fn earlier_values(cx: &ReadContext, records: &[Record]) -> Result<Vec<Record>> {
    let mut waiting: Vec<_> = records.iter().map(|record| record.id.clone()).collect();
    let mut seen = HashSet::<MemoryId>::from_iter(waiting.clone());
    let mut found = Vec::new();
    while let Some(id) = waiting.pop() {
        for earlier in memories::replaced_by(cx.db, &id)? {
            if earlier.state == State::Superseded && seen.insert(earlier.id.clone()) {
                waiting.push(earlier.id.clone());
                found.push(earlier);
            }
        }
    }
    Ok(found)
}

/// What is the agent's alone to erase, and the rest: another's work, and whatever that derives from.
fn split_off_shared(cx: &ReadContext, records: Vec<Record>) -> Result<(Vec<Record>, Vec<Record>)> {
    let scope = cx.everywhere()?;
    let mut waiting = Vec::new();
    for record in Plan::new(cx, records.clone())?.records {
        if !(scope.covers(&record) && is_own(cx, &record) && !is_paused_by_others(cx, &record)?) {
            waiting.push(record.id);
        }
    }
    let mut shared = HashSet::new();
    while let Some(id) = waiting.pop() {
        if shared.insert(id.clone()) {
            waiting.extend(lineage::parents(cx.db, &id)?);
        }
    }
    Ok(records.into_iter().partition(|record| !shared.contains(&record.id)))
}

fn is_own(cx: &ReadContext, record: &Record) -> bool {
    !record.confirmed
        && !record.rule
        && !record.pinned
        && !record.is_managed()
        && record.author == cx.caller.actor
        && record.editor == cx.caller.actor
}

/// An agent's own correction pauses what derives from the memory.
fn is_paused_by_others(cx: &ReadContext, record: &Record) -> Result<bool> {
    let is_own_doing = |item: &ReviewRow| item.r#type == ReviewType::Recheck && item.actor == cx.caller.actor;
    Ok(record.paused && !reviews::about(cx.db, &record.id)?.iter().any(is_own_doing))
}

/// An agent cannot read what is held, but it may withdraw its own.
fn take_own_pending(cx: &ReadContext, ids: &mut Vec<String>) -> Result<Vec<Record>> {
    let scope = cx.everywhere()?;
    let mut pending = memories::get_all(cx.db, &as_ids(ids))?;
    pending.retain(|record| {
        record.state == State::Pending && !record.paused && is_own(cx, record) && scope.covers(record)
    });
    ids.retain(|id| pending.iter().all(|record| record.id != id.as_str()));
    Ok(pending)
}
