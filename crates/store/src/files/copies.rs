//! Whole copies of a store, under its key or another.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mempane_protocol::{Result, errors};
use rusqlite::OpenFlags;

use super::{MOMENT, backups, beside, io_failure, put_in_place, remove_with_log};
use crate::db::{FORMAT, ReadDb, WriteDb, connect, failure};

/// Tries a key on a store or a backup, changing nothing.
pub fn opens_with(path: &Path, key_hex: &str) -> Result<()> {
    connect(path, key_hex, OpenFlags::default()).map(drop)
}

/// While `work` runs, the file's tables are there as those of `other`.
pub(super) fn attached<T>(
    db: &ReadDb,
    path: &Path,
    key_hex: &str,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    db.execute("ATTACH ? AS other KEY ?", [&*path.to_string_lossy(), &format!("x'{key_hex}'")])?;
    let result = work();
    db.roll_back();
    let detached = db.execute("DETACH other", []);
    result.and_then(|value| detached.map(|_| value))
}

/// Writes a copy beside `path`, so that a crash leaves no half of one under the real name.
pub(super) fn copy_aside(
    db: &ReadDb,
    path: &Path,
    key_hex: &str,
    should_stop: impl FnMut() -> bool + Send + 'static,
) -> Result<PathBuf> {
    let partial = beside(path, ".partial");
    remove_with_log(&partial)?;
    fs::File::create(&partial).map_err(io_failure(&partial))?;
    // In one transaction, so that all tables are from one instant.
    let sql =
        format!("BEGIN; SELECT sqlcipher_export('other'); PRAGMA other.user_version = {FORMAT}; COMMIT;");
    let export = || db.interruptible(should_stop, || db.connection.execute_batch(&sql).map_err(failure));
    attached(db, &partial, key_hex, export).inspect_err(|_| drop(remove_with_log(&partial)))?;
    Ok(partial)
}

/// Puts a closed store and its backups under a new key. After a crash, running it again finishes the work.
pub fn rekey(database: &Path, old_hex: &str, new_hex: &str) -> Result<()> {
    let backups = backups::list(database).into_iter().map(|backup| PathBuf::from(backup.path));
    // The store first: while it is under the old key, so are all its backups.
    for path in [database.into()].into_iter().chain(backups).filter(|path| opens_with(path, old_hex).is_ok())
    {
        match rekey_file(&path, old_hex, new_hex) {
            // It cannot be restored under either key.
            Err(error) if path != database && error == errors::store_damaged() => {}
            rekeyed => rekeyed?,
        }
    }
    Ok(())
}

fn rekey_file(path: &Path, old_hex: &str, new_hex: &str) -> Result<()> {
    let db = WriteDb::open(path, old_hex)?;
    // A log under the old key would be replayed into the new file.
    if !db.empty_log(MOMENT)? {
        return Err(errors::store_being_read());
    }
    let partial = copy_aside(&db, path, new_hex, || false)?;
    drop(db);
    put_in_place(&partial, path)
}
