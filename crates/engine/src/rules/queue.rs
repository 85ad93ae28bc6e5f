//! What waits for the owner's say.

use mempane_domain::{ActorId, Content, ProjectId, Record, ReviewRow};
use mempane_gate::judge::Screened;
use mempane_protocol::{Action, Outcome, Reason, Result, ReviewType, Rule, SYSTEM, Written, errors, limits};
use mempane_store::{
    new_id,
    reviews::{self, Proposed},
};

use super::{person, schedule};
use crate::context::{Notice, ReadContext, WriteContext, audit};

pub const WHERE_TO_DECIDE: &str =
    "The user decides under Review in the Mempane window, or with `mempane review` in their own terminal.";

pub fn item(cx: &ReadContext, record: &Record, r#type: ReviewType, reasons: Vec<Reason>) -> ReviewRow {
    ReviewRow {
        r#type,
        project: record.project.clone(),
        memory: record.id.clone(),
        actor: cx.caller.actor.clone(),
        created_at: cx.now,
        reasons,
        ..Default::default()
    }
}

pub fn open(cx: &WriteContext, item: &ReviewRow, proposed: Option<Proposed>) -> Result<String> {
    cx.notify(Notice::Review { project: item.project.clone(), added: 1 });
    reviews::insert(cx.db, item, proposed)
}

/// Opens an item for what a caller proposed, and logs that.
pub fn hold(
    cx: &WriteContext,
    record: &Record,
    mut item: ReviewRow,
    proposed: Option<&Screened<Content>>,
) -> Result<Written> {
    check_pending_limit(cx)?;
    item.session = item.session.or(audit::connection_session(cx, &record.project)?);
    let id = open(cx, &item, proposed.map(Proposed::New))?;
    audit::entry(Action::Hold)
        .session(item.session)
        .reasons(&item.reasons)
        .target(&id)
        .log_change(cx, [record])?;
    Ok(Written {
        outcome: Outcome::Held,
        id: Some(record.id.to_string()),
        review: Some(id),
        reasons: item.reasons,
        notice: Some(WHERE_TO_DECIDE.into()),
        ..Default::default()
    })
}

pub fn close(cx: &WriteContext, item: &ReviewRow) -> Result<()> {
    cx.notify(Notice::Review { project: item.project.clone(), added: 0 });
    reviews::delete(cx.db, item)?;
    let Some(terms) = &item.terms else { return Ok(()) };
    cx.note_erased(&item.id)?;
    person::drop_unused(cx, &terms.subjects)
}

/// After an undo or a move has brought rows. What is due for one reason becomes one item again, and so a new one.
pub fn join_due(cx: &WriteContext, project: &ProjectId) -> Result<()> {
    let mut joined = Vec::new();
    for row in reviews::due(cx.db, Some(project))? {
        if !joined.contains(&row.reasons) {
            join_with_its_like(cx, &row)?;
            joined.push(row.reasons);
        }
    }
    Ok(())
}

fn join_with_its_like(cx: &WriteContext, row: &ReviewRow) -> Result<()> {
    let mut rows = reviews::due(cx.db, Some(&row.project).filter(|_| !row.is_for(Rule::AboutOthers)))?;
    rows.retain(|other| other.reasons == row.reasons);
    if rows.iter().all(|other| other.digest == row.digest) {
        return Ok(());
    }
    let digest: String = new_id("rev");
    rows.iter().try_for_each(|row| reviews::join_digest(cx.db, &row.id, &digest))
}

/// Takes a stored memory out of service until the owner has looked at it.
pub fn pause_for(
    cx: &WriteContext,
    record: &mut Record,
    r#type: ReviewType,
    reasons: Vec<Reason>,
) -> Result<()> {
    if reviews::about(cx.db, &record.id)?.iter().any(|open| open.r#type == r#type) {
        return Ok(());
    }
    // Whoever causes this must not seem to be behind a pause that was there before.
    let actor = if record.paused { ActorId::new(SYSTEM) } else { cx.caller.actor.clone() };
    record.paused = true;
    schedule::save(cx, record)?;
    audit::entry(Action::Pause).reasons(&reasons).log_change(cx, [&*record])?;
    open(cx, &ReviewRow { actor, ..item(cx, record, r#type, reasons) }, None).map(drop)
}

/// For a memory that is held already.
pub fn add_reason(cx: &WriteContext, record: &Record, reason: Reason) -> Result<()> {
    for mut item in reviews::about(cx.db, &record.id)?
        .into_iter()
        .filter(|item| item.r#type != ReviewType::Due && !item.reasons.contains(&reason))
    {
        item.reasons.push(reason.clone());
        reviews::save_reasons(cx.db, &item)?;
        cx.notify(Notice::Review { project: item.project, added: 0 });
    }
    Ok(())
}

fn check_pending_limit(cx: &ReadContext) -> Result<()> {
    if !cx.is_owner() && reviews::count_by(cx.db, &cx.caller.actor)? >= limits::PENDING_PER_AGENT {
        return Err(errors::too_many_pending(limits::PENDING_PER_AGENT));
    }
    Ok(())
}
