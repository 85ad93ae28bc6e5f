//! From rows to memories and review items.

use mempane_domain::{MemoryId, Record, ReviewRow};
use mempane_protocol::Result;
use rusqlite::{Params, Row};

use crate::db::{Columns, ReadDb};

macro_rules! memories_where {
    ($condition:literal) => {
        concat!(
            "SELECT n, m.id, project, state, paused, pinned, confirmed, trust, revision, change, author, editor,
                    created_at, updated_at, expires_at, end_is_firm, review_at, retired_at, superseded_by, session, batch, reads, last_read_at,
                    (SELECT group_concat(person, ' ') FROM subjects WHERE memory = m.id), body,
                chosen_end, used_at, written_day, used_day, ended_day, age_in_doubt, rule, managed
            FROM memories m JOIN contents c ON c.id = m.content WHERE ",
            $condition
        )
    };
}
pub(crate) use memories_where;

pub fn memory(row: &Row) -> rusqlite::Result<Record> {
    let mut subjects = row.ids(23)?;
    subjects.sort();
    Ok(Record {
        n: row.get(0)?,
        id: row.get(1)?,
        project: row.get(2)?,
        state: row.word(3)?,
        paused: row.get(4)?,
        pinned: row.get(5)?,
        rule: row.get(31)?,
        managed: row.managed(32)?,
        confirmed: row.get(6)?,
        trust: row.get(7)?,
        revision: row.get(8)?,
        change: row.word(9)?,
        author: row.get(10)?,
        editor: row.get(11)?,
        created_at: row.time(12)?,
        updated_at: row.time(13)?,
        expires_at: row.maybe_time(14)?,
        chosen_end: row.maybe_time(25)?,
        end_is_firm: row.get(15)?,
        used_at: row.time(26)?,
        written_day: row.get(27)?,
        used_day: row.get(28)?,
        ended_day: row.get(29)?,
        age_in_doubt: row.get(30)?,
        review_at: row.maybe_time(16)?,
        retired_at: row.maybe_time(17)?,
        superseded_by: row.get(18)?,
        session: row.get(19)?,
        batch: row.get(20)?,
        reads: row.get(21)?,
        last_read_at: row.maybe_time(22)?,
        subjects,
        content: row.json(24)?,
    })
}

pub fn memory_with_id(db: &ReadDb, id: &MemoryId) -> Result<Option<Record>> {
    db.one(memories_where!("m.id = ?"), [id], memory)
}

fn review(row: &Row) -> rusqlite::Result<ReviewRow> {
    Ok(ReviewRow {
        n: row.get(0)?,
        id: row.get(1)?,
        r#type: row.word(2)?,
        project: row.get(3)?,
        memory: row.get(4)?,
        other: row.get(5)?,
        replaces: row.ids(6)?,
        actor: row.get(7)?,
        session: row.get(8)?,
        created_at: row.time(9)?,
        reasons: row.json(10)?,
        terms: row.json(11)?,
        content: row.json(12)?,
        digest: row.get(13)?,
    })
}

pub fn reviews_where(db: &ReadDb, condition: &str, params: impl Params) -> Result<Vec<ReviewRow>> {
    let sql = format!(
        "SELECT n, r.id, type, project, memory, other, replaces, actor, session, created_at, reasons, terms, body, digest
        FROM reviews r LEFT JOIN contents c ON c.id = r.content WHERE {condition}"
    );
    db.all(&sql, params, review)
}
