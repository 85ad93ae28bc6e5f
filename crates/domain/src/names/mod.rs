//! Finding people's names in text.

pub mod numbers;
mod spotting;

use std::ops::Range;

pub use self::spotting::{own_name, spotted};

use crate::{
    labels::tidy_all,
    records::PersonContent,
    text::{self, Pattern, View, among, compile},
};

pub const TITLES: &str = "mr mrs ms mx dr prof med herr herrn frau";

/// The spellings that surely mean certain people: full names, aliases, e-mail addresses and telling outside ids.
#[derive(Default, Clone)]
pub struct Names {
    spellings: Vec<String>,
    /// Other people's double names that begin with one of those. Without a record, "Berg-Akte" may be about Berg.
    longer: Vec<String>,
    /// One of these is in every text that has a spelling, which rules out most texts at once.
    anchors: Vec<String>,
    /// The digits of their phone and customer numbers.
    numbers: Vec<String>,
}

fn is_bounded(text: &str, range: &Range<usize>) -> bool {
    let joins = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !text::is_unspaced(c));
    let after = &text[range.end..];
    let is_unspaced = text[range.clone()].starts_with(text::is_unspaced);
    // German adds an "s" without an apostrophe.
    is_unspaced
        || (!joins(text[..range.start].chars().next_back())
            && !joins(after.strip_prefix('s').unwrap_or(after).chars().next()))
}

/// "Hans-Jürgen Müller" is not Jürgen Müller, and `h-j.m@example.org` is not `j.m@example.org`. In code points.
fn is_part_of_longer(text: &[char], span: &Range<usize>, spelling: &str) -> bool {
    let before = &text[..span.start];
    let after = &text[span.end..];
    if spelling.contains('@') {
        matches!(before, [.., c, '.' | '-' | '_' | '+'] if c.is_alphanumeric())
            || matches!(after, ['.' | '-', c, ..] if c.is_lowercase())
    } else {
        let joined_before =
            before.strip_suffix(&['-']).and_then(|word| word.rsplit(|c| !c.is_alphabetic()).next());
        spelling.contains(' ') && joined_before.is_some_and(|word| word.len() > 2 && word[0].is_uppercase())
    }
}

/// Without titles.
fn words_of(name: &str) -> Vec<&str> {
    let is_title = |word: &&str| among(TITLES, &word.trim_end_matches('.').to_lowercase());
    name.split_whitespace().skip_while(is_title).collect()
}

/// In lower case, with "ue" for "ü".
pub fn transcribed(name: &str) -> String {
    name.to_lowercase().replace('ä', "ae").replace('ö', "oe").replace('ü', "ue")
}

fn spellings_of(name: &str) -> Vec<String> {
    let mut spellings = Vec::new();
    for name in [name, &transcribed(name)].map(|name| View::folded(name).text) {
        let whole: Vec<_> = name.split_whitespace().collect();
        // "Dr. Vogt" without its title would be a bare surname.
        let parts = Some(words_of(&name)).filter(|parts| parts.len() > 1).unwrap_or(whole.clone());
        spellings.extend([" ", "\n", ".", "-", "_"].map(|separator| parts.join(separator)));
        spellings.push(whole.join(" "));
        if let [first, rest @ ..] = parts.as_slice()
            && let Some(last) = rest.last()
        {
            spellings.extend([format!("{last}, {first}"), format!("{first} {last}")]);
            spellings.push(format!("{} {}", first.replace('-', " "), rest.join(" ")));
            spellings.push(parts.join(" ").replace('-', " "));
        }
    }
    spellings
}

