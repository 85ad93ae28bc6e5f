//! The keys that sign and decrypt. They are in the store, and so in its backups.

use mempane_protocol::{Result, errors};

use crate::db::{ReadDb, WriteDb};

const COMPUTER: &str = "computer_key";
const OFFICE: &str = "office_key";
const OFFICE_IDENTITY: &str = "office_identity";

pub type Seed = [u8; 32];

/// Unless there is one.
pub fn make_computers(db: &WriteDb, seed: Seed) -> Result<()> {
    db.run("INSERT OR IGNORE INTO meta VALUES (?, ?)", (COMPUTER, seed)).map(drop)
}

pub fn computers(db: &ReadDb) -> Result<Seed> {
    db.meta(COMPUTER)?.ok_or_else(errors::store_damaged)
}

pub fn save_offices(db: &WriteDb, seed: Seed, identity: &str) -> Result<()> {
    db.set_meta(OFFICE, seed)?;
    db.set_meta(OFFICE_IDENTITY, identity)
}

/// The one that signs requests, and the `age` identity that opens answers.
pub fn offices(db: &ReadDb) -> Result<Option<(Seed, String)>> {
    Ok(db.meta(OFFICE)?.zip(db.meta(OFFICE_IDENTITY)?))
}
