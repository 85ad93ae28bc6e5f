//! Memories: their rows, their revisions, and those of them that housekeeping looks for.

mod revisions;
mod selections;

pub use revisions::*;
pub(crate) use revisions::{content_row, revise_with};
pub use selections::*;

use mempane_domain::{Content, Hash, Record, micros, text};
use mempane_gate::judge::Screened;
use mempane_protocol::{Kind, Result, Time};
use rusqlite::{Row, params};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    steps,
};

/// Equal for repeats. An event with no time of its own counts as one a day.
pub fn fingerprint(
    db: &ReadDb,
    project: &str,
    content: &Content,
    subjects: &[String],
    written: Time,
) -> Hash {
    let when = match (content.kind, content.observed_at) {
        (Kind::Episodic, Some(observed)) => micros(observed).to_string(),
        (Kind::Episodic, None) => written.date_naive().to_string(),
        _ => String::new(),
    };
    let key = content.key.as_deref().unwrap_or_default();
    db.secret.hash("memory", &[project, &text::canonical(&content.text), &subjects.join(" "), key, &when])
}

fn key_hash(db: &ReadDb, project: &str, key: &str) -> Hash {
    db.secret.hash("memory key", &[project, key])
}

macro_rules! select {
    ($condition:literal) => {
        concat!(
            "SELECT n, m.id, project, state, paused, pinned, confirmed, trust, revision, change, author, editor,
                    created_at, updated_at, expires_at, end_is_firm, review_at, retired_at, superseded_by, session, batch, reads, last_read_at,
                    (SELECT group_concat(person, ' ') FROM subjects WHERE memory = m.id), body,
                chosen_end, used_at, written_day, used_day, ended_day, age_in_doubt
            FROM memories m JOIN contents c ON c.id = m.content WHERE ",
            $condition
        )
    };
}

