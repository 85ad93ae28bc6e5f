use std::{path::Path, time::Duration};

use mempane_protocol::{Result, errors};
use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};
use rusqlite_migration::{M, Migrations};
use zeroize::Zeroizing;

use super::failure::failure;

pub(super) const PATIENCE: Duration = Duration::from_secs(2);
const MIGRATIONS: &[M] =
    &[M::up(include_str!("../migrations/001.sql")), M::up(include_str!("../migrations/002.sql"))];
pub(crate) const FORMAT: u32 = MIGRATIONS.len() as u32;

/// Opens a file with its key and checks its format, changing nothing. Closing it leaves the write-ahead log alone.
pub(crate) fn connect(path: &Path, key_hex: &str, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, flags).map_err(failure)?;
    // Plain SQLite accepts a key and ignores it.
    if connection.query_row("PRAGMA cipher_version", [], |row| row.get::<_, String>(0)).is_err() {
        return Err(errors::no_sqlcipher());
    }
    let keying = Zeroizing::new(format!("PRAGMA cipher_log_level = NONE; PRAGMA key = \"x'{key_hex}'\";"));
    connection.execute_batch(&keying).map_err(failure)?;
    connection.busy_timeout(PATIENCE).map_err(failure)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(failure)?;
    let format: u32 = connection.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(|error| {
        if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) {
            return failure(error);
        }
        errors::wrong_key(path.display())
    })?;
    if format > FORMAT {
        return Err(errors::store_too_new(format, FORMAT));
    }
    connection.execute_batch("PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000;").map_err(failure)?;
    connection.set_prepared_statement_cache_capacity(200);
    // Otherwise SQLite plans a cached statement anew for each value that is bound to it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(failure)?;
    Ok(connection)
}

/// Also brings the file to the newest format.
pub(super) fn connect_to_write(path: &Path, key_hex: &str) -> Result<Connection> {
    let mut connection = connect(path, key_hex, OpenFlags::default())?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failure)?;
    let safety = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;";
    connection.execute_batch(safety).map_err(failure)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => failure(err),
        other => errors::cannot_upgrade(other),
    })?;
    Ok(connection)
}
