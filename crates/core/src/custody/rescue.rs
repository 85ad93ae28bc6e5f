//! A file that is deleted while it is open still takes writes, and loses them when it is closed. So the store is written
//! back as soon as its files are no longer the ones that it has open.

use std::{fs, path::Path};

use mempane_protocol::{Action, BackupKind, Error, Result};

use super::{backups, beside, copy_aside, io_failure, put_in_place, remove_with_log};
use crate::{
    Core, audit,
    store::{DAMAGED, Db},
};

/// Of the database and its write-ahead log.
#[derive(Default, PartialEq)]
pub(super) struct Identity([Option<(u64, u64)>; 2]);

impl Identity {
    /// Windows deletes no file that is open.
    pub(super) fn of(database: &Path) -> Self {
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

impl Core {
    /// Returns whether the store had to be written back.
    pub fn rescue(&mut self) -> Result<bool> {
        let custody = &self.shared.custody;
        let (database, found) = (custody.database.clone(), Identity::of(&custody.database));
        if self.is_closed {
            return Err(Error::storage(DAMAGED));
        }
        if found == custody.files {
            return Ok(false);
        }
        // Removing the whole folder is the way to start anew.
        if !database.parent().is_some_and(Path::is_dir) {
            return Err(Error::storage(
                "The data folder was removed, so nothing can be stored. Run `mempane stop`.",
            ));
        }
        // First as a snapshot, which no crash in the steps after it can take away.
        let (now, key) = ((self.clock)(), custody.key.clone());
        let snapshot = backups::new_path(&database, BackupKind::Snapshot, now)?;
        put_in_place(&copy_aside(&self.db, &snapshot, &key)?, &snapshot)?;
        let partial = beside(&database, ".partial");
        fs::copy(&snapshot, &partial)
            .and_then(|_| fs::File::open(&partial)?.sync_all())
            .map_err(io_failure(&partial))?;
        if found.0[0].is_some() && found.0[0] != custody.files.0[0] {
            let stranger = backups::new_path(&database, BackupKind::Manual, now)?;
            fs::rename(&database, &stranger).map_err(io_failure(&stranger))?;
        }
        // Closing removes the log by its name, so the old connection must be gone before the new one opens.
        (self.db, self.is_closed) = (Db::open(":memory:".as_ref(), &key)?, true);
        self.shared.catalog.take();
        self.shared.directory.take();
        remove_with_log(&database)?;
        put_in_place(&partial, &database)?;
        (self.db, self.is_closed) = (Db::open(&database, &key)?, false);
        self.shared.custody.files = Identity::of(&database);
        self.as_system(|op| audit::entry(Action::Restore).code("written_back").log(op))?;
        Ok(true)
    }
}
