//! Instants as the store and the index have them, and running days.

use chrono::TimeDelta;
use mempane_protocol::{Time, days};

/// The number of a running day, counted from the store's first.
pub type Day = i64;

/// When a running day comes, if the service runs every day until then.
pub fn start_of_running_day(day: Day, today: Day, now: Time) -> Time {
    days::start(days::of(now) + TimeDelta::days(day - today))
}

pub fn micros(time: Time) -> i64 {
    time.timestamp_micros()
}

pub fn from_micros(micros: i64) -> Time {
    Time::from_timestamp_micros(micros).unwrap_or_default()
}
