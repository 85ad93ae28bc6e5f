//! Phone and customer numbers, however they are spaced.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

/// A shorter number could be anything.
pub const FEWEST_DIGITS: usize = 7;
/// What stays of a phone number when its country's code gives way to a 0.
const NATIONAL_DIGITS: usize = 9;

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\+?\(?[0-9](?:[ ()/.-]{0,3}[0-9]){6,}").expect("the pattern is valid"));

/// Of an alias that has no letters.
pub fn digits_of(alias: &str) -> Option<String> {
    (!alias.contains(char::is_alphabetic)).then(|| alias.chars().filter(char::is_ascii_digit).collect())
}

/// In bytes, each with its digits.
pub fn all_in(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    NUMBER.find_iter(text).filter_map(|found| Some((found.range(), digits_of(found.as_str())?)))
}

pub fn are_same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|digits| digits.trim_start_matches('0'));
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    short == long
        || (short.len() >= NATIONAL_DIGITS && long.len() <= short.len() + 4 && long.ends_with(short))
}
