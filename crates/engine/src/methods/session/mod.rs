//! Session state: the progress of one task. It is never held, never recalled, and served to its own agent alone.

pub mod checkpoints;
pub mod state;

use std::sync::Arc;

use chrono::TimeDelta;
use mempane_domain::{
    Day, ProjectId, ProjectRow, SessionContent, SessionId, SessionRow, micros, start_of_running_day, tidy,
};
use mempane_gate::judge;
use mempane_protocol::{
    Action, BySession, Counted, Reason, Result, Role, Rule, Session, SessionList, SessionPage, Time, Whose,
    errors,
};
use mempane_store::{session_entries, sessions};

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{paging, person, subject::Subject},
};

const DAYS_AFTER_CLOSING: i64 = 7;
const DAYS_WHILE_IDLE: i64 = 30;

/// By the calendar, and by the days on which the service ran. Both must have come.
fn end(session: &SessionRow) -> (Time, Day) {
    let days = if session.closed_at.is_some() { DAYS_AFTER_CLOSING } else { DAYS_WHILE_IDLE };
    (session.closed_at.unwrap_or(session.active_at) + TimeDelta::days(days), session.active_day + days)
}

pub fn remove_idle(cx: &WriteContext) -> Result<()> {
    let today = cx.directory()?.today;
    sessions::spare_paused(cx.db, today)?;
    let has_ended =
        |session: &&SessionRow| matches!(end(session), (time, day) if time <= cx.now && day <= today);
    for id in &cx.directory()?.restricted {
        let subject = Subject::on_record(cx, id)?;
        let mut concerned =
            subject.in_sessions(cx)?.into_iter().filter(|own| own.trace.whose != Whose::SomebodyElses);
        concerned.try_for_each(|own| sessions::spare(cx.db, &SessionId::new(own.trace.id), today))?;
    }
    let all = sessions::all(cx.db)?;
    all.iter()
        .filter(has_ended)
        .filter(|session| !session.is_kept)
        .try_for_each(|session| remove(cx, session))
}

/// The caller's own session of some name, whether or not anything is stored under it.
struct Own {
    project: Arc<ProjectRow>,
    name: String,
    id: SessionId,
}

impl Own {
    fn new(cx: &ReadContext, project: Option<&str>, name: Option<String>) -> Result<Self> {
        let project = cx.project(project)?;
        let name = tidy(name).or_else(|| cx.caller.session.clone());
        let name = name.ok_or_else(errors::session_required)?;
        let id = sessions::id(cx.db, &name, &project.id, &cx.caller.actor, cx.session_holder()?.as_ref())?;
        Ok(Self { project, name, id })
    }

    fn stored(&self, cx: &ReadContext) -> Result<Option<SessionRow>> {
        sessions::get(cx.db, &self.id)
    }

    /// It is a restricted person's, by its binding or its name, or was kept for a duty.
    fn is_withheld(&self, cx: &ReadContext) -> Result<bool> {
        let holder = cx.session_holder()?;
        let directory = cx.directory()?;
        Ok(directory.restricts(holder.as_slice())
            || (holder.is_none() && directory.may_mean_restricted(&self.name))
            || self.stored(cx)?.is_some_and(|session| session.is_kept))
    }

    fn is_paused(&self, cx: &ReadContext) -> Result<bool> {
        let switch = cx.pause_in_force(&self.project)?.filter(|rule| *rule != Rule::Incognito);
        Ok(switch.is_some() || self.is_withheld(cx)?)
    }

    /// Why nothing can be written to it just now.
    fn closed_for(&self, cx: &ReadContext) -> Result<Option<Vec<Reason>>> {
        let bound_person = cx.bound_person()?;
        let closed =
            cx.with_reach(|reach| judge::closed_to_sessions(reach, &self.project, bound_person.as_ref()))?;
        Ok(closed.or(self.is_withheld(cx)?.then(|| vec![Rule::PersonRestricted.into()])))
    }

    /// Starts or reopens it for a write, and logs that. Returns its id.
    fn open(&self, cx: &WriteContext) -> Result<SessionId> {
        let person = person::enrol_all(cx, &self.project.id, &[])?.pop();
        let content = cx.screen(SessionContent { name: self.name.clone() })?;
        let id =
            sessions::touch(cx.db, &content, (&self.project.id, &cx.caller.actor, person.as_ref()), cx.now)?;
        sessions::reopen(cx.db, &id, cx.now, cx.directory()?.today)?;
        changed(cx, &self.project.id, &id, Action::SessionWrite)?;
        Ok(id)
    }
}

fn changed(cx: &WriteContext, project: &ProjectId, id: &SessionId, action: Action) -> Result<()> {
    audit::entry(action).project(project).session(Some(id.clone())).log(cx)
}

