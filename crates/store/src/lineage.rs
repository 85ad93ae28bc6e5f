//! Which memory derives from which.

use std::collections::HashSet;

use mempane_domain::MemoryId;
use mempane_protocol::Result;

use crate::db::{ReadDb, WriteDb};

pub fn link(db: &WriteDb, child: &MemoryId, parent: &MemoryId) -> Result<()> {
    db.run("INSERT OR IGNORE INTO lineage VALUES (?, ?)", [child, parent]).map(drop)
}

pub fn parents(db: &ReadDb, child: &MemoryId) -> Result<Vec<MemoryId>> {
    db.column("SELECT parent FROM lineage WHERE child = ?", [child])
}

/// All that derives from the roots, directly or not, nearest first. Purged memories are among them.
pub fn descendant_ids(db: &ReadDb, roots: &[MemoryId]) -> Result<Vec<MemoryId>> {
    let mut seen = HashSet::<MemoryId>::from_iter(roots.iter().cloned());
    let mut all = roots.to_vec();
    let mut next = 0;
    while let Some(parent) = all.get(next) {
        let children: Vec<MemoryId> = db.column("SELECT child FROM lineage WHERE parent = ?", [parent])?;
        all.extend(children.into_iter().filter(|child| seen.insert(child.clone())));
        next += 1;
    }
    Ok(all.split_off(roots.len()))
}

pub fn unlink(db: &WriteDb, id: &MemoryId) -> Result<()> {
    db.run("DELETE FROM lineage WHERE child = ?", [id])?;
    db.run("DELETE FROM lineage WHERE parent = ?", [id]).map(drop)
}

/// The most that a memory can be trusted, going by those that it derives from.
pub fn lowest_trust_above(db: &ReadDb, memory: &MemoryId) -> Result<u8> {
    let sql = "SELECT trust FROM lineage JOIN memories ON id = parent WHERE child = ? ORDER BY trust LIMIT 1";
    Ok(db.value(sql, [memory])?.unwrap_or(u8::MAX))
}
