//! What the owner keeps out of one project, and a firm out of all. In a folded view.

use mempane_domain::{
    source,
    text::{self, View},
};
use mempane_protocol::{RecordData, Rule, Rules};

use super::{Hit, pattern};

const SHORTEST_COMPOUNDED: usize = 5;
const SHORTEST_JOINED: usize = 4;

pattern! {
    POSTAL_ADDRESS = r"\b\d{1,5}[a-z]? (?:[a-z.]+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|ln|drive|boulevard|blvd|court|terrace|square)\b
        |\b[a-z-]*(?:strasse|str\.|gasse|allee|[a-z]{3}weg|[a-z]{3}platz|damm|ufer) \d{1,4}[a-z]?\b|\b(?:p\.? ?o\.? box|postfach) \d+";
    PHONE = r"(?:\+|\b00)\d{1,3}(?:[ ()/.-]{0,2}\d){7,12}\b|\b0\d{2,4}[ /-]\d{3,}(?:[ -]\d+)*\b|\(\d{3}\) ?\d{3}-\d{4}|\b\d{3}-\d{3}-\d{4}\b
        |\b(?:phone|mobile|tel|telefon|handy)\w* ~3 \d(?:[ /-]?\d){6,}";
    EMAIL = r"\b[\w.+-]+@[\w-]+(?:\.[\w-]+)+";
    BIRTH_DATE = r"\b(?:born|date of birth|birth ?date|birthday|dob|geboren|geburts(?:datum|tag))\b ~4 (?:\d{1,4}[./-]\d\d?[./-]\d{1,4}|\d\d?(?:\.|st|nd|rd|th)? [a-z]{3,9},? \d{4}|[a-z]{3,9} \d\d?\w{0,2},? \d{4})
        |\d\d?\.\d\d?\.\d{4} geboren";
}

/// `words` are folded too.
pub fn find_words(view: &View, words: &[String], rule: Rule) -> Vec<Hit> {
    let mut hits = Vec::new();
    for word in words.iter().filter(|word| !word.is_empty()) {
        let joins = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !text::is_unspaced(c));
        for (start, _) in view.text.match_indices(word) {
            let rest = &view.text[start + word.len()..];
            let before = view.text[..start].chars().rev().take_while(|c| joins(Some(*c))).count();
            let after =
                rest.strip_prefix('s').unwrap_or(rest).chars().take_while(|c| joins(Some(*c))).count();
            // German joins words: "Gehalt" is in "Gehaltserhöhung".
            let is_in_compound = word.len() >= SHORTEST_COMPOUNDED
                && [before, after].iter().all(|length| *length == 0 || *length >= SHORTEST_JOINED)
                && text::looks_german(view.text.split(|c: char| !c.is_alphabetic())) != Some(false);
            if before + after == 0 || is_in_compound || word.chars().any(text::is_unspaced) {
                hits.push(Hit { rule, range: start..start + word.len() });
            }
        }
    }
    hits
}

pub fn find(view: &View, rules: &Rules) -> Vec<Hit> {
    let words: Vec<_> = rules.blocked_words.iter().map(|word| View::folded(word.trim()).text).collect();
    let mut hits = find_words(view, &words, Rule::BlockedWord);
    for kind in &rules.record_data {
        let pattern = match kind {
            RecordData::PostalAddress => &POSTAL_ADDRESS,
            RecordData::Phone => &PHONE,
            RecordData::Email => &EMAIL,
            RecordData::BirthDate => &BIRTH_DATE,
        };
        hits.extend(
            pattern.find_iter(view.bytes()).map(|found| Hit { rule: Rule::RecordData, range: found.range() }),
        );
    }
    hits
}

/// A site is the same over HTTP and HTTPS, and with or without `www.`.
fn bare_address(address: &str) -> &str {
    let rest =
        ["https://", "http://"].iter().find_map(|scheme| address.strip_prefix(scheme)).unwrap_or(address);
    rest.strip_prefix("www.").unwrap_or(rest)
}

pub fn is_blocked_source(reference: &str, sources: &[String]) -> bool {
    let reference = View::folded(reference.trim()).text;
    let origins = [source::origin(&reference), source::origin(&format!("any://{reference}"))];
    sources.iter().map(|blocked| View::folded(blocked.trim()).text).any(|blocked| {
        let bare = bare_address(&blocked);
        let host = bare.trim_end_matches('/');
        let is_under = |origin: &String| {
            origin.strip_suffix(host).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        };
        let is_inside = reference.starts_with(&blocked)
            || (host.contains('/') && bare_address(&reference).starts_with(bare));
        !blocked.is_empty() && (is_inside || (!host.is_empty() && origins.iter().any(is_under)))
    })
}

/// In bytes of the view.
pub fn contact_details(view: &View) -> Vec<std::ops::Range<usize>> {
    [&EMAIL, &PHONE]
        .iter()
        .flat_map(|pattern| pattern.find_iter(view.bytes()))
        .map(|found| found.range())
        .collect()
}

pub fn postal_addresses(view: &View) -> Vec<std::ops::Range<usize>> {
    POSTAL_ADDRESS.find_iter(view.bytes()).map(|found| found.range()).collect()
}
