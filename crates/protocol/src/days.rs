//! A day is the one on this computer's calendar, wherever a person types or reads one.

use chrono::{Local, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use crate::Time;

pub fn of(time: Time) -> NaiveDate {
    time.with_timezone(&Local).date_naive()
}

pub fn start(day: NaiveDate) -> Time {
    on_the_clock(day.and_time(NaiveTime::MIN))
}

/// A time that the clocks skip, as summer time begins, counts as the hour after.
pub fn on_the_clock(time: NaiveDateTime) -> Time {
    [time, time + TimeDelta::hours(1)]
        .into_iter()
        .find_map(|time| time.and_local_timezone(Local).earliest())
        .map_or(time.and_utc(), |time| time.to_utc())
}
