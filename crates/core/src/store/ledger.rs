//! The ids of all that was erased, for scrubbing backups.

use mempane_protocol::Result;

use super::Db;

#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct Entry {
    pub id: String,
    /// What derives from the memory, or is about the person, went with it.
    pub cascades: bool,
    /// A person ordered it, so it reaches manual backups too.
    pub ordered: bool,
}

pub fn add(db: &Db, entry: &Entry) -> Result<()> {
    let row = (&entry.id, entry.cascades, entry.ordered);
    db.run("INSERT INTO ledger (id, cascades, ordered) VALUES (?, ?, ?)", row).map(drop)
}

/// Each with its number.
pub fn after(db: &Db, number: i64) -> Result<Vec<(i64, Entry)>> {
    db.all("SELECT n, id, cascades, ordered FROM ledger WHERE n > ? ORDER BY n", [number], |row| {
        Ok((row.get(0)?, Entry { id: row.get(1)?, cascades: row.get(2)?, ordered: row.get(3)? }))
    })
}

pub fn last_number(db: &Db) -> Result<i64> {
    Ok(db.value("SELECT max(n) FROM ledger", [])?.unwrap_or(0))
}

/// As opposed to purged by a date, a rule or a retention period.
pub fn was_erased_by_hand(db: &Db, memory: &str) -> Result<bool> {
    db.exists("SELECT 1 FROM ledger WHERE id = ? AND cascades", [memory])
}