fn is_within_reach(cx: &ReadContext, session: &SessionRow) -> Result<bool> {
    let is_own = session.actor == cx.caller.actor && session.person == cx.session_holder()?;
    Ok((cx.caller.role != Role::Agent || is_own)
        && cx.project(Some(&session.project)).is_ok()
        && is_of_bound_person(cx, session)?)
}

/// A connection that is bound to a person has that person's sessions alone, an auditor's too.
fn is_of_bound_person(cx: &ReadContext, session: &SessionRow) -> Result<bool> {
    Ok(cx.caller.subject.is_none() || session.person == cx.session_holder()?)
}

fn find(cx: &ReadContext, params: BySession) -> Result<(Own, Option<SessionRow>)> {
    let Some(id) = params.id.map(SessionId::new) else {
        let own = Own::new(cx, params.project.as_deref(), params.session)?;
        let stored = own.stored(cx)?;
        return Ok((own, stored));
    };
    match sessions::get(cx.db, &id)? {
        Some(session) if is_within_reach(cx, &session)? => Ok((
            Own { project: cx.project(Some(&session.project))?, name: session.name.clone(), id },
            Some(session),
        )),
        _ => Err(errors::no_such_session()),
    }
}

pub fn present(cx: &ReadContext, session: SessionRow) -> Result<Session> {
    let count = |kind| session_entries::count(cx.db, &session.id, kind);
    let (time, day) = end(&session);
    Ok(Session {
        open_approvals: count(session_entries::APPROVAL)?,
        checkpoints: count(session_entries::CHECKPOINT_KEY)?,
        expires_at: time.max(start_of_running_day(day, cx.directory()?.today, cx.now)),
        agent_name: cx.directory()?.agent_name(&session.actor),
        subject: session.person.map(|id| person::present(cx, &id)).transpose()?,
        id: session.id.into(),
        name: session.name,
        project: session.project.into(),
        agent: session.actor.into(),
        started_at: session.started_at,
        active_at: session.active_at,
        closed_at: session.closed_at,
    })
}

pub fn list(cx: &ReadContext, params: SessionList) -> Result<SessionPage> {
    let limit = paging::limit(params.limit)?;
    let mut projects = cx.one_or_all_projects(params.project.as_deref())?;
    let is_agent = cx.caller.role == Role::Agent;
    let scope = cx.everywhere()?;
    projects.retain(|project| !is_agent || !scope.is_paused(project));
    let mut rows =
        sessions::in_projects(cx.db, &projects.iter().map(|project| project.id.clone()).collect::<Vec<_>>())?;
    let holder = cx.session_holder()?;
    let directory = cx.directory()?;
    let is_withheld = |session: &SessionRow| {
        session.is_kept
            || directory.restricts(holder.as_slice())
            || (holder.is_none() && directory.may_mean_restricted(&session.name))
    };
    rows.retain(|session| match is_agent {
        true => session.actor == cx.caller.actor && session.person == holder && !is_withheld(session),
        false => cx.caller.subject.is_none() || session.person == holder,
    });
    let total = rows.len() as u32;
    let key = |session: &SessionRow| [micros(session.active_at), session.n];
    let before = paging::parse_cursor(params.cursor.as_deref())?;
    rows.retain(|session| before.is_none_or(|before| key(session) < before));
    let cursor = paging::cut(&mut rows, limit, key);
    Ok(SessionPage {
        items: rows.into_iter().map(|session| present(cx, session)).collect::<Result<_>>()?,
        total,
        cursor,
    })
}

pub fn close(cx: &WriteContext, params: BySession) -> Result<Counted> {
    cx.require_right_to_change()?;
    let Some(session) = find(cx, params)?.1.filter(|session| session.closed_at.is_none()) else {
        return Ok(Counted::default());
    };
    sessions::close(cx.db, &session.id, cx.now, cx.directory()?.today)?;
    changed(cx, &session.project, &session.id, Action::SessionClose)?;
    Ok(Counted { changed: 1 })
}

/// The memories that it wrote are long-term memory, and stay.
pub fn erase(cx: &WriteContext, params: BySession) -> Result<Counted> {
    cx.require_right_to_change()?;
    let (own, stored) = find(cx, params)?;
    // What is kept for a claim or a duty is not an agent's to erase.
    let may_erase = cx.is_owner() || !own.is_withheld(cx)?;
    let Some(session) = stored.filter(|_| may_erase) else { return Ok(Counted::default()) };
    remove(cx, &session)?;
    Ok(Counted { changed: 1 })
}

pub fn remove(cx: &WriteContext, session: &SessionRow) -> Result<()> {
    sessions::delete(cx.db, &session.id)?;
    cx.note_erased(&session.id)?;
    changed(cx, &session.project, &session.id, Action::SessionErase)?;
    person::drop_unused(cx, session.person.as_slice())
}
