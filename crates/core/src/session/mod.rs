//! Session state: the progress of one task. It is never held, never recalled, and served to its own agent alone.

pub mod checkpoints;
pub mod state;

use std::sync::Arc;

use chrono::TimeDelta;
use mempane_protocol::{
    Action, BySession, Counted, Error, Event, Result, Role, Session, SessionList, SessionPage, Time,
};

use crate::{
    audit, erasure,
    events::Notice,
    gate,
    memory::tidy,
    op::Op,
    paging, person,
    store::{
        json, micros,
        projects::ProjectRow,
        running_days::{self, Day},
        sessions::{self, SessionContent, SessionRow},
    },
};

const DAYS_AFTER_CLOSING: i64 = 7;
const DAYS_WHILE_IDLE: i64 = 30;

/// By the calendar, and by the days on which the service ran. Both must have come.
fn end(session: &SessionRow) -> (Time, Day) {
    let days = if session.closed_at.is_some() { DAYS_AFTER_CLOSING } else { DAYS_WHILE_IDLE };
    (session.closed_at.unwrap_or(session.active_at) + TimeDelta::days(days), session.active_day + days)
}

pub fn remove_idle(op: &Op) -> Result<()> {
    let today = op.directory()?.today;
    // Nobody can use these, so their days are not idle ones.
    let resting =
        "UPDATE sessions SET active_day = ? WHERE closed_at IS NULL AND ((SELECT paused FROM settings)
    OR project IN (SELECT id FROM projects WHERE paused) OR actor IN (SELECT id FROM agents WHERE paused)
    OR person IN (SELECT person FROM restrictions))";
    op.db.run(resting, [today])?;
    let has_ended =
        |session: &&SessionRow| matches!(end(session), (time, day) if time <= op.now && day <= today);
    sessions::select(op.db, "true", [])?.iter().filter(has_ended).try_for_each(|session| remove(op, session))
}

/// The caller's own session of some name, whether or not anything is stored under it.
struct Own {
    project: Arc<ProjectRow>,
    name: String,
    id: String,
}

impl Own {
    fn new(op: &Op, project: Option<&str>, name: Option<String>) -> Result<Self> {
        let project = op.project(project)?;
        let name = tidy(name).or_else(|| op.caller.session.as_ref().map(|session| session.name.clone()));
        let name = name.ok_or_else(|| Error::invalid("`session` is required, as `hello` named none."))?;
        let id =
            sessions::id(op.db, &name, &project.id, &op.caller.actor, person::session_holder(op)?.as_deref());
        Ok(Self { project, name, id })
    }

    fn stored(&self, op: &Op) -> Result<Option<SessionRow>> {
        sessions::get(op.db, &self.id)
    }

    /// A bound person's restriction pauses their sessions.
    fn is_paused(&self, op: &Op) -> Result<bool> {
        let switch = gate::pause_in_force(op, &self.project)?
            .filter(|rule| *rule != mempane_protocol::Rule::Incognito);
        Ok(switch.is_some() || op.directory()?.restricts(person::session_holder(op)?.as_slice()))
    }

    /// Starts or reopens it for a write, and logs that. Returns its id.
    fn open(&self, op: &Op) -> Result<String> {
        let person = person::enrol_all(op, &self.project.id, &[])?.pop();
        let content = gate::screen_label(op.db, SessionContent { name: self.name.clone() })?;
        let id = sessions::touch(
            op.db,
            &content,
            (&self.project.id, &op.caller.actor, person.as_deref()),
            op.now,
        )?;
        let reopened = (micros(op.now), op.directory()?.today, &id);
        op.db.run(
            "UPDATE sessions SET closed_at = NULL, active_at = ?, active_day = ? WHERE id = ?",
            reopened,
        )?;
        changed(op, &self.project.id, &id, Action::SessionWrite)?;
        Ok(id)
    }
}

fn changed(op: &Op, project: &str, id: &str, action: Action) -> Result<()> {
    op.notify(Notice::Inspectors(Event::Sessions));
    audit::entry(action).project(project).session(Some(id.into())).log(op).map(drop)
}

fn is_within_reach(op: &Op, session: &SessionRow) -> Result<bool> {
    let is_own = session.actor == op.caller.actor && session.person == person::session_holder(op)?;
    Ok((op.caller.role != Role::Agent || is_own)
        && op.project(Some(&session.project)).is_ok()
        && is_of_bound_person(op, session)?)
}

