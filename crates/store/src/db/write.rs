//! The connection that writes. SQLite itself reports what it changes, so that no code path can leave a cache stale.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, HashMap},
    ops::Deref,
    path::Path,
    sync::Arc,
    time::Duration,
};

use mempane_domain::{ApprovedEdit, MemoryId, ProjectId, Secret, Standing};
use mempane_protocol::Result;
use parking_lot::Mutex;
use rusqlite::{Params, ToSql, functions::FunctionFlags, hooks::Action};

use super::{blanking, failure::failure, open, read::ReadDb};
use crate::ids::random_hex;

pub struct WriteDb {
    reading: ReadDb,
    changes: Arc<Mutex<Changes>>,
    durability: Cell<Durability>,
    last_number: Cell<i64>,
    /// How many of `total_changes` were taken back.
    undone_changes: Cell<u64>,
    /// The open transaction has erased a text.
    has_erased: Cell<bool>,
    log_holds_erased: Cell<bool>,
    /// Counts the commits that erased a text.
    erasures: Cell<u64>,
    pub(crate) recording: RefCell<Option<Recording>>,
}

/// The step in hand: see `steps`.
#[derive(Default)]
pub(crate) struct Recording {
    pub before: BTreeMap<MemoryId, Standing>,
    pub approved_edits: Vec<ApprovedEdit>,
    pub is_final: bool,
    /// It is kept for restoring a revision, but undoing it would not bring everything back.
    pub is_inexact: bool,
}

#[derive(Default)]
struct Changes {
    /// Their numbers, by project.
    memories: HashMap<ProjectId, Vec<i64>>,
    directory: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    /// The commit survives a power cut.
    Synced,
    /// It survives a crash of the service.
    Unsynced,
}

impl Deref for WriteDb {
    type Target = ReadDb;

    fn deref(&self) -> &ReadDb {
        &self.reading
    }
}

impl WriteDb {
    pub fn open(path: &Path, key_hex: &str) -> Result<Self> {
        let mut db = Self {
            reading: ReadDb::new(open::connect_to_write(path, key_hex)?, Secret::new(&[]))?,
            changes: Arc::default(),
            durability: Cell::new(Durability::Synced),
            last_number: Cell::new(0),
            undone_changes: Cell::new(0),
            has_erased: Cell::new(false),
            // A crash may have come between an erasure and the emptying of the log.
            log_holds_erased: Cell::new(true),
            erasures: Cell::new(0),
            recording: RefCell::default(),
        };
        if db.meta::<String>("secret")?.is_none() {
            db.set_meta("secret", random_hex(32))?;
        }
        db.reading.secret = Secret::new(db.meta::<String>("secret")?.unwrap_or_default().as_bytes());
        db.renumber()?;
        db.report_changes().map_err(failure)?;
        blanking::blank_when_dropped(&db)?;
        Ok(db)
    }

