//! The owner's saved questions, and how their runs went.

use mempane_domain::{ActorId, MemoryId, ProjectId, micros};
use mempane_gate::{Text, judge::Screened};
use mempane_protocol::{CheckRun, Result, json};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    ids::new_id,
};

pub struct SavedCheck {
    pub id: String,
    pub memory: MemoryId,
    pub query: String,
    pub agent: Option<ActorId>,
    /// Where it is asked.
    pub project: ProjectId,
}

/// Returns its id.
pub fn insert(
    db: &WriteDb,
    memory: &MemoryId,
    query: &Screened<Text>,
    agent: Option<&ActorId>,
    project: &ProjectId,
) -> Result<String> {
    let id = new_id("chk");
    db.run(
        "INSERT INTO checks VALUES (?, ?, ?, ?, ?)",
        (&id, memory, contents::put(db, query)?, agent, project),
    )?;
    Ok(id)
}

/// Returns whether it was there.
pub fn delete(db: &WriteDb, id: &str) -> Result<bool> {
    Ok(db.run("DELETE FROM checks WHERE id = ?", [id])? > 0)
}

pub fn all(db: &ReadDb) -> Result<Vec<SavedCheck>> {
    let sql = "SELECT k.id, memory, body, agent, coalesce((SELECT id FROM projects WHERE id = k.project), m.project)
        FROM checks k JOIN contents c ON c.id = k.content JOIN memories m ON m.id = memory ORDER BY k.rowid";
    db.all(sql, [], |row| {
        Ok(SavedCheck {
            id: row.get(0)?,
            memory: row.get(1)?,
            query: row.json(2)?,
            agent: row.get(3)?,
            project: row.get(4)?,
        })
    })
}

/// `is_whole`: the run had the questions of every project.
pub fn add_run(db: &WriteDb, project: &ProjectId, run: &CheckRun, is_whole: bool) -> Result<()> {
    let row = (project, micros(run.at), run.checks, run.hits, run.wrong, is_whole);
    db.run("INSERT INTO check_runs VALUES (?, ?, ?, ?, ?, ?)", row).map(drop)
}

/// Summed over the projects, oldest first.
pub fn runs(db: &ReadDb, projects: &[ProjectId], only_whole: bool) -> Result<Vec<CheckRun>> {
    let sql = "SELECT at, sum(checks), sum(hits), sum(wrong) FROM check_runs
        WHERE project IN (SELECT value FROM json_each(?)) AND (whole OR NOT ?) GROUP BY at ORDER BY at";
    db.all(sql, (json(&projects), only_whole), |row| {
        Ok(CheckRun { at: row.time(0)?, checks: row.get(1)?, hits: row.get(2)?, wrong: row.get(3)? })
    })
}
