//! The one table that holds text.
//!
//! Even with `secure_delete`, SQLite leaves old copies of the rows that it moves between pages. Rows here never
//! move: they are appended, and overwritten with zeros in place. So erasing is complete without rewriting the file.

use mempane_gate::judge::Screened;
use mempane_protocol::{Result, json};
use serde::Serialize;

use crate::db::{ReadDb, WriteDb, blanking::owning_tables};

pub(crate) fn put<T: Serialize>(db: &WriteDb, value: &Screened<T>) -> Result<i64> {
    append(db, json(&**value).as_bytes())
}

/// For numbers, and for what was made here of texts that are stored already.
pub(crate) fn append(db: &WriteDb, body: &[u8]) -> Result<i64> {
    db.run("INSERT INTO contents (body) VALUES (?)", [body])?;
    Ok(db.connection.last_insert_rowid())
}

/// Each row has one owner, so a second use needs a copy.
pub(crate) fn copy(db: &WriteDb, content: i64) -> Result<i64> {
    append(db, &db.value::<Vec<u8>>("SELECT body FROM contents WHERE id = ?", [content])?.unwrap_or_default())
}

const REBUILD_OWED: &str = "rebuild_owed";

/// Whether blanked rows take a quarter of the table.
pub fn is_worth_reclaiming(db: &ReadDb) -> Result<bool> {
    let sizes = "SELECT total(length(body)) FILTER (WHERE body = zeroblob(length(body))), total(length(body))
                 FROM contents";
    let (blank, all): (f64, f64) =
        db.one(sizes, [], |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or_default();
    Ok(blank > 256_000.0 && blank > all / 4.0)
}

/// Gives back the space of blanked rows. Not for use in a transaction.
pub fn reclaim(db: &WriteDb) -> Result<()> {
    db.set_meta(REBUILD_OWED, true)?;
    finish_reclaiming(db)
}

/// Deleting rows moves their neighbours, so the file must be rebuilt afterwards, even across a crash.
pub fn finish_reclaiming(db: &WriteDb) -> Result<()> {
    if db.meta(REBUILD_OWED)? == Some(true) {
        db.batch(&format!("DELETE FROM contents WHERE id NOT IN ({}); VACUUM;", owned_ids(db)?))?;
        db.set_meta(REBUILD_OWED, false)?;
    }
    Ok(())
}

/// A query for the ids that some row points to.
pub(crate) fn owned_ids(db: &ReadDb) -> Result<String> {
    let each = owning_tables(db)?
        .into_iter()
        .map(|table| format!("SELECT content FROM {table} WHERE content IS NOT NULL"));
    Ok(each.collect::<Vec<_>>().join(" UNION ALL "))
}
