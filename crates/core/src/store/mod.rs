//! One encrypted SQLite file.

pub mod agents;
pub mod contents;
mod failure;
pub mod ledger;
pub mod lineage;
pub mod memories;
mod open;
pub mod people;
pub mod projects;
pub mod reviews;
pub mod running_days;
mod secret;
pub mod sessions;
pub mod settings;
pub mod steps;
pub mod tombstones;

use std::{
    cell::{Cell, RefCell},
    str::FromStr,
    sync::{Arc, Mutex},
    time::Duration,
};

use mempane_protocol::{Result, Time};
use rusqlite::{
    Connection, OptionalExtension, Params, Row, ToSql,
    types::{FromSql, Type},
};

pub use failure::{DAMAGED, FULL, failure, lacks_room};
pub use open::{FORMAT, connect};
pub use secret::{Hash, Secret, new_id, random_hex};

pub struct Db {
    connection: Connection,
    pub secret: Secret,
    changes: Arc<Mutex<Changes>>,
    syncing: Cell<bool>,
    last_number: Cell<i64>,
    recording: RefCell<Option<steps::Recording>>,
}

/// What SQLite reports as changed, so that no code path can leave a cache stale.
#[derive(Default)]
pub struct Changes {
    pub memories: Vec<i64>,
    pub directory: bool,
}

impl Db {
    pub fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.connection
            .prepare_cached(sql)
            .and_then(|mut statement| statement.execute(params))
            .map_err(failure)
    }

    pub fn batch(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(failure)
    }

    pub fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        let mut statement = self.connection.prepare_cached(sql).map_err(failure)?;
        statement.query_row(params, read).optional().map_err(failure)
    }

    pub fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql).map_err(failure)?;
        statement.query_map(params, read).and_then(Iterator::collect).map_err(failure)
    }

    /// For more rows than should be in memory at once.
    pub fn each<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
        mut visit: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.connection.prepare_cached(sql).map_err(failure)?;
        statement.query_map(params, read).map_err(failure)?.try_for_each(|row| visit(row.map_err(failure)?))
    }

    pub fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.one(sql, params, |row| row.get::<_, Option<T>>(0))?.flatten())
    }

    pub fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.all(sql, params, |row| row.get(0))
    }

    pub fn count(&self, sql: &str, params: impl Params) -> Result<u32> {
        Ok(self.value(sql, params)?.unwrap_or(0))
    }

    pub fn exists(&self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.one(sql, params, |_| Ok(()))?.is_some())
    }

    pub fn meta<T: FromSql>(&self, name: &str) -> Result<Option<T>> {
        self.value("SELECT value FROM meta WHERE name = ?", [name])
    }

    pub fn set_meta(&self, name: &str, value: impl ToSql) -> Result<()> {
        self.run("INSERT INTO meta VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2", (name, value))
            .map(drop)
    }

    /// Without `sync`, a commit survives a crash of the service, though not a power cut.
    pub fn begin(&self, sync: bool) -> Result<()> {
        if self.syncing.get() != sync {
            self.batch(if sync { "PRAGMA synchronous = FULL" } else { "PRAGMA synchronous = NORMAL" })?;
            self.syncing.set(sync);
        }
        self.run("BEGIN IMMEDIATE", []).map(drop)
    }

    pub fn commit(&self) -> Result<()> {
        self.run("COMMIT", []).map(drop)
    }

    pub fn roll_back(&self) {
        // After some failures SQLite has already rolled back.
        if !self.connection.is_autocommit() {
            let _ = self.batch("ROLLBACK");
        }
    }

    /// Moves the write-ahead log into the database and empties it. False if another program's read prevents it.
    pub fn truncate_log(&self) -> Result<bool> {
        // Every call waits meanwhile, so it gives up early. The service tries again.
        self.connection.busy_timeout(Duration::from_millis(50)).map_err(failure)?;
        let busy = self.value::<i64>("PRAGMA main.wal_checkpoint(TRUNCATE)", []);
        self.connection.busy_timeout(open::PATIENCE).map_err(failure)?;
        Ok(busy? == Some(0))
    }

    pub fn release_caches(&self) -> Result<()> {
        self.connection.flush_prepared_statement_cache();
        self.batch("PRAGMA shrink_memory")
    }

    pub fn total_changes(&self) -> u64 {
        self.connection.total_changes()
    }

    pub fn with_changes<T>(&self, take: impl FnOnce(&mut Changes) -> T) -> T {
        take(&mut self.changes.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
    }

    /// Never reused while the store is open, even after a rollback, so that the catalog can only append.
    fn next_number(&self) -> i64 {
        self.last_number.set(self.last_number.get() + 1);
        self.last_number.get()
    }
}

pub fn micros(time: Time) -> i64 {
    time.timestamp_micros()
}

pub fn from_micros(micros: i64) -> Time {
    Time::from_timestamp_micros(micros).unwrap_or_default()
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("stored values are plain data")
}

/// Columns of the types that the store uses throughout.
pub trait Columns {
    fn time(&self, index: usize) -> rusqlite::Result<Time>;
    fn maybe_time(&self, index: usize) -> rusqlite::Result<Option<Time>>;
    fn word<T: FromStr<Err = mempane_protocol::Error>>(&self, index: usize) -> rusqlite::Result<T>;
    /// Separated by spaces.
    fn ids(&self, index: usize) -> rusqlite::Result<Vec<String>>;
    fn json<T: serde::de::DeserializeOwned>(&self, index: usize) -> rusqlite::Result<T>;
}

impl Columns for Row<'_> {
    fn time(&self, index: usize) -> rusqlite::Result<Time> {
        self.get(index).map(from_micros)
    }

    fn maybe_time(&self, index: usize) -> rusqlite::Result<Option<Time>> {
        Ok(self.get::<_, Option<i64>>(index)?.map(from_micros))
    }

    fn word<T: FromStr<Err = mempane_protocol::Error>>(&self, index: usize) -> rusqlite::Result<T> {
        self.get_ref(index)?.as_str()?.parse().map_err(|error| unreadable(index, error))
    }

    fn ids(&self, index: usize) -> rusqlite::Result<Vec<String>> {
        let ids = self.get_ref(index)?.as_str_or_null()?.unwrap_or_default();
        Ok(ids.split_whitespace().map(String::from).collect())
    }

    fn json<T: serde::de::DeserializeOwned>(&self, index: usize) -> rusqlite::Result<T> {
        let bytes = self.get_ref(index)?.as_bytes_or_null()?.unwrap_or(b"null");
        serde_json::from_slice(bytes).map_err(|error| unreadable(index, error))
    }
}

fn unreadable(index: usize, error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(index, Type::Text, Box::new(error))
}
