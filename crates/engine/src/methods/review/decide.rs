use mempane_domain::{ApprovedEdit, Record, ReviewRow, Severity, Tombstone, as_strings, tidy_all};
use mempane_protocol::{
    Action, Decided, Decision, Error, Outcome, Reason, ReasonCode, Result, ReviewDecide, ReviewType, Rule,
    Selection, SourceType, State, errors,
};
use mempane_store::{lineage, memories, reviews, steps, tombstones};

use super::pair;
use crate::{
    context::{WriteContext, audit},
    methods::memory::{
        bulk,
        edit::{self, Edit, Intent},
    },
    rules::{erasure::Plan, keys, orders, outcome::gated, proposal, queue, schedule, standing},
};

pub fn decide(cx: &WriteContext, params: ReviewDecide) -> Result<Decided> {
    if params.text.is_some() && (params.ids.len() != 1 || params.decision != Decision::Approve) {
        return Err(errors::text_needs_approval());
    }
    if params.memories.is_some() && params.ids.len() != 1 {
        return Err(errors::memories_need_one_item());
    }
    let mut decided = Decided::default();
    let mut open = Vec::new();
    for id in tidy_all(params.ids.clone()) {
        let mut rows = reviews::of_item(cx.db, &id)?;
        let answers_for_all =
            |row: &ReviewRow| row.r#type == ReviewType::Rules && params.decision == Decision::Approve;
        rows.retain(|row| {
            cx.project(Some(&row.project)).is_ok()
                && params.memories.as_ref().is_none_or(|part| row.memory.is_in(part) || answers_for_all(row))
        });
        if params.text.is_some() && rows.len() > 1 {
            return Err(errors::text_needs_one_memory());
        }
        if rows.is_empty() { decided.not_found.push(id) } else { open.push((id, rows)) }
    }
    // Oldest first, so that of two proposals for one key the newer stays in force.
    open.sort_by_key(|(_, rows)| rows[0].n);
    for (id, rows) in open {
        let mut objections = Vec::new();
        let mut is_partly_settled = false;
        for row in rows {
            // Deciding one item can settle the next, or hand it to another memory.
            let Some(row) = reviews::get(cx.db, &row.id)? else { continue };
            let Some(record) = memories::get(cx.db, &row.memory)? else { continue };
            if row.r#type == ReviewType::Rules {
                settle_offered_rule(cx, &row, record, &params)?;
                continue;
            }
            let decision =
                if row.is_for(Rule::Tidied) { for_tidied(&row, params.decision) } else { params.decision };
            let own = settle(cx, &row, record, decision, params.text.clone())?;
            is_partly_settled |= own.is_empty();
            objections.extend(own);
        }
        decided.changed += u32::from(objections.is_empty() || is_partly_settled);
        if !objections.is_empty() {
            decided.refused.push(id);
            decided.reasons.extend(objections);
        }
    }
    Ok(decided)
}

/// Turning down an assistant's idea changes no memory in force, and archiving is only about a summary's details.
fn for_tidied(row: &ReviewRow, decision: Decision) -> Decision {
    match (row.r#type, decision) {
        (ReviewType::Contradiction, Decision::Reject) => Decision::KeepBoth,
        (ReviewType::Contradiction | ReviewType::Edit, Decision::Archive) => Decision::Approve,
        _ => decision,
    }
}

