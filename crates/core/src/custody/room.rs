//! On a full disk only new writes fail. A reserve file holds room, which is given up for reading, pausing and erasing.

use std::{
    cell::{Cell, RefCell},
    fs,
    path::{Path, PathBuf},
};

use fs4::FileExt;
use mempane_protocol::{Error, Result};

use crate::{
    Caller, Core,
    audit::chain::{self, Row},
    op::Op,
    store::{self, FULL},
};

const PAGE: u64 = 4_096;
/// Twice what the write-ahead log holds before it is moved into the database.
const SMALLEST_RESERVE: u64 = 8 << 20;
const LARGEST_RESERVE: u64 = 128 << 20;
const ROOM_FOR_WRITES: u64 = 256 << 10;
const MOST_UNLOGGED: usize = 10_000;

#[derive(Default)]
pub(super) struct Room {
    /// The size of the reserve, while it is given up.
    owed: Cell<Option<u64>>,
    /// Audit rows of reads for which there was no room even then.
    unlogged: RefCell<Vec<Row>>,
}

fn reserve(database: &Path) -> PathBuf {
    database.with_file_name("reserve")
}

fn size_of(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

fn free_space(database: &Path) -> u64 {
    database.parent().and_then(|folder| fs4::available_space(folder).ok()).unwrap_or(0)
}

fn hold(database: &Path, bytes: u64) -> bool {
    let file = fs::File::options().create(true).write(true).truncate(false).open(reserve(database));
    file.and_then(|file| file.allocate(bytes)).is_ok()
}

/// Returns its size.
pub fn give_up_reserve(database: &Path) -> u64 {
    let size = size_of(&reserve(database));
    fs::remove_file(reserve(database)).map_or(0, |()| size)
}

impl Core {
    /// On a small disk it takes no more than a quarter of what is free.
    pub(crate) fn top_up_reserve(&self) {
        let custody = &self.shared.custody;
        if !custody.is_on_disk() || custody.room.owed.get().is_some() {
            return;
        }
        let (database, held) = (&custody.database, size_of(&reserve(&custody.database)));
        let wanted = (size_of(database) / 4)
            .clamp(SMALLEST_RESERVE, LARGEST_RESERVE)
            .min((free_space(database) + held) / 4);
        let held = if wanted > held && hold(database, wanted) { wanted } else { held };
        // The log must fit into the reserve when it is moved.
        let _ = self.db.batch(&format!("PRAGMA wal_autocheckpoint = {}", (held / 2 / PAGE).clamp(16, 1_000)));
    }

    pub(crate) fn make_room(&self) {
        let custody = &self.shared.custody;
        let released = give_up_reserve(&custody.database);
        if released > 0 {
            custody.room.owed.set(custody.room.owed.get().max(Some(released)));
        }
        let _ = self.db.truncate_log();
    }

    /// A change that does not fit fills the disk with its part of the log. That can be cut off only if nothing before it
    /// has yet to be moved into the database, which would need room.
    pub(crate) fn clear_log_if_short_of_room(&self) {
        if self.shared.custody.room.owed.get().is_some() {
            let _ = self.db.truncate_log();
        }
    }

    /// New writes wait until the reserve can be held again.
    pub(crate) fn require_room(&self) -> Result<()> {
        let (database, room) = (&self.shared.custody.database, &self.shared.custody.room);
        let Some(owed) = room.owed.get() else { return Ok(()) };
        if free_space(database) < owed + ROOM_FOR_WRITES || !hold(database, owed) {
            give_up_reserve(database);
            return Err(Error::storage(FULL));
        }
        room.owed.set(None);
        Ok(())
    }

    /// A transaction that finds no room gives up the reserve, so a second try has some.
    pub(crate) fn despite_full_disk<T>(
        &mut self,
        may_log_later: bool,
        work: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<T> {
        match work(self) {
            Err(error) if store::lacks_room(&error) => {
                self.shared.log_copy.replace(may_log_later.then(Vec::new));
                let result = work(self);
                self.shared.log_copy.take();
                result
            }
            result => result,
        }
    }

    /// False if too many are waiting already, and the read must fail after all.
    pub(crate) fn log_later(&self, rows: Vec<Row>) -> bool {
        let mut unlogged = self.shared.custody.room.unlogged.borrow_mut();
        let has_place = unlogged.len() < MOST_UNLOGGED;
        unlogged.extend(rows.into_iter().filter(|_| has_place));
        has_place
    }

    pub(crate) fn log_what_waited(&self) {
        let unlogged = &self.shared.custody.room.unlogged;
        let append_all = |op: &Op| {
            unlogged.borrow().iter().try_for_each(|row| chain::append(op.db, row.clone()).map(drop))
        };
        let is_waiting = !unlogged.borrow().is_empty();
        if is_waiting && self.transact(&Caller::system(), true, append_all).is_ok() {
            unlogged.take();
        }
    }
}
