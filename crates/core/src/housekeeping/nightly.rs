//! When housekeeping runs: what is tied to dates every hour, and the rest once a day.

use chrono::{TimeDelta, Timelike};
use mempane_protocol::{Action, Result, Rule, Time};

use super::chores::{self, Depth};
use crate::{
    Caller, Core, audit,
    op::Op,
    review::digest,
    session,
    store::{Db, contents, from_micros, memories, micros, reviews, running_days},
};

pub const LAST_NIGHT: &str = "last_nightly_review";
const LAST_HOUR: &str = "last_hourly_sweep";
const LAST_OFFER: &str = "last_offer_about_others";
const MONTH: TimeDelta = TimeDelta::days(30);

pub fn last(db: &Db, what: &str) -> Result<Option<Time>> {
    Ok(db.meta(what)?.map(from_micros))
}

/// Other people's data that serves no agent is not erased unasked, so the owner is asked: once a month, as one item.
fn offer_erasing_what_is_about_others(op: &Op) -> Result<()> {
    let sql = "SELECT n FROM memories WHERE id IN (SELECT memory FROM subjects)
        AND ((state = 'active' AND expires_at <= ?) OR (state = 'pending' AND created_at <= ?)) ORDER BY n";
    let mut idle =
        memories::all_numbered(op.db, op.db.column(sql, [micros(op.now), micros(op.now - MONTH)])?)?;
    let directory = op.directory()?;
    idle.retain(|record| !directory.restricts(&record.subjects));
    if last(op.db, LAST_OFFER)?.is_some_and(|offered| (op.now - offered).abs() < MONTH) {
        let offered = reviews::select(op.db, "type = 'due'", [])?
            .into_iter()
            .filter(|row| row.is_for(Rule::AboutOthers));
        let offered: std::collections::HashSet<_> = offered.map(|row| row.memory).collect();
        idle.retain(|record| offered.contains(&record.id));
    }
    if !digest::offer(op, None, Rule::AboutOthers, &idle)?.is_empty() {
        op.db.set_meta(LAST_OFFER, micros(op.now))?;
    }
    Ok(())
}

/// The daily work that belongs to no one project.
pub fn keep_store(op: &Op) -> Result<()> {
    let system = Caller::system();
    let op = &op.acting_as(&system);
    session::remove_idle(op)?;
    offer_erasing_what_is_about_others(op)?;
    let believed = running_days::believed_time(op.db, op.now)?;
    op.db.run("DELETE FROM tombstones WHERE until <= ?", [micros(believed)])?;
    audit::chain::prune(
        op.db,
        believed - TimeDelta::days(op.directory()?.settings.audit_retention_days.into()),
    )
}

impl Core {
    /// Does whatever is due.
    pub fn keep_house(&mut self) -> Result<()> {
        let (now, system) = ((self.clock)(), Caller::system());
        self.announce_expiries(now)?;
        let since = |what| last(&self.db, what).map(|last| last.map(|last| (now - last).abs()));
        let (hourly, nightly) = (since(LAST_HOUR)?, since(LAST_NIGHT)?);
        if hourly.is_some_and(|since| since < TimeDelta::hours(1)) && running_days::is_counted(&self.db, now)?
        {
            return Ok(());
        }
        let is_night = now.with_timezone(&chrono::Local).hour() < 5;
        let is_recent = nightly.is_some_and(|since| since.num_hours() < if is_night { 12 } else { 24 });
        let depth = if is_recent { Depth::Dates } else { Depth::Everything };
        // Noted first, so that a failure is not tried again every few seconds.
        self.as_system(|op| {
            running_days::count(op.db, now).and_then(|()| op.db.set_meta(LAST_HOUR, micros(now)))
        })?;
        // A backup that finds no room must not hold up the rest.
        let _ = self.rotate_backups();
        self.top_up_reserve();
        self.as_system(audit::mentions::catch_up)?;
        for project in self.op(&system).projects()? {
            self.as_system(|op| chores::keep(op, &project, depth, false))?;
        }
        if depth == Depth::Everything {
            self.as_system(|op| keep_store(op).and_then(|()| op.db.set_meta(LAST_NIGHT, micros(now))))?;
            contents::reclaim(&self.db)?;
        }
        Ok(())
    }

    /// Nothing is written when a memory expires, yet every list that shows it is out of date.
    fn announce_expiries(&mut self, now: Time) -> Result<()> {
        let Some(earlier) = self.looked_at_clock.replace(now) else { return Ok(()) };
        let sql =
            "SELECT n FROM memories WHERE expires_at > ? AND expires_at <= ? AND state = 'active' LIMIT 1000";
        let passed = self.db.column(sql, [micros(earlier.min(now)), micros(earlier.max(now))])?;
        audit::announce(
            &self.op(&Caller::system()),
            Action::Expire,
            &memories::all_numbered(&self.db, passed)?,
        )
    }
}
