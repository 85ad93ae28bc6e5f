//! The ids of all that was erased, for scrubbing backups.

use mempane_domain::{ActorId, MemoryId};
use mempane_protocol::Result;

use crate::db::{ReadDb, WriteDb};

#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct Entry {
    pub id: String,
    /// What derives from the memory, or is about the person, went with it.
    pub cascades: bool,
    /// A person ordered it, so it reaches manual backups too.
    pub ordered: bool,
}

/// Its text is to go from the write-ahead log and from backups too.
pub fn note_erased(db: &WriteDb, entry: &Entry) -> Result<()> {
    db.note_erasure();
    add(db, entry)
}

/// So that no backup brings the token back.
pub fn note_revoked(db: &WriteDb, agent: &ActorId) -> Result<()> {
    add(db, &Entry { id: agent.to_string(), cascades: false, ordered: true })
}

pub(crate) fn add(db: &WriteDb, entry: &Entry) -> Result<()> {
    let row = (&entry.id, entry.cascades, entry.ordered);
    db.run("INSERT INTO ledger (id, cascades, ordered) VALUES (?, ?, ?)", row).map(drop)
}

/// Each with its number.
pub fn after(db: &ReadDb, number: i64) -> Result<Vec<(i64, Entry)>> {
    db.all("SELECT n, id, cascades, ordered FROM ledger WHERE n > ? ORDER BY n", [number], |row| {
        Ok((row.get(0)?, Entry { id: row.get(1)?, cascades: row.get(2)?, ordered: row.get(3)? }))
    })
}

pub fn last_number(db: &ReadDb) -> Result<i64> {
    Ok(db.value("SELECT max(n) FROM ledger", [])?.unwrap_or(0))
}

/// As opposed to purged by a date, a rule or a retention period.
pub fn was_erased_by_hand(db: &ReadDb, memory: &MemoryId) -> Result<bool> {
    db.exists("SELECT 1 FROM ledger WHERE id = ? AND cascades", [memory])
}

pub fn has(db: &ReadDb, id: &str) -> Result<bool> {
    db.exists("SELECT 1 FROM ledger WHERE id = ?", [id])
}
