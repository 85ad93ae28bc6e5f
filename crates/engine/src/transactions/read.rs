//! A query reads a snapshot. Before it is answered its audit rows are made safe, and if anything was withdrawn since it
//! began, it is done again.

use mempane_protocol::Result;
use mempane_store::ReadDb;

use super::{Call, Writer, catching_faults};
use crate::context::{Prerequisite, ReadContext, Restart, Seat};

/// For a newer index, or for work that has to be done first.
const RESTARTS: u32 = 2;
/// After that many, it keeps the writer while it reads, so that nothing can come between.
const TRIES_BESIDE_WRITER: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Length {
    /// It borrows the writer's connection if that is idle. Each commit empties the other connections' caches.
    Brief,
    Long,
}

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Caller,
    /// The answer goes to no caller or has no text, so it is neither checked again nor logged.
    Mempane,
}

impl Call<'_> {
    pub fn read_briefly<T>(&self, work: impl FnMut(&ReadContext) -> Result<T>) -> Result<T> {
        self.read_for(Reader::Caller, Length::Brief, work)
    }

    pub fn read<T>(&self, work: impl FnMut(&ReadContext) -> Result<T>) -> Result<T> {
        self.read_for(Reader::Caller, Length::Long, work)
    }

    /// A brief read for Mempane's own use.
    pub fn peek<T>(&self, work: impl FnMut(&ReadContext) -> Result<T>) -> Result<T> {
        self.read_for(Reader::Mempane, Length::Brief, work)
    }

    /// A read of any length for Mempane's own use.
    pub fn survey<T>(&self, work: impl FnMut(&ReadContext) -> Result<T>) -> Result<T> {
        self.read_for(Reader::Mempane, Length::Long, work)
    }

    fn read_for<T>(
        &self,
        reader: Reader,
        length: Length,
        mut work: impl FnMut(&ReadContext) -> Result<T>,
    ) -> Result<T> {
        let store = self.store;
        let mut has_mentions = false;
        let mut tries = 0;
        loop {
            let writer = match length {
                _ if tries >= TRIES_BESIDE_WRITER || !store.location().is_on_disk() => {
                    Some(store.lock_writer())
                }
                Length::Brief => store.writer.try_lock(),
                Length::Long => None,
            };
            let committed = store.committed();
            let mut attempt =
                self.attempt(&committed, if writer.is_some() { Seat::Borrowed } else { Seat::Snapshot });
            attempt.restarts_left = RESTARTS.saturating_sub(tries);
            attempt.has_mentions = has_mentions;
            tries += 1;

            let result = self.in_snapshot(writer.as_deref(), |db| {
                work(&ReadContext::new(db, self.caller, store.now(), &attempt))
            });
            match attempt.restart.take() {
                Some(Restart::After(prerequisite)) => {
                    drop(writer);
                    has_mentions |= matches!(prerequisite, Prerequisite::Mentions);
                    self.provide(prerequisite);
                }
                Some(Restart::Outdated) => store.wait_for_version_after(committed.version),
                None if reader == Reader::Mempane => {
                    store.notices.lock().extend(attempt.trail.take().notices);
                    return result;
                }
                None if result.is_err() || self.log_read(writer, &committed, attempt.trail.take())? => {
                    return result;
                }
                None => {}
            }
        }
    }

    fn in_snapshot<T>(&self, writer: Option<&Writer>, work: impl FnOnce(&ReadDb) -> Result<T>) -> Result<T> {
        let Some(writer) = writer else {
            let snapshot = self.store.readers.snapshot()?;
            return catching_faults(|| work(&snapshot));
        };
        let db = writer.db()?;
        db.begin_snapshot()?;
        let result = catching_faults(|| work(db));
        db.end_snapshot();
        result
    }
}
