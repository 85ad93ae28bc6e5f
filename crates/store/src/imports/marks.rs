//! Keyed hashes of what was imported. A mark outlives its memory, so that importing again undoes no erasure.

use mempane_domain::{Hash, MemoryId};
use mempane_protocol::{Result, json};

use crate::db::{ReadDb, WriteDb};

/// The memory that the record arrived as.
pub fn memory_of(db: &ReadDb, mark: Hash) -> Result<Option<MemoryId>> {
    db.value("SELECT memory FROM import_marks WHERE hash = ?", [mark])
}

/// Only a new memory takes a mark from another.
pub fn put(db: &WriteDb, mark: Hash, batch: &str, memory: &MemoryId, is_new: bool) -> Result<()> {
    let sql = "INSERT INTO import_marks VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET batch = ?2, memory = ?3 WHERE ?4";
    db.run(sql, (mark, batch, memory, is_new)).map(drop)
}

pub fn delete(db: &WriteDb, mark: Hash) -> Result<()> {
    db.run("DELETE FROM import_marks WHERE hash = ?", [mark]).map(drop)
}

pub fn delete_all_of(db: &WriteDb, memories: &[MemoryId]) -> Result<()> {
    db.run("DELETE FROM import_marks WHERE memory IN (SELECT value FROM json_each(?))", [json(&memories)])
        .map(drop)
}