fn read(row: &Row) -> rusqlite::Result<Record> {
    let mut subjects = row.ids(23)?;
    subjects.sort();
    Ok(Record {
        n: row.get(0)?,
        id: row.get(1)?,
        project: row.get(2)?,
        state: row.word(3)?,
        paused: row.get(4)?,
        pinned: row.get(5)?,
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

pub fn get(db: &ReadDb, id: &str) -> Result<Option<Record>> {
    db.one(select!("m.id = ?"), [id], read)
}

/// Those of them that still exist.
pub fn get_all(db: &ReadDb, ids: &[String]) -> Result<Vec<Record>> {
    ids.iter().filter_map(|id| get(db, id).transpose()).collect()
}

pub fn numbered(db: &ReadDb, n: i64) -> Result<Option<Record>> {
    db.one(select!("n = ?"), [n], read)
}

pub fn all_numbered(db: &ReadDb, numbers: impl IntoIterator<Item = i64>) -> Result<Vec<Record>> {
    numbers.into_iter().filter_map(|n| numbered(db, n).transpose()).collect()
}

pub fn with_fingerprint(db: &ReadDb, fingerprint: Hash) -> Result<Vec<Record>> {
    db.all(select!("fingerprint = ? AND state IN ('active', 'pending')"), [fingerprint], read)
}

pub fn active_with_key(db: &ReadDb, project: &str, key: &str) -> Result<Vec<Record>> {
    db.all(select!("key_hash = ? AND state = 'active'"), [key_hash(db, project, key)], read)
}

pub fn replaced_by(db: &ReadDb, id: &str) -> Result<Vec<Record>> {
    db.all(select!("superseded_by = ?"), [id], read)
}

/// In the order written.
pub fn each_in(db: &ReadDb, project: &str, visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
    db.each(select!("project = ? ORDER BY n"), [project], read, visit)
}

pub fn insert(db: &WriteDb, record: &mut Record, content: Screened<Content>) -> Result<()> {
    record.n = db.next_number();
    let stored = contents::put(db, &content)?;
    record.content = content.into_inner();
    let (fingerprint, key_hash) = hashes(db, record);
    let r = &*record;
    db.run(
        "INSERT INTO memories (n, id, project, state, paused, pinned, confirmed, trust, revision, change, author,
             editor, created_at, updated_at, expires_at, end_is_firm, review_at, retired_at, superseded_by, session, batch, fingerprint, key_hash, content,
            chosen_end, used_at, written_day, used_day, ended_day, age_in_doubt)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            r.n,
            r.id,
            r.project,
            r.state.as_str(),
            r.paused,
            r.pinned,
            r.confirmed,
            r.trust,
            r.revision,
            r.change.as_str(),
            r.author,
            r.editor,
            micros(r.created_at),
            micros(r.updated_at),
            r.expires_at.map(micros),
            r.end_is_firm,
            r.review_at.map(micros),
            r.retired_at.map(micros),
            r.superseded_by,
            r.session,
            r.batch,
            fingerprint,
            key_hash,
            stored,
            r.chosen_end.map(micros),
            micros(r.used_at),
            r.written_day,
            r.used_day,
            r.ended_day,
            r.age_in_doubt,
        ],
    )?;
    link_subjects(db, r)
}

fn hashes(db: &ReadDb, record: &Record) -> (Hash, Option<Hash>) {
    (
        fingerprint(db, &record.project, &record.content, &record.subjects, record.created_at),
        record.content.key.as_ref().map(|key| key_hash(db, &record.project, key)),
    )
}

fn link_subjects(db: &WriteDb, record: &Record) -> Result<()> {
    for person in &record.subjects {
        db.run("INSERT INTO subjects VALUES (?, ?)", (&record.id, person))?;
    }
    Ok(())
}

/// Saves state, flags, trust and dates. The caller has worked out the expiry.
pub fn save_standing(db: &WriteDb, r: &Record) -> Result<()> {
    steps::note(db, &r.id)?;
    db.run(
        "UPDATE memories SET state = ?, paused = ?, pinned = ?, confirmed = ?, trust = ?, expires_at = ?, chosen_end = ?,
            end_is_firm = ?, used_at = ?, used_day = ?, ended_day = ?, review_at = ?, retired_at = ?, superseded_by = ?
        WHERE n = ?",
        params![
            r.state.as_str(),
            r.paused,
            r.pinned,
            r.confirmed,
            r.trust,
            r.expires_at.map(micros),
            r.chosen_end.map(micros),
            r.end_is_firm,
            micros(r.used_at),
            r.used_day,
            r.ended_day,
            r.review_at.map(micros),
            r.retired_at.map(micros),
            r.superseded_by,
            r.n,
        ],
    )
    .map(drop)
}

/// Forgetting rules leave it alone until then.
pub fn spare(db: &WriteDb, memory: &str, until: Option<i64>) -> Result<()> {
    steps::note(db, memory)?;
    db.run("DELETE FROM spared WHERE memory = ?", [memory])?;
    db.run("INSERT INTO spared SELECT ?1, ?2 WHERE ?2 IS NOT NULL", (memory, until)).map(drop)
}

pub fn note_absence(db: &WriteDb, memory: &str, since: Time, until: Time) -> Result<()> {
    db.run("INSERT OR REPLACE INTO absences VALUES (?, ?, ?)", (memory, micros(since), micros(until)))
        .map(drop)
}

pub fn save_subjects(db: &WriteDb, record: &Record) -> Result<()> {
    steps::note(db, &record.id)?;
    db.run("DELETE FROM subjects WHERE memory = ?", [&record.id])?;
    link_subjects(db, record)?;
    db.run("UPDATE memories SET fingerprint = ? WHERE n = ?", (hashes(db, record).0, record.n)).map(drop)
}

pub fn is_spared(db: &ReadDb, memory: &str, now: Time) -> Result<bool> {
    db.exists("SELECT 1 FROM spared WHERE memory = ? AND until > ?", (memory, micros(now)))
}

pub fn exists(db: &ReadDb, id: &str) -> Result<bool> {
    db.exists("SELECT 1 FROM memories WHERE id = ?", [id])
}

/// Its revisions and review items go with it, and what it replaced gets its successor.
pub fn delete(db: &WriteDb, record: &Record) -> Result<()> {
    steps::rule_out_undo(db);
    db.note_erasure();
    let close_the_gap =
        "UPDATE memories SET superseded_by = (SELECT superseded_by FROM memories WHERE id = ?1)
        WHERE superseded_by = ?1";
    db.run(close_the_gap, [&record.id])?;
    db.run("DELETE FROM memories WHERE n = ?", [record.n]).map(drop)
}
