//! The register of privacy requests. It has dates and codes, so it can outlast the person.

use mempane_domain::{PersonId, micros};
use mempane_protocol::{RequestOutcome, RequestType, Result, Time};
use rusqlite::params;

use crate::db::{Columns, ReadDb, WriteDb};

#[derive(Default)]
pub struct RequestRow {
    pub id: String,
    pub r#type: RequestType,
    pub person: Option<PersonId>,
    pub received_at: Time,
    pub identity_checked: bool,
    pub extended: bool,
    pub outcome: Option<RequestOutcome>,
    pub closed_at: Option<Time>,
    pub receipt: Option<String>,
}

fn select(db: &ReadDb, id: Option<&str>) -> Result<Vec<RequestRow>> {
    let sql = "SELECT id, type, person, received_at, identity_checked, extended, outcome, closed_at, receipt
        FROM requests WHERE id = coalesce(?, id)";
    db.all(sql, [id], |row| {
        Ok(RequestRow {
            id: row.get(0)?,
            r#type: row.word(1)?,
            person: row.get(2)?,
            received_at: row.time(3)?,
            identity_checked: row.get(4)?,
            extended: row.get(5)?,
            outcome: row.word(6).ok(),
            closed_at: row.maybe_time(7)?,
            receipt: row.get(8)?,
        })
    })
}

pub fn all(db: &ReadDb) -> Result<Vec<RequestRow>> {
    select(db, None)
}

pub fn get(db: &ReadDb, id: &str) -> Result<Option<RequestRow>> {
    Ok(select(db, Some(id))?.pop())
}

pub fn save(db: &WriteDb, request: &RequestRow) -> Result<()> {
    let sql = "INSERT INTO requests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET type = ?2,
        person = ?3, received_at = ?4, identity_checked = ?5, extended = ?6, outcome = ?7, closed_at = ?8, receipt = ?9";
    let row = params![
        request.id,
        request.r#type.as_str(),
        request.person,
        micros(request.received_at),
        request.identity_checked,
        request.extended,
        request.outcome.map(RequestOutcome::as_str),
        request.closed_at.map(micros),
        request.receipt,
    ];
    db.run(sql, row).map(drop)
}