/// Whatever is decided, nothing is erased.
fn settle_offered_rule(
    cx: &WriteContext,
    item: &ReviewRow,
    mut record: Record,
    params: &ReviewDecide,
) -> Result<()> {
    if params.text.is_some() || !matches!(params.decision, Decision::Approve | Decision::Reject) {
        return Err(errors::decision_not_possible(item.r#type, params.decision));
    }
    let is_ticked = params
        .memories
        .as_ref()
        .map_or_else(|| !orders::is_doubtful(&record), |ticked| record.id.is_in(ticked));
    let becomes_rule = params.decision == Decision::Approve && is_ticked && record.confirmed;
    record.rule |= becomes_rule;
    schedule::save(cx, &mut record)?;
    let action = if record.rule { Action::MakeRule } else { Action::MakeNote };
    audit::entry(action).target(item.item_id()).log_change(cx, [&record])?;
    queue::close(cx, item)
}

/// Returns the gate's objections if the item stays open.
fn settle(
    cx: &WriteContext,
    item: &ReviewRow,
    mut record: Record,
    decision: Decision,
    text: Option<String>,
) -> Result<Vec<Reason>> {
    use Decision::{Approve, Archive, KeepBoth, Reject};
    use ReviewType::{Conflict, Contradiction, Due, Edit, Forget, Recheck, Write};
    if (item.r#type, decision) == (Write, Archive) && record.content.source.r#type == SourceType::Summary {
        let objections = approve_text(cx, item, record, None)?;
        let details = lineage::parents(cx.db, &item.memory)?;
        if objections.is_empty() {
            bulk::archive(cx, Selection { ids: Some(&as_strings(&details)), ..Default::default() })?;
        }
        return Ok(objections);
    }
    if decision == Approve && (text.is_some() || matches!(item.r#type, Write | Conflict | Edit)) {
        if item.r#type == Forget {
            return Err(errors::forget_takes_no_text());
        }
        let objections = approve_text(cx, item, record.clone(), text)?;
        if !objections.is_empty() || matches!(item.r#type, Write | Conflict) {
            return Ok(objections);
        }
        record = memories::get(cx.db, &item.memory)?.unwrap_or(record);
    }
    let action = if decision == Reject { Action::Reject } else { Action::Approve };
    audit::entry(action).target(item.item_id()).log_change(cx, [&record])?;
    match (item.r#type, decision) {
        (Write | Conflict | Recheck | Due, Reject) | (Forget, Approve) => {
            Plan::new(cx, vec![record])?.execute(cx, Some(Severity::Hold))?;
        }
        (Edit, Reject) => reject_edit(cx, item, &record)?,
        (Edit, Approve) | (Forget, Reject) => {}
        (Due, Approve) if item.is_for(Rule::AboutOthers) => {}
        (Recheck | Due, Approve) => {
            let was_in_force = record.state_at(cx.now) == State::Active;
            if item.r#type == Recheck && std::mem::take(&mut record.paused) {
                audit::entry(Action::Resume).target(&item.id).log_change(cx, [&record])?;
            }
            // A date that somebody set goes only if the question was about that.
            if item.is_for(Rule::Expiring) {
                standing::keep_for_good(cx, &mut record)?;
            } else {
                let content = record.content.clone();
                standing::confirm(cx, &mut record, &content)?;
            }
            standing::spare(cx, &record)?;
            schedule::save(cx, &mut record)?;
            if !was_in_force {
                keys::settle(cx, &record.id)?;
            }
        }
        (Recheck | Due | Forget, Archive) if record.state == State::Active => {
            standing::retire(cx, &mut record, State::Archived)?
        }
        (Recheck | Due | Forget, Archive) => {}
        (Contradiction, Approve | Reject | KeepBoth) => pair::decide(cx, item, record, decision)?,
        _ => {
            return Err(errors::decision_not_possible(item.r#type, decision));
        }
    }
    queue::close(cx, item)?;
    Ok(vec![])
}

fn reject_edit(cx: &WriteContext, item: &ReviewRow, record: &Record) -> Result<()> {
    steps::rule_out_undo(cx.db);
    let proposed = proposal::applied(cx, item, record)?.content.text;
    if proposed != record.content.text {
        tombstones::bury(
            cx.db,
            &Tombstone { text: &proposed, ..record.tombstone() },
            Severity::Hold,
            cx.now,
        )?;
    }
    Ok(())
}

fn cannot_be_approved(error: Error) -> Vec<Reason> {
    vec![Reason::for_error(ReasonCode::Invalid, error)]
}

/// Approving is the owner's own correction, so today's rules apply to it.
fn approve_text(
    cx: &WriteContext,
    item: &ReviewRow,
    record: Record,
    text: Option<String>,
) -> Result<Vec<Reason>> {
    if record.state == State::Superseded {
        return Ok(cannot_be_approved(errors::memory_replaced()));
    }
    let proposed = proposal::applied(cx, item, &record)?;
    let from = record.revision;
    // A category confirms nothing.
    let is_filing = item.r#type == ReviewType::Edit && item.is_for(Rule::Tidied) && text.is_none();
    let intent =
        if is_filing { Intent::Correct { claims_source: false, gives_text: false } } else { Intent::Approve };
    let mut edit = Edit::of(&proposed, intent);
    edit.chosen_end = Some(proposed.chosen_end).filter(|end| *end != record.chosen_end);
    let replaces_proposal =
        item.content.is_some() && text.as_ref().is_some_and(|text| *text != proposed.content.text);
    edit.content.text = text.unwrap_or(edit.content.text);
    let written = gated(cx, &item.project, || edit::submit(cx, record, edit))?;
    if written.outcome == Outcome::Duplicate {
        return Ok(cannot_be_approved(errors::memory_repeats_another()));
    }
    let to = memories::get(cx.db, &item.memory)?.map_or(from, |approved| approved.revision);
    steps::note_approved(cx.db, ApprovedEdit { review: item.id.clone(), from, to });
    if replaces_proposal {
        steps::rule_out_undo(cx.db);
    }
    Ok(written.reasons)
}
