//! The owner's switches, for one memory or many.

use std::collections::HashSet;

use mempane_domain::{Record, as_strings, lifetime};
use mempane_protocol::{
    Action, Changed, MemoryMove, MemorySetExpiry, Result, ReviewType, Selection, State, errors, limits,
};
use mempane_store::{memories, reviews};

use crate::{
    context::{WriteContext, audit},
    rules::{keys, moving, queue, schedule, select, standing},
};

/// `change` says whether it changed anything. The review items of one type are settled by that.
fn change_each(
    cx: &WriteContext,
    selection: Selection,
    (action, settles): (Action, Option<ReviewType>),
    change: impl Fn(&mut Record) -> Result<bool>,
) -> Result<Changed> {
    let (records, not_found) = select::records(cx, selection)?;
    let mut changed = Vec::new();
    let mut returning = Vec::new();
    let mut unmoved = Vec::new();
    for mut record in records {
        let was_in_force = record.state_at(cx.now) == State::Active;
        let has_changed = change(&mut record)?;
        if !has_changed && action == Action::Renew {
            unmoved.push(record.id.clone());
        }
        if has_changed {
            schedule::save(cx, &mut record)?;
            for item in reviews::about(cx.db, &record.id)?.iter().filter(|item| Some(item.r#type) == settles)
            {
                queue::close(cx, item)?;
            }
            returning.extend((!was_in_force).then(|| record.id.clone()));
            changed.push(record);
        }
    }
    audit::entry(action).log_change(cx, &changed)?;
    returning.iter().try_for_each(|id| keys::settle(cx, id))?;
    let mut still_out = Vec::new();
    if matches!(action, Action::Renew | Action::Unarchive | Action::SetExpiry | Action::Confirm) {
        let is_out = |record: &Record| matches!(record.state_at(cx.now), State::Expired | State::Superseded);
        still_out.extend(
            memories::get_all(cx.db, &[returning, unmoved].concat())?
                .into_iter()
                .filter(is_out)
                .map(|out| out.id),
        );
    }
    Ok(Changed {
        changed: changed.len() as u32,
        ids: changed.into_iter().map(|record| record.id.into()).collect(),
        not_found,
        still_out: (!still_out.is_empty()).then(|| as_strings(&still_out)),
        ..Default::default()
    })
}

pub fn set_paused(cx: &WriteContext, selection: Selection, paused: bool) -> Result<Changed> {
    let effect = if paused { (Action::Pause, None) } else { (Action::Resume, Some(ReviewType::Recheck)) };
    change_each(cx, selection, effect, |record| Ok(std::mem::replace(&mut record.paused, paused) != paused))
}

pub fn set_pinned(cx: &WriteContext, selection: Selection, pinned: bool) -> Result<Changed> {
    let action = if pinned { Action::Pin } else { Action::Unpin };
    change_each(cx, selection, (action, None), |record| {
        Ok(std::mem::replace(&mut record.pinned, pinned) != pinned)
    })
}

/// Making it a rule confirms it. A held memory becomes one in review.
pub fn make_rule(cx: &WriteContext, selection: Selection) -> Result<Changed> {
    change_each(cx, selection, (Action::MakeRule, Some(ReviewType::Rules)), |record| {
        let applies = !record.rule && can_be_confirmed(record);
        if applies {
            record.rule = true;
            standing::confirm(cx, record, &record.content.clone())?;
        }
        Ok(applies)
    })
}

pub fn make_note(cx: &WriteContext, selection: Selection) -> Result<Changed> {
    change_each(cx, selection, (Action::MakeNote, None), |record| Ok(std::mem::take(&mut record.rule)))
}

pub fn move_to(cx: &WriteContext, params: MemoryMove) -> Result<Changed> {
    let to = cx.project(Some(&params.to))?;
    if params.ids.is_none() && params.project.is_none() && params.all_projects.is_none() {
        return Err(errors::ids_or_filter());
    }
    let (mut records, not_found) = select::records(cx, params.selection())?;
    let mut known: HashSet<_> = records.iter().map(|record| record.n).collect();
    let mut next = 0;
    while let Some(record) = records.get(next) {
        let earlier = memories::replaced_by(cx.db, &record.id)?;
        records.extend(earlier.into_iter().filter(|value| known.insert(value.n)));
        next += 1;
    }
    let moved = moving::move_all(cx, records, &to)?;
    Ok(Changed {
        changed: moved.ids.len() as u32,
        ids: as_strings(&moved.ids),
        not_found,
        still_out: (!moved.no_longer_served.is_empty()).then(|| as_strings(&moved.no_longer_served)),
        ..Default::default()
    })
}

pub fn archive(cx: &WriteContext, selection: Selection) -> Result<Changed> {
    change_each(cx, selection, (Action::Archive, None), |record| {
        let applies = record.state == State::Active;
        if applies {
            standing::retire(cx, record, State::Archived)?;
        }
        Ok(applies)
    })
}

pub fn unarchive(cx: &WriteContext, selection: Selection) -> Result<Changed> {
    change_each(cx, selection, (Action::Unarchive, None), |record| {
        let applies = record.state == State::Archived;
        if applies {
            standing::activate(cx, record)?;
            standing::spare(cx, record)?;
            schedule::revive(cx, record)?;
        }
        Ok(applies)
    })
}

/// Brings back what has expired, and confirms nothing.
pub fn renew(cx: &WriteContext, selection: Selection) -> Result<Changed> {
    change_each(cx, selection, (Action::Renew, Some(ReviewType::Due)), |record| {
        let project = cx.project(Some(&record.project))?;
        let is_past_retention = lifetime::retention_end(record, &project).is_some_and(|end| end <= cx.now);
        let applies = record.state_at(cx.now) == State::Expired && !is_past_retention;
        if applies {
            schedule::revive(cx, record)?;
        }
        Ok(applies)
    })
}

/// A held memory is confirmed in review, where its reasons are shown.
fn can_be_confirmed(record: &Record) -> bool {
    record.state != State::Pending
}

pub fn confirm(cx: &WriteContext, selection: Selection) -> Result<Changed> {
    change_each(cx, selection, (Action::Confirm, Some(ReviewType::Due)), |record| {
        if can_be_confirmed(record) {
            standing::confirm(cx, record, &record.content.clone())?;
            schedule::revive(cx, record)?;
        }
        Ok(can_be_confirmed(record))
    })
}

/// Its source's lifetime starts now, so that taking back a confirmation does not end its service on the spot.
pub fn unconfirm(cx: &WriteContext, selection: Selection) -> Result<Changed> {
    change_each(cx, selection, (Action::Unconfirm, None), |record| {
        let applies = record.confirmed;
        if applies {
            record.trust = standing::unconfirmed_trust(cx, record, &record.content)?;
            record.confirmed = false;
            record.rule &= record.may_be_rule();
            record.used_at = cx.now;
        }
        Ok(applies)
    })
}

pub fn set_expiry(cx: &WriteContext, params: MemorySetExpiry) -> Result<Changed> {
    let action = if params.expires_at.is_some() { Action::SetExpiry } else { Action::Confirm };
    change_each(cx, params.selection(), (action, Some(ReviewType::Due)), |record| {
        match params.expires_at {
            Some(end) => (record.chosen_end, record.end_is_firm) = (Some(limits::writable(end)), true),
            None if can_be_confirmed(record) => standing::keep_for_good(cx, record)?,
            None => return Ok(false),
        }
        Ok(true)
    })
}
