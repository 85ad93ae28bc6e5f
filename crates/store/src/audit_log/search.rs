//! Finding rows. By a memory or a session, it looks through the rows that `mentions` has yet to index.

use std::ops::Range;

use mempane_domain::{ActorId, MemoryId, ProjectId, micros};
use mempane_protocol::{Action, Result, Time, json};
use rusqlite::types::Value;

use super::{
    INDEXED_UP_TO,
    chain::{AuditRow, COLUMNS},
};
use crate::db::ReadDb;

/// Each call narrows it.
#[derive(Clone, Default)]
pub struct Search {
    conditions: String,
    values: Vec<Value>,
}

impl Search {
    fn and(mut self, condition: &str, values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.conditions += &format!(" AND {condition}");
        self.values.extend(values.into_iter().map(Into::into));
        self
    }

    pub fn in_projects(self, projects: &[ProjectId]) -> Self {
        let with_merged = "project IN (SELECT value FROM json_each(?)
            UNION SELECT gone FROM merges WHERE kept IN (SELECT value FROM json_each(?)))";
        self.and(with_merged, [json(&projects), json(&projects)])
    }

    pub fn by_actors(self, actors: &[ActorId]) -> Self {
        self.and("actor IN (SELECT value FROM json_each(?))", [json(&actors)])
    }

    pub fn with_action(self, action: Action) -> Self {
        self.and("action = ?", [action.as_str().to_owned()])
    }

    pub fn with_target(self, target: &str) -> Self {
        self.and("target = ?", [target.to_owned()])
    }

    pub fn mentioning_any(self, ids: &[MemoryId]) -> Self {
        let ids = json(&ids);
        self.mentioning(
            "id IN (SELECT value FROM json_each(?))",
            "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(memories, value) OR value IN (actor, project, session, target))",
            [ids.clone(), ids],
        )
    }

    pub fn in_sessions_starting(self, prefix: &str) -> Self {
        let range = [prefix.to_owned(), format!("{prefix}~")];
        self.mentioning(
            "id BETWEEN ? AND ?",
            "session BETWEEN ? AND ? OR target BETWEEN ? AND ?",
            std::iter::repeat_n(range, 3).flatten(),
        )
    }

    fn mentioning(self, indexed: &str, not_indexed: &str, values: impl IntoIterator<Item = String>) -> Self {
        let condition = format!(
            "seq IN (SELECT seq FROM mentions WHERE {indexed} UNION ALL SELECT seq FROM audit
                WHERE seq > coalesce((SELECT value FROM meta WHERE name = '{INDEXED_UP_TO}'), 0) AND ({not_indexed}))"
        );
        self.and(&condition, values)
    }

    pub fn during(self, from: Option<Time>, before: Option<Time>) -> Self {
        self.and("at >= ? AND at < ?", [from.map_or(i64::MIN, micros), before.map_or(i64::MAX, micros)])
    }

    pub fn numbered(self, numbers: Range<i64>) -> Self {
        self.and("seq >= ? AND seq < ?", [numbers.start, numbers.end])
    }

    pub fn finds_any(&self, db: &ReadDb) -> Result<bool> {
        Ok(!self.newest(db, 1)?.is_empty())
    }

    pub fn newest(&self, db: &ReadDb, limit: u32) -> Result<Vec<AuditRow>> {
        self.rows(db, "DESC", limit)
    }

    pub fn oldest(&self, db: &ReadDb, limit: u32) -> Result<Vec<AuditRow>> {
        self.rows(db, "ASC", limit)
    }

    fn rows(&self, db: &ReadDb, order: &str, limit: u32) -> Result<Vec<AuditRow>> {
        let sql =
            format!("SELECT {COLUMNS} FROM audit WHERE true{} ORDER BY seq {order} LIMIT ?", self.conditions);
        db.all(&sql, rusqlite::params_from_iter(self.values.iter().chain([&limit.into()])), AuditRow::read)
    }
}
