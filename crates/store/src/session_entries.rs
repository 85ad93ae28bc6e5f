//! Steps, notes, approvals, the rolling summary, and a framework's checkpoints.

use mempane_domain::{Hash, SessionId, micros};
use mempane_gate::{Text, judge::Screened};
use mempane_protocol::{Result, SessionEntry, Time};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    ids::new_id,
};

pub const STEP: &str = "step";
pub const NOTE: &str = "note";
pub const SUMMARY: &str = "summary";
pub const APPROVAL: &str = "approval";
/// A checkpoint's key and its data are two rows, so that listing keys reads no data.
pub const CHECKPOINT_KEY: &str = "checkpoint_key";
pub const CHECKPOINT_DATA: &str = "checkpoint";

const WITH_BODIES: &str =
    "session_entries e JOIN contents c ON c.id = e.content WHERE session = ? AND kind = ?";

fn insert(
    db: &WriteDb,
    session: &SessionId,
    kind: &str,
    key: Option<Hash>,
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

/// The text's field is the entry's kind. Returns its id.
pub fn add(db: &WriteDb, session: &SessionId, text: &Screened<Text>, now: Time) -> Result<String> {
    insert(db, session, text.field, None, contents::put(db, text)?, now)
}

/// Oldest first.
pub fn of_kind(db: &ReadDb, session: &SessionId, kind: &str) -> Result<Vec<SessionEntry>> {
    let sql = format!("SELECT e.id, at, body FROM {WITH_BODIES} AND key_hash IS NULL ORDER BY n");
    db.all(&sql, [session, kind], |row| {
        Ok(SessionEntry { id: row.get(0)?, at: row.time(1)?, text: row.json(2)? })
    })
}

pub fn count(db: &ReadDb, session: &SessionId, kind: &str) -> Result<u32> {
    db.count("SELECT count(*) FROM session_entries WHERE session = ? AND kind = ?", [session, kind])
}

pub fn delete(db: &WriteDb, id: &str) -> Result<()> {
    db.run("DELETE FROM session_entries WHERE id = ?", [id]).map(drop)
}

pub fn delete_kind(db: &WriteDb, session: &SessionId, kind: &str) -> Result<()> {
    db.run("DELETE FROM session_entries WHERE session = ? AND kind = ?", [session, kind]).map(drop)
}

fn key_hash(db: &ReadDb, key: &[u8]) -> Hash {
    db.secret.hash("checkpoint key", &[key])
}

pub fn has_checkpoint(db: &ReadDb, session: &SessionId, key: &[u8]) -> Result<bool> {
    db.exists(
        "SELECT 1 FROM session_entries WHERE session = ? AND key_hash = ?",
        (session, key_hash(db, key)),
    )
}

/// It takes the place of one with that key.
pub fn put_checkpoint(
    db: &WriteDb,
    session: &SessionId,
    key: &Screened<Vec<u8>>,
    data: &Screened<Vec<u8>>,
    now: Time,
) -> Result<()> {
    delete_checkpoint(db, session, key)?;
    for (kind, bytes) in [(CHECKPOINT_KEY, key), (CHECKPOINT_DATA, data)] {
        insert(db, session, kind, Some(key_hash(db, key)), contents::append(db, bytes)?, now)?;
    }
    Ok(())
}

/// Returns the ids of its rows.
pub fn delete_checkpoint(db: &WriteDb, session: &SessionId, key: &[u8]) -> Result<Vec<String>> {
    let sql = "DELETE FROM session_entries WHERE session = ? AND key_hash = ? RETURNING id";
    db.column(sql, (session, key_hash(db, key)))
}

/// Returns the ids of their rows.
pub fn delete_checkpoints(db: &WriteDb, session: &SessionId) -> Result<Vec<String>> {
    db.column(
        "DELETE FROM session_entries WHERE session = ? AND key_hash IS NOT NULL RETURNING id",
        [session],
    )
}

pub fn is_empty(db: &ReadDb, session: &SessionId) -> Result<bool> {
    Ok(!db.exists("SELECT 1 FROM session_entries WHERE session = ?", [session])?)
}

pub fn checkpoint_keys(db: &ReadDb, session: &SessionId) -> Result<Vec<String>> {
    db.all(&format!("SELECT body FROM {WITH_BODIES}"), [session, CHECKPOINT_KEY], |row| {
        Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into())
    })
}

/// `part` is `CHECKPOINT_KEY` or `CHECKPOINT_DATA`.
pub fn checkpoint(db: &ReadDb, session: &SessionId, key: &[u8], part: &str) -> Result<Option<Vec<u8>>> {
    db.value(&format!("SELECT body FROM {WITH_BODIES} AND key_hash = ?"), (session, part, key_hash(db, key)))
}
