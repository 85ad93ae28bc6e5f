use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use mempane_protocol::Time;

/// An instant in RFC 3339, the start of a local day, or a number of days from now.
pub fn parse(text: &str) -> Result<Time, String> {
    let in_days =
        || Utc::now().checked_add_signed(TimeDelta::try_days(text.strip_suffix('d')?.parse().ok()?)?);
    let day = || text.parse::<NaiveDate>().ok().map(mempane_protocol::days::start);
    let instant = DateTime::parse_from_rfc3339(text).ok().map(|time| time.to_utc());
    instant
        .or_else(day)
        .or_else(in_days)
        .ok_or_else(|| "expected 2031-12-31, 2031-12-31T09:00:00Z or 30d".into())
}
