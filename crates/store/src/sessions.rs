use chrono::TimeDelta;
use mempane_domain::{ActorId, Day, PersonId, ProjectId, SessionContent, SessionId, SessionRow, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, Time, json};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    projects, running_days,
};

/// Sessions of one name share the start of their ids, so the audit log can be searched by a name that it never held.
pub fn id_prefix(db: &ReadDb, name: &str) -> String {
    format!("ses_{}", hex::encode(&db.secret.hash("session name", &[name])[..6]))
}

/// A session keeps its id when its project is merged into another. Of two with one name, that project's own goes on.
pub fn id(
    db: &ReadDb,
    name: &str,
    project: &ProjectId,
    actor: &ActorId,
    person: Option<&PersonId>,
) -> Result<SessionId> {
    let id_in = |project: &ProjectId| {
        let whose = db.secret.hash("session", &[name, project, actor, person.map_or("", PersonId::as_str)]);
        SessionId::new(id_prefix(db, name) + &hex::encode(&whose[..6]))
    };
    let exists = |id: &SessionId| db.exists("SELECT 1 FROM sessions WHERE id = ?", [id]);
    let own = id_in(project);
    for former in projects::former_ids(db, project)?.iter().map(id_in) {
        if exists(&former)? && !exists(&own)? {
            return Ok(former);
        }
    }
    Ok(own)
}

/// Noting every use would make each one a write.
pub fn is_noted_as_active(db: &ReadDb, id: &SessionId, now: Time) -> Result<bool> {
    let sql = "SELECT 1 FROM sessions WHERE id = ? AND active_at > ? AND active_day = ?";
    db.exists(sql, (id, micros(now - TimeDelta::minutes(1)), running_days::today(db)?))
}

/// Starts the session or notes that it is in use. Returns its id.
pub fn touch(
    db: &WriteDb,
    content: &Screened<SessionContent>,
    (project, actor, person): (&ProjectId, &ActorId, Option<&PersonId>),
    now: Time,
) -> Result<SessionId> {
    let id = id(db, &content.name, project, actor, person)?;
    if is_noted_as_active(db, &id, now)? {
        return Ok(id);
    }
    let today = running_days::today(db)?;
    match get(db, &id)? {
        Some(_) => db.run(
            "UPDATE sessions SET active_at = max(active_at, ?), active_day = iif(closed_at IS NULL, ?, active_day) WHERE id = ?",
            (micros(now), today, &id),
        )?,
        None => db.run(
            "INSERT INTO sessions (id, project, actor, person, started_at, active_at, active_day, content)
            VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7)",
            (&id, project, actor, person, micros(now), today, contents::put(db, content)?),
        )?,
    };
    Ok(id)
}

fn select(db: &ReadDb, condition: &str, params: impl rusqlite::Params) -> Result<Vec<SessionRow>> {
    let sql = format!(
        "SELECT s.rowid, s.id, body, project, actor, person, started_at, active_at, closed_at, active_day, is_kept
        FROM sessions s JOIN contents c ON c.id = s.content WHERE {condition}"
    );
    db.all(&sql, params, |row| {
        Ok(SessionRow {
            n: row.get(0)?,
            id: row.get(1)?,
            name: row.json::<SessionContent>(2)?.name,
            project: row.get(3)?,
            actor: row.get(4)?,
            person: row.get(5)?,
            started_at: row.time(6)?,
            active_at: row.time(7)?,
            closed_at: row.maybe_time(8)?,
            active_day: row.get(9)?,
            is_kept: row.get(10)?,
        })
    })
}

pub fn get(db: &ReadDb, id: &SessionId) -> Result<Option<SessionRow>> {
    Ok(select(db, "s.id = ?", [id])?.pop())
}

pub fn name(db: &ReadDb, id: &SessionId) -> Result<Option<String>> {
    Ok(get(db, id)?.map(|session| session.name))
}

pub fn all(db: &ReadDb) -> Result<Vec<SessionRow>> {
    select(db, "true", [])
}

/// The most recently active first.
pub fn in_projects(db: &ReadDb, projects: &[ProjectId]) -> Result<Vec<SessionRow>> {
    select(
        db,
        "project IN (SELECT value FROM json_each(?)) ORDER BY active_at DESC, s.rowid DESC",
        [json(&projects)],
    )
}

pub fn reopen(db: &WriteDb, id: &SessionId, now: Time, today: Day) -> Result<()> {
    let sql = "UPDATE sessions SET closed_at = NULL, active_at = ?, active_day = ? WHERE id = ?";
    db.run(sql, (micros(now), today, id)).map(drop)
}

pub fn close(db: &WriteDb, id: &SessionId, now: Time, today: Day) -> Result<()> {
    db.run("UPDATE sessions SET closed_at = ?, active_day = ? WHERE id = ?", (micros(now), today, id))
        .map(drop)
}

/// Nobody can use a session in a pause or under a restriction, so its days are not idle ones.
pub fn spare_paused(db: &WriteDb, today: Day) -> Result<()> {
    let sql = "UPDATE sessions SET active_day = ? WHERE closed_at IS NULL AND ((SELECT paused FROM settings)
        OR project IN (SELECT id FROM projects WHERE paused) OR actor IN (SELECT id FROM agents WHERE paused)
        OR person IN (SELECT person FROM restrictions))";
    db.run(sql, [today]).map(drop)
}

pub fn keep(db: &WriteDb, id: &SessionId) -> Result<()> {
    db.run("UPDATE sessions SET is_kept = true WHERE id = ?", [id]).map(drop)
}

/// Its days start anew, so that there is time to see it once nothing keeps it any more.
pub fn spare(db: &WriteDb, id: &SessionId, today: Day) -> Result<()> {
    db.run("UPDATE sessions SET active_day = ? WHERE id = ?", (today, id)).map(drop)
}

pub fn delete(db: &WriteDb, id: &SessionId) -> Result<()> {
    db.run("DELETE FROM sessions WHERE id = ?", [id]).map(drop)
}

/// Returns whether it did.
pub fn delete_if_unused(db: &WriteDb, id: &SessionId) -> Result<bool> {
    let sql = "DELETE FROM sessions WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM memories WHERE session = ?1)
        AND NOT EXISTS (SELECT 1 FROM session_entries WHERE session = ?1)";
    Ok(db.run(sql, [id])? > 0)
}
