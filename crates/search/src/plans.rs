//! When a text will be out of date by its own words: the end of the plan, deadline or period that it tells of.
//! In English and German.

use std::{ops::Range, sync::LazyLock};

use chrono::{Datelike, Days, Months, NaiveDate, Weekday};
use mempane_domain::text::{View, among};
use regex::bytes::{Regex, RegexBuilder};

use crate::dates::{SPELLINGS, spelt};

/// A longer text tells of more than one thing, and does not pass as a whole.
const LONGEST_BYTES: usize = 500;
/// A date without a year that lies further ahead than this is more likely just over.
const FURTHEST_AHEAD: Days = Days::new(300);
const WEEKDAYS: [&str; 7] = [
    "monday montag",
    "tuesday dienstag",
    "wednesday mittwoch",
    "thursday donnerstag",
    "friday freitag",
    "saturday samstag",
    "sunday sonntag",
];

fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).unicode(false).build().expect("the patterns are valid")
}

static MAY_NAME_A_TIME: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?i)\b(?:(?:19|20)\d\d|jan|feb|m(?:a|ae|\xC3\xA4)r[cz]|apr|ma[yi]\b|ju[nl]|aug|sep|o[ck]t|nov|de[cz]|tomorrow|morgen)|week|month|year|day\b|woche|monat|jahr|tag\b|mittwoch",
    )
});
static LOOKS_AHEAD: LazyLock<Regex> = LazyLock::new(|| {
    compile(concat!(
        r"\b(?:plans?|planning|planned|will|going to|upcoming|scheduled|booked|due|deadline|expires|ends|until|till|next|",
        r"(?:(?:is|was|been|got) moved|postponed|pushed|delayed) to|(?:is|am|are) \w+ing|(?:wants?|hopes?|intends?|aims?|needs?|has|have|expects?) to|must|soll|sollen|muss|hat vor|",
        r"plant|geplant|wird|werden|fallig|frist|bis|lauft|endet|verschoben|mochte|nachste[nmrs]?)\b",
    ))
});
static LOOKS_BACK: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"\b(?:was|were|had|did|went|came|took|got|met|ran|broke|left|\w{2,}[^e\W]ed|war|waren|wurde|wurden|hatte|hat|haben)\b",
    )
});
/// It comes round again.
static RECURS: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"\b(?:every|each|annual\w*|yearly|usually|always|birthday|anniversary|born|jede[nmrs]?|jahrlich\w*|immer|\w*geburtstag|hochzeitstag|geboren)\b",
    )
});
static IS_PLANNED_FOR_A_YEAR: LazyLock<Regex> =
    LazyLock::new(|| compile(r"\bplan\w* .*\b(?:in|im|on|am|for) [\w .]{0,20}20\d\d\b"));
/// The present tense tells of an appointment: "Has an interview on", "The exam is on".
static IS_APPOINTED: LazyLock<Regex> =
    LazyLock::new(|| compile(r"\b(?:(?:has|have) an? [\w' -]+|is|are|ist) (?:on|am)(?: the)? ?$"));
/// What begins then does not end then.
static BEGINS: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"\b(?:since|from|as of|starting|beginning|effective|after|seit|ab|nach|von|vom)(?: the| on| dem)? $",
    )
});
static RELATIVE: LazyLock<Regex> = LazyLock::new(|| {
    compile(concat!(
        r"\b(?:(?<tomorrow>tomorrow|^morgen|(?:ist|bis|kommt) morgen)|(?:(?<next>next|nachste[nmrs]?|kommende[nmrs]?)|this|diese[nms]?|by|until|bis) ",
        r"(?<unit>week(?:end)?|month|year|woche(?:nende)?|monat|jahr|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\w{3,7}tag|mittwoch))\b",
    ))
});

static PART_OF_YEAR: LazyLock<Regex> = LazyLock::new(|| {
    compile(concat!(
        r"\b(?<part>spring|fruhjahr|fruhling|summer|sommer|autumn|fall|herbst|winter|q[1-4]|early|anfang|mid|mitte|late|end|",
        r"ende|by|until|bis)(?: of)?[ -](?<year>20\d\d)(?:[^-\d]|$)",
    ))
});