/// A connection that is bound to a person has that person's sessions alone, an auditor's too.
fn is_of_bound_person(op: &Op, session: &SessionRow) -> Result<bool> {
    Ok(op.caller.subject.is_none() || session.person == person::session_holder(op)?)
}

fn find(op: &Op, params: BySession) -> Result<(Own, Option<SessionRow>)> {
    let Some(id) = params.id else {
        let own = Own::new(op, params.project.as_deref(), params.session)?;
        let stored = own.stored(op)?;
        return Ok((own, stored));
    };
    match sessions::get(op.db, &id)? {
        Some(session) if is_within_reach(op, &session)? => Ok((
            Own { project: op.project(Some(&session.project))?, name: session.name.clone(), id },
            Some(session),
        )),
        _ => Err(Error::not_found("session")),
    }
}

fn present(op: &Op, session: SessionRow) -> Result<Session> {
    let count = |kind| {
        op.db.count(
            "SELECT count(*) FROM session_entries WHERE session = ? AND kind = ?",
            [session.id.as_str(), kind],
        )
    };
    let (time, day) = end(&session);
    Ok(Session {
        open_approvals: count(state::APPROVAL)?,
        checkpoints: count(checkpoints::KEY)?,
        expires_at: time.max(running_days::start_of(day, op.directory()?.today, op.now)),
        agent_name: op.directory()?.agent_name(&session.actor),
        subject: session.person.map(|id| person::present(op, &id)).transpose()?,
        id: session.id,
        name: session.name,
        project: session.project,
        agent: session.actor,
        started_at: session.started_at,
        active_at: session.active_at,
        closed_at: session.closed_at,
    })
}

pub fn list(op: &Op, params: SessionList) -> Result<SessionPage> {
    let (limit, mut projects) =
        (paging::limit(params.limit)?, op.one_or_all_projects(params.project.as_deref())?);
    let is_agent = op.caller.role == Role::Agent;
    let scope = crate::scope::Scope::everywhere(op)?;
    projects.retain(|project| !is_agent || !scope.is_paused(project));
    let mut rows = sessions::select(
        op.db,
        "project IN (SELECT value FROM json_each(?1)) AND (NOT ?2 OR actor = ?3) AND (NOT ?5 OR person IS ?4)
         ORDER BY active_at DESC, s.rowid DESC",
        (
            json(&projects.iter().map(|project| &project.id).collect::<Vec<_>>()),
            is_agent,
            &op.caller.actor,
            person::session_holder(op)?,
            is_agent || op.caller.subject.is_some(),
        ),
    )?;
    let (total, key) = (rows.len() as u32, |session: &SessionRow| [micros(session.active_at), session.n]);
    let before = paging::parse_cursor(params.cursor.as_deref())?;
    rows.retain(|session| before.is_none_or(|before| key(session) < before));
    let cursor = paging::cut(&mut rows, limit, key);
    Ok(SessionPage {
        items: rows.into_iter().map(|session| present(op, session)).collect::<Result<_>>()?,
        total,
        cursor,
    })
}

pub fn close(op: &Op, params: BySession) -> Result<Counted> {
    op.require_right_to_change()?;
    let Some(session) = find(op, params)?.1.filter(|session| session.closed_at.is_none()) else {
        return Ok(Counted::default());
    };
    let closed = (micros(op.now), op.directory()?.today, &session.id);
    op.db.run("UPDATE sessions SET closed_at = ?, active_day = ? WHERE id = ?", closed)?;
    changed(op, &session.project, &session.id, Action::SessionClose)?;
    Ok(Counted { changed: 1 })
}

/// The memories that it wrote are long-term memory, and stay.
pub fn erase(op: &Op, params: BySession) -> Result<Counted> {
    op.require_right_to_change()?;
    let Some(session) = find(op, params)?.1 else { return Ok(Counted::default()) };
    remove(op, &session)?;
    Ok(Counted { changed: 1 })
}

pub fn remove(op: &Op, session: &SessionRow) -> Result<()> {
    op.db.run("DELETE FROM sessions WHERE id = ?", [&session.id])?;
    erasure::note_erased(op, &session.id)?;
    changed(op, &session.project, &session.id, Action::SessionErase)?;
    erasure::drop_unused_people(op, session.person.as_slice())
}
