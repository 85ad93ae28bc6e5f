//! The day, month or year that a folded query names, in English or German. Days are this computer's.

use std::{ops::Range, sync::LazyLock};

use chrono::{Datelike, Days, Months, NaiveDate};
use mempane_protocol::{Time, days};
use regex::bytes::{Captures, Regex, RegexBuilder};

const MONTHS: [&str; 12] = [
    "january|januar|janner|jan",
    "february|februar|feb",
    "march|marz|maerz",
    "april|apr",
    "may|mai",
    "june|juni",
    "july|juli",
    "august|aug",
    "september|sept|sep",
    "october|oktober|oct|okt",
    "november|nov",
    "december|dezember|dec|dez",
];

/// The more exact ones first.
pub(crate) static SPELLINGS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let month = format!("(?<name>{})", MONTHS.join("|"));
    let day = r"(?<day>\d\d?)(?:st|nd|rd|th|\.)?";
    let year = r"(?<year>(?:19|20)\d\d)";
    let spellings = [
        format!(r"{year}-(?<month>\d\d)(?:-{day})?"),
        format!(r"(?<day>\d\d?)\.(?<month>\d\d?)\.{year}"),
        format!(r"{day} (?:of )?{month}\b,?(?: ?{year})?"),
        format!(r"{month} {day}\b,?(?: ?{year})?"),
        format!(r"{month},? (?:of )?{year}"),
        format!(r"(?:in|im|during|of|last|next|this|by|until|bis|early|late|anfang|mitte|ende) {month}"),
        format!(r"(?:in|during|of|jahr) {year}"),
    ];
    let compile = |spelling| {
        RegexBuilder::new(&format!(r"\b{spelling}\b"))
            .unicode(false)
            .build()
            .expect("the spellings are valid")
    };
    spellings.into_iter().map(compile).collect()
});

pub(crate) fn spelt(found: &Captures, today: NaiveDate) -> Option<Range<NaiveDate>> {
    let text = |group| str::from_utf8(found.name(group)?.as_bytes()).ok();
    let number = |group| text(group)?.parse::<u32>().ok();
    let named = text("name")
        .and_then(|name| MONTHS.iter().position(|names| names.split('|').any(|other| other == name)));
    let month = number("month").or(named.map(|index| index as u32 + 1));
    let day = number("day");
    // Without a year, the last time that it came round.
    let latest = today.year() - i32::from((month, day) > (Some(today.month()), Some(today.day())));
    let start = NaiveDate::from_ymd_opt(
        number("year").map_or(latest, u32::cast_signed),
        month.unwrap_or(1),
        day.unwrap_or(1),
    )?;
    Some(
        start..if day.is_some() {
            start + Days::new(1)
        } else {
            start + Months::new(if month.is_some() { 1 } else { 12 })
        },
    )
}

fn relative(query: &str, today: NaiveDate) -> Option<Range<NaiveDate>> {
    let phrases = [
        ("yesterday|gestern", 1, 0),
        ("today|heute", 0, 1),
        ("this week|diese woche", 7, 1),
        ("last week|letzte woche|letzten woche", 14, 0),
        ("last month|letzten monat", 62, 0),
    ];
    let (_, back, forward) =
        phrases.into_iter().find(|(words, ..)| words.split('|').any(|word| query.contains(word)))?;
    Some(today - Days::new(back)..today + Days::new(forward))
}

pub fn period(query: &str, now: Time) -> Option<Range<i64>> {
    let today = days::of(now);
    let days = SPELLINGS.iter().find_map(|spelling| spelt(&spelling.captures(query.as_bytes())?, today));
    let days = days.or_else(|| relative(query, today))?;
    let micros = |day: NaiveDate| mempane_protocol::days::start(day).timestamp_micros();
    Some(micros(days.start)..micros(days.end))
}

#[cfg(test)]
mod tests {
    use mempane_domain::from_micros;

    use super::period;

    #[test]
    fn reads_periods() {
        let now = "2031-03-10T12:00:00Z".parse().unwrap();
        let cases = [
            ("what broke on 8 may, 2030?", "2030-05-08 2030-05-09"),
            ("on june 3rd", "2030-06-03 2030-06-04"),
            ("was geschah am 31.12.2029", "2029-12-31 2030-01-01"),
            ("im februar", "2031-02-01 2031-03-01"),
            ("plans of october 2028", "2028-10-01 2028-11-01"),
            ("in 2027", "2027-01-01 2028-01-01"),
            ("gestern", "2031-03-09 2031-03-10"),
            ("may i use port 2030", ""),
        ];
        for (query, expected) in cases {
            let days = period(query, now)
                .map(|period| [period.start, period.end].map(|at| from_micros(at).date_naive().to_string()));
            assert_eq!(days.map(|days| days.join(" ")).unwrap_or_default(), expected, "{query}");
        }
    }
}
