//! The officer's computers, requests and answers.

use mempane_domain::{
    AnswerContent, AnswerRow, ComputerContent, ComputerRow, OfficeRequestContent, OfficeRequestRow, micros,
};
use mempane_gate::judge::Screened;
use mempane_protocol::Result;
use rusqlite::params;

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
};

fn select_computers(db: &ReadDb, fingerprint: Option<&str>) -> Result<Vec<ComputerRow>> {
    let sql =
        "SELECT fingerprint, accepted_at, retired_at, body FROM computers JOIN contents c ON c.id = content
        WHERE fingerprint = coalesce(?, fingerprint) ORDER BY accepted_at";
    db.all(sql, [fingerprint], |row| {
        Ok(ComputerRow {
            fingerprint: row.get(0)?,
            accepted_at: row.time(1)?,
            retired_at: row.maybe_time(2)?,
            content: row.json(3)?,
        })
    })
}

pub fn computers(db: &ReadDb) -> Result<Vec<ComputerRow>> {
    select_computers(db, None)
}

pub fn computer(db: &ReadDb, fingerprint: &str) -> Result<Option<ComputerRow>> {
    Ok(select_computers(db, Some(fingerprint))?.pop())
}

pub fn save_computer(
    db: &WriteDb,
    computer: &ComputerRow,
    content: &Screened<ComputerContent>,
) -> Result<()> {
    let sql = "INSERT INTO computers VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET retired_at = ?3, content = ?4";
    let dates = (micros(computer.accepted_at), computer.retired_at.map(micros));
    db.run(sql, (&computer.fingerprint, dates.0, dates.1, contents::put(db, content)?)).map(drop)
}

/// Newest first.
pub fn requests(db: &ReadDb) -> Result<Vec<OfficeRequestRow>> {
    let sql = "SELECT r.id, request, type, issued_at, kept_until, body
        FROM office_requests r LEFT JOIN contents c ON c.id = r.content ORDER BY r.rowid DESC";
    db.all(sql, [], |row| {
        Ok(OfficeRequestRow {
            id: row.get(0)?,
            request: row.get(1)?,
            r#type: row.word(2)?,
            issued_at: row.time(3)?,
            kept_until: row.time(4)?,
            content: row.json(5)?,
        })
    })
}

pub fn insert_request(
    db: &WriteDb,
    request: &OfficeRequestRow,
    content: &Screened<OfficeRequestContent>,
) -> Result<()> {
    let row = params![
        request.id,
        request.request,
        request.r#type.as_str(),
        micros(request.issued_at),
        micros(request.kept_until),
        contents::put(db, content)?,
    ];
    db.run("INSERT INTO office_requests VALUES (?, ?, ?, ?, ?, ?)", row).map(drop)
}

pub fn drop_request_content(db: &WriteDb, id: &str) -> Result<()> {
    db.run("UPDATE office_requests SET content = NULL WHERE id = ?", [id]).map(drop)
}

pub fn answers_to(db: &ReadDb, request: &str) -> Result<Vec<AnswerRow>> {
    let sql = "SELECT id, request, computer, seq, answered_at, collected_at, outcome, found, undecided, includes_personal,
        content NOT NULL
        FROM answers WHERE request = ? ORDER BY rowid";
    db.all(sql, [request], |row| {
        Ok(AnswerRow {
            id: row.get(0)?,
            request: row.get(1)?,
            computer: row.get(2)?,
            seq: row.get(3)?,
            answered_at: row.time(4)?,
            collected_at: row.time(5)?,
            outcome: row.word(6)?,
            found: row.get(7)?,
            undecided: row.get(8)?,
            includes_personal: row.get(9)?,
            has_content: row.get(10)?,
        })
    })
}

pub fn answer_content(db: &ReadDb, id: &str) -> Result<AnswerContent> {
    let sql = "SELECT body FROM answers a JOIN contents c ON c.id = a.content WHERE a.id = ?";
    Ok(db.one(sql, [id], |row| row.json(0))?.unwrap_or_default())
}

pub fn save_answer(db: &WriteDb, answer: &AnswerRow, content: &Screened<AnswerContent>) -> Result<()> {
    db.run("DELETE FROM answers WHERE id = ?", [&answer.id])?;
    let row = params![
        answer.id,
        answer.request,
        answer.computer,
        answer.seq,
        micros(answer.answered_at),
        micros(answer.collected_at),
        answer.outcome.as_str(),
        answer.found,
        answer.undecided,
        answer.includes_personal,
        contents::put(db, content)?,
    ];
    db.run("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
}

pub fn drop_answer_content(db: &WriteDb, id: &str) -> Result<()> {
    db.run("UPDATE answers SET content = NULL WHERE id = ?", [id]).map(drop)
}
