//! Gives a category another name wherever it is stored, and remembers that for what comes back from a backup.

use mempane_domain::{Content, Hash, ProjectId, is_same_label};
use mempane_gate::judge::Screened;
use mempane_protocol::{Category, Result, json};

use crate::{
    contents,
    db::{ReadDb, WriteDb},
    memories, rows,
};

/// Each a keyed hash of a name.
pub struct Renaming {
    pub old: Hash,
    pub new: Hash,
}

pub fn name_hash(db: &ReadDb, name: &str) -> Hash {
    db.secret.hash("category", &[name.to_lowercase()])
}

pub fn note(db: &WriteDb, project: &ProjectId, old: &str, new: &str) -> Result<()> {
    let renaming = (project, name_hash(db, old), name_hash(db, new));
    db.run("INSERT INTO renamings (project, old, new) VALUES (?, ?, ?)", renaming).map(drop)
}

/// Those of a project that the backup does not know of, oldest first.
pub fn since(db: &ReadDb, project: &ProjectId, backup: &ReadDb) -> Result<Vec<Renaming>> {
    let known: i64 = backup.value("SELECT max(n) FROM renamings", [])?.unwrap_or(0);
    db.all("SELECT old, new FROM renamings WHERE project = ? AND n > ? ORDER BY n", (project, known), |row| {
        Ok(Renaming { old: row.get(0)?, new: row.get(1)? })
    })
}

/// Earlier revisions and proposals too, since they can come into force.
pub fn refile(db: &WriteDb, project: &ProjectId, from: &str, to: &Screened<Category>) -> Result<()> {
    let store_refiled = |mut content: Content| {
        let names = content.category.iter_mut().chain(&mut content.inherited_categories);
        names.filter(|name| is_same_label(name, from)).for_each(|name| name.clone_from(&to.name));
        contents::append(db, json(&content).as_bytes())
    };
    for n in memories::numbers_in(db, project)? {
        let Some(record) = memories::numbered(db, n)? else { continue };
        for version in
            memories::versions(db, &record)?.into_iter().filter(|version| version.content.has_category(from))
        {
            let sql = match version.revision == record.revision {
                true => "UPDATE memories SET content = ? WHERE id = ? AND revision = ?",
                false => "UPDATE revisions SET content = ? WHERE memory = ? AND revision = ?",
            };
            db.run(sql, (store_refiled(version.content)?, &record.id, version.revision))?;
        }
    }
    for edit in rows::reviews_where(db, "project = ? AND r.content IS NOT NULL", [project])? {
        if let Some(proposed) = edit.content.filter(|proposed| proposed.has_category(from)) {
            db.run("UPDATE reviews SET content = ? WHERE id = ?", (store_refiled(proposed)?, &edit.id))?;
        }
    }
    Ok(())
}
