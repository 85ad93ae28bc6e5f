//! Whole copies of a store, under its key or another.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mempane_protocol::Result;
use rusqlite::OpenFlags;

use super::{beside, io_failure, remove_with_log};
use crate::db::{FORMAT, ReadDb, connect, failure};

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
