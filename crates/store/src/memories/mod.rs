//! Memories: their rows, their revisions, and those of them that housekeeping looks for.

mod moves;
mod revisions;
mod selections;
mod unparsed;

pub(crate) use moves::rehash_moved;
pub use moves::relocate;
pub use revisions::*;
pub(crate) use revisions::{content_row, revise_with};
pub use selections::*;
pub use unparsed::{Unparsed, each_batch_in};

use mempane_domain::{Content, Hash, MemoryId, PersonId, ProjectId, Record, micros, text};
use mempane_gate::judge::Screened;
use mempane_protocol::{Kind, Result, Time};
use rusqlite::params;

use crate::{
    contents,
    db::{ReadDb, WriteDb},
    rows::{self, memories_where},
    steps,
};

/// Equal for repeats. An event with no time of its own counts as one a day.
pub fn fingerprint(
    db: &ReadDb,
    project: &ProjectId,
    content: &Content,
    subjects: &[PersonId],
    written: Time,
) -> Hash {
    let when = match (content.kind, content.observed_at) {
        (Kind::Episodic, Some(observed)) => micros(observed).to_string(),
        (Kind::Episodic, None) => written.date_naive().to_string(),
        _ => String::new(),
    };
    let key = content.key.as_deref().unwrap_or_default();
    db.secret
        .hash("memory", &[project.as_str(), &text::canonical(&content.text), &subjects.join(" "), key, &when])
}

fn key_hash(db: &ReadDb, project: &ProjectId, key: &str) -> Hash {
    db.secret.hash("memory key", &[project, key])
}

pub fn get(db: &ReadDb, id: &MemoryId) -> Result<Option<Record>> {
    rows::memory_with_id(db, id)
}

/// Those of them that still exist.
pub fn get_all(db: &ReadDb, ids: &[MemoryId]) -> Result<Vec<Record>> {
    ids.iter().filter_map(|id| get(db, id).transpose()).collect()
}

pub fn numbered(db: &ReadDb, n: i64) -> Result<Option<Record>> {
    db.one(memories_where!("n = ?"), [n], rows::memory)
}

/// `None` if it has moved out of the project with that number.
pub fn numbered_in(db: &ReadDb, n: i64, project: i64) -> Result<Option<Record>> {
    let sql = memories_where!("n = ? AND project = (SELECT id FROM projects p WHERE p.n = ?)");
    db.one(sql, [n, project], rows::memory)
}

pub fn all_numbered(db: &ReadDb, numbers: impl IntoIterator<Item = i64>) -> Result<Vec<Record>> {
    numbers.into_iter().filter_map(|n| numbered(db, n).transpose()).collect()
}

pub fn with_fingerprint(db: &ReadDb, fingerprint: Hash) -> Result<Vec<Record>> {
    db.all(memories_where!("fingerprint = ? AND state IN ('active', 'pending')"), [fingerprint], rows::memory)
}

pub fn active_with_key(db: &ReadDb, project: &ProjectId, key: &str) -> Result<Vec<Record>> {
    db.all(memories_where!("key_hash = ? AND state = 'active'"), [key_hash(db, project, key)], rows::memory)
}

pub fn replaced_by(db: &ReadDb, id: &MemoryId) -> Result<Vec<Record>> {
    db.all(memories_where!("superseded_by = ?"), [id], rows::memory)
}

/// In the order written.
pub fn each_in(db: &ReadDb, project: &ProjectId, visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
    db.each(memories_where!("project = ? ORDER BY n"), [project], rows::memory, visit)
}

/// Of those that are active or held, the oldest first.
pub fn newest_in(db: &ReadDb, project: &ProjectId, limit: u32) -> Result<Vec<Record>> {
    let sql = memories_where!("project = ? AND state IN ('active', 'pending') ORDER BY n DESC LIMIT ?");
    Ok(db.all(sql, (project, limit), rows::memory)?.into_iter().rev().collect())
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
            chosen_end, used_at, written_day, used_day, ended_day, age_in_doubt, rule, managed)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
            r.rule,
            r.managed as u8,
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
            end_is_firm = ?, used_at = ?, used_day = ?, ended_day = ?, written_day = ?, review_at = ?, retired_at = ?,
            superseded_by = ?, rule = ?, managed = ?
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
            r.written_day,
            r.review_at.map(micros),
            r.retired_at.map(micros),
            r.superseded_by,
            r.rule,
            r.managed as u8,
            r.n,
        ],
    )
    .map(drop)
}

/// Forgetting rules leave it alone until then.
pub fn spare(db: &WriteDb, memory: &MemoryId, until: Option<i64>) -> Result<()> {
    steps::note(db, memory)?;
    db.run("DELETE FROM spared WHERE memory = ?", [memory])?;
    db.run("INSERT INTO spared SELECT ?1, ?2 WHERE ?2 IS NOT NULL", (memory, until)).map(drop)
}

pub fn note_absence(db: &WriteDb, memory: &MemoryId, since: Time, until: Time) -> Result<()> {
    db.run("INSERT OR REPLACE INTO absences VALUES (?, ?, ?)", (memory, micros(since), micros(until)))
        .map(drop)
}

pub fn save_subjects(db: &WriteDb, record: &Record) -> Result<()> {
    steps::note(db, &record.id)?;
    db.run("DELETE FROM subjects WHERE memory = ?", [&record.id])?;
    link_subjects(db, record)?;
    db.run("UPDATE memories SET fingerprint = ? WHERE n = ?", (hashes(db, record).0, record.n)).map(drop)
}

pub fn is_spared(db: &ReadDb, memory: &MemoryId, now: Time) -> Result<bool> {
    db.exists("SELECT 1 FROM spared WHERE memory = ? AND until > ?", (memory, micros(now)))
}

pub fn exists(db: &ReadDb, id: &MemoryId) -> Result<bool> {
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
