//! Counts, and the memories that something is to be done with. Each list is in the order written.

use std::collections::HashMap;

use mempane_domain::{ActorId, MemoryId, PersonId, ProjectId, Record, micros, source};
use mempane_protocol::{Result, Time};
use rusqlite::Params;

use super::all_numbered;
use crate::db::ReadDb;

fn select(db: &ReadDb, condition: &str, params: impl Params) -> Result<Vec<Record>> {
    all_numbered(db, db.column(&format!("SELECT n FROM memories WHERE {condition} ORDER BY n"), params)?)
}

pub fn any(db: &ReadDb) -> Result<bool> {
    db.exists("SELECT 1 FROM memories", [])
}

pub fn count_in(db: &ReadDb, project: &ProjectId) -> Result<u32> {
    db.count("SELECT count(*) FROM memories WHERE project = ?", [project])
}

/// Without counting all of a large project.
pub fn has_more_than(db: &ReadDb, project: &ProjectId, count: u32) -> Result<bool> {
    db.exists("SELECT 1 FROM memories WHERE project = ? LIMIT 1 OFFSET ?", (project, count))
}

pub fn counts_by_author(db: &ReadDb) -> Result<HashMap<ActorId, u32>> {
    let counts = db.all("SELECT author, count(*) FROM memories GROUP BY author", [], |row| row.try_into())?;
    Ok(counts.into_iter().collect())
}

pub fn numbers_in(db: &ReadDb, project: &ProjectId) -> Result<Vec<i64>> {
    db.column("SELECT n FROM memories WHERE project = ? ORDER BY n", [project])
}

pub fn ids_in(db: &ReadDb, project: &ProjectId) -> Result<Vec<MemoryId>> {
    db.column("SELECT id FROM memories WHERE project = ?", [project])
}

/// The numbers of those that were held, archived or expired at that time, and are no longer.
pub fn absent_at(db: &ReadDb, time: Time) -> Result<Vec<i64>> {
    db.column(
        "SELECT n FROM absences JOIN memories ON id = memory WHERE since <= ?1 AND ?1 < until",
        [micros(time)],
    )
}

/// How many were written until then, and the oldest of them.
pub fn oldest_until(
    db: &ReadDb,
    projects: &[ProjectId],
    until: Time,
    limit: u32,
) -> Result<(u32, Vec<Record>)> {
    let written = "FROM memories WHERE project IN (SELECT value FROM json_each(?)) AND created_at <= ?";
    let projects = &mempane_protocol::json(&projects);
    let oldest = db.column(
        &format!("SELECT n {written} ORDER BY created_at LIMIT ?"),
        (projects, micros(until), limit),
    )?;
    Ok((
        db.count(&format!("SELECT count(*) {written}"), (projects, micros(until)))?,
        all_numbered(db, oldest)?,
    ))
}

pub fn written_until(db: &ReadDb, project: &ProjectId, until: Option<Time>) -> Result<Vec<Record>> {
    select(db, "project = ? AND created_at <= ?", (project, until.map_or(i64::MAX, micros)))
}

const UNUSED_SINCE: &str = "project = ?1 AND max(coalesce(last_read_at, 0), updated_at, used_at) <= ?2";

pub fn unused_since(db: &ReadDb, project: &ProjectId, since: Time) -> Result<Vec<Record>> {
    select(db, UNUSED_SINCE, (project, micros(since)))
}

/// Of those, the active ones that the owner has not confirmed, pinned or paused.
pub fn unmarked_and_unused_since(db: &ReadDb, project: &ProjectId, since: Time) -> Result<Vec<Record>> {
    let condition = format!("{UNUSED_SINCE} AND state = 'active' AND NOT (confirmed OR pinned OR paused)");
    select(db, &condition, (project, micros(since)))
}

/// Those whose countdown to erasure runs or is due. `retained_since` is the start of the retention period.
pub fn counting_down(
    db: &ReadDb,
    project: &ProjectId,
    now: Time,
    retained_since: Option<Time>,
) -> Result<Vec<Record>> {
    let condition = "project = ? AND (chosen_end <= ? OR ended_day IS NOT NULL OR created_at <= ?)";
    select(db, condition, (project, micros(now), retained_since.map(micros)))
}

pub fn due_for_review(db: &ReadDb, project: &ProjectId, now: Time) -> Result<Vec<Record>> {
    select(db, "project = ? AND state = 'active' AND review_at <= ?", (project, micros(now)))
}

/// Pinned ones and outside content. Use renews the others.
pub fn worth_asking_about(db: &ReadDb, project: &ProjectId, ending_by: Time) -> Result<Vec<Record>> {
    let condition = "project = ? AND state = 'active' AND expires_at <= ? AND (pinned OR trust = ?)";
    select(db, condition, (project, micros(ending_by), source::OUTSIDE))
}

/// Those about people that have expired, or have been held since that time.
pub fn idle_about_people(db: &ReadDb, now: Time, held_since: Time) -> Result<Vec<Record>> {
    let condition = "id IN (SELECT memory FROM subjects)
        AND ((state = 'active' AND expires_at <= ?) OR (state = 'pending' AND created_at <= ?))";
    select(db, condition, [micros(now), micros(held_since)])
}

pub fn expired_between(db: &ReadDb, after: Time, until: Time, limit: u32) -> Result<Vec<Record>> {
    let sql = "SELECT n FROM memories WHERE expires_at > ? AND expires_at <= ? AND state = 'active' LIMIT ?";
    all_numbered(db, db.column(sql, (micros(after), micros(until), limit))?)
}

/// The numbers of those that wait for a decision, or that a memory derives from.
pub fn in_review_or_summarised(db: &ReadDb, project: &ProjectId) -> Result<Vec<i64>> {
    let sql = "SELECT n FROM memories WHERE project = ? AND id IN (
        SELECT memory FROM reviews WHERE type != 'due'
        UNION ALL SELECT other FROM reviews WHERE other IS NOT NULL
        UNION ALL SELECT parent FROM lineage WHERE child IN (SELECT id FROM memories))";
    db.column(sql, [project])
}

/// The ids of those that are or were about somebody.
pub fn ever_about_people(db: &ReadDb) -> Result<Vec<MemoryId>> {
    db.column("SELECT memory FROM subjects UNION SELECT memory FROM former_subjects", [])
}

/// Each memory's number with a person that it is or was about.
pub fn people_ever_named(db: &ReadDb) -> Result<Vec<(i64, PersonId)>> {
    let sql = "SELECT n, person FROM (SELECT memory, person FROM subjects UNION SELECT memory, person FROM former_subjects)
        JOIN memories ON id = memory";
    db.all(sql, [], |row| row.try_into())
}

/// The ids of the active ones whose key another has too.
pub fn sharing_a_key(db: &ReadDb) -> Result<Vec<MemoryId>> {
    let sql = "SELECT id FROM memories WHERE state = 'active' AND key_hash IN (
        SELECT key_hash FROM memories WHERE state = 'active' AND key_hash IS NOT NULL GROUP BY key_hash HAVING count(*) > 1)";
    db.column(sql, [])
}
