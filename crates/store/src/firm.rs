//! The firm's policy, and the memories that it blocks.

use mempane_domain::{FirmContent, MemoryId, ProjectId};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, json};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
};

pub fn load(db: &ReadDb) -> Result<FirmContent> {
    let sql = "SELECT body FROM firm f JOIN contents c ON c.id = f.content";
    Ok(db.one(sql, [], |row| row.json(0))?.unwrap_or_default())
}

pub fn save(db: &WriteDb, firm: &Screened<FirmContent>) -> Result<()> {
    db.run("DELETE FROM firm", [])?;
    db.run("INSERT INTO firm VALUES (?, ?)", (firm.blocks_anything(), contents::put(db, firm)?)).map(drop)
}

/// After the policy's blocks have changed.
pub fn screen_all_again(db: &WriteDb) -> Result<()> {
    db.run("DELETE FROM blocked WHERE NOT (SELECT blocks_anything FROM firm)", [])?;
    db.run("DELETE FROM unscreened", [])?;
    db.run("INSERT INTO unscreened SELECT id FROM memories WHERE (SELECT blocks_anything FROM firm)", [])
        .map(drop)
}

pub fn take_unscreened(db: &WriteDb) -> Result<Vec<MemoryId>> {
    let ids: Vec<_> = db.column("SELECT DISTINCT memory FROM unscreened", [])?;
    if !ids.is_empty() {
        db.run("DELETE FROM unscreened", [])?;
    }
    Ok(ids)
}

pub fn set_blocked(db: &WriteDb, memory: &MemoryId, is_blocked: bool) -> Result<()> {
    let sql = match is_blocked {
        true => "INSERT OR IGNORE INTO blocked VALUES (?)",
        false => "DELETE FROM blocked WHERE memory = ?",
    };
    db.run(sql, [memory]).map(drop)
}

pub fn count_blocked(db: &ReadDb, projects: &[ProjectId]) -> Result<u32> {
    let sql = "SELECT count(*) FROM blocked JOIN memories ON id = memory
        WHERE project IN (SELECT value FROM json_each(?))";
    db.count(sql, [json(&projects)])
}
