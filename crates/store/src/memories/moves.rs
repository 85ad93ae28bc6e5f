//! A memory changes its project.

use mempane_domain::{MemoryId, ProjectId, Record};
use mempane_protocol::Result;

use super::hashes;
use crate::{
    db::WriteDb,
    people,
    rows::{self, memories_where},
    steps,
};

/// Its review items and saved questions go with it, and the project comes to know its people.
pub fn relocate(db: &WriteDb, record: &mut Record, to: &ProjectId) -> Result<()> {
    steps::note(db, &record.id)?;
    let from = std::mem::replace(&mut record.project, to.clone());
    save_place(db, record)?;
    db.run("UPDATE reviews SET project = ? WHERE memory = ?", (to, &record.id))?;
    db.run("UPDATE checks SET project = NULL WHERE memory = ? AND project = ?", (&record.id, &from))?;
    for person in &record.subjects {
        for (_, known) in
            people::acquaintances(db, person)?.into_iter().filter(|(project, _)| *project == from)
        {
            people::introduce(db, person, to, known)?;
        }
    }
    Ok(())
}

fn save_place(db: &WriteDb, record: &Record) -> Result<()> {
    let (fingerprint, key_hash) = hashes(db, record);
    let sql = "UPDATE memories SET project = ?, fingerprint = ?, key_hash = ? WHERE n = ?";
    db.run(sql, (&record.project, fingerprint, key_hash, record.n)).map(drop)
}

/// For those that a restore has put into another project than the backup had them in.
pub(crate) fn rehash_moved(db: &WriteDb) -> Result<Vec<MemoryId>> {
    let moved = db.all(memories_where!("fingerprint = x''"), [], rows::memory)?;
    moved.into_iter().map(|record| save_place(db, &record).map(|()| record.id)).collect()
}
