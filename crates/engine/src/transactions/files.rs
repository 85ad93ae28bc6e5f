//! The open store's files: emptying the log after an erasure, a full disk, and files that were deleted.

use std::time::Duration;

use mempane_protocol::Result;
use mempane_store::{
    WriteDb,
    files::rescue::{self, Identity},
};

use super::{OpenStore, Writer};

/// How long the writer is kept while a reader is in the way.
const MOMENT: Duration = Duration::from_millis(50);

impl OpenStore {
    /// Returns whether the write-ahead log is free of erased text. It waits for Mempane's own readers. If another
    /// program reads the store, it gives up, and is tried again later.
    pub fn empty_log(&self) -> bool {
        let is_emptied = |writer: &Writer| {
            writer.db().is_ok_and(|db| !db.log_holds_erased() || db.empty_log(MOMENT) == Ok(true))
        };
        if is_emptied(&self.lock_writer()) {
            return true;
        }
        // Other writes go on while it waits for the readers from before the erasure.
        self.readers.wait_for_open();
        // With the writer kept, one round moves all of the log into the database. Readers after that do not need it.
        let writer = self.lock_writer();
        is_emptied(&writer)
            || (0..2).any(|_| {
                self.readers.wait_for_open();
                is_emptied(&writer)
            })
    }

    pub(super) fn make_room(&self, db: &WriteDb) {
        self.resident.reserve.give_up(self.location());
        let _ = db.empty_log(MOMENT);
    }

    /// A change that does not fit fills the disk with its part of the log. That can be cut off only if nothing before it
    /// has yet to be moved into the database, which would need room.
    pub(super) fn clear_log_if_short_of_room(&self, db: &WriteDb) {
        if self.resident.reserve.is_given_up() {
            let _ = db.empty_log(MOMENT);
        }
    }

    /// For work on the file that is no transaction.
    pub fn with_writer<T>(&self, work: impl FnOnce(&WriteDb) -> Result<T>) -> Result<T> {
        work(self.lock_writer().db()?)
    }

    pub fn top_up_reserve(&self) -> Result<()> {
        self.with_writer(|db| {
            self.resident.reserve.top_up(self.location(), db);
            Ok(())
        })
    }

    /// Writes the store back if its files are no longer the ones that it has open. Returns whether it had to.
    pub fn write_back_if_deleted(&self) -> Result<bool> {
        let location = self.location();
        let is_in_place = || *self.identity.lock() == Identity::of(&location.database);
        if is_in_place() {
            return Ok(false);
        }
        let mut writer = self.lock_writer();
        if is_in_place() {
            return Ok(false);
        }
        let opened = self.identity.lock().clone();
        self.readers.suspended(|| rescue::write_back(location, &mut writer.db, &opened, self.now()))?;
        *self.identity.lock() = Identity::of(&location.database);
        Ok(true)
    }
}