impl Names {
    pub fn of<'a>(people: impl IntoIterator<Item = &'a PersonContent>) -> Self {
        let mut spellings = Vec::new();
        let mut numbers = Vec::new();
        for person in people {
            let digits = person.aliases.iter().filter_map(|alias| numbers::digits_of(alias));
            numbers.extend(digits.filter(|digits| digits.len() >= numbers::FEWEST_DIGITS));
            // A short number could be anything.
            let telling_id = person.external_id.iter().filter(|id| {
                id.len() >= 5 && id.contains(char::is_alphabetic) && id.contains(|c: char| !c.is_alphabetic())
            });
            // A first name fits too many people, even as an alias.
            let aliases = person.aliases.iter().filter(|alias| {
                parts_of(person).all(|part| part != *alias) && alias.contains(char::is_alphabetic)
            });
            spellings.extend(
                person.name.iter().chain(aliases).chain(telling_id).flat_map(|name| spellings_of(name)),
            );
        }
        spellings.retain(|spelling| spelling.len() > 1);
        spellings.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        spellings.dedup();
        let longest_part = |spelling: &String| {
            spelling
                .split(|c: char| !c.is_alphanumeric())
                .max_by_key(|part| (part.len(), *part))
                .unwrap_or_default()
                .to_owned()
        };
        let anchors = tidy_all(spellings.iter().map(longest_part).collect());
        Self { spellings, longer: vec![], anchors, numbers }
    }

    /// Without what would fit the others just as well.
    pub fn without(mut self, others: &Self) -> Self {
        self.spellings.retain(|spelling| !others.spellings.contains(spelling));
        self.numbers.retain(|number| !others.numbers.contains(number));
        self
    }

    /// In bytes.
    fn numbers_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let all = (!self.numbers.is_empty()).then(|| numbers::all_in(text)).into_iter().flatten();
        all.filter(|(_, digits)| self.numbers.iter().any(|own| numbers::are_same(own, digits)))
            .map(|(place, _)| place)
    }

    pub fn apart_from<'a>(self, everybody: impl IntoIterator<Item = &'a PersonContent>) -> Self {
        let extends = |other: &String| {
            !self.spellings.contains(other)
                && self
                    .spellings
                    .iter()
                    .any(|own| other.strip_prefix(own).is_some_and(|rest| rest.starts_with('-')))
        };
        let double_names =
            everybody.into_iter().flat_map(PersonContent::names).filter(|name| name.contains('-'));
        let longer = double_names.flat_map(|name| spellings_of(name)).filter(extends).collect();
        Self { longer, ..self }
    }

    pub fn may_be_in(&self, text: &str) -> bool {
        if self.numbers_in(text).next().is_some() {
            return true;
        }
        if self.anchors.is_empty() {
            return false;
        }
        let folded = if text.is_ascii() { text.to_ascii_lowercase() } else { text::fold(text) };
        self.anchors.iter().any(|anchor| folded.contains(anchor))
    }

    /// For JSON or a binary format, where an escape or a length byte may touch the name.
    pub fn is_in_bytes(&self, bytes: &[u8]) -> bool {
        if self.anchors.is_empty() && self.numbers.is_empty() {
            return false;
        }
        let text = String::from_utf8_lossy(bytes);
        let mut pieces = text.split("\\u");
        let unescape = |piece: &str| match piece
            .get(..4)
            .and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?))
        {
            Some(c) => format!("{c}{}", &piece[4..]),
            None => piece.into(),
        };
        let text = pieces.next().unwrap_or_default().to_owned() + &pieces.map(unescape).collect::<String>();
        self.may_be_in(&text) && {
            let folded = View::folded(&text.replace("\\n", " ")).text;
            // In MessagePack the next field's first byte may be a letter, but what comes before a text never is.
            let starts_a_word =
                |(at, _): (usize, &str)| !folded[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
            let is_binary = text.contains('\u{fffd}');
            self.is_in(&text.replace("\\n", " "))
                || (is_binary
                    && self.spellings.iter().any(|spelling| {
                        spelling.contains([' ', '@']) && folded.match_indices(spelling).any(starts_a_word)
                    }))
        }
    }

    /// In code points of the text, in order.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        self.search(text, false)
    }

    /// Also where one is a part of a longer name, which may be somebody else's.
    pub fn find_even_in_longer(&self, text: &str) -> Vec<Range<usize>> {
        self.search(text, true)
    }

    fn search(&self, text: &str, even_in_longer: bool) -> Vec<Range<usize>> {
        if !self.may_be_in(text) {
            return vec![];
        }

        let view = View::folded(text);
        let in_code_points = |at: usize| text[..at].chars().count();
        let mut found: Vec<_> = self
            .numbers_in(text)
            .map(|place| in_code_points(place.start)..in_code_points(place.end))
            .collect();
        let chars: Vec<char> = text.chars().collect();
        for spelling in &self.spellings {
            for range in view.text.match_indices(spelling).map(|(at, _)| at..at + spelling.len()) {
                let span = view.span(&range);
                let span = span.start as usize..span.end as usize;
                // "Will" is a name, and "will" is not.
                let is_plain_word = text::is_stop_word(spelling, true) && !chars[span.start].is_uppercase();
                if !is_plain_word
                    && is_bounded(&view.text, &range)
                    && (even_in_longer || !is_part_of_longer(&chars, &span, spelling))
                    && !self.longer.iter().any(|longer| view.text[range.start..].starts_with(longer))
                    && found.iter().all(|other| other.end <= span.start || span.end <= other.start)
                {
                    found.push(span);
                }
            }
        }
        found.sort_by_key(|span| span.start);
        found
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.find(text).is_empty()
    }
}

