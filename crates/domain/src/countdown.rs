//! When a date that somebody set, or a project's retention period, erases a memory.
//! Both the calendar and the count of running days must have got there.

use chrono::TimeDelta;
use mempane_protocol::{Time, days};

use crate::{
    directory::Directory,
    lifetime,
    records::Record,
    time::{Day, start_of_running_day},
};

pub const GRACE_DAYS: i64 = 30;

struct Countdown {
    not_before: Time,
    day: Day,
}

/// By more than the grace that every countdown has anyway.
pub fn is_clock_set_back(directory: &Directory, now: Time) -> bool {
    directory.latest_date.is_some_and(|latest| (latest - days::of(now)).num_days() > GRACE_DAYS)
}

fn countdowns(directory: &Directory, record: &Record, now: Time) -> Vec<Countdown> {
    let Some(project) = directory.project(&record.project).filter(|_| !directory.must_keep(record)) else {
        return vec![];
    };
    let days_until = |end: Time| (days::of(end) - days::of(now)).num_days().max(0);
    let after_grace = |end: Time| record.ended_day.unwrap_or(directory.today + days_until(end)) + GRACE_DAYS;
    let by_date = lifetime::erasing_date(record)
        .map(|end| Countdown { not_before: end + TimeDelta::days(GRACE_DAYS), day: after_grace(end) });
    let by_retention = project.retentions().filter(|retention| retention.erases).map(|retention| {
        let end = record.created_at + TimeDelta::days(retention.days.into());
        // On a computer that is often off, counting the whole period in running days would overrun it by months.
        let at_the_latest = if record.age_in_doubt { Day::MAX } else { after_grace(end) };
        let day = (record.written_day + i64::from(retention.days)).min(at_the_latest);
        Countdown { not_before: end, day: day.max(retention.set_on + GRACE_DAYS) }
    });
    by_date.into_iter().chain(by_retention).collect()
}

/// For a memory that comes under a retention period by moving: it has its full days of grace there.
pub fn leave_grace(directory: &Directory, record: &mut Record) {
    record.ended_day = None;
    if let Some(days) = directory.project(&record.project).and_then(|project| project.retention_days()) {
        record.written_day = record.written_day.max(directory.today + GRACE_DAYS - i64::from(days));
    }
}

pub fn has_run_out(directory: &Directory, record: &Record, now: Time) -> bool {
    countdowns(directory, record, now).iter().any(|one| one.not_before <= now && one.day <= directory.today)
}

/// If the service runs every day until then.
pub fn purge_at(directory: &Directory, record: &Record, now: Time) -> Option<Time> {
    let when = |one: &Countdown| one.not_before.max(start_of_running_day(one.day, directory.today, now));
    countdowns(directory, record, now).iter().map(when).min()
}
