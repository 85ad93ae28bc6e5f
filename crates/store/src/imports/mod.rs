//! Imports, and what undoing one needs to know: who else gave a memory, and which projects and people it made.

pub mod marks;
pub mod original_ids;
pub mod told;

use std::collections::HashMap;

use mempane_domain::{BatchContent, BatchRow, MemoryId, PersonId, ProjectId, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, Time};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
};

fn select(db: &ReadDb, id: Option<&str>) -> Result<Vec<BatchRow>> {
    let sql =
        "SELECT i.id, project, at, finished, watched, body FROM imports i JOIN contents c ON c.id = i.content
        WHERE i.id = coalesce(?, i.id) ORDER BY i.rowid DESC";
    db.all(sql, [id], |row| {
        Ok(BatchRow {
            id: row.get(0)?,
            project: row.get(1)?,
            at: row.time(2)?,
            finished: row.get(3)?,
            watched: row.get(4)?,
            content: row.json(5)?,
        })
    })
}

/// Newest first.
pub fn all(db: &ReadDb) -> Result<Vec<BatchRow>> {
    select(db, None)
}

pub fn get(db: &ReadDb, id: &str) -> Result<Option<BatchRow>> {
    Ok(select(db, Some(id))?.pop())
}

pub fn insert(
    db: &WriteDb,
    id: &str,
    project: &ProjectId,
    content: &Screened<BatchContent>,
    now: Time,
) -> Result<()> {
    let row = (id, project, micros(now), contents::put(db, content)?);
    db.run("INSERT INTO imports (id, project, at, content) VALUES (?, ?, ?, ?)", row).map(drop)
}

pub fn set_watched(db: &WriteDb, id: &str, watched: bool) -> Result<()> {
    db.run("UPDATE imports SET watched = ? WHERE id = ?", (watched, id)).map(drop)
}

pub fn set_finished(db: &WriteDb, id: &str, finished: bool) -> Result<()> {
    db.run("UPDATE imports SET finished = ? WHERE id = ?", (finished, id)).map(drop)
}

pub fn delete(db: &WriteDb, id: &str) -> Result<()> {
    db.run("DELETE FROM imports WHERE id = ?", [id]).map(drop)
}

/// How many memories each still has.
pub fn memory_counts(db: &ReadDb) -> Result<HashMap<String, u32>> {
    let sql = "SELECT batch, count(*) FROM memories WHERE batch IS NOT NULL GROUP BY batch";
    Ok(db.all(sql, [], |row| row.try_into())?.into_iter().collect())
}

/// How many of its memories are stored, and how many held.
pub fn stored_and_held(db: &ReadDb, id: &str) -> Result<(u32, u32)> {
    let sql = "SELECT count(*) FILTER (WHERE state != 'pending'), count(*) FILTER (WHERE state = 'pending')
        FROM memories WHERE batch = ?";
    Ok(db.one(sql, [id], |row| row.try_into())?.unwrap_or_default())
}

/// An imported memory was given again: by that import or, without one, by the owner or an agent.
pub fn add_giver(db: &WriteDb, memory: &MemoryId, batch: Option<&str>) -> Result<()> {
    // A preview has no import to name.
    let sql = "INSERT INTO givers SELECT ?1, ?2 WHERE (?2 IS NULL OR ?2 IN (SELECT id FROM imports))
        AND NOT EXISTS (SELECT 1 FROM givers WHERE memory = ?1 AND batch IS ?2)";
    db.run(sql, (memory, batch)).map(drop)
}

/// `Some(None)`, for the owner or an agent, goes before any import.
pub fn first_giver(db: &ReadDb, memory: &MemoryId) -> Result<Option<Option<String>>> {
    db.one("SELECT batch FROM givers WHERE memory = ? ORDER BY batch IS NOT NULL, rowid", [memory], |row| {
        row.get(0)
    })
}

pub fn hand_over(db: &WriteDb, memory: &MemoryId, giver: Option<&str>) -> Result<()> {
    db.run("UPDATE memories SET batch = ? WHERE id = ?", (giver, memory))?;
    db.run("DELETE FROM givers WHERE memory = ?1 AND (batch = ?2 OR ?2 IS NULL)", (memory, giver)).map(drop)
}

/// The imports whose memories this one gave again.
pub fn repeated_by(db: &ReadDb, id: &str) -> Result<Vec<String>> {
    let sql = "SELECT DISTINCT m.batch FROM givers g JOIN memories m ON m.id = memory
        WHERE g.batch = ? AND m.batch IS NOT NULL";
    db.column(sql, [id])
}

pub fn claim_project(db: &WriteDb, id: &str, project: &ProjectId) -> Result<()> {
    db.run("UPDATE projects SET made_by_import = ? WHERE id = ?", [id, project]).map(drop)
}

pub fn has_made_projects(db: &ReadDb, id: &str) -> Result<bool> {
    db.exists("SELECT 1 FROM projects WHERE made_by_import = ?", [id])
}

pub struct MadeProject {
    pub id: ProjectId,
    /// This import made it, and not one that has been undone.
    pub is_own: bool,
    pub memories: u32,
}

/// The projects that an import made, and that have no session and belong to no import but this one.
pub fn made_projects(db: &ReadDb, id: &str) -> Result<Vec<MadeProject>> {
    let sql = "SELECT p.id, made_by_import = ?1, (SELECT count(*) FROM memories WHERE project = p.id) FROM projects p
        WHERE made_by_import IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM sessions WHERE project = p.id)
            AND NOT EXISTS (SELECT 1 FROM imports i WHERE (project = p.id OR i.id = made_by_import) AND i.id != ?1)";
    db.all(sql, [id], |row| Ok(MadeProject { id: row.get(0)?, is_own: row.get(1)?, memories: row.get(2)? }))
}

/// The people whose records `work` makes count as made by the import.
pub fn claiming_people(db: &WriteDb, id: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let last_known: i64 = db.value("SELECT max(rowid) FROM people", [])?.unwrap_or(0);
    work()?;
    db.run("UPDATE people SET made_by_import = ? WHERE rowid > ?", (id, last_known)).map(drop)
}

pub fn made_people(db: &ReadDb, id: &str) -> Result<Vec<PersonId>> {
    db.column("SELECT id FROM people WHERE made_by_import = ?", [id])
}

/// If the import made their record and nothing is about them, it is no longer kept.
pub fn release_person(db: &WriteDb, id: &str, person: &PersonId) -> Result<()> {
    let sql = "UPDATE people SET kept = false WHERE id = ?1 AND made_by_import = ?2
        AND NOT EXISTS (SELECT 1 FROM subjects WHERE person = ?1)";
    db.run(sql, [person, id]).map(drop)
}
