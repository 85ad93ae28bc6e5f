//! Receipts have ids, counts and codes.

use mempane_protocol::{Receipt, Result, json};

use crate::db::{Columns, ReadDb, WriteDb};

/// Records an erasure whose receipt is still to be issued, so that a crash only delays it.
pub fn owe(db: &WriteDb, receipt: &Receipt) -> Result<()> {
    db.note_erasure();
    db.run("INSERT INTO receipts VALUES (?, false, ?)", (&receipt.id, json(receipt))).map(drop)
}

pub fn issue(db: &WriteDb, receipt: &Receipt) -> Result<()> {
    db.run("UPDATE receipts SET issued = true, receipt = ? WHERE id = ?", (json(receipt), &receipt.id))
        .map(drop)
}

/// Newest first.
pub fn issued(db: &ReadDb) -> Result<Vec<Receipt>> {
    db.all("SELECT receipt FROM receipts WHERE issued ORDER BY rowid DESC", [], |row| row.json(0))
}

pub fn owed(db: &ReadDb) -> Result<Vec<Receipt>> {
    db.all("SELECT receipt FROM receipts WHERE NOT issued ORDER BY rowid DESC", [], |row| row.json(0))
}
