//! What waits for the owner's say.

pub mod decide;
pub mod digest;
pub mod list;
mod pair;
pub mod proposal;

use mempane_protocol::{
    Action, Error, ErrorCode, Outcome, Reason, Result, ReviewType, State, Written, limits,
};

use crate::{
    audit, erasure,
    events::Notice,
    gate::Screened,
    lifetime,
    memory::{keys, standing},
    op::Op,
    store::{
        memories::{self, Content, Record},
        reviews::{self, ReviewRow},
    },
};

pub fn item(op: &Op, record: &Record, r#type: ReviewType, reasons: Vec<Reason>) -> ReviewRow {
    ReviewRow {
        r#type,
        project: record.project.clone(),
        memory: record.id.clone(),
        actor: op.caller.actor.clone(),
        created_at: op.now,
        reasons,
        ..Default::default()
    }
}

pub fn open(op: &Op, item: &ReviewRow, proposed: Option<&Screened<Content>>) -> Result<String> {
    op.notify(Notice::Review { project: item.project.clone(), added: 1 });
    reviews::insert(op.db, item, proposed)
}

/// Opens an item for what a caller proposed, and logs that.
pub fn hold(
    op: &Op,
    record: &Record,
    mut item: ReviewRow,
    proposed: Option<&Screened<Content>>,
) -> Result<Written> {
    check_pending_limit(op)?;
    item.session = item.session.or(audit::connection_session(op, &record.project)?);
    let id = open(op, &item, proposed)?;
    audit::entry(Action::Hold)
        .session(item.session)
        .reasons(&item.reasons)
        .target(&id)
        .log_change(op, [record])?;
    Ok(Written {
        outcome: Outcome::Held,
        id: Some(record.id.clone()),
        review: Some(id),
        reasons: item.reasons,
        undo: None,
    })
}

pub fn close(op: &Op, item: &ReviewRow) -> Result<()> {
    op.notify(Notice::Review { project: item.project.clone(), added: 0 });
    reviews::delete(op.db, item)?;
    let Some(terms) = &item.terms else { return Ok(()) };
    erasure::note_erased(op, &item.id)?;
    erasure::drop_unused_people(op, &terms.subjects)
}

/// Takes a stored memory out of service until the owner has looked at it.
pub fn pause_for(op: &Op, record: &mut Record, r#type: ReviewType, reasons: Vec<Reason>) -> Result<()> {
    if reviews::about(op.db, &record.id)?.iter().any(|open| open.r#type == r#type) {
        return Ok(());
    }
    // Whoever causes this must not seem to be behind a pause that was there before.
    let actor = if record.paused { mempane_protocol::SYSTEM } else { &op.caller.actor }.into();
    record.paused = true;
    lifetime::save(op, record)?;
    audit::entry(Action::Pause).reasons(&reasons).log_change(op, [&*record])?;
    open(op, &ReviewRow { actor, ..item(op, record, r#type, reasons) }, None).map(drop)
}

/// For a memory that is held already.
pub fn add_reason(op: &Op, record: &Record, reason: Reason) -> Result<()> {
    for mut item in reviews::about(op.db, &record.id)?
        .into_iter()
        .filter(|item| item.r#type != ReviewType::Due && !item.reasons.contains(&reason))
    {
        item.reasons.push(reason.clone());
        reviews::save_reasons(op.db, &item)?;
        op.notify(Notice::Review { project: item.project, added: 0 });
    }
    Ok(())
}

/// What approving an item would replace. That may no longer be what was in force when it was held.
pub fn would_replace(op: &Op, item: &ReviewRow, proposed: &Record) -> Result<Vec<Record>> {
    let mut replaced = keys::rivals(op, proposed)?;
    for mut named in memories::get_all(op.db, &item.replaces)? {
        // What was named for its key counts only while it still has that key.
        if named.content.key.is_some()
            && named.content.key == proposed.content.key
            && named.subjects == proposed.subjects
        {
            continue;
        }
        let mut seen = vec![named.n];
        while let Some(successor) = memories::get_all(op.db, named.superseded_by.as_slice())?
            .pop()
            .filter(|next| !seen.contains(&next.n))
        {
            seen.push(successor.n);
            named = successor;
        }
        if named.state == State::Active
            && named.n != proposed.n
            && replaced.iter().all(|known| known.n != named.n)
        {
            replaced.push(named);
        }
    }
    Ok(replaced)
}

/// Lets a held memory in, now that the owner has confirmed it.
pub fn admit(op: &Op, record: &mut Record, mut replaces: Vec<Record>) -> Result<()> {
    standing::activate(op, record)?;
    lifetime::save(op, record)?;
    for item in reviews::about(op.db, &record.id)? {
        let mut named = would_replace(op, &item, record)?;
        named.retain(|old| replaces.iter().all(|known| known.n != old.n));
        replaces.extend(named);
        if item.r#type != ReviewType::Due {
            audit::entry(Action::Approve).target(&item.id).log_change(op, [&*record])?;
        }
        close(op, &item)?;
    }
    standing::take_effect(op, record, replaces)
}

fn check_pending_limit(op: &Op) -> Result<()> {
    if !op.is_owner()
        && op.db.count("SELECT count(*) FROM reviews WHERE actor = ?", [&op.caller.actor])?
            >= limits::PENDING_PER_AGENT
    {
        let message = format!(
            "This agent has {} items waiting for review, which is the limit.",
            limits::PENDING_PER_AGENT
        );
        return Err(Error::new(ErrorCode::RateLimited, message));
    }
    Ok(())
}
