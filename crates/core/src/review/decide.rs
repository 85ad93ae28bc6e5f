use mempane_protocol::{
    Action, Decided, Decision, Error, Outcome, Reason, ReasonCode, Result, ReviewDecide, ReviewType, Rule,
    Selection, SourceType, State,
};

use super::{close, pair, proposal};
use crate::{
    audit,
    erasure::Plan,
    lifetime,
    memory::{
        bulk,
        correct::{self, Edit, Intent},
        keys, standing, tidy_all,
        write::gated,
    },
    op::Op,
    store::{
        lineage,
        memories::{self, Record},
        reviews::{self, ReviewRow},
        steps::{self, ApprovedEdit},
        tombstones::{Severity, Statement},
    },
};

pub fn decide(op: &Op, params: ReviewDecide) -> Result<Decided> {
    if params.text.is_some() && (params.ids.len() != 1 || params.decision != Decision::Approve) {
        return Err(Error::invalid("`text` goes with approving one item."));
    }
    if params.memories.is_some() && params.ids.len() != 1 {
        return Err(Error::invalid("`memories` goes with one item."));
    }
    let (mut decided, mut open) = (Decided::default(), Vec::new());
    for id in tidy_all(params.ids) {
        let mut rows = reviews::of_item(op.db, &id)?;
        rows.retain(|row| {
            op.project(Some(&row.project)).is_ok()
                && params.memories.as_ref().is_none_or(|part| part.contains(&row.memory))
        });
        if params.text.is_some() && rows.len() > 1 {
            return Err(Error::invalid("`text` goes with one memory. Name it in `memories`."));
        }
        if rows.is_empty() { decided.not_found.push(id) } else { open.push((id, rows)) }
    }
    // Oldest first, so that of two proposals for one key the newer stays in force.
    open.sort_by_key(|(_, rows)| rows[0].n);
    for (id, rows) in open {
        let mut objections = Vec::new();
        for row in rows {
            // Deciding one item can settle the next, or hand it to another memory.
            let Some(row) = reviews::get(op.db, &row.id)? else { continue };
            let Some(record) = memories::get(op.db, &row.memory)? else { continue };
            objections.extend(settle(op, &row, record, params.decision, params.text.clone())?);
        }
        if objections.is_empty() {
            decided.changed += 1;
        } else {
            decided.refused.push(id);
            decided.reasons.extend(objections);
        }
    }
    Ok(decided)
}

/// Returns the gate's objections if the item stays open.
fn settle(
    op: &Op,
    item: &ReviewRow,
    mut record: Record,
    decision: Decision,
    text: Option<String>,
) -> Result<Vec<Reason>> {
    use Decision::{Approve, Archive, KeepBoth, Reject};
    use ReviewType::{Conflict, Contradiction, Due, Edit, Forget, Recheck, Write};
    if (item.r#type, decision) == (Write, Archive) && record.content.source.r#type == SourceType::Summary {
        let objections = approve_text(op, item, record, None)?;
        let details = lineage::parents(op.db, &item.memory)?;
        if objections.is_empty() {
            bulk::archive(op, Selection { ids: Some(&details), ..Default::default() })?;
        }
        return Ok(objections);
    }
    if decision == Approve && (text.is_some() || matches!(item.r#type, Write | Conflict | Edit)) {
        if item.r#type == Forget {
            return Err(Error::invalid(
                "A request to forget takes no `text`. Reject it, and correct the memory.",
            ));
        }
        let objections = approve_text(op, item, record.clone(), text)?;
        if !objections.is_empty() || matches!(item.r#type, Write | Conflict) {
            return Ok(objections);
        }
        record = memories::get(op.db, &item.memory)?.unwrap_or(record);
    }
    let action = if decision == Reject { Action::Reject } else { Action::Approve };
    audit::entry(action).target(item.item_id()).log_change(op, [&record])?;
    match (item.r#type, decision) {
        (Write | Conflict | Recheck | Due, Reject) | (Forget, Approve) => {
            Plan::new(op, vec![record])?.execute(op, Some(Severity::Hold))?;
        }
        (Edit, Reject) => reject_edit(op, item, &record)?,
        (Edit, Approve) | (Forget, Reject) => {}
        (Due, Approve) if item.is_for(Rule::AboutOthers) => {}
        (Recheck | Due, Approve) => {
            let was_in_force = record.state_at(op.now) == State::Active;
            if item.r#type == Recheck && std::mem::take(&mut record.paused) {
                audit::entry(Action::Resume).target(&item.id).log_change(op, [&record])?;
            }
            // A date that somebody set goes only if the question was about that.
            if item.is_for(Rule::Expiring) {
                standing::keep_for_good(op, &mut record)?;
            } else {
                let content = record.content.clone();
                standing::confirm(op, &mut record, &content)?;
            }
            standing::spare(op, &record)?;
            lifetime::save(op, &mut record)?;
            if !was_in_force {
                keys::settle(op, &record.id)?;
            }
        }
        (Recheck | Due | Forget, Archive) if record.state == State::Active => {
            standing::retire(op, &mut record, State::Archived)?
        }
        (Recheck | Due | Forget, Archive) => {}
        (Contradiction, Approve | Reject | KeepBoth) => pair::decide(op, item, record, decision)?,
        _ => {
            return Err(Error::invalid(format!(
                "An item of type `{}` cannot be decided with `{decision}`.",
                item.r#type
            )));
        }
    }
    close(op, item)?;
    Ok(vec![])
}

fn reject_edit(op: &Op, item: &ReviewRow, record: &Record) -> Result<()> {
    steps::rule_out_undo(op.db);
    let proposed = proposal::applied(op, item, record)?.content.text;
    if proposed != record.content.text {
        Statement { text: &proposed, ..record.statement() }.bury(op.db, Severity::Hold, op.now)?;
    }
    Ok(())
}

fn cannot_be_approved(message: &str) -> Vec<Reason> {
    vec![Reason { code: ReasonCode::Invalid, message: message.into(), ..Default::default() }]
}

/// Approving is the owner's own correction, so today's rules apply to it.
fn approve_text(op: &Op, item: &ReviewRow, record: Record, text: Option<String>) -> Result<Vec<Reason>> {
    if record.state == State::Superseded {
        return Ok(cannot_be_approved("The memory has been replaced since. Reject this one."));
    }
    let (proposed, from) = (proposal::applied(op, item, &record)?, record.revision);
    let mut edit = Edit::of(&proposed, Intent::Approve);
    edit.chosen_end = Some(proposed.chosen_end).filter(|end| *end != record.chosen_end);
    let replaces_proposal =
        item.content.is_some() && text.as_ref().is_some_and(|text| *text != proposed.content.text);
    edit.content.text = text.unwrap_or(edit.content.text);
    let written = gated(op, &item.project, || correct::submit(op, record, edit))?;
    if written.outcome == Outcome::Duplicate {
        return Ok(cannot_be_approved("Another memory already says this. Reject this one."));
    }
    let to = memories::get(op.db, &item.memory)?.map_or(from, |approved| approved.revision);
    steps::note_approved(op.db, ApprovedEdit { review: item.id.clone(), from, to });
    if replaces_proposal {
        steps::rule_out_undo(op.db);
    }
    Ok(written.reasons)
}
