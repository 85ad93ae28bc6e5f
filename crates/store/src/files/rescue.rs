//! A file that is deleted while it is open still takes writes, and loses them when it is closed. So the store is written
//! back as soon as its files are no longer the ones that it has open.

use std::{fs, path::Path};

use mempane_protocol::{BackupKind, Result, Time, errors};

use super::{Location, backups, beside, copies::copy_aside, io_failure, put_in_place, remove_with_log};
use crate::db::WriteDb;

/// Of the database and its write-ahead log.
#[derive(Clone, PartialEq)]
pub struct Identity([Option<(u64, u64)>; 2]);

impl Identity {
    /// Windows deletes no file that is open.
    pub fn of(database: &Path) -> Self {
        #[cfg(unix)]
        let identity = |file: fs::Metadata| {
            use std::os::unix::fs::MetadataExt;
            (file.dev(), file.ino())
        };
        #[cfg(not(unix))]
        let identity = |_| (0, 0);
        Self(["", "-wal"].map(|suffix| fs::metadata(beside(database, suffix)).ok().map(identity)))
    }
}

/// Writes the open store back under its name, and opens that in its place. No other connection may be open.
/// Once `db` is closed, a failure leaves it `None`.
pub fn write_back(location: &Location, db: &mut Option<WriteDb>, opened: &Identity, now: Time) -> Result<()> {
    let Location { database, key } = location;
    let open = db.as_ref().ok_or_else(errors::store_damaged)?;
    // Removing the whole folder is the way to start anew.
    if !database.parent().is_some_and(Path::is_dir) {
        return Err(errors::data_folder_removed());
    }
    // First as a snapshot, which no crash in the steps after it can take away.
    let snapshot = backups::new_path(database, BackupKind::Snapshot, now)?;
    put_in_place(&copy_aside(open, &snapshot, key, || false)?, &snapshot)?;
    let partial = beside(database, ".partial");
    fs::copy(&snapshot, &partial)
        .and_then(|_| fs::File::open(&partial)?.sync_all())
        .map_err(io_failure(&partial))?;
    let Identity([found, _]) = Identity::of(database);
    if found.is_some() && found != opened.0[0] {
        let stranger = backups::new_path(database, BackupKind::Manual, now)?;
        fs::rename(database, &stranger).map_err(io_failure(&stranger))?;
    }
    // Closing removes the log by its name, so the old connection must be gone before the new one opens.
    *db = None;
    remove_with_log(database)?;
    put_in_place(&partial, database)?;
    *db = Some(WriteDb::open(database, key)?);
    Ok(())
}
