//! What the products that lists were pasted from have been told.

use mempane_domain::MemoryId;
use mempane_protocol::{Product, Result, json};

use crate::db::{ReadDb, WriteDb};

/// In place of a revision: the product no longer has the memory.
pub const GONE: u32 = 0;

/// All that these imports brought or gave again, whether or not it is still stored.
pub fn given_by(db: &ReadDb, batches: &[&str]) -> Result<Vec<MemoryId>> {
    let sql = "WITH own AS (SELECT value FROM json_each(?))
        SELECT memory FROM import_marks WHERE batch IN own UNION SELECT memory FROM givers WHERE batch IN own";
    db.column(sql, [json(&batches)])
}

pub fn revision(db: &ReadDb, memory: &MemoryId, product: Product) -> Result<Option<u32>> {
    db.value("SELECT revision FROM told WHERE memory = ? AND product = ?", (memory, product.as_str()))
}

/// Without a revision, the product has it as it first gave it.
pub fn note(db: &WriteDb, memory: &MemoryId, product: Product, revision: Option<u32>) -> Result<()> {
    db.run("DELETE FROM told WHERE memory = ? AND product = ?", (memory, product.as_str()))?;
    db.run("INSERT INTO told SELECT ?1, ?2, ?3 WHERE ?3 IS NOT NULL", (memory, product.as_str(), revision))
        .map(drop)
}
