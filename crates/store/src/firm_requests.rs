//! The officer's requests to this computer.

use mempane_domain::{FirmRequestRow, PersonContent, PersonId, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::Result;
use rusqlite::params;

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
};

/// Oldest first.
pub fn all(db: &ReadDb) -> Result<Vec<FirmRequestRow>> {
    let sql = "SELECT r.id, asked, type, signer, reply_to, issued_at, due_at, expires_at, is_nobody_on_record, person,
        receipt, answered_at, has_namesake, body FROM firm_requests r LEFT JOIN contents c ON c.id = r.content ORDER BY issued_at";
    db.all(sql, [], |row| {
        let person: Option<PersonId> = row.get(9)?;
        Ok(FirmRequestRow {
            id: row.get(0)?,
            asked: row.get(1)?,
            r#type: row.word(2)?,
            signer: row.get(3)?,
            reply_to: row.get(4)?,
            issued_at: row.time(5)?,
            due_at: row.time(6)?,
            expires_at: row.time(7)?,
            chosen: (row.get(8)? || person.is_some()).then_some(person),
            receipt: row.get(10)?,
            answered_at: row.maybe_time(11)?,
            has_namesake: row.get(12)?,
            content: row.json(13)?,
        })
    })
}

/// All but its content.
pub fn save(db: &WriteDb, request: &FirmRequestRow) -> Result<()> {
    let sql = "INSERT INTO firm_requests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, NULL)
        ON CONFLICT (id) DO UPDATE SET is_nobody_on_record = ?9, person = ?10, receipt = ?11, answered_at = ?12";
    let row = params![
        request.id,
        request.asked,
        request.r#type.as_str(),
        request.signer,
        request.reply_to,
        micros(request.issued_at),
        micros(request.due_at),
        micros(request.expires_at),
        request.chosen == Some(None),
        request.chosen.clone().flatten(),
        request.receipt,
        request.answered_at.map(micros),
        request.has_namesake,
    ];
    db.run(sql, row).map(drop)
}

pub fn set_content(db: &WriteDb, id: &str, person: Option<&Screened<PersonContent>>) -> Result<()> {
    let content = person.map(|person| contents::put(db, person)).transpose()?;
    db.run("UPDATE firm_requests SET content = ? WHERE id = ?", (content, id)).map(drop)
}
