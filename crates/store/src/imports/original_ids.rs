//! While an import of Mempane's own export runs: what each of its memories is here, by keyed hashes of its ids there.

use mempane_domain::{Hash, MemoryId};
use mempane_protocol::Result;

use crate::db::{ReadDb, WriteDb};

fn id_hash(db: &ReadDb, batch: &str, original: &str) -> Hash {
    db.secret.hash("import id", &[batch, original])
}

/// So that later records of the export can name it as their source, or earlier ones as their successor.
pub fn note(
    db: &WriteDb,
    batch: &str,
    original: &str,
    successor: Option<&str>,
    memory: &MemoryId,
) -> Result<()> {
    let row = (id_hash(db, batch, original), batch, memory, successor.map(|id| id_hash(db, batch, id)));
    db.run("INSERT OR REPLACE INTO import_ids VALUES (?, ?, ?, ?)", row).map(drop)
}

pub fn memory_of(db: &ReadDb, batch: &str, original: &str) -> Result<Option<MemoryId>> {
    db.value(
        "SELECT id FROM import_ids JOIN memories ON id = memory WHERE original = ?",
        [id_hash(db, batch, original)],
    )
}

/// Once all have arrived. The original ids are then forgotten.
pub fn link_successors(db: &WriteDb, batch: &str) -> Result<()> {
    let sql = "UPDATE memories SET superseded_by = next.memory
        FROM import_ids own JOIN import_ids next ON next.original = own.successor
        WHERE own.batch = ? AND id = own.memory AND state = 'superseded' AND superseded_by IS NULL AND next.memory != id";
    db.run(sql, [batch])?;
    db.run("DELETE FROM import_ids WHERE batch = ?", [batch]).map(drop)
}
