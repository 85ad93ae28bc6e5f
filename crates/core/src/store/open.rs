use std::{
    cell::Cell,
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use mempane_protocol::{Error, Result};
use rusqlite::{Connection, ErrorCode, config::DbConfig, hooks::Action};
use rusqlite_migration::{M, Migrations};
use zeroize::Zeroizing;

use super::{Changes, Db, Secret, contents, failure, random_hex};

pub(super) const PATIENCE: Duration = Duration::from_secs(2);
const MIGRATIONS: &[M] = &[M::up(include_str!("001.sql")), M::up(include_str!("002.sql"))];
pub const FORMAT: u32 = MIGRATIONS.len() as u32;

/// Opens a file with its key and reads its format version, changing nothing.
pub fn connect(path: &Path, key_hex: &str) -> Result<(Connection, u32)> {
    let connection = Connection::open(path).map_err(failure)?;
    // Plain SQLite accepts a key and ignores it.
    if connection.query_row("PRAGMA cipher_version", [], |row| row.get::<_, String>(0)).is_err() {
        return Err(Error::storage("This build of Mempane lacks SQLCipher, so it cannot encrypt the store."));
    }
    let keying = Zeroizing::new(format!("PRAGMA cipher_log_level = NONE; PRAGMA key = \"x'{key_hex}'\";"));
    connection.execute_batch(&keying).map_err(failure)?;
    connection.busy_timeout(PATIENCE).map_err(failure)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(failure)?;
    let format = connection.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(|error| {
        if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) {
            return failure(error);
        }
        Error::locked(format!(
            "The key does not open {}: it is the wrong key, or the start of the file is damaged. Nothing was \
             changed. `mempane key recover` takes the recovery key; `mempane backup restore` brings back a backup.",
            path.display()
        ))
    })?;
    if format > FORMAT {
        return Err(Error::storage(format!(
            "The store was written by a newer version of Mempane (format {format}; this version reads up to \
             {FORMAT}). Nothing was changed. Install the newer version."
        )));
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failure)?;
    Ok((connection, format))
}

impl Db {
    pub fn open(path: &Path, key_hex: &str) -> Result<Self> {
        let (mut connection, _) = connect(path, key_hex)?;
        connection
            .execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                 PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000;",
            )
            .map_err(failure)?;
        connection.set_prepared_statement_cache_capacity(200);
        // Otherwise SQLite plans a cached statement anew for each value that is bound to it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(failure)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => failure(err),
            other => Error::storage(format!("The store cannot be upgraded: {other}. Nothing was changed.")),
        })?;

        let changes = Arc::new(Mutex::new(Changes::default()));
        let reported = Arc::clone(&changes);
        let hook = move |_: Action, database: &str, table: &str, row: i64| match (table, reported.lock()) {
            _ if database != "main" => {}
            ("memories", Ok(mut changes)) => changes.memories.push(row),
            ("projects" | "agents" | "settings" | "restrictions" | "running_days", Ok(mut changes)) => {
                changes.directory = true
            }
            _ => {}
        };
        connection.update_hook(Some(hook)).map_err(failure)?;

        let mut db = Self {
            connection,
            secret: Secret::new(&[]),
            changes,
            syncing: Cell::new(true),
            last_number: Cell::new(0),
            recording: Default::default(),
        };
        if db.meta::<String>("secret")?.is_none() {
            db.set_meta("secret", random_hex(32))?;
        }
        db.secret = Secret::new(db.meta::<String>("secret")?.unwrap_or_default().as_bytes());
        db.renumber()?;
        contents::blank_when_dropped(&db)?;
        Ok(db)
    }

    /// To be called after rows have arrived with numbers of their own.
    pub fn renumber(&self) -> Result<()> {
        self.last_number
            .set(self.value("SELECT max(n) FROM memories", [])?.unwrap_or(0).max(self.last_number.get()));
        Ok(())
    }
}
