use mempane_domain::{ActorId, Content, MemoryId, ProjectId, ReviewRow, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, ReviewGroup, json};
use rusqlite::params;

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    ids::new_id,
    memories,
    rows::reviews_where,
    steps,
};

/// What a held edit would make the memory say.
#[derive(Clone, Copy)]
pub enum Proposed<'a> {
    New(&'a Screened<Content>),
    /// For a proposal that was approved, and comes back when that is undone.
    OfRevision(u32),
}

/// A row that comes back keeps its id, and its place if that is still free.
pub fn insert(db: &WriteDb, item: &ReviewRow, proposed: Option<Proposed>) -> Result<String> {
    let content = proposed.map(|proposed| match proposed {
        Proposed::New(content) => contents::put(db, content),
        Proposed::OfRevision(revision) => {
            contents::copy(db, memories::content_row(db, &item.memory, revision)?)
        }
    });
    steps::note(db, &item.memory)?;
    let id = if item.id.is_empty() { new_id("rev") } else { item.id.clone() };
    db.run(
        "INSERT INTO reviews (n, id, digest, type, bucket, project, memory, other, replaces, actor, session, created_at, reasons, terms, content)
        VALUES ((SELECT ?1 WHERE ?1 > 0 AND NOT EXISTS (SELECT 1 FROM reviews WHERE n = ?1)), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            item.n,
            id,
            item.digest,
            item.r#type.as_str(),
            item.group().as_str(),
            item.project,
            item.memory,
            item.other,
            item.replaces.join(" "),
            item.actor,
            item.session,
            micros(item.created_at),
            json(&item.reasons),
            item.terms.as_ref().map(json),
            content.transpose()?
        ],
    )?;
    Ok(id)
}

pub fn delete(db: &WriteDb, item: &ReviewRow) -> Result<()> {
    steps::note(db, &item.memory)?;
    db.run("DELETE FROM reviews WHERE id = ?", [&item.id]).map(drop)
}

pub fn save_reasons(db: &WriteDb, item: &ReviewRow) -> Result<()> {
    steps::note(db, &item.memory)?;
    db.run("UPDATE reviews SET reasons = ? WHERE id = ?", (json(&item.reasons), &item.id)).map(drop)
}

/// Makes it part of the item with that id.
pub fn join_digest(db: &WriteDb, id: &str, digest: &str) -> Result<()> {
    db.run("UPDATE reviews SET digest = ? WHERE id = ?", [digest, id]).map(drop)
}

pub fn get(db: &ReadDb, id: &str) -> Result<Option<ReviewRow>> {
    Ok(reviews_where(db, "r.id = ?", [id])?.pop())
}

/// The rows that are offered as one item, oldest first.
pub fn of_item(db: &ReadDb, id: &str) -> Result<Vec<ReviewRow>> {
    reviews_where(db, "r.id = ?1 OR digest = ?1 ORDER BY n", [id])
}

pub fn about(db: &ReadDb, memory: &MemoryId) -> Result<Vec<ReviewRow>> {
    reviews_where(db, "memory = ?1 OR other = ?1", [memory])
}

/// In one project, or in all.
pub fn due(db: &ReadDb, project: Option<&ProjectId>) -> Result<Vec<ReviewRow>> {
    reviews_where(db, "type = 'due' AND project = coalesce(?, project)", [project])
}

/// As much of a row as a list needs to count and order it.
pub struct Listed {
    pub n: i64,
    pub id: String,
    pub item: String,
    pub group: ReviewGroup,
}

/// Newest first.
pub fn listed(db: &ReadDb, projects: &[ProjectId]) -> Result<Vec<Listed>> {
    let sql = "SELECT n, id, coalesce(digest, id), bucket FROM reviews
        WHERE project IN (SELECT value FROM json_each(?)) ORDER BY n DESC";
    db.all(sql, [json(&projects)], |row| {
        Ok(Listed { n: row.get(0)?, id: row.get(1)?, item: row.get(2)?, group: row.word(3)? })
    })
}

pub fn count_by(db: &ReadDb, actor: &ActorId) -> Result<u32> {
    db.count("SELECT count(*) FROM reviews WHERE actor = ?", [actor])
}

pub fn count_about(db: &ReadDb, memories: &[MemoryId]) -> Result<u32> {
    db.count(
        "SELECT count(*) FROM reviews WHERE memory IN (SELECT value FROM json_each(?))",
        [json(&memories)],
    )
}

pub fn count_proposed_summaries(db: &ReadDb, project: &ProjectId) -> Result<u32> {
    db.count(
        "SELECT count(*) FROM reviews WHERE project = ? AND actor = 'system' AND type = 'write'",
        [project],
    )
}

/// The numbers of the memories that an agent has asked to forget.
pub fn forgotten_by(db: &ReadDb, actor: &ActorId) -> Result<Vec<i64>> {
    db.column(
        "SELECT m.n FROM reviews r JOIN memories m ON m.id = r.memory WHERE actor = ? AND type = 'forget'",
        [actor],
    )
}