/// Seasons are those of the north. One that is marked too late does no harm.
fn months_until_over(part: &[u8]) -> u32 {
    match part {
        b"q1" => 3,
        b"early" | b"anfang" => 4,
        b"q2" | b"spring" | b"fruhjahr" | b"fruhling" => 6,
        b"mid" | b"mitte" => 8,
        b"q3" | b"summer" | b"sommer" => 9,
        b"autumn" | b"fall" | b"herbst" => 11,
        b"winter" => 15,
        _ => 12,
    }
}

/// The day after the period.
fn relative_end(unit: &str, is_next: bool, written: NaiveDate) -> Option<NaiveDate> {
    let periods = 1 + u32::from(is_next);
    match unit {
        "week" | "weekend" | "woche" | "wochenende" => {
            Some(written.week(Weekday::Mon).first_day() + Days::new(7 * u64::from(periods)))
        }
        "month" | "monat" => Some(written.with_day(1)? + Months::new(periods)),
        "year" | "jahr" => Some(written.with_ordinal(1)? + Months::new(12 * periods)),
        _ => {
            let weekday = WEEKDAYS.iter().position(|names| among(names, unit))? as u64;
            let in_this_week = written.week(Weekday::Mon).first_day() + Days::new(weekday + 1);
            // "Next Friday" can mean either, and the later one marks nothing too early.
            Some(in_this_week + Days::new(if is_next || in_this_week <= written { 7 } else { 0 }))
        }
    }
}

struct Sentence<'a> {
    text: &'a [u8],
    written: NaiveDate,
    looks_ahead: bool,
    looks_back: bool,
}

impl Sentence<'_> {
    fn begins_at(&self, at: usize) -> bool {
        BEGINS.is_match(&self.text[..at])
    }

    fn relative_ends(&self) -> impl Iterator<Item = NaiveDate> {
        RELATIVE.captures_iter(self.text).filter_map(|found| {
            let (whole, is_next) = (found.get(0)?, found.name("next").is_some());
            // "By month" tells how something is sorted, and "the next day" follows another.
            let is_no_date = among("by until bis", str::from_utf8(whole.as_bytes()).ok()?.split(' ').next()?)
                && !whole.as_bytes().ends_with(b"day")
                && !whole.as_bytes().ends_with(b"tag");
            if is_no_date || self.begins_at(whole.start()) || (self.looks_back && !self.looks_ahead) {
                return None;
            }
            match found.name("unit") {
                Some(unit) => relative_end(str::from_utf8(unit.as_bytes()).ok()?, is_next, self.written),
                None => Some(self.written + Days::new(2)),
            }
        })
    }

    fn ends_of_parts_of_years(&self) -> impl Iterator<Item = NaiveDate> {
        PART_OF_YEAR.captures_iter(self.text).filter_map(|found| {
            let year = str::from_utf8(&found["year"]).ok()?.parse().ok()?;
            let end = NaiveDate::from_ymd_opt(year, 1, 1)? + Months::new(months_until_over(&found["part"]));
            let is_ahead = self.looks_ahead || (end > self.written && !self.looks_back);
            (is_ahead && !self.tells_of_past() && !self.begins_at(found.get_match().start())).then_some(end)
        })
    }

    fn tells_of_past(&self) -> bool {
        self.text.split(|byte| *byte == b' ').any(|word| matches!(word, b"was" | b"were" | b"war"))
    }

    fn spelt_end(&self, found: &regex::bytes::Captures) -> Option<NaiveDate> {
        let whole = found.get(0)?;
        let has = |part| found.name(part).is_some();
        let is_bare_year = !has("name") && !has("month");
        let is_no_date = is_bare_year && whole.as_bytes().starts_with(b"of");
        if is_no_date || whole.as_bytes().starts_with(b"last") || self.begins_at(whole.start()) {
            return None;
        }
        let looks_ahead = self.looks_ahead
            || self.text[..whole.start()].ends_with(b"by ")
            || whole.as_bytes().starts_with(b"by ")
            || (has("year")
                && has("day")
                && !self.looks_back
                && IS_APPOINTED.is_match(&self.text[..whole.start()]));
        let end = spelt(found, self.written)?.end;
        if has("year") {
            let is_ahead = end > self.written && (!self.looks_back || looks_ahead);
            return (is_ahead || (looks_ahead && !self.tells_of_past())).then_some(end);
        }
        // A month alone may be a habit: "Sales peak in December".
        if !looks_ahead && (self.looks_back || !has("day")) {
            return None;
        }
        let next = spelt(found, self.written + Months::new(12))?;
        Some(if end > self.written || next.start > self.written + FURTHEST_AHEAD { end } else { next.end })
    }

    fn spelt_ends(&self) -> Vec<NaiveDate> {
        let mut read: Vec<Range<usize>> = Vec::new();
        let mut ends = Vec::new();
        for found in SPELLINGS.iter().flat_map(|spelling| spelling.captures_iter(self.text)) {
            let place = found.get_match().range();
            if read.iter().all(|known| known.end <= place.start || place.end <= known.start) {
                read.push(place);
                ends.extend(self.spelt_end(&found));
            }
        }
        ends
    }
}

