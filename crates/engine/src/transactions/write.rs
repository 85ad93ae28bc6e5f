//! A change commits together with its audit rows, or neither does.

use std::sync::Arc;

use mempane_protocol::{Action, Error, Result};
use mempane_store::{Durability, WriteDb, lacks_room};

use super::{Call, Writer, catching_faults};
use crate::{
    context::{Attempt, Committed, Eraser, Notice, Restart, Seat, WriteContext, audit},
    rules::{files, policy},
};

/// For work that has to be done first.
const RESTARTS: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// If it changes a row and logs nothing, it gets a row all the same.
    Command,
    /// A piece of a longer work, which is logged when it ends.
    Slice,
    /// Counts of use, vectors and such. It is not synced.
    Upkeep,
    /// It is rolled back.
    Rehearsal,
}

/// The writer, for work that nothing may come between.
pub struct Exclusive<'a> {
    call: &'a Call<'a>,
    writer: &'a Writer,
}

impl Exclusive<'_> {
    pub fn db(&self) -> Result<&WriteDb> {
        self.writer.db()
    }

    pub fn write<T>(&self, work: impl FnOnce(&WriteContext) -> Result<T>) -> Result<T> {
        self.call.transact(self.writer, Purpose::Command, work)
    }
}

impl Call<'_> {
    /// The work may be done more than once, but is committed once at most.
    pub fn write<T>(&self, mut work: impl FnMut(&WriteContext) -> Result<T>) -> Result<T> {
        let mut has_made_room = false;
        let mut restarts_left = RESTARTS;
        loop {
            let ended = self.holding_writer(|writer| {
                Ok(self.try_once(writer, Purpose::Command, restarts_left, &mut work))
            })?;
            match ended {
                (_, Some(Restart::After(prerequisite))) => {
                    restarts_left -= 1;
                    self.provide(prerequisite);
                }
                // The reserve has been given up, so a second try has some room.
                (Err(error), _) if lacks_room(&error) && !has_made_room => has_made_room = true,
                (result, _) => return result,
            }
        }
    }

    pub fn write_slice<T>(&self, work: impl FnOnce(&WriteContext) -> Result<T>) -> Result<T> {
        self.holding_writer(|writer| self.transact(writer, Purpose::Slice, work))
    }

    pub fn upkeep<T>(&self, work: impl FnOnce(&WriteContext) -> Result<T>) -> Result<T> {
        let result = self.transact(&self.store.lock_writer(), Purpose::Upkeep, work);
        self.take_in_deferred();
        result
    }

    /// Does the work for its answer alone, and undoes it.
    pub fn rehearse<T>(&self, work: impl FnOnce(&WriteContext) -> Result<T>) -> Result<T> {
        self.holding_writer(|writer| self.transact(writer, Purpose::Rehearsal, work))
    }

    pub fn exclusively<T>(&self, work: impl FnOnce(&Exclusive) -> Result<T>) -> Result<T> {
        self.holding_writer(|writer| work(&Exclusive { call: self, writer }))
    }

    /// Afterwards, what the work erased goes from the indexes and from the write-ahead log.
    fn holding_writer<T>(&self, work: impl FnOnce(&Writer) -> Result<T>) -> Result<T> {
        let writer = self.wait_for_writer()?;
        self.store.clear_log_if_short_of_room(writer.db()?);
        let erasures = writer.db()?.erasures();
        let result = work(&writer);
        let has_erased = writer.db()?.erasures() != erasures;
        drop(writer);
        self.take_in_deferred();
        if has_erased {
            self.catch_up_indexes();
            self.store.empty_log();
        }
        result
    }

    pub fn catch_up_indexes(&self) {
        let version = self.store.committed().version;
        if !self.store.resident.indexes.has_backlog() {
            return;
        }
        let _ = self.survey(|cx| {
            self.store.resident.indexes.catch_up(cx.db, version);
            Ok(())
        });
    }

    pub(super) fn transact<T>(
        &self,
        writer: &Writer,
        purpose: Purpose,
        work: impl FnOnce(&WriteContext) -> Result<T>,
    ) -> Result<T> {
        self.try_once(writer, purpose, 0, work).0
    }

    fn try_once<T>(
        &self,
        writer: &Writer,
        purpose: Purpose,
        restarts_left: u32,
        work: impl FnOnce(&WriteContext) -> Result<T>,
    ) -> (Result<T>, Option<Restart>) {
        let durability = if purpose == Purpose::Upkeep { Durability::Unsynced } else { Durability::Synced };
        let db = match writer.db().and_then(|db| db.begin(durability).map(|()| db)) {
            Ok(db) => db,
            Err(error) => return (Err(error), None),
        };
        let before = self.store.committed();
        let mut attempt = self.attempt(&before, Seat::Writer(db));
        attempt.restarts_left = restarts_left;
        let cx = WriteContext::new(db, self.caller, self.store.now(), &attempt);
        let changed_rows = db.changed_rows();

        let mut is_committed = false;
        let result = catching_faults(|| {
            // The caller may have been revoked while it waited for its turn.
            if purpose == Purpose::Command {
                cx.agent()?;
            }
            let value = work(&cx)?;
            policy::screen_what_changed(&cx)?;
            if purpose != Purpose::Upkeep {
                self.progress.check()?;
            }
            // A memory is not to be shown as changed while its file cannot be.
            if purpose == Purpose::Command && self.changes_files() {
                files::lead::foresee(&cx)?;
            }
            if purpose != Purpose::Rehearsal && attempt.restart.borrow().is_none() {
                let is_unlogged = !attempt.has_logged.get() && attempt.trail.borrow().rows.is_empty();
                if purpose == Purpose::Command && is_unlogged && db.changed_rows() != changed_rows {
                    audit::entry(Action::Change).code(self.method).log(&cx)?;
                }
                self.commit(db, &attempt)?;
                is_committed = true;
            }
            Ok(value)
        });
        if is_committed {
            let eraser = if purpose == Purpose::Slice { Eraser::Import } else { Eraser::Other };
            attempt.trail.borrow_mut().notices.extend(db.has_erased().then_some(Notice::Erased(eraser)));
            self.publish(db, &attempt, before);
            if purpose != Purpose::Upkeep {
                let _ = writer.withdrawals.borrow_mut().note(self.store.location(), db);
            }
        } else {
            self.abandon(db, &attempt, result.as_ref().err());
        }
        (result, attempt.restart.take())
    }

    fn commit(&self, db: &WriteDb, attempt: &Attempt) -> Result<()> {
        attempt.current_directory()?;
        let withdraws = db.has_erased()
            || attempt.has_changed_directory.get()
            || attempt.trail.borrow().rows.iter().any(audit::withdraws);
        if withdraws {
            // Readers wait from the next step on, so as little as possible is left for then.
            db.write_out()?;
        }
        attempt.write_log(db, withdraws)?;
        self.store.resident.indexes.announce(db, attempt.version + 1, &mut attempt.uncommitted.borrow_mut());
        db.commit()
    }

    fn publish(&self, db: &WriteDb, attempt: &Attempt, before: Committed) {
        let store = self.store;
        let version = before.version + 1;
        let directory = Arc::clone(&attempt.directory.borrow());
        let withdrawals = before.withdrawals + u64::from(attempt.withdraws.get());
        store.set_committed(Committed { version, withdrawals, directory });
        let mut waiting =
            attempt.holding_readers.take().unwrap_or_else(|| store.resident.waiting_rows.lock_arc());
        waiting.chained(attempt.waiting_rows_chained.get());
        drop(waiting);
        store.resident.indexes.settle(db, version, attempt.uncommitted.take(), true);
        store.notices.lock().extend(attempt.trail.take().notices);
    }

    fn abandon(&self, db: &WriteDb, attempt: &Attempt, error: Option<&Error>) {
        let store = self.store;
        db.roll_back();
        db.take_directory_change();
        attempt.holding_readers.take();
        // The indexes may have been told of this version already.
        let version = attempt.version + 1;
        store.set_committed(Committed { version, ..store.committed() });
        store.resident.indexes.settle(db, version, attempt.uncommitted.take(), false);
        if attempt.restart.borrow().is_some() {
            store.resident.throttle.lock().refund(&self.caller.actor, attempt.admitted_writes.get());
        }
        if error.is_some_and(lacks_room) {
            store.make_room(db);
        }
    }
}
