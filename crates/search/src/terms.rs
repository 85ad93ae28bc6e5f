//! A query is plain text, never syntax.

use std::{collections::HashSet, ops::Range, sync::LazyLock};

use mempane_domain::text::{self, Token};
use mempane_protocol::Time;

use crate::dates;

const MOST_WORDS: usize = 64;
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

/// Those of the other major languages, folded. Each list is applied alone, since "die" or "son" mean something elsewhere.
static SMALL_WORDS: LazyLock<Vec<HashSet<String>>> = LazyLock::new(|| {
    let lists = ["es", "fr", "it", "pt", "nl", "ru"].into_iter().map(stop_words::get);
    lists.map(|list| list.iter().map(|word| text::fold(word)).collect()).collect()
});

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
    /// A day, month or year that it names.
    pub period: Option<Range<i64>>,
}

impl Word {
    pub fn is_light(&self) -> bool {
        text::among(LIGHT, &self.text)
    }
}

/// Those of the query's language, if that is neither English nor German.
fn small_words_for(words: &[Word]) -> Option<&'static HashSet<String>> {
    let count = |is_small: &dyn Fn(&str) -> bool| words.iter().filter(|word| is_small(&word.text)).count();
    let own = count(&|word| text::is_stop_word(word, true));
    let others = SMALL_WORDS.iter().map(|list| (count(&|word| list.contains(word)), list));
    others.max_by_key(|(found, _)| *found).filter(|(found, _)| *found > own.max(1)).map(|(_, list)| list)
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
        let foreign = small_words_for(&words);
        let mut kept: Vec<Word> = Vec::new();
        for (mut word, is_paired) in words.into_iter().zip(paired) {
            let is_punctuation = word.token == Token::Symbol
                && word.text.chars().all(|c| c < '\u{2190}' || ('\u{3000}'..'\u{3040}').contains(&c));
            word.is_small = is_punctuation
                || (word.token == Token::Character && is_paired)
                || foreign.is_some_and(|small| small.contains(&word.text))
                || text::is_stop_word(&word.text, german == Some(true));
            if kept.iter().all(|other| other.text != word.text)
                && kept.iter().filter(|other| !other.is_small).count() < MOST_WORDS
            {
                kept.push(word);
            }
        }
        Self { text: query.into(), words: kept, german, period: dates::period(&text::fold(query), now) }
    }

    /// A capital within the prompt makes a name of such a word, as in "Port it to Go".
    pub fn without_chatter(&self) -> Self {
        let words = self.words.iter().enumerate().map(|(at, word)| {
            let is_name = word.is_capitalised && at > 0;
            Word { is_small: word.is_small || (!is_name && text::among(CHATTER, &word.text)), ..word.clone() }
        });
        Self {
            text: self.text.clone(),
            words: words.collect(),
            german: self.german,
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
