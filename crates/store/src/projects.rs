use mempane_domain::{Flavour, ProjectContent, ProjectId, ProjectRow, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, Time};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    ids::new_id,
};

pub fn all(db: &ReadDb) -> Result<Vec<ProjectRow>> {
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

pub fn replace(db: &WriteDb, id: &ProjectId, content: &Screened<ProjectContent>) -> Result<()> {
    db.run("UPDATE projects SET content = ? WHERE id = ?", (contents::put(db, content)?, id)).map(drop)
}

pub fn set_paused(db: &WriteDb, id: &ProjectId, paused: bool) -> Result<()> {
    db.run("UPDATE projects SET paused = ? WHERE id = ?", (paused, id)).map(drop)
}

pub fn delete(db: &WriteDb, id: &ProjectId) -> Result<()> {
    db.run("DELETE FROM projects WHERE id = ?", [id]).map(drop)
}
