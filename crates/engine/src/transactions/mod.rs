//! How calls share the store: one writer, and readers beside it.
//!
//! Locks are taken in this order: the backups, the writer, the waiting rows. A reader with an open snapshot never waits
//! for the writer.

mod files;
mod read;
mod visits;
mod write;

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use chrono::SubsecRound;
use mempane_domain::Caller;
use mempane_protocol::{Part, Result, Time, errors};
use mempane_store::{
    Readers, WriteDb,
    audit_log::mentions,
    directory,
    files::{Location, Reserve, WaitingRows, Withdrawals, backups, give_up_reserve, rescue::Identity},
    lacks_room,
};
use parking_lot::{Condvar, FairMutex, FairMutexGuard, Mutex, MutexGuard};

use self::write::Purpose;
use crate::{
    context::{Attempt, Committed, Meaning, Notice, Prerequisite, Resident, Seat, Trail},
    indexes::{Indexes, StoreVersion},
    progress::Progress,
};

const SHORT_WAIT: Duration = Duration::from_millis(100);

pub type Clock = Box<dyn Fn() -> Time + Send + Sync>;

pub struct OpenStore {
    /// Before the writer, which must close last, to move the write-ahead log into the database.
    pub readers: Readers,
    writer: FairMutex<Writer>,
    waiting_for_writer: AtomicUsize,
    /// What the store's files were when they were opened.
    identity: Mutex<Identity>,
    committed: Mutex<Committed>,
    has_new_version: Condvar,
    /// The visits and notices of reads that found the writer busy, with the count of withdrawals at that time.
    deferred: Mutex<Vec<(u64, Trail)>>,
    /// Held by whoever makes, changes, searches or deletes backups.
    backups: Mutex<()>,
    pub notices: Mutex<Vec<Notice>>,
    pub resident: Resident,
    clock: Clock,
}

struct Writer {
    /// `None` if its files were taken away, and could not be put back.
    db: Option<WriteDb>,
    withdrawals: RefCell<Withdrawals>,
}

impl Writer {
    fn db(&self) -> Result<&WriteDb> {
        self.db.as_ref().ok_or_else(errors::store_damaged)
    }
}

/// One caller's request. It can read and write as often as it needs to.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub store: &'a OpenStore,
    pub caller: &'a Caller,
    pub method: &'static str,
    pub progress: &'a Arc<Progress>,
    pub meaning: &'a Meaning,
    pub send_part: SendPart<'a>,
}

/// Sends a piece of an export ahead of the reply. False if the client has had no room for it for a moment.
pub type SendPart<'a> = &'a dyn Fn(&Part) -> Result<bool>;

impl OpenStore {
    pub fn open(location: Location, clock: Clock) -> Result<Self> {
        let open = || WriteDb::open(&location.database, &location.key);
        let db =
            open().or_else(|error| match lacks_room(&error) && give_up_reserve(&location.database) > 0 {
                true => open(),
                false => Err(error),
            })?;
        backups::remove_partial(&location.database)?;
        let mut withdrawals = Withdrawals::default();
        // It is tried again after each commit, and does not keep the store from opening.
        let _ = withdrawals.open(&location, &db);
        let committed = Committed { version: 0, withdrawals: 0, directory: Arc::new(directory::load(&db)?) };
        let waiting_rows = Arc::new(Mutex::new(WaitingRows::open(&location, &db)?));
        Ok(Self {
            readers: Readers::new(&location.database, &location.key, db.secret.clone()),
            writer: FairMutex::new(Writer { db: Some(db), withdrawals: RefCell::new(withdrawals) }),
            waiting_for_writer: AtomicUsize::new(0),
            identity: Mutex::new(Identity::of(&location.database)),
            committed: Mutex::new(committed),
            has_new_version: Condvar::new(),
            deferred: Mutex::default(),
            backups: Mutex::default(),
            notices: Mutex::default(),
            resident: Resident {
                location,
                indexes: Indexes::default(),
                throttle: Mutex::default(),
                prompts: Mutex::default(),
                reserve: Reserve::default(),
                files: Default::default(),
                host: Default::default(),
                connections: Mutex::default(),
                waiting_rows,
            },
            clock,
        })
    }

    pub fn now(&self) -> Time {
        (self.clock)().trunc_subsecs(3)
    }

