//! Dates as people and spreadsheets write them. One without a zone is on this computer's clock.

use std::sync::LazyLock;

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta};
use mempane_protocol::{DateOrder, Result, Time, days, errors};
use regex::Regex;

const MONTHS: [&str; 12] = [
    "jan jän",
    "feb",
    "mar mär mrz mae",
    "apr",
    "may mai",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct okt",
    "nov",
    "dec dez",
];
#[derive(Clone, Copy)]
enum Unreadable {
    Ambiguous,
    Unknown,
}

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(?:T|,? +(?:at |um )?)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})([.,][0-9]+)?)? ?([ap]m)? ?(?:uhr|(z|utc|gmt))? ?(?:([+-])([0-9]{2}):?([0-9]{2})?)?$").expect("the pattern is valid")
});

/// The date's part of the text, the time of day, and how far its zone is ahead of UTC if it names one.
fn split_clock(text: &str) -> Option<(&str, NaiveTime, Option<TimeDelta>)> {
    let Some(clock) = CLOCK.captures(text) else { return Some((text, NaiveTime::MIN, None)) };
    let part = |group| clock.get(group).map_or("", |part| part.as_str());
    let number = |group| part(group).parse::<u32>().unwrap_or(0);
    let hour = if part(5).is_empty() {
        number(1)
    } else {
        number(1) % 12 + if part(5).eq_ignore_ascii_case("pm") { 12 } else { 0 }
    };
    let micros = (part(4).replace(',', ".").parse::<f64>().unwrap_or(0.0) * 1e6).round() as u32;
    let offset =
        TimeDelta::minutes(i64::from(number(8) * 60 + number(9)) * if part(7) == "-" { -1 } else { 1 });
    let time = NaiveTime::from_hms_micro_opt(hour, number(2), number(3), micros.min(999_999))?;
    Some((&text[..clock.get_match().start()], time, clock.get(6).or(clock.get(7)).map(|_| offset)))
}

fn from_number(text: &str) -> Option<Time> {
    let number: f64 = text.replace(',', ".").parse().ok()?;
    match number {
        // A spreadsheet counts days from the end of 1899.
        20_000.0..80_000.0 => Time::from_timestamp(((number - 25_569.0) * 86_400.0).round() as i64, 0)
            .map(|time| days::on_the_clock(time.naive_utc())),
        1e9..1e10 => Time::from_timestamp_millis((number * 1e3) as i64),
        1e12..1e13 => Time::from_timestamp_millis(number as i64),
        _ => NaiveDate::parse_from_str(text, "%Y%m%d").ok().filter(|_| text.len() == 8).map(days::start),
    }
}

fn day(text: &str, order: Option<DateOrder>) -> Result<NaiveDate, Unreadable> {
    let lower = text.to_lowercase();
    let is_month = |names: &&str| {
        lower
            .split(|c: char| !c.is_alphabetic())
            .any(|word| names.split(' ').any(|name| word.starts_with(name)))
    };
    let numbers: Vec<&str> =
        lower.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let value = |digits: &str| digits.parse::<u32>().unwrap_or(0);
    let (year, month, day) = match (MONTHS.iter().position(is_month), numbers.as_slice()) {
        (Some(month), [year, day]) if year.len() == 4 => (year, month as u32 + 1, value(day)),
        (Some(month), [day, year]) => (year, month as u32 + 1, value(day)),
        (None, [year, month, day]) if year.len() == 4 => (year, value(month), value(day)),
        (None, [first, second, year]) => {
            let first = value(first);
            let second = value(second);
            let is_day_first = match order {
                _ if text.contains('.') || first > 12 || first == second => true,
                _ if second > 12 => false,
                Some(order) => order == DateOrder::DayFirst,
                None => return Err(Unreadable::Ambiguous),
            };
            if is_day_first { (year, second, first) } else { (year, first, second) }
        }
        _ => return Err(Unreadable::Unknown),
    };
    let year = match (year.len(), value(year).cast_signed()) {
        (2, short) => short + if short < 70 { 2000 } else { 1900 },
        (4, full) => full,
        _ => return Err(Unreadable::Unknown),
    };
    NaiveDate::from_ymd_opt(year, month, day).ok_or(Unreadable::Unknown)
}

/// An error names the field, and the value only when it is plainly a date.
pub fn parse(field: &str, text: &str, order: Option<DateOrder>) -> Result<Option<Time>> {
    let text = text.trim().trim_start_matches('\'').replace(['\u{a0}', '\u{202f}'], " ");
    if ["", "-", "–", "n/a", "na", "null", "none", "never", "nie", "unknown"]
        .contains(&text.to_lowercase().as_str())
    {
        return Ok(None);
    }
    if let Some(time) =
        DateTime::parse_from_rfc3339(&text).ok().map(|time| time.to_utc()).or_else(|| from_number(&text))
    {
        return Ok(Some(time));
    }
    let parsed = split_clock(&text).ok_or(Unreadable::Unknown).and_then(|(date, clock, zone)| {
        let time = day(date, order)?.and_time(clock);
        Ok(zone.map_or_else(|| days::on_the_clock(time), |ahead| time.and_utc() - ahead))
    });
    parsed.map(Some).map_err(|problem| match problem {
        Unreadable::Ambiguous if text.len() <= 22 => errors::date_ambiguous(field, &text),
        Unreadable::Ambiguous => errors::date_order_unknown(field),
        Unreadable::Unknown => errors::date_unknown(field),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_day() {
        let spellings = "2031-12-31|31.12.2031|31.12.31|31/12/2031|12/31/2031|12/31/31|2031/12/31|20311231|48213|31 Dec 2031|\
            December 31st, 2031|31. Dezember 2031|31-Dec-31|2031-12-31 00:00:00|12/31/2031 12:00 AM";
        let start = days::start("2031-12-31".parse().unwrap());
        for spelling in spellings.split('|') {
            assert_eq!(parse("end", spelling, None), Ok(Some(start)), "{spelling}");
        }
        for spelling in ["2031-12-31T01:00+01:00", "31.12.2031 00:00 UTC", "1956441600"] {
            assert_eq!(parse("end", spelling, None), Ok("2031-12-31T00:00:00Z".parse().ok()), "{spelling}");
        }
    }

    #[test]
    fn two_readings_are_not_guessed_at() {
        assert!(parse("end", "01/02/2031", None).unwrap_err().message.contains("ambiguous"));
        assert_eq!(parse("end", "01/02/2031", Some(DateOrder::MonthFirst)), parse("end", "2031-01-02", None));
        assert!(parse("end", "31.02.2031", None).unwrap_err().message.contains("not a date"));
    }
}
