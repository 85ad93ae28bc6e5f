//! A call's open transaction.

use std::ops::Deref;

use mempane_domain::{Caller, ProjectId};
use mempane_protocol::{Change, OWNER, Result, Time};
use mempane_store::{WriteDb, audit_log::chain, ledger, memories::Revising};

use super::{
    attempt::Attempt,
    read::ReadContext,
    trail::{Notice, Trail},
};

#[derive(Clone, Copy)]
pub struct WriteContext<'a> {
    pub db: &'a WriteDb,
    reading: ReadContext<'a>,
}

impl<'a> Deref for WriteContext<'a> {
    type Target = ReadContext<'a>;

    fn deref(&self) -> &ReadContext<'a> {
        &self.reading
    }
}

impl<'a> WriteContext<'a> {
    pub fn new(db: &'a WriteDb, caller: &'a Caller, now: Time, attempt: &'a Attempt<'a>) -> Self {
        Self { db, reading: ReadContext::new(db, caller, now, attempt) }
    }

    pub fn acting_as<'b>(&self, caller: &'b Caller) -> WriteContext<'b>
    where
        'a: 'b,
    {
        WriteContext { db: self.db, reading: self.reading.acting_as(caller) }
    }

    pub fn at(&self, now: Time) -> Self {
        Self::new(self.db, self.reading.caller, now, self.reading.attempt)
    }

    pub fn revising(&self, change: Change) -> Revising<'a> {
        Revising { change, editor: &self.reading.caller.actor, now: self.now }
    }

    /// For what no audit row implies.
    pub fn notify(&self, notice: Notice) {
        self.attempt.trail.borrow_mut().notices.push(notice);
    }

    /// The rows and notices of a query.
    pub fn take_over_log(&self, of_query: &Trail) {
        let mut trail = self.attempt.trail.borrow_mut();
        trail.rows.extend_from_slice(&of_query.rows);
        trail.notices.extend_from_slice(&of_query.notices);
    }

    /// Undoes what `work` changed if it fails or its answer is not to be kept. The transaction stays open.
    pub fn keep_if<T>(&self, work: impl FnOnce() -> Result<T>, keep: impl FnOnce(&T) -> bool) -> Result<T> {
        let Attempt { trail, uncommitted, directory, has_changed_directory, .. } = self.attempt;
        let directory_before = self.directory()?;
        let had_changed_directory = has_changed_directory.get();
        let rows = trail.borrow().rows.len();
        let notices = trail.borrow().notices.len();
        let indexed = uncommitted.borrow().mark();
        let mut is_kept = false;
        let result = self.db.savepoint(|| {
            let value = work()?;
            is_kept = keep(&value);
            Ok((value, is_kept))
        });
        if !is_kept {
            self.db.take_directory_change();
            directory.replace(directory_before);
            has_changed_directory.set(had_changed_directory);
            trail.borrow_mut().rows.truncate(rows);
            trail.borrow_mut().notices.truncate(notices);
            uncommitted.borrow_mut().roll_back_to(&indexed);
        }
        result
    }

    /// Does the work for its answer alone, and undoes it.
    pub fn rehearse<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.keep_if(work, |_| false)
    }

    /// What adds data is refused while the disk is full, so that what room is left goes to pausing and erasing.
    pub fn require_room(&self) -> Result<()> {
        self.attempt.resident.reserve.require_room(self.location())
    }

    /// The caller's right to write, room on the disk, and an agent's limit for a minute.
    pub fn admit_writes(&self, writes: usize) -> Result<()> {
        self.with_reach(|reach| reach.require_write_access())?;
        self.require_room()?;
        if !self.is_owner() {
            self.attempt.resident.throttle.lock().admit(&self.caller.actor, writes, self.now)?;
            self.attempt.admitted_writes.update(|admitted| admitted + writes);
        }
        Ok(())
    }

    /// Its text is to go from the write-ahead log and from backups too.
    pub fn note_erased(&self, id: &str) -> Result<()> {
        self.note_in_ledger(id, false)
    }

    /// From backups, what derives from the memory or is about the person goes too.
    pub fn note_erased_with_dependents(&self, id: &str) -> Result<()> {
        self.note_in_ledger(id, true)
    }

    fn note_in_ledger(&self, id: &str, cascades: bool) -> Result<()> {
        if self.caller.actor == OWNER {
            // One of them may have the text too.
            self.attempt.resident.prompts.lock().drop_all();
        }
        ledger::note_erased(
            self.db,
            &ledger::Entry { id: id.into(), cascades, ordered: self.caller.actor == OWNER },
        )
    }

    /// Puts all rows so far into the chain, and lets no read be answered until the transaction ends. So the log is
    /// complete from here on. Returns the number of its last row. Not for use in `keep_if`.
    pub fn complete_log(&self) -> Result<u64> {
        self.attempt.write_log(self.db, true)?;
        Ok(chain::last_number(self.db)? as u64)
    }

    /// Once the transaction ends, the project's index is built anew when it is next used.
    pub fn discard_index(&self, project: &ProjectId) {
        self.attempt.uncommitted.borrow_mut().discard(project);
    }
}
