//! Vendors' keys and tokens, by the rules of Gitleaks and Kingfisher that `secrets_scanner` bundles.
//!
//! That library's own scanner compiles all its rules at once, and waits for a vendor's name. Here a rule is compiled when
//! the text has the start of its token, so that a bare token is found and an idle service stays small.

use std::{
    ops::Range,
    sync::{LazyLock, OnceLock},
};

use aho_corasick::AhoCorasick;
use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::{ParserBuilder, hir::literal::Extractor};

use super::values::{is_random, is_real};
use crate::checks::pattern;

pattern! {
    /// Every vendor's token has one. Most texts have none, and never load the rules.
    LONG_WORD = r"[\w.+/=:~-]{16,}";
    /// As often a commit, a checksum or a record's id. Only its label makes a secret of it.
    PLAIN_ID = r"^[0-9a-fA-F-]+$";
    /// Some rules find what goes with a secret and is none. The generic ones are done better by label.
    NO_SECRET = r"(?i)generic|publishable|public|\b(?:ids?|urls?|uris?|host(?:name)?|domain|user(?:name)?|endpoint)\b";
}

#[derive(serde::Deserialize)]
struct RuleSet {
    rules: Vec<Rule>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    regex: String,
    #[serde(default)]
    keywords: Vec<String>,
    secret_group: Option<usize>,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
}

struct Cue {
    rule: usize,
    /// The vendor's mark at the start of a token, such as `ghp_`.
    is_prefix: bool,
}

struct Rules {
    all: Vec<Rule>,
    finder: AhoCorasick,
    cues: Vec<Cue>,
}

impl Rule {
    fn is_for_secrets(&self) -> bool {
        // Gitleaks describes a rule in a sentence on the risk, and names it in its id.
        let name = if self.id.starts_with("kingfisher.") { &self.description } else { &self.id };
        !self.regex.is_empty() && !self.id.contains("generic") && !NO_SECRET.is_match(name.as_bytes())
    }

    /// What every match starts with, in lower case. None if that is too little to go by.
    fn starts(&self) -> Option<Vec<String>> {
        let parsed = ParserBuilder::new().unicode(false).utf8(false).build().parse(&self.regex).ok()?;
        let starts = Extractor::new().limit_class(4).extract(&parsed);
        let lower = |start: &[u8]| String::from_utf8_lossy(start).to_lowercase();
        let mut starts: Vec<_> = starts.literals()?.iter().map(|start| lower(start.as_bytes())).collect();
        starts.sort();
        starts.dedup();
        starts.iter().all(|start| start.len() >= 2).then_some(starts)
    }

    fn secrets_in(&self, text: &str) -> Vec<Range<usize>> {
        let regex = self.compiled.get_or_init(|| RegexBuilder::new(&self.regex).unicode(false).build().ok());
        let matches = regex.iter().flat_map(|regex| regex.captures_iter(text.as_bytes()));
        let secret = |found: regex::bytes::Captures| {
            found.get(self.secret_group.unwrap_or(1)).unwrap_or(found.get_match()).range()
        };
        matches.map(secret).filter(|range| text.get(range.clone()).is_some_and(could_be_token)).collect()
    }
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let bundled: RuleSet =
        toml_edit::de::from_str(secrets_scanner::rules::BUNDLED_RULES).expect("the bundled rules are valid");
    let all: Vec<_> = bundled.rules.into_iter().filter(Rule::is_for_secrets).collect();
    let (mut words, mut cues) = (Vec::new(), Vec::new());
    for (rule, own) in all.iter().enumerate() {
        let starts = own.starts();
        let is_by_start = starts.is_some();
        for word in starts.unwrap_or_else(|| own.keywords.clone()) {
            // A vendor's token may have grown or shrunk since its rule was written. Its mark stays.
            let mark = word
                .find(['_', '-'])
                .filter(|end| is_by_start && (2..=7).contains(end))
                .map(|end| word[..=end].to_owned());
            for (word, is_prefix) in mark.map(|mark| (mark, true)).into_iter().chain([(word, false)]) {
                words.push(word);
                cues.push(Cue { rule, is_prefix });
            }
        }
    }
    let finder =
        AhoCorasick::builder().ascii_case_insensitive(true).build(words).expect("the cues are few and short");
    Rules { all, finder, cues }
});

fn has_random_part(text: &str) -> bool {
    text.split(['.', '/', ':']).any(|part| {
        is_random(part)
            || (part.len() >= 20
                && part.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()))
    })
}

fn could_be_token(text: &str) -> bool {
    !text.contains(char::is_whitespace)
        && !text.contains("://")
        && !PLAIN_ID.is_match(text.as_bytes())
        && has_random_part(text)
        && is_real(text)
}

/// The token that begins with a vendor's mark, if a long random part follows that.
fn after_mark(text: &str, mark: Range<usize>) -> Option<Range<usize>> {
    let is_of_token = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let bytes = text.as_bytes();
    if bytes[..mark.start].last().is_some_and(is_of_token) {
        return None;
    }
    let end = mark.end + bytes[mark.end..].iter().take(300).take_while(|byte| is_of_token(byte)).count();
    // After `_` there may be hex digits alone. After `-` that is the name of a container or a build.
    let is_body = |part: &str| {
        part.len() >= 20
            && is_random(part)
            && (bytes[mark.end - 1] == b'_' || !PLAIN_ID.is_match(part.as_bytes()))
    };
    (text[mark.end..end].split(['_', '-']).any(is_body) && is_real(&text[mark.start..end]))
        .then_some(mark.start..end)
}

pub fn find(text: &str) -> Vec<Range<usize>> {
    if !LONG_WORD
        .find_iter(text.as_bytes())
        .any(|word| !PLAIN_ID.is_match(word.as_bytes()) && has_random_part(&text[word.range()]))
    {
        return vec![];
    }
    let (mut found, mut cued) = (Vec::new(), Vec::new());
    for place in RULES.finder.find_overlapping_iter(text) {
        match RULES.cues[place.pattern()] {
            Cue { is_prefix: true, .. } => found.extend(after_mark(text, place.range())),
            Cue { rule, .. } if !cued.contains(&rule) => cued.push(rule),
            Cue { .. } => {}
        }
    }
    found.extend(cued.into_iter().flat_map(|rule| RULES.all[rule].secrets_in(text)));
    found.dedup();
    found
}
