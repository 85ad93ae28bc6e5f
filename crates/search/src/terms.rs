//! A query is plain text, never syntax.

use std::ops::Range;

use mempane_domain::text::{self, Token};
use mempane_protocol::Time;

use crate::{dates, languages::Language};

const MOST_WORDS: usize = 256;
const KOREAN_PARTICLES: [&str; 16] = [
    "에서", "으로", "에게", "부터", "까지", "은", "는", "이", "가", "을", "를", "에", "의", "와", "과", "로",
];

/// How people answer an assistant and ask it for things. In a prompt these name no subject.
const CHATTER: &str = "yes yeah yep ok okay sure thanks thank great good fine right go ahead continue proceed try run \
    write make look tell show give let help explain one other last next again undo wait stop sounds looks add remove \
    change turn put ja nein danke gut genau weiter mach los schreib zeig erklar";

/// Verbs with which a question is put, whatever it is about.
const LIGHT: &str = "use uses used using run runs work works like likes make makes made get gets need needs want wants \
    go goes take takes put keep talk say said tell know handle handled implement implemented represent represented \
    left nutzen nutzt benutzen benutzt verwenden verwendet machen macht lauft laufen brauchen braucht";

const ASKS_FOR_A_LIST: &str =
    "list show give open topic category notes memories remember everything far zeig liste thema";
/// In words that carry meaning.
const LONGEST_CATEGORY: usize = 3;

/// With one of these, a query that is all chatter is an answer to an assistant, and no search for those words.
const REPLIES: &str =
    "yes yeah yep ok okay sure thanks thank ahead please sounds looks it that ja nein danke genau bitte";

/// Beside small words, all that a question about the user has: "What do you know about me?"
const ASKS_WHAT_IS_KNOWN: &str = "know remember tell told stored saved learned learnt everything memory memories user \
    profile weisst erinnerst gespeichert gemerkt nutzer";

#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    pub text: String,
    pub token: Token,
    pub is_small: bool,
    pub is_capitalised: bool,
}

pub struct SearchTerms {
    pub text: String,
    pub words: Vec<Word>,
    pub german: Option<bool>,
    pub(crate) other_language: Option<&'static Language>,
    /// A day, month or year that it names.
    pub period: Option<Range<i64>>,
}

pub fn is_light(word: &str) -> bool {
    text::among(LIGHT, word)
}

impl Word {
    pub fn is_light(&self) -> bool {
        is_light(&self.text)
    }

    pub fn is_chatter(&self) -> bool {
        text::among(CHATTER, &self.text)
    }
}

fn without_particle(word: &str) -> &str {
    let stems = KOREAN_PARTICLES
        .iter()
        .filter_map(|particle| word.trim_end_matches(['?', '.']).strip_suffix(particle));
    stems.into_iter().find(|stem| stem.chars().count() > 1).unwrap_or(word)
}

impl SearchTerms {
    pub fn parse(query: &str, now: Time) -> Self {
        let mut words: Vec<Word> = Vec::new();
        for chunk in query.split_whitespace().map(without_particle) {
            let mut is_capitalised =
                chunk.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_uppercase);
            text::tokenize(chunk, |token, text| {
                words.push(Word { text: text.into(), token, is_small: false, is_capitalised });
                is_capitalised &= token == Token::Symbol;
            });
        }
        // Where a script has no spaces, pairs find a word; a character counts only if it stands alone.
        let is_pair = |at: usize| words.get(at).is_some_and(|word| word.token == Token::Pair);
        let paired: Vec<bool> =
            (0..words.len()).map(|at| is_pair(at + 1) || is_pair(at.wrapping_sub(1))).collect();
        let german = text::looks_german(words.iter().map(|word| word.text.as_str()));
        let other_language = Language::of(&Vec::from_iter(words.iter().map(|word| word.text.as_str())));
        let mut seen = foldhash::HashSet::default();
        let mut room = MOST_WORDS;
        let mut kept: Vec<Word> = Vec::new();
        for (mut word, is_paired) in words.into_iter().zip(paired) {
            let is_punctuation = word.token == Token::Symbol
                && word.text.chars().all(|c| c < '\u{2190}' || ('\u{3000}'..'\u{3040}').contains(&c));
            word.is_small = is_punctuation
                || (word.token == Token::Character && is_paired)
                || other_language.is_some_and(|language| language.is_small(&word.text))
                || text::is_stop_word(&word.text, german == Some(true));
            if room > 0 && seen.insert(word.text.clone()) {
                room -= usize::from(!word.is_small);
                kept.push(word);
            }
        }
        let period = dates::period(&text::fold(query), now);
        Self { text: query.into(), words: kept, german, other_language, period }
    }

    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| text::among(list, &word.text))
    }

    pub fn is_mere_reply(&self) -> bool {
        self.has(REPLIES)
            && self.has(CHATTER)
            && self.words.len() > 1
            && self.without_chatter().meaningful().next().is_none()
    }

    /// Whether it asks for a category, and for nothing else: "decisions", "Show me our conventions".
    pub fn names(&self, category: &str) -> bool {
        let is_filler = |word: &Word| word.is_light() || text::among(ASKS_FOR_A_LIST, &word.text);
        let asked: Vec<_> =
            self.meaningful().filter(|word| !is_filler(word)).take(LONGEST_CATEGORY + 1).collect();
        if asked.len() > LONGEST_CATEGORY {
            return false;
        }
        let name = Self::parse(category, Time::UNIX_EPOCH);
        let stem = |word: &Word| text::english_stem(&word.text).into_owned();
        text::canonical(&self.text) == text::canonical(category)
            || (!asked.is_empty()
                && asked
                    .into_iter()
                    .map(stem)
                    .eq(name.meaningful().filter(|word| !is_filler(word)).map(stem)))
    }

    pub fn asks_about_user(&self) -> bool {
        let asks_who =
            ["who am i", "wer bin ich"].iter().any(|words| text::fold(&self.text).starts_with(words));
        (asks_who || (self.has("about uber von") && self.has("me myself user mich mir nutzer")))
            && self.meaningful().all(|word| text::among(ASKS_WHAT_IS_KNOWN, &word.text))
    }

    /// A capital within the prompt makes a name of such a word, as in "Port it to Go".
    pub fn without_chatter(&self) -> Self {
        let words = self.words.iter().enumerate().map(|(at, word)| {
            let is_name = word.is_capitalised && at > 0;
            Word { is_small: word.is_small || (!is_name && word.is_chatter()), ..word.clone() }
        });
        Self {
            text: self.text.clone(),
            words: words.collect(),
            german: self.german,
            other_language: self.other_language,
            period: self.period.clone(),
        }
    }

    pub fn meaningful(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| !word.is_small)
    }

    /// The words to look for. If all are small, as in `DO NOT` or `*`, then those are what is meant.
    pub fn sought(&self) -> Vec<&Word> {
        let preferences: [fn(&Word) -> bool; 3] =
            [|word| !word.is_small, |word| word.token != Token::Symbol, |_| true];
        let choices = preferences
            .map(|fits| self.words.iter().filter(|word| fits(word)).take(MOST_WORDS).collect::<Vec<_>>());
        choices.into_iter().find(|words| !words.is_empty()).unwrap_or_default()
    }
}
