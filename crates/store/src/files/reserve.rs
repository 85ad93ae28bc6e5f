//! On a full disk only new writes fail. A reserve file holds room, which is given up for reading, pausing and erasing.

use std::{
    fs,
    path::{Path, PathBuf},
};

use fs4::FileExt;
use mempane_protocol::{Result, errors};
use parking_lot::Mutex;

use super::{Location, size_of};
use crate::db::WriteDb;

const PAGE: u64 = 4_096;
/// Twice what the write-ahead log holds before it is moved into the database.
const SMALLEST_RESERVE: u64 = 8 << 20;
const LARGEST_RESERVE: u64 = 128 << 20;
const ROOM_FOR_WRITES: u64 = 256 << 10;

#[derive(Default)]
pub struct Reserve {
    /// Its size, while it is given up.
    owed: Mutex<Option<u64>>,
}

fn path(database: &Path) -> PathBuf {
    database.with_file_name("reserve")
}

fn free_space(database: &Path) -> u64 {
    database.parent().and_then(|folder| fs4::available_space(folder).ok()).unwrap_or(0)
}

fn hold(database: &Path, bytes: u64) -> bool {
    let file = fs::File::options().create(true).write(true).truncate(false).open(path(database));
    file.and_then(|file| file.allocate(bytes)).is_ok()
}

/// Returns its size.
pub fn give_up_reserve(database: &Path) -> u64 {
    let size = size_of(&path(database));
    fs::remove_file(path(database)).map_or(0, |()| size)
}

impl Reserve {
    /// On a small disk it takes no more than a quarter of what is free.
    pub fn top_up(&self, location: &Location, db: &WriteDb) {
        if !location.is_on_disk() || self.is_given_up() {
            return;
        }
        let database = &location.database;
        let held = size_of(&path(database));
        let wanted = (size_of(database) / 4)
            .clamp(SMALLEST_RESERVE, LARGEST_RESERVE)
            .min((free_space(database) + held) / 4);
        let held = if wanted > held && hold(database, wanted) { wanted } else { held };
        // The log must fit into the reserve when it is moved.
        let _ = db.batch(&format!("PRAGMA wal_autocheckpoint = {}", (held / 2 / PAGE).clamp(16, 1_000)));
    }

    pub fn give_up(&self, location: &Location) {
        let mut owed = self.owed.lock();
        *owed = owed.max(Some(give_up_reserve(&location.database)).filter(|released| *released > 0));
    }

    pub fn is_given_up(&self) -> bool {
        self.owed.lock().is_some()
    }

    /// New writes wait until the reserve can be held again.
    pub fn require_room(&self, location: &Location) -> Result<()> {
        let mut owed = self.owed.lock();
        let Some(bytes) = *owed else { return Ok(()) };
        if free_space(&location.database) < bytes + ROOM_FOR_WRITES || !hold(&location.database, bytes) {
            give_up_reserve(&location.database);
            return Err(errors::disk_full());
        }
        *owed = None;
        Ok(())
    }
}
