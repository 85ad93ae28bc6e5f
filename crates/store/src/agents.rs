use mempane_domain::{ActorId, AgentContent, AgentRow, Hash, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, Time};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    ids::{new_id, random_hex},
};

pub fn all(db: &ReadDb) -> Result<Vec<AgentRow>> {
    db.all(
        "SELECT a.id, sample, paused, created_at, revoked_at, body
         FROM agents a JOIN contents c ON c.id = a.content ORDER BY created_at, a.rowid",
        [],
        |row| {
            Ok(AgentRow {
                id: row.get(0)?,
                sample: row.get(1)?,
                paused: row.get(2)?,
                created_at: row.time(3)?,
                revoked_at: row.maybe_time(4)?,
                content: row.json(5)?,
            })
        },
    )
}

fn token_hash(db: &ReadDb, token: &str) -> Hash {
    db.secret.hash("token", &[token])
}

/// Returns its id and its token.
pub fn insert(
    db: &WriteDb,
    content: &Screened<AgentContent>,
    sample: bool,
    now: Time,
) -> Result<(ActorId, String)> {
    let id = new_id("agt");
    let token = format!("mempane_{}", random_hex(24));
    db.run(
        "INSERT INTO agents (id, token_hash, sample, created_at, content) VALUES (?, ?, ?, ?, ?)",
        (&id, token_hash(db, &token), sample, micros(now), contents::put(db, content)?),
    )?;
    Ok((id, token))
}

pub fn replace(db: &WriteDb, id: &ActorId, content: &Screened<AgentContent>) -> Result<()> {
    db.run("UPDATE agents SET content = ? WHERE id = ?", (contents::put(db, content)?, id)).map(drop)
}

pub fn with_token(db: &ReadDb, token: &str) -> Result<Option<ActorId>> {
    db.value("SELECT id FROM agents WHERE token_hash = ? AND revoked_at IS NULL", [token_hash(db, token)])
}

pub fn set_paused(db: &WriteDb, id: &ActorId, paused: bool) -> Result<()> {
    db.run("UPDATE agents SET paused = ? WHERE id = ?", (paused, id)).map(drop)
}

pub fn revoke(db: &WriteDb, id: &ActorId, now: Time) -> Result<()> {
    db.run("UPDATE agents SET revoked_at = coalesce(revoked_at, ?) WHERE id = ?", (micros(now), id)).map(drop)
}

pub fn delete(db: &WriteDb, id: &ActorId) -> Result<()> {
    db.run("DELETE FROM agents WHERE id = ?", [id]).map(drop)
}

pub fn note_visit(db: &WriteDb, id: &ActorId, at: Time) -> Result<()> {
    db.run("INSERT OR REPLACE INTO agent_visits SELECT id, ? FROM agents WHERE id = ?", (micros(at), id))
        .map(drop)
}

pub fn last_visit(db: &ReadDb, id: &ActorId) -> Result<Option<Time>> {
    db.one("SELECT at FROM agent_visits WHERE agent = ?", [id], |row| row.time(0))
}
