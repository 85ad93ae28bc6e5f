//! Connections that read beside the writer, each a snapshot at a time.

use std::{
    collections::BTreeSet,
    ops::Deref,
    path::{Path, PathBuf},
};

use mempane_domain::Secret;
use mempane_protocol::Result;
use parking_lot::{Condvar, Mutex};
use rusqlite::OpenFlags;
use zeroize::Zeroizing;

use super::{open::connect, read::ReadDb};

const MOST_IDLE: usize = 4;

pub struct Readers {
    database: PathBuf,
    key: Zeroizing<String>,
    secret: Secret,
    pool: Mutex<Pool>,
    changed: Condvar,
}

#[derive(Default)]
struct Pool {
    idle: Vec<ReadDb>,
    /// Snapshots are numbered as they begin.
    open: BTreeSet<u64>,
    begun: u64,
    is_suspended: bool,
}

pub struct Snapshot<'a> {
    readers: &'a Readers,
    number: u64,
    db: Option<ReadDb>,
}

impl Readers {
    pub fn new(database: &Path, key_hex: &str, secret: Secret) -> Self {
        let key = Zeroizing::new(key_hex.to_owned());
        Self { database: database.into(), key, secret, pool: Mutex::default(), changed: Condvar::new() }
    }

    pub fn snapshot(&self) -> Result<Snapshot<'_>> {
        let mut snapshot = self.register();
        let idle = self.pool.lock().idle.pop();
        snapshot.db = Some(idle.map_or_else(|| self.connect(OpenFlags::SQLITE_OPEN_READ_ONLY), Ok)?);
        snapshot.begin_snapshot()?;
        Ok(snapshot)
    }

    /// Lends a connection that can write to a file which it attaches. It counts as a snapshot.
    pub(crate) fn for_copying<T>(&self, work: impl FnOnce(&ReadDb) -> Result<T>) -> Result<T> {
        let _counted = self.register();
        work(&self.connect(OpenFlags::SQLITE_OPEN_READ_WRITE)?)
    }

    fn register(&self) -> Snapshot<'_> {
        let mut pool = self.pool.lock();
        self.changed.wait_while(&mut pool, |pool| pool.is_suspended);
        pool.begun += 1;
        let number = pool.begun;
        pool.open.insert(number);
        Snapshot { readers: self, number, db: None }
    }

    fn connect(&self, access: OpenFlags) -> Result<ReadDb> {
        let connection = connect(&self.database, &self.key, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        ReadDb::new(connection, self.secret.clone())
    }

    /// Returns once the snapshots that are open now have ended.
    pub fn wait_for_open(&self) {
        let mut pool = self.pool.lock();
        let last = pool.begun;
        self.changed.wait_while(&mut pool, |pool| pool.open.first().is_some_and(|oldest| *oldest <= last));
    }

    pub fn close_idle(&self) {
        self.pool.lock().idle.clear();
    }

    /// Does the work while no reader has the file open.
    pub fn suspended<T>(&self, work: impl FnOnce() -> T) -> T {
        self.pool.lock().is_suspended = true;
        self.wait_for_open();
        self.close_idle();
        let result = work();
        self.pool.lock().is_suspended = false;
        self.changed.notify_all();
        result
    }
}

impl Deref for Snapshot<'_> {
    type Target = ReadDb;

    fn deref(&self) -> &ReadDb {
        self.db.as_ref().expect("a snapshot has its connection until it is dropped")
    }
}

impl Drop for Snapshot<'_> {
    fn drop(&mut self) {
        let db = self.db.take().inspect(ReadDb::end_snapshot);
        let mut pool = self.readers.pool.lock();
        let has_room = pool.idle.len() < MOST_IDLE;
        pool.idle.extend(db.filter(|_| has_room));
        pool.open.remove(&self.number);
        self.readers.changed.notify_all();
    }
}