    fn report_changes(&mut self) -> rusqlite::Result<()> {
        let changes = Arc::clone(&self.changes);
        self.reading.connection.update_hook(Some(move |_: Action, database: &str, table: &str, _| {
            if database == "main"
                && [
                    "projects",
                    "agents",
                    "settings",
                    "restrictions",
                    "doubtful",
                    "kept_for_duty",
                    "running_days",
                    "firm",
                    "blocked",
                ]
                .contains(&table)
            {
                changes.lock().directory = true;
            }
        }))?;
        // The hook above is not told a deleted row's project.
        let changes = Arc::clone(&self.changes);
        self.connection.create_scalar_function(
            "memory_changed",
            2,
            FunctionFlags::SQLITE_UTF8,
            move |call| {
                changes.lock().memories.entry(call.get(0)?).or_default().push(call.get(1)?);
                Ok(true)
            },
        )?;
        let changes = [("INSERT", "new"), ("UPDATE", "new"), ("UPDATE OF project", "old"), ("DELETE", "old")];
        changes.iter().enumerate().try_for_each(|(number, (change, row))| {
            self.connection.execute_batch(&format!(
                "CREATE TEMP TRIGGER report_{number} AFTER {change} ON main.memories
                 BEGIN SELECT memory_changed({row}.project, {row}.n); END"
            ))
        })
    }

    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.execute(sql, params)
    }

    pub(crate) fn batch(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(failure)
    }

    pub(crate) fn set_meta(&self, name: &str, value: impl ToSql) -> Result<()> {
        self.run("INSERT INTO meta VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2", (name, value))
            .map(drop)
    }

    pub fn begin(&self, durability: Durability) -> Result<()> {
        if self.durability.get() != durability {
            self.batch(match durability {
                Durability::Synced => "PRAGMA synchronous = FULL",
                Durability::Unsynced => "PRAGMA synchronous = NORMAL",
            })?;
            self.durability.set(durability);
        }
        self.has_erased.set(false);
        self.run("BEGIN IMMEDIATE", []).map(drop)
    }

    /// Does most of a commit's writing ahead of it.
    pub fn write_out(&self) -> Result<()> {
        self.connection.cache_flush().map_err(failure)
    }

    pub fn commit(&self) -> Result<()> {
        self.run("COMMIT", [])?;
        if self.has_erased.get() {
            self.erasures.update(|count| count + 1);
            self.log_holds_erased.set(true);
        }
        Ok(())
    }

    pub fn roll_back(&self) {
        self.reading.roll_back();
    }

    /// Undoes what `work` changed, unless it succeeds and says to keep that. The transaction stays open.
    pub fn savepoint<T>(&self, work: impl FnOnce() -> Result<(T, bool)>) -> Result<T> {
        let changed_before = self.changed_rows();
        let had_erased = self.has_erased.get();
        self.run("SAVEPOINT attempt", [])?;
        let result = work();
        if !result.as_ref().is_ok_and(|(_, is_kept)| *is_kept) {
            // After a full disk the whole transaction is gone, and the first error is the one to report.
            if let Err(error) = self.run("ROLLBACK TO attempt", []) {
                return result.and(Err(error));
            }
            self.undone_changes.set(self.connection.total_changes() - changed_before);
            self.has_erased.set(had_erased);
        }
        self.run("RELEASE attempt", [])?;
        result.map(|(value, _)| value)
    }

    /// It grows with each row that is changed, and not taken back within its transaction.
    pub fn changed_rows(&self) -> u64 {
        self.connection.total_changes() - self.undone_changes.get()
    }

    /// The numbers of a project's memories that have changed since they were last taken.
    pub fn take_changes_in(&self, project: &ProjectId) -> Vec<i64> {
        self.changes.lock().memories.remove(project).unwrap_or_default()
    }

    pub fn take_changed_memories(&self) -> HashMap<ProjectId, Vec<i64>> {
        std::mem::take(&mut self.changes.lock().memories)
    }

    pub fn take_directory_change(&self) -> bool {
        std::mem::take(&mut self.changes.lock().directory)
    }

    /// For what the hook cannot see: a table without row ids, and a restricted person's names.
    pub(crate) fn note_directory_change(&self) {
        self.changes.lock().directory = true;
    }

    pub(crate) fn note_erasure(&self) {
        self.has_erased.set(true);
    }

    pub fn erasures(&self) -> u64 {
        self.erasures.get()
    }

    pub fn has_erased(&self) -> bool {
        self.has_erased.get()
    }

    pub fn log_holds_erased(&self) -> bool {
        self.log_holds_erased.get()
    }

    /// Moves the write-ahead log into the database and empties it. False if a reader is in the way for that long.
    pub fn empty_log(&self, patience: Duration) -> Result<bool> {
        self.connection.busy_timeout(patience).map_err(failure)?;
        let busy = self.value::<i64>("PRAGMA main.wal_checkpoint(TRUNCATE)", []);
        self.connection.busy_timeout(open::PATIENCE).map_err(failure)?;
        let is_empty = busy? == Some(0);
        self.log_holds_erased.set(self.log_holds_erased.get() && !is_empty);
        Ok(is_empty)
    }

    pub fn release_caches(&self) -> Result<()> {
        self.connection.flush_prepared_statement_cache();
        self.batch("PRAGMA shrink_memory")
    }

    /// Never reused while the store is open, even after a rollback, so that an index can only append.
    pub(crate) fn next_number(&self) -> i64 {
        self.last_number.set(self.last_number.get() + 1);
        self.last_number.get()
    }

    /// To be called after rows have arrived with numbers of their own.
    pub(crate) fn renumber(&self) -> Result<()> {
        let highest = self.value("SELECT max(n) FROM memories", [])?.unwrap_or(0);
        self.last_number.set(self.last_number.get().max(highest));
        Ok(())
    }
}
