//! What a sentence model makes of each memory. A vector is stored like any text, and erased with its memory.

use std::ops::Range;

use mempane_domain::{MemoryId, ProjectId, Record};
use mempane_gate::{Text, judge::Screened};
use mempane_protocol::Result;

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    memories,
};

const EDITION: &str = "model_edition";

/// A scale as four bytes, then a signed byte for each dimension.
fn quantise(vector: &[f32]) -> Vec<u8> {
    let scale = vector.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs())) / 127.0;
    scale
        .to_le_bytes()
        .into_iter()
        .chain(vector.iter().map(|value| ((value / scale).round() as i8).cast_unsigned()))
        .collect()
}

/// The name or the folder of the model that made them.
pub fn model(db: &ReadDb) -> Result<Option<String>> {
    db.one("SELECT body FROM model m JOIN contents c ON c.id = m.content", [], |row| row.json(0))
}

/// Checksums of the model's files.
pub fn edition(db: &ReadDb) -> Result<Option<String>> {
    db.meta(EDITION)
}

/// One model's vectors mean nothing to another, so they go with it.
pub fn choose_model(db: &WriteDb, model: Option<&Screened<Text>>, edition: &str) -> Result<()> {
    db.set_meta(EDITION, edition)?;
    db.note_erasure();
    db.batch("DELETE FROM vectors; DELETE FROM model;")?;
    model
        .map_or(Ok(()), |model| db.run("INSERT INTO model VALUES (?)", [contents::put(db, model)?]).map(drop))
}

/// None are missing while there is no model.
pub fn count_missing(db: &ReadDb) -> Result<u32> {
    let sql = "SELECT (SELECT count(*) FROM memories) - (SELECT count(*) FROM vectors) WHERE EXISTS (SELECT 1 FROM model)";
    db.count(sql, [])
}

pub fn last_number(db: &ReadDb, project: &ProjectId) -> Result<i64> {
    Ok(db.value("SELECT max(n) FROM memories WHERE project = ?", [project])?.unwrap_or(0))
}

/// Those of a project's memories with these numbers that have none, newest first.
pub fn missing(db: &ReadDb, project: &ProjectId, numbers: &Range<i64>, limit: u32) -> Result<Vec<Record>> {
    let sql = "SELECT n FROM memories WHERE project = ? AND n >= ? AND n < ? AND id NOT IN (SELECT memory FROM vectors)
        ORDER BY n DESC LIMIT ?";
    memories::all_numbered(db, db.column(sql, (project, numbers.start, numbers.end, limit))?)
}

/// One for each passage. A memory that was corrected or erased since that revision gets none.
pub fn put(db: &WriteDb, memory: &MemoryId, revision: u32, vectors: &[Vec<f32>]) -> Result<()> {
    // It also tells the index of the change.
    if db.run("UPDATE memories SET reads = reads WHERE id = ? AND revision = ?", (memory, revision))? > 0 {
        db.run("DELETE FROM vectors WHERE memory = ?", [memory])?;
        let bytes: Vec<_> = vectors.iter().flat_map(|vector| quantise(vector)).collect();
        db.run("INSERT INTO vectors VALUES (?, ?)", (memory, contents::append(db, &bytes)?))?;
    }
    Ok(())
}

/// Empty if it has none.
pub fn of(db: &ReadDb, memory: &MemoryId) -> Result<Vec<u8>> {
    let sql = "SELECT body FROM vectors v JOIN contents c ON c.id = v.content WHERE memory = ?";
    Ok(db.value(sql, [memory])?.unwrap_or_default())
}

/// Each with its memory's number.
pub fn each_in(
    db: &ReadDb,
    project: &ProjectId,
    visit: impl FnMut((i64, Vec<u8>)) -> Result<()>,
) -> Result<()> {
    let sql = "SELECT n, body FROM memories m CROSS JOIN vectors v ON m.id = v.memory JOIN contents c ON c.id = v.content
        WHERE project = ? ORDER BY n";
    db.each(sql, [project], |row| row.try_into(), visit)
}
