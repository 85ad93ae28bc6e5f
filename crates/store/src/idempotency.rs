//! The replies to writes that had an idempotency key. The key and the request are kept as keyed hashes.

use mempane_domain::Hash;
use mempane_protocol::{Result, Written, json};

use crate::db::{Columns, ReadDb, WriteDb};

/// The hash of the request that used the key, and its reply.
pub fn get(db: &ReadDb, key: Hash) -> Result<Option<(Hash, Written)>> {
    db.one("SELECT request, reply FROM idempotency WHERE hash = ?", [key], |row| {
        Ok((row.get(0)?, row.json(1)?))
    })
}

/// A refusal stored nothing, so it is not remembered.
pub fn put(db: &WriteDb, key: Hash, request: Hash, reply: &Written) -> Result<()> {
    let Some(memory) = &reply.id else { return Ok(()) };
    db.run("INSERT INTO idempotency VALUES (?, ?, ?, ?)", (key, request, memory, json(reply))).map(drop)
}