    pub fn location(&self) -> &Location {
        &self.resident.location
    }

    pub fn committed(&self) -> Committed {
        self.committed.lock().clone()
    }

    /// An index hears of a version just before its commit.
    fn wait_for_version_after(&self, version: StoreVersion) {
        self.has_new_version.wait_while(&mut self.committed.lock(), |committed| committed.version == version);
    }

    fn set_committed(&self, committed: Committed) {
        *self.committed.lock() = committed;
        self.has_new_version.notify_all();
    }

    pub fn has_managed_files(&self) -> bool {
        self.resident.files.has_any.load(Relaxed)
    }

    /// Whether a transaction that can end early should.
    pub fn has_waiting_callers(&self) -> bool {
        self.waiting_for_writer.load(Relaxed) > 0 || self.resident.indexes.has_waiting_readers()
    }

    /// Whoever held it and asks again at once is served after those that were waiting.
    fn lock_writer(&self) -> FairMutexGuard<'_, Writer> {
        self.queueing(|| self.writer.lock())
    }

    fn lock_writer_within(&self, patience: Duration) -> Option<FairMutexGuard<'_, Writer>> {
        self.queueing(|| self.writer.try_lock_for(patience))
    }

    fn queueing<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.waiting_for_writer.fetch_add(1, Relaxed);
        let result = wait();
        self.waiting_for_writer.fetch_sub(1, Relaxed);
        result
    }

    pub fn lock_backups(&self) -> MutexGuard<'_, ()> {
        self.backups.lock()
    }
}

impl<'a> Call<'a> {
    pub fn acting_as<'b>(&self, caller: &'b Caller) -> Call<'b>
    where
        'a: 'b,
    {
        Call { caller, ..*self }
    }

    /// Whether it is one of the owner's decisions that managed files follow before it is answered.
    pub fn changes_files(&self) -> bool {
        const OTHERS: [&str; 7] = [
            "firm.answer",
            "review.decide",
            "change.undo",
            "subject.erase",
            "project.reset",
            "project.delete",
            "files.remove",
        ];
        let is_about_memories = self
            .method
            .strip_prefix("memory.")
            .is_some_and(|verb| !["export", "share", "write_many"].contains(&verb));
        self.store.has_managed_files()
            && self.caller.is_owner()
            && (is_about_memories || OTHERS.contains(&self.method))
    }

    fn attempt<'b>(&'b self, committed: &Committed, seat: Seat<'b>) -> Attempt<'b> {
        Attempt::new(&self.store.resident, committed, seat, self.progress, self.meaning)
    }

    /// A failure is left for the call itself to meet.
    fn provide(&self, prerequisite: Prerequisite) {
        let _ = match prerequisite {
            Prerequisite::Indexes(projects) => self.survey(|cx| cx.indexes(&projects).map(drop)),
            Prerequisite::Mentions => self.index_mentions_unless_busy(),
        };
    }

    /// It gives up once the call is cancelled.
    fn wait_for_writer(&self) -> Result<FairMutexGuard<'a, Writer>> {
        loop {
            let writer = self.store.lock_writer_within(SHORT_WAIT);
            self.progress.check()?;
            if let Some(writer) = writer {
                return Ok(writer);
            }
        }
    }

    /// A query does not wait for a long command. It then lacks the reads that wait for that command too.
    fn index_mentions_unless_busy(&self) -> Result<()> {
        self.index_mentions_with(|| Ok(self.store.lock_writer_within(SHORT_WAIT)))
    }

    /// In short transactions, so that other writes go on.
    pub fn index_mentions(&self) -> Result<()> {
        self.index_mentions_with(|| self.wait_for_writer().map(Some))
    }

    fn index_mentions_with(
        &self,
        lock: impl Fn() -> Result<Option<FairMutexGuard<'a, Writer>>>,
    ) -> Result<()> {
        while let Some(writer) = lock()? {
            self.transact(&writer, Purpose::Upkeep, |cx| mentions::index_some(cx.db, &*cx.directory()?))?;
            // The commit has taken in the rows that were waiting.
            let is_behind = mentions::is_behind(writer.db()?)?;
            drop(writer);
            self.take_in_deferred();
            if !is_behind {
                break;
            }
        }
        Ok(())
    }
}

/// A fault of Mempane's own fails one call, and not the service.
fn catching_faults<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|_| Err(errors::fault()))
}
