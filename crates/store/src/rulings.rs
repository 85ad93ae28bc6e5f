//! What the officer ruled about a person's traces, and what follows from restrictions and erasures. No text is here.

use std::collections::HashMap;

use chrono::TimeDelta;
use mempane_domain::{Hash, MemoryId, PersonId, micros, text};
use mempane_protocol::{LeftOutFor, Result, Time, Whose, json};

use crate::db::{Columns, ReadDb, WriteDb};

const ERASURE_REMEMBERED: TimeDelta = TimeDelta::days(365);

#[derive(Clone, Copy)]
pub struct RulingRow {
    pub said: Hash,
    pub whose: Whose,
    pub left_out: Option<LeftOutFor>,
}

pub fn hash_of(db: &ReadDb, text: &str) -> Hash {
    db.secret.hash("ruled text", &[text::canonical(text)])
}

/// By trace.
pub fn of(db: &ReadDb, person: &PersonId) -> Result<HashMap<String, RulingRow>> {
    let read = |row: &rusqlite::Row| {
        Ok((row.get(0)?, RulingRow { said: row.get(1)?, whose: row.word(2)?, left_out: row.word(3).ok() }))
    };
    Ok(db
        .all("SELECT trace, said, whose, left_out FROM rulings WHERE person = ?", [person], read)?
        .into_iter()
        .collect())
}

pub fn save(db: &WriteDb, person: &PersonId, trace: &str, ruling: Option<RulingRow>) -> Result<()> {
    db.run("DELETE FROM rulings WHERE person = ? AND trace = ?", (person, trace))?;
    let Some(RulingRow { said, whose, left_out }) = ruling else { return Ok(()) };
    let row = (person, trace, said, whose.as_str(), left_out.map(LeftOutFor::as_str));
    db.run("INSERT INTO rulings VALUES (?, ?, ?, ?, ?)", row).map(drop)
}

pub fn add_doubtful(db: &WriteDb, memories: &[MemoryId]) -> Result<()> {
    db.run("INSERT OR IGNORE INTO doubtful SELECT value FROM json_each(?)", [json(&memories)]).map(drop)
}

pub fn set_doubtful(db: &WriteDb, memories: &[MemoryId]) -> Result<()> {
    db.run("DELETE FROM doubtful WHERE memory NOT IN (SELECT value FROM json_each(?))", [json(&memories)])?;
    add_doubtful(db, memories)
}

pub fn keep_for_duty(db: &WriteDb, memories: &[String]) -> Result<()> {
    db.run("INSERT OR IGNORE INTO kept_for_duty SELECT value FROM json_each(?)", [json(&memories)]).map(drop)
}

/// `keys` are those that their record had.
pub fn note_erased_person(db: &WriteDb, keys: &[Hash], now: Time) -> Result<()> {
    db.run("DELETE FROM erased_people WHERE until <= ?", [micros(now)])?;
    let until = micros(now + ERASURE_REMEMBERED);
    keys.iter().try_for_each(|key| {
        db.run("INSERT OR REPLACE INTO erased_people VALUES (?, ?)", (key, until)).map(drop)
    })
}

pub fn any_person_erased(db: &ReadDb) -> Result<bool> {
    db.exists("SELECT 1 FROM erased_people", [])
}

pub fn is_of_erased_person(db: &ReadDb, key: Hash, now: Time) -> Result<bool> {
    db.exists("SELECT 1 FROM erased_people WHERE hash = ? AND until > ?", (key, micros(now)))
}
