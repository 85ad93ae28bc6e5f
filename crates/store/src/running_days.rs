//! The days on which the service ran. Countdowns to erasure count these, so a wrong clock or a long break adds one.

use chrono::NaiveDate;
use mempane_domain::Day;
use mempane_protocol::{Result, Time, days};

use crate::db::{ReadDb, WriteDb};

/// How long the service runs on after a jump of the clock before it believes the new date.
const DAYS_OF_DOUBT: i64 = 7;

pub fn today(db: &ReadDb) -> Result<Day> {
    Ok(db.value("SELECT max(n) FROM running_days", [])?.unwrap_or(0))
}

pub fn is_counted(db: &ReadDb, now: Time) -> Result<bool> {
    db.exists("SELECT 1 FROM running_days WHERE day = ?", [days::of(now).to_epoch_days()])
}

pub fn count(db: &WriteDb, now: Time) -> Result<()> {
    db.run("INSERT OR IGNORE INTO running_days (day) VALUES (?)", [days::of(now).to_epoch_days()]).map(drop)
}

/// The time, unless the clock jumped ahead in the last week of running. For dropping what has no countdown of its own.
pub fn believed_time(db: &ReadDb, now: Time) -> Result<Time> {
    let sql = "SELECT min(day - n) + max(n) + 1 FROM (SELECT * FROM running_days ORDER BY n DESC LIMIT ?)";
    let tomorrow = db.value(sql, [DAYS_OF_DOUBT + 1])?.and_then(NaiveDate::from_epoch_days);
    Ok(tomorrow.map_or(now, |tomorrow| days::start(tomorrow).min(now)))
}

/// The latest date of the last week of running. A clock that is far behind it has been set back.
pub fn latest_date(db: &ReadDb) -> Result<Option<NaiveDate>> {
    let sql = "SELECT max(day) FROM (SELECT day FROM running_days ORDER BY n DESC LIMIT ?)";
    Ok(db.value(sql, [DAYS_OF_DOUBT + 1])?.and_then(NaiveDate::from_epoch_days))
}
