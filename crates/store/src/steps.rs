//! How the memories that one call changed stood before and after it. No text is kept here: that is in the revisions.

use mempane_domain::{ApprovedEdit, MemoryId, Record, ReviewRow, Standing};
use mempane_protocol::{Result, json};

use crate::{
    db::{Columns, ReadDb, Recording, WriteDb},
    ids::new_id,
    rows,
};

const MOST_MEMORIES: usize = 10_000;
/// Besides those that made a revision, which last as long as their memory.
const STEPS_KEPT: u32 = 100;

pub fn standing_of(db: &ReadDb, record: &Record) -> Result<Standing> {
    let reviews = rows::reviews_where(db, "memory = ? ORDER BY r.id", [&record.id])?.into_iter();
    Ok(Standing {
        revision: record.revision,
        place: (record.state, record.retired_at, record.superseded_by.clone()),
        paused: record.paused,
        pinned: record.pinned,
        rule: record.rule,
        project: record.project.clone(),
        trust: (record.confirmed, record.trust, record.review_at),
        term: (record.chosen_end, record.end_is_firm),
        used: (record.used_at, record.used_day),
        countdown: (record.written_day, record.ended_day),
        subjects: record.subjects.clone(),
        spared_until: db.value("SELECT until FROM spared WHERE memory = ?", [&record.id])?,
        reviews: reviews
            .map(|item| ReviewRow { content: None, project: Default::default(), ..item })
            .collect(),
    })
}

pub struct MemoryChange {
    pub memory: MemoryId,
    pub before: Standing,
    pub after: Standing,
}

pub struct Step {
    pub changes: Vec<MemoryChange>,
    pub approved_edits: Vec<ApprovedEdit>,
}

/// Does the work, and returns the id of its step unless it changed nothing or cannot be undone.
pub fn record<T>(db: &WriteDb, work: impl FnOnce() -> Result<T>) -> Result<(T, Option<String>)> {
    db.recording.replace(Some(Recording::default()));
    let result = work();
    let recording = db.recording.take().filter(|recording| !recording.is_final);
    let value = result?;
    let is_exact = recording.as_ref().is_some_and(|recording| !recording.is_inexact);
    let step = recording.map(|recording| save(db, recording)).transpose()?.flatten();
    Ok((value, step.filter(|_| is_exact)))
}

/// To be called before a memory's row or its review items change.
pub(crate) fn note(db: &WriteDb, memory: &MemoryId) -> Result<()> {
    let mut recording = db.recording.borrow_mut();
    let Some(recording) = recording.as_mut().filter(|recording| !recording.is_final) else { return Ok(()) };
    if !recording.before.contains_key(memory)
        && let Some(record) = rows::memory_with_id(db, memory)?
    {
        recording.before.insert(record.id.clone(), standing_of(db, &record)?);
        recording.is_final = recording.before.len() > MOST_MEMORIES;
    }
    Ok(())
}

pub fn note_approved(db: &WriteDb, edit: ApprovedEdit) {
    if let Some(recording) = db.recording.borrow_mut().as_mut() {
        recording.approved_edits.push(edit);
    }
}

/// The call in hand has dropped a proposal.
pub fn note_inexact(db: &WriteDb) {
    if let Some(recording) = db.recording.borrow_mut().as_mut() {
        recording.is_inexact = true;
    }
}

/// The call in hand has erased a text.
pub fn rule_out_undo(db: &WriteDb) {
    if let Some(recording) = db.recording.borrow_mut().as_mut() {
        recording.is_final = true;
    }
}

fn save(db: &WriteDb, recording: Recording) -> Result<Option<String>> {
    let mut changes = Vec::new();
    for (memory, before) in recording.before {
        let after = rows::memory_with_id(db, &memory)?.map(|record| standing_of(db, &record)).transpose()?;
        changes.extend(after.filter(|after| *after != before).map(|after| MemoryChange {
            memory,
            before,
            after,
        }));
    }
    if changes.is_empty() {
        return Ok(None);
    }
    let id = new_id("stp");
    db.run("INSERT INTO steps VALUES (?, ?)", [&id, &json(&recording.approved_edits)])?;
    for MemoryChange { memory, before, after } in changes {
        let revision = (after.revision != before.revision).then_some(after.revision);
        db.run(
            "INSERT INTO step_changes VALUES (?, ?, ?, ?, ?)",
            (&id, memory, revision, json(&before), json(&after)),
        )?;
    }
    db.run(
        "DELETE FROM steps WHERE rowid = (SELECT max(rowid) FROM steps) - ?
        AND NOT EXISTS (SELECT 1 FROM step_changes WHERE step = steps.id AND revision IS NOT NULL)",
        [STEPS_KEPT],
    )?;
    Ok(Some(id))
}

pub fn get(db: &ReadDb, id: &str) -> Result<Option<Step>> {
    let Some(approved_edits) =
        db.one("SELECT approved_edits FROM steps WHERE id = ?", [id], |row| row.json(0))?
    else {
        return Ok(None);
    };
    let changes = db.all("SELECT memory, before, after FROM step_changes WHERE step = ?", [id], |row| {
        Ok(MemoryChange { memory: row.get(0)?, before: row.json(1)?, after: row.json(2)? })
    })?;
    Ok(Some(Step { changes, approved_edits }))
}

/// The steps that made a memory's later revisions, newest first.
pub fn since(db: &ReadDb, memory: &MemoryId, revision: u32) -> Result<Vec<Step>> {
    let sql = "SELECT step FROM step_changes WHERE memory = ? AND revision > ? ORDER BY revision DESC";
    db.column::<String>(sql, (memory, revision))?.iter().filter_map(|id| get(db, id).transpose()).collect()
}
