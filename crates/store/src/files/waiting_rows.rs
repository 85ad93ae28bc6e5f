//! The audit rows of reads that were answered while the writer was busy, or the disk full. They wait in a file, so that
//! they survive a crash. Each line is numbered and sealed, and has ids and codes, but no text.

use std::{fs, io::Write, path::PathBuf};

use mempane_domain::Secret;
use mempane_protocol::{Result, errors, json};

use super::Location;
use crate::{
    audit_log::chain::{self, AuditRow},
    db::{ReadDb, WriteDb},
};

const CHAINED_UP_TO: &str = "waiting_rows_up_to";
const MOST_IN_MEMORY_ALONE: usize = 10_000;

pub struct WaitingRows {
    file: PathBuf,
    secret: Secret,
    rows: Vec<AuditRow>,
    /// Of the last of `rows`.
    number: i64,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Line {
    number: i64,
    row: AuditRow,
    seal: String,
}

impl WaitingRows {
    /// With those that a crash left.
    pub fn open(location: &Location, db: &ReadDb) -> Result<Self> {
        let file = location.database.with_file_name("reads.jsonl");
        let number = db.meta(CHAINED_UP_TO)?.unwrap_or(0);
        let mut waiting = Self { file, secret: db.secret.clone(), rows: vec![], number };
        let left = fs::read(&waiting.file).unwrap_or_default();
        for line in
            left.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok())
        {
            if line.number > waiting.number && line.seal == waiting.seal(line.number, &line.row) {
                waiting.number = line.number;
                waiting.rows.push(line.row);
            }
        }
        Ok(waiting)
    }

    fn seal(&self, number: i64, row: &AuditRow) -> String {
        hex::encode(self.secret.hash("waiting row", &[json(&(number, row))]))
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Where even the file finds no room, a limited number wait in memory.
    pub fn add(&mut self, rows: Vec<AuditRow>) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let line = |(number, row): (i64, &AuditRow)| {
            format!("\n{}", json(&Line { number, row: row.clone(), seal: self.seal(number, row) }))
        };
        let lines: String = (self.number + 1..).zip(&rows).map(line).collect();
        let file = fs::File::options().create(true).append(true).open(&self.file);
        if file.and_then(|mut file| file.write_all(lines.as_bytes())).is_err()
            && self.rows.len() >= MOST_IN_MEMORY_ALONE
        {
            return Err(errors::disk_full());
        }
        self.number += rows.len() as i64;
        self.rows.extend(rows);
        Ok(())
    }

    /// Appends them to the chain, but for the first `skipped`, which the open transaction has already.
    /// Returns how many it has now, for `chained` once it is committed.
    pub fn append_to_chain(&self, db: &WriteDb, skipped: usize) -> Result<usize> {
        if self.rows.len() > skipped {
            chain::append(db, self.rows[skipped..].to_vec())?;
            db.set_meta(CHAINED_UP_TO, self.number)?;
        }
        Ok(self.rows.len())
    }

    pub fn chained(&mut self, count: usize) {
        self.rows.drain(..count);
        if count > 0 && self.rows.is_empty() {
            let _ = fs::remove_file(&self.file);
        }
    }
}