/// Quick, and true of every text that has an end.
pub fn may_end(text: &str) -> bool {
    text.len() <= LONGEST_BYTES && MAY_NAME_A_TIME.is_match(text.as_bytes())
}

/// The first day on which all that it looks ahead to is over.
pub fn end(text: &str, written: NaiveDate) -> Option<NaiveDate> {
    let view = View::folded(Some(text).filter(|text| may_end(text))?);
    // A German day ends in a full stop, which ends no sentence.
    let mut sentences: Vec<Range<usize>> = Vec::new();
    for range in view.sentences() {
        match sentences.last_mut() {
            Some(last)
                if view.text[(*last).clone()]
                    .trim_end_matches('.')
                    .ends_with(|c: char| c.is_ascii_digit()) =>
            {
                last.end = range.end;
            }
            _ => sentences.push(range),
        }
    }
    let once = sentences
        .into_iter()
        .map(|range| &view.bytes()[range])
        .filter(|text| !RECURS.is_match(text) || IS_PLANNED_FOR_A_YEAR.is_match(text));
    once.flat_map(|text| {
        let sentence = Sentence {
            text,
            written,
            looks_ahead: LOOKS_AHEAD.is_match(text),
            looks_back: LOOKS_BACK.is_match(text),
        };
        sentence
            .relative_ends()
            .chain(sentence.spelt_ends())
            .chain(sentence.ends_of_parts_of_years())
            .collect::<Vec<_>>()
    })
    .max()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_plan_ends_and_what_is_past_or_recurs_does_not() {
        let monday = "2031-03-10".parse().unwrap();
        let cases = [
            ("The audit is next week.", "2031-03-24"),
            ("The audit is on 14 April.", "2031-04-15"),
            ("Code freeze until Friday.", "2031-03-15"),
            ("The demo is tomorrow.", "2031-03-12"),
            ("Is moving to Lyon in June.", "2031-07-01"),
            ("Is planning a trip to Japan in April 2029.", "2029-05-01"),
            ("The certificate expires on 2032-01-31.", "2032-02-01"),
            ("The launch was moved to 2 May.", "2031-05-03"),
            ("Away from 1 April to 9 April.", "2031-04-10"),
            ("The workshop is on 3 March.", "2031-03-04"),
            ("Die Prüfung ist am 14. April.", "2031-04-15"),
            ("Der Umzug ist nächsten Monat.", "2031-05-01"),
            ("Der Vertrag läuft bis 31.12.2031.", "2032-01-01"),
            ("Plans to repaint the hall in summer 2030.", "2030-10-01"),
            ("Needs to renew the permit by the end of 2030.", "2031-01-01"),
            ("Das Dach soll im Herbst 2031 gedeckt werden.", "2031-12-01"),
            ("Has a hearing on 14 March 2030.", "2030-03-15"),
            ("The tasting is on 2 May 2029.", "2029-05-03"),
            ("Has a van that she registered on 2 May 2029.", ""),
            ("Graduated in summer 2019.", ""),
            ("We moved to Postgres on 3 January 2030.", ""),
            ("The outage was on 3 May.", ""),
            ("Fixed the importer this week.", ""),
            ("Her birthday is on 3 May.", ""),
            ("Sales peak in December.", ""),
            ("Releases go out on Thursday.", ""),
            ("Invoices are grouped by month.", ""),
            ("From 1 May 2031 the API needs a token.", ""),
            ("It will wait for a maximum of 2000 ms.", ""),
        ];
        for (text, expected) in cases {
            assert_eq!(
                super::end(text, monday).map(|day| day.to_string()).unwrap_or_default(),
                expected,
                "{text}"
            );
        }
    }
}
