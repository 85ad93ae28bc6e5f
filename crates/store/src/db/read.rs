//! A connection as far as it reads. No other crate can hand it SQL.

use std::sync::Arc;

use mempane_domain::Secret;
use mempane_protocol::Result;
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Params, Row, types::FromSql};

use super::failure::failure;

pub struct ReadDb {
    pub(crate) connection: Connection,
    pub secret: Secret,
    should_stop: Arc<Mutex<Option<ShouldStop>>>,
}

type ShouldStop = Box<dyn FnMut() -> bool + Send>;

const STEPS_BETWEEN_QUESTIONS: i32 = 5_000;

impl ReadDb {
    pub(super) fn new(mut connection: Connection, secret: Secret) -> Result<Self> {
        let should_stop = Arc::new(Mutex::new(None::<ShouldStop>));
        let asked = Arc::clone(&should_stop);
        let ask = move || asked.lock().as_mut().is_some_and(|should_stop| should_stop());
        connection.progress_handler(STEPS_BETWEEN_QUESTIONS, Some(ask)).map_err(failure)?;
        Ok(Self { connection, secret, should_stop })
    }

    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        let mut statement = self.connection.prepare_cached(sql).map_err(failure)?;
        statement.query_row(params, read).optional().map_err(failure)
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql).map_err(failure)?;
        statement.query_map(params, read).and_then(Iterator::collect).map_err(failure)
    }

    /// For more rows than should be in memory at once.
    pub(crate) fn each<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
        mut visit: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.connection.prepare_cached(sql).map_err(failure)?;
        statement.query_map(params, read).map_err(failure)?.try_for_each(|row| visit(row.map_err(failure)?))
    }

    pub(crate) fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.one(sql, params, |row| row.get::<_, Option<T>>(0))?.flatten())
    }

    pub(crate) fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.all(sql, params, |row| row.get(0))
    }

    pub(crate) fn count(&self, sql: &str, params: impl Params) -> Result<u32> {
        Ok(self.value(sql, params)?.unwrap_or(0))
    }

    pub(crate) fn exists(&self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.one(sql, params, |_| Ok(()))?.is_some())
    }

    pub(crate) fn meta<T: FromSql>(&self, name: &str) -> Result<Option<T>> {
        self.value("SELECT value FROM meta WHERE name = ?", [name])
    }

    /// Until `end_snapshot`, it sees the store as it is at its next read.
    pub fn begin_snapshot(&self) -> Result<()> {
        self.execute("BEGIN", []).map(drop)
    }

    pub fn end_snapshot(&self) {
        self.roll_back();
    }

    /// While `work` runs, a long statement asks `should_stop` now and then, and ends with `cancelled`.
    pub fn interruptible<T>(
        &self,
        should_stop: impl FnMut() -> bool + Send + 'static,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        *self.should_stop.lock() = Some(Box::new(should_stop));
        let result = work();
        *self.should_stop.lock() = None;
        result
    }

    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        let mut statement = self.connection.prepare_cached(sql).map_err(failure)?;
        statement.execute(params).map_err(failure)
    }

    pub(crate) fn roll_back(&self) {
        // After some failures SQLite has already rolled back.
        if !self.connection.is_autocommit() {
            let _ = self.execute("ROLLBACK", []);
        }
    }
}
