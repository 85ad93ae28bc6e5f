use mempane_domain::AllowedValues;
use mempane_gate::judge::Screened;
use mempane_protocol::{Controller, Result, Settings};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
};

/// The settings, and whether all memory is paused.
pub fn load(db: &ReadDb) -> Result<(Settings, bool)> {
    let sql = "SELECT language, notifications, audit_retention_days, daily_backups, body, paused
               FROM settings s LEFT JOIN contents c ON c.id = s.content";
    let found = db.one(sql, [], |row| {
        let settings = Settings {
            language: row.word(0)?,
            notifications: row.get(1)?,
            audit_retention_days: row.get(2)?,
            daily_backups: row.get(3)?,
            controller: row.json::<Option<_>>(4)?.unwrap_or_default(),
        };
        Ok((settings, row.get(5)?))
    })?;
    Ok(found.unwrap_or_default())
}

pub fn save(db: &WriteDb, settings: &Settings, controller: &Screened<Controller>) -> Result<()> {
    let Settings { language, notifications, audit_retention_days, daily_backups, .. } = settings;
    db.run(
        "UPDATE settings SET language = ?, notifications = ?, audit_retention_days = ?, daily_backups = ?, content = ?",
        (language.as_str(), notifications, audit_retention_days, daily_backups, contents::put(db, controller)?),
    )
    .map(drop)
}

pub fn set_all_paused(db: &WriteDb, paused: bool) -> Result<()> {
    db.run("UPDATE settings SET paused = ?", [paused]).map(drop)
}

/// Whether the gate takes this value for no secret. Only its keyed hash is kept.
pub fn set_allowed(db: &WriteDb, value: &str, is_allowed: bool) -> Result<()> {
    let sql = match is_allowed {
        true => "INSERT OR IGNORE INTO allowed_values VALUES (?)",
        false => "DELETE FROM allowed_values WHERE hash = ?",
    };
    db.note_directory_change();
    db.run(sql, [AllowedValues::hash(&db.secret, value)]).map(drop)
}
