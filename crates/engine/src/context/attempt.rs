//! One try at a call, on one connection. It can end in a request to start again.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, OnceLock, atomic::AtomicBool},
};

use mempane_domain::{ActorId, Directory, ProjectRow};
use mempane_files::disk::Replaced;
use mempane_protocol::{Result, errors};
use mempane_search::QueryVector;
use mempane_store::{
    ReadDb, WriteDb,
    audit_log::chain,
    directory,
    files::{Location, Reserve, WaitingRows},
};
use parking_lot::{ArcMutexGuard, Mutex, RawMutex};

use super::trail::Trail;
use crate::{
    indexes::{Indexes, StoreVersion, Uncommitted},
    progress::Progress,
    prompts::Prompts,
    throttle::Throttle,
};

/// What outlives a call without being stored.
pub struct Resident {
    pub location: Location,
    pub indexes: Indexes,
    pub throttle: Mutex<Throttle>,
    pub prompts: Mutex<Prompts>,
    pub reserve: Reserve,
    pub files: FileWork,
    pub host: OnceLock<Host>,
    /// How many each agent has open.
    pub connections: Mutex<HashMap<ActorId, u32>>,
    /// No read is answered while this is held. A transaction that withdraws something holds it over its commit.
    pub waiting_rows: Arc<Mutex<WaitingRows>>,
}

/// What the service knows of the computer.
#[derive(Default, Clone)]
pub struct Host {
    pub name: String,
    /// The system's place for the firm's policy, and then the one that the environment names.
    pub policy_places: Vec<PathBuf>,
}

/// What the work on managed files keeps between calls.
#[derive(Default)]
pub struct FileWork {
    /// Held by whoever reads or writes one, and taken before all other locks. It has the files that another program
    /// may still be appending to.
    pub turn: Mutex<Vec<Replaced>>,
    /// Without any, no call looks for stale ones.
    pub has_any: AtomicBool,
    /// The clients whose own memory the service has turned off for a pause.
    pub switched_off: Mutex<Vec<String>>,
}

/// The store after a transaction.
#[derive(Clone)]
pub struct Committed {
    pub version: StoreVersion,
    /// Counts the transactions that took something from somebody: a read that spans one is done again.
    pub withdrawals: u64,
    pub directory: Arc<Directory>,
}

/// What a call's queries mean, or the reason why that is not known.
#[derive(Default)]
pub struct Meaning {
    pub vectors: Vec<QueryVector>,
    pub notice: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Seat<'a> {
    Snapshot,
    /// A query on the writer's connection.
    Borrowed,
    Writer(&'a WriteDb),
}

/// Work that is not to be done while the writer is held, or that a query cannot do.
pub enum Prerequisite {
    Indexes(Vec<Arc<ProjectRow>>),
    Mentions,
}

pub enum Restart {
    After(Prerequisite),
    /// An index has moved on since the snapshot began.
    Outdated,
}

pub struct Attempt<'a> {
    pub resident: &'a Resident,
    pub progress: &'a Arc<Progress>,
    pub meaning: &'a Meaning,
    pub seat: Seat<'a>,
    pub version: StoreVersion,
    /// How many more times it may ask to start again. Without any left, it makes do.
    pub restarts_left: u32,
    pub has_mentions: bool,
    pub restart: RefCell<Option<Restart>>,
    pub directory: RefCell<Arc<Directory>>,
    pub has_changed_directory: Cell<bool>,
    pub trail: RefCell<Trail>,
    pub uncommitted: RefCell<Uncommitted>,
    pub admitted_writes: Cell<usize>,
    /// Whether its own rows that are in the chain already were any, and withdrew anything.
    pub has_logged: Cell<bool>,
    pub withdraws: Cell<bool>,
    pub waiting_rows_chained: Cell<usize>,
    pub holding_readers: RefCell<Option<ArcMutexGuard<RawMutex, WaitingRows>>>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        resident: &'a Resident,
        committed: &Committed,
        seat: Seat<'a>,
        progress: &'a Arc<Progress>,
        meaning: &'a Meaning,
    ) -> Self {
        Self {
            resident,
            progress,
            meaning,
            seat,
            version: committed.version,
            restarts_left: 0,
            has_mentions: true,
            restart: RefCell::default(),
            directory: RefCell::new(Arc::clone(&committed.directory)),
            has_changed_directory: Cell::default(),
            trail: RefCell::default(),
            uncommitted: RefCell::default(),
            admitted_writes: Cell::default(),
            has_logged: Cell::default(),
            withdraws: Cell::default(),
            waiting_rows_chained: Cell::default(),
            holding_readers: RefCell::default(),
        }
    }

    /// The error only unwinds the work. No caller gets it.
    pub(super) fn start_again<T>(&self, restart: Restart) -> Result<T> {
        self.restart.replace(Some(restart));
        Err(errors::store_busy())
    }

    pub fn current_directory(&self) -> Result<Arc<Directory>> {
        if let Seat::Writer(db) = self.seat
            && db.take_directory_change()
        {
            self.reload_directory(db)?;
        }
        Ok(Arc::clone(&self.directory.borrow()))
    }

    pub(super) fn reload_directory(&self, db: &ReadDb) -> Result<()> {
        self.has_changed_directory.set(true);
        self.directory.replace(Arc::new(directory::load(db)?));
        Ok(())
    }

    /// Appends the rows of the reads that were answered meanwhile, and then its own.
    pub fn write_log(&self, db: &WriteDb, holds_readers: bool) -> Result<()> {
        let mut held = self.holding_readers.borrow_mut();
        let was_held = held.is_some();
        let waiting = held.get_or_insert_with(|| self.resident.waiting_rows.lock_arc());
        self.waiting_rows_chained.set(waiting.append_to_chain(db, self.waiting_rows_chained.get())?);
        held.take_if(|_| !holds_readers && !was_held);
        let rows = std::mem::take(&mut self.trail.borrow_mut().rows);
        self.has_logged.set(self.has_logged.get() || !rows.is_empty());
        self.withdraws.set(self.withdraws.get() || holds_readers);
        chain::append(db, rows)
    }
}
