use mempane_domain::{Flavour, Imposed, ProjectContent, ProjectId, ProjectRow, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, Time, json};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    firm,
    ids::new_id,
};

pub fn all(db: &ReadDb) -> Result<Vec<ProjectRow>> {
    let firm = firm::load(db)?;
    db.all(
        "SELECT n, p.id, personal, sample, paused, created_at, body
         FROM projects p JOIN contents c ON c.id = p.content ORDER BY n",
        [],
        |row| {
            Ok(ProjectRow {
                n: row.get(0)?,
                id: row.get(1)?,
                personal: row.get(2)?,
                sample: row.get(3)?,
                paused: row.get(4)?,
                created_at: row.time(5)?,
                content: row.json(6)?,
                imposed: Imposed::by(&firm, row.get(2)?),
            })
        },
    )
}

pub fn insert(
    db: &WriteDb,
    content: &Screened<ProjectContent>,
    flavour: Flavour,
    now: Time,
) -> Result<ProjectId> {
    let id = new_id("prj");
    db.run(
        "INSERT INTO projects (id, personal, sample, created_at, content) VALUES (?, ?, ?, ?, ?)",
        (
            &id,
            flavour == Flavour::Personal,
            flavour == Flavour::Sample,
            micros(now),
            contents::put(db, content)?,
        ),
    )?;
    Ok(id)
}

/// Into a backup that lacks it.
pub(crate) fn copy(live: &ReadDb, backup: &WriteDb, id: &ProjectId) -> Result<()> {
    if backup.exists("SELECT 1 FROM projects WHERE id = ?", [id])? {
        return Ok(());
    }
    for project in all(live)?.iter().filter(|project| project.id == *id) {
        let content = contents::append(backup, json(&project.content).as_bytes())?;
        backup.run(
            "INSERT INTO projects (id, personal, sample, paused, created_at, content) VALUES (?, ?, ?, ?, ?, ?)",
            (id, project.personal, project.sample, project.paused, micros(project.created_at), content),
        )?;
    }
    Ok(())
}

pub fn replace(db: &WriteDb, id: &ProjectId, content: &Screened<ProjectContent>) -> Result<()> {
    db.run("UPDATE projects SET content = ? WHERE id = ?", (contents::put(db, content)?, id)).map(drop)
}

pub fn set_paused(db: &WriteDb, id: &ProjectId, paused: bool) -> Result<()> {
    db.run("UPDATE projects SET paused = ? WHERE id = ?", (paused, id)).map(drop)
}

pub fn delete(db: &WriteDb, id: &ProjectId) -> Result<()> {
    db.run("DELETE FROM projects WHERE id = ?", [id]).map(drop)
}

/// Hands on all but its memories, which have moved already, and deletes it.
pub fn merge(db: &WriteDb, from: &ProjectId, into: &ProjectId) -> Result<()> {
    for table in ["sessions", "imports", "tombstones", "checks", "acquaintances", "files"] {
        db.run(&format!("UPDATE OR IGNORE {table} SET project = ?2 WHERE project = ?1"), [from, into])?;
    }
    db.run("UPDATE merges SET kept = ?2 WHERE kept = ?1", [from, into])?;
    db.run("INSERT INTO merges VALUES (?, ?)", [from, into])?;
    // Undoing the import that made it must not take what was merged into it.
    db.run("UPDATE projects SET made_by_import = NULL WHERE id = ?", [into])?;
    delete(db, from)
}

/// The ids of the projects that were merged into it. Hashes that were made with them still count.
pub fn former_ids(db: &ReadDb, project: &ProjectId) -> Result<Vec<ProjectId>> {
    db.column("SELECT gone FROM merges WHERE kept = ?", [project])
}
