use chrono::TimeDelta;
use mempane_protocol::{Result, Time};

use super::{
    Columns, Db, Hash, contents, micros, new_id,
    running_days::{self, Day},
};
use crate::gate::{Fields, Label, Screened};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct SessionContent {
    pub name: String,
}

impl Label for SessionContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("session", Some(&self.name))
    }
}

/// Sessions of one name share the start of their ids, so the audit log can be searched by a name that it never held.
pub fn id_prefix(db: &Db, name: &str) -> String {
    format!("ses_{}", hex::encode(&db.secret.hash("session name", &[name])[..6]))
}

pub fn id(db: &Db, name: &str, project: &str, actor: &str, person: Option<&str>) -> String {
    let whose = db.secret.hash("session", &[name, project, actor, person.unwrap_or_default()]);
    id_prefix(db, name) + &hex::encode(&whose[..6])
}

/// Starts the session or notes that it is in use. Returns its id.
pub fn touch(
    db: &Db,
    content: &Screened<SessionContent>,
    (project, actor, person): (&str, &str, Option<&str>),
    now: Time,
) -> Result<String> {
    let id = id(db, &content.name, project, actor, person);
    let today = running_days::today(db)?;
    match get(db, &id)? {
        Some(session) if now - session.active_at < TimeDelta::minutes(1) && session.active_day == today => 0,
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

pub struct SessionRow {
    pub n: i64,
    pub id: String,
    pub name: String,
    pub project: String,
    pub actor: String,
    pub person: Option<String>,
    pub started_at: Time,
    pub active_at: Time,
    pub closed_at: Option<Time>,
    /// When it was closed, or else last used.
    pub active_day: Day,
}

pub fn select(db: &Db, condition: &str, params: impl rusqlite::Params) -> Result<Vec<SessionRow>> {
    let sql = format!(
        "SELECT s.rowid, s.id, body, project, actor, person, started_at, active_at, closed_at, active_day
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
        })
    })
}

pub fn get(db: &Db, id: &str) -> Result<Option<SessionRow>> {
    Ok(select(db, "s.id = ?", [id])?.pop())
}

pub fn name(db: &Db, id: &str) -> Result<Option<String>> {
    Ok(get(db, id)?.map(|session| session.name))
}

pub fn add_entry(
    db: &Db,
    (session, kind, key): (&str, &str, Option<Hash>),
    content: i64,
    now: Time,
) -> Result<String> {
    let id = new_id("ent");
    db.run(
        "INSERT INTO session_entries (id, session, kind, key_hash, at, content) VALUES (?, ?, ?, ?, ?, ?)",
        (&id, session, kind, key, micros(now), content),
    )?;
    Ok(id)
}