/// What may mean a person, or may not: a part of their name, their initials, or a near spelling.
pub struct Hints {
    parts: Vec<String>,
    /// Also short numbers.
    initials: Vec<String>,
}

impl Hints {
    pub fn of(person: &PersonContent) -> Self {
        let names: Vec<Vec<&str>> = person
            .names()
            .filter(|name| !name.contains(|c: char| c == '@' || c.is_ascii_digit()))
            .map(|name| words_of(name))
            .collect();
        let parts = names
            .iter()
            .flatten()
            .flat_map(|part| part.split('-'))
            .map(text::fold)
            .filter(|part| part.chars().count() > 2 && !text::is_stop_word(part, true));
        let is_short_number = |alias: &&String| {
            numbers::digits_of(alias)
                .is_some_and(|digits| (3..numbers::FEWEST_DIGITS).contains(&digits.len()))
        };
        let mut initials: Vec<_> = person.aliases.iter().filter(is_short_number).cloned().collect();
        for name in names.iter().filter(|name| name.len() > 1) {
            let letters: Vec<String> =
                name.iter().filter_map(|part| Some(part.chars().next()?.to_uppercase().collect())).collect();
            initials.extend([letters.concat(), letters.join("."), letters.join(". ") + "."]);
        }
        Self { parts: parts.collect(), initials }
    }

    pub fn is_in(&self, text: &str) -> bool {
        let is_near = |word: &str| {
            let word = text::fold(word);
            self.parts.iter().any(|part| {
                word == *part
                    || (part.len() > 4
                        && word.len().abs_diff(part.len()) < 2
                        && strsim::osa_distance(&word, part) < 2)
            })
        };
        let mut capitalised =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.starts_with(char::is_uppercase));
        // In an e-mail address, a name has no capital.
        let in_addresses = || {
            let before_at =
                text.rmatch_indices('@').filter_map(|(at, _)| text[..at].rsplit([' ', '<', '"', ':']).next());
            before_at
                .flat_map(|local| local.split(|c: char| !c.is_alphabetic()))
                .any(|word| self.parts.contains(&text::fold(word)))
        };
        capitalised.any(is_near)
            || in_addresses()
            || self.initials.iter().any(|initials| {
                text.match_indices(initials).any(|(at, _)| is_bounded(text, &(at..at + initials.len())))
            })
    }
}

pub fn parts_of(person: &PersonContent) -> impl Iterator<Item = &str> {
    person.name.iter().flat_map(|name| name.split_whitespace())
}

/// A title, a personal pronoun, an e-mail address, or a name that does what people do.
pub fn seems_personal(text: &str) -> bool {
    static SIGNS: std::sync::LazyLock<Pattern> = std::sync::LazyLock::new(|| {
        compile(
            r"\b(?:Mrs?|Ms|Dr|Herrn?|Frau)\.? [A-Z]|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b|\b[a-z]+\.[a-z]+@[\w-]+\.
            |\b(?:[Cc]ustomer|[Cc]olleague|[Pp]atient|[Aa]pplicant|[Ee]mployee|Kund(?:e|in)|Kolleg(?:e|in)) [A-Z][a-z]+
            |\b[A-Z][a-z]+ [A-Z][^\s.]+(?:'s| (?:prefers|likes|wants|lives|works (?:at|as)|said|asked|called|was born|bevorzugt|wohnt|arbeitet|sagte))\b",
        )
    });
    SIGNS.is_match(text.as_bytes())
}
