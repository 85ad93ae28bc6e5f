//! The owner's switches, for one memory or many.

use mempane_protocol::{Action, Changed, MemorySetExpiry, Result, ReviewType, Selection, State, limits};

use super::{keys, select, standing};
use crate::{
    audit, lifetime,
    op::Op,
    review,
    store::{
        memories::{self, Record},
        reviews,
    },
};

/// `change` says whether it changed anything. The review items of one type are settled by that.
fn change_each(
    op: &Op,
    selection: Selection,
    (action, settles): (Action, Option<ReviewType>),
    change: impl Fn(&mut Record) -> Result<bool>,
) -> Result<Changed> {
    let (records, not_found) = select::records(op, selection)?;
    let (mut changed, mut returning, mut unmoved) = (Vec::new(), Vec::new(), Vec::new());
    for mut record in records {
        let was_in_force = record.state_at(op.now) == State::Active;
        let has_changed = change(&mut record)?;
        if !has_changed && action == Action::Renew {
            unmoved.push(record.id.clone());
        }
        if has_changed {
            lifetime::save(op, &mut record)?;
            for item in reviews::about(op.db, &record.id)?.iter().filter(|item| Some(item.r#type) == settles)
            {
                review::close(op, item)?;
            }
            returning.extend((!was_in_force).then(|| record.id.clone()));
            changed.push(record);
        }
    }
    audit::entry(action).log_change(op, &changed)?;
    returning.iter().try_for_each(|id| keys::settle(op, id))?;
    let mut still_out = Vec::new();
    if matches!(action, Action::Renew | Action::Unarchive | Action::SetExpiry | Action::Confirm) {
        let is_out = |record: &Record| matches!(record.state_at(op.now), State::Expired | State::Superseded);
        still_out.extend(
            memories::get_all(op.db, &[returning, unmoved].concat())?
                .into_iter()
                .filter(is_out)
                .map(|out| out.id),
        );
    }
    Ok(Changed {
        changed: changed.len() as u32,
        ids: changed.into_iter().map(|record| record.id).collect(),
        not_found,
        still_out: (!still_out.is_empty()).then_some(still_out),
        undo: None,
    })
}

pub fn set_paused(op: &Op, selection: Selection, paused: bool) -> Result<Changed> {
    let effect = if paused { (Action::Pause, None) } else { (Action::Resume, Some(ReviewType::Recheck)) };
    change_each(op, selection, effect, |record| Ok(std::mem::replace(&mut record.paused, paused) != paused))
}

pub fn set_pinned(op: &Op, selection: Selection, pinned: bool) -> Result<Changed> {
    let action = if pinned { Action::Pin } else { Action::Unpin };
    change_each(op, selection, (action, None), |record| {
        Ok(std::mem::replace(&mut record.pinned, pinned) != pinned)
    })
}

pub fn archive(op: &Op, selection: Selection) -> Result<Changed> {
    change_each(op, selection, (Action::Archive, None), |record| {
        let applies = record.state == State::Active;
        if applies {
            standing::retire(op, record, State::Archived)?;
        }
        Ok(applies)
    })
}

pub fn unarchive(op: &Op, selection: Selection) -> Result<Changed> {
    change_each(op, selection, (Action::Unarchive, None), |record| {
        let applies = record.state == State::Archived;
        if applies {
            standing::activate(op, record)?;
            standing::spare(op, record)?;
            lifetime::revive(op, record)?;
        }
        Ok(applies)
    })
}

/// Brings back what has expired, and confirms nothing.
pub fn renew(op: &Op, selection: Selection) -> Result<Changed> {
    change_each(op, selection, (Action::Renew, Some(ReviewType::Due)), |record| {
        let project = op.project(Some(&record.project))?;
        let is_past_retention =
            lifetime::retention_end(record, &project.content.rules).is_some_and(|end| end <= op.now);
        let applies = record.state_at(op.now) == State::Expired && !is_past_retention;
        if applies {
            lifetime::revive(op, record)?;
        }
        Ok(applies)
    })
}

/// A held memory is confirmed in review, where its reasons are shown.
fn can_be_confirmed(record: &Record) -> bool {
    record.state != State::Pending
}

pub fn confirm(op: &Op, selection: Selection) -> Result<Changed> {
    change_each(op, selection, (Action::Confirm, Some(ReviewType::Due)), |record| {
        if can_be_confirmed(record) {
            standing::confirm(op, record, &record.content.clone())?;
            lifetime::revive(op, record)?;
        }
        Ok(can_be_confirmed(record))
    })
}

/// Its source's lifetime starts now, so that taking back a confirmation does not end its service on the spot.
pub fn unconfirm(op: &Op, selection: Selection) -> Result<Changed> {
    change_each(op, selection, (Action::Unconfirm, None), |record| {
        let applies = record.confirmed;
        if applies {
            record.trust = standing::unconfirmed_trust(op, record, &record.content)?;
            (record.confirmed, record.used_at) = (false, op.now);
        }
        Ok(applies)
    })
}

pub fn set_expiry(op: &Op, params: MemorySetExpiry) -> Result<Changed> {
    let action = if params.expires_at.is_some() { Action::SetExpiry } else { Action::Confirm };
    change_each(op, params.selection(), (action, Some(ReviewType::Due)), |record| {
        match params.expires_at {
            Some(end) => (record.chosen_end, record.end_is_firm) = (Some(limits::writable(end)), true),
            None if can_be_confirmed(record) => standing::keep_for_good(op, record)?,
            None => return Ok(false),
        }
        Ok(true)
    })
}
