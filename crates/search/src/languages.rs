//! The major languages beside English and German, by the small words and stems that libraries have for them.

use std::{collections::HashSet, sync::LazyLock};

use mempane_domain::text;
use rust_stemmers::{Algorithm, Stemmer};

pub struct Language {
    /// Folded. Each list is applied alone, since "die" or "son" mean something elsewhere.
    small_words: HashSet<String>,
    stemmer: Stemmer,
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let known = [
        ("es", Algorithm::Spanish),
        ("fr", Algorithm::French),
        ("it", Algorithm::Italian),
        ("pt", Algorithm::Portuguese),
        ("nl", Algorithm::Dutch),
        ("sv", Algorithm::Swedish),
        ("ru", Algorithm::Russian),
        ("tr", Algorithm::Turkish),
    ];
    let language = |(code, algorithm)| Language {
        small_words: stop_words::get(code).iter().map(|word| text::fold(word)).collect(),
        stemmer: Stemmer::create(algorithm),
    };
    known.into_iter().map(language).collect()
});

impl Language {
    /// That of these folded words, if it is plainly neither English nor German.
    pub fn of(words: &[&str]) -> Option<&'static Self> {
        let own = words.iter().filter(|word| text::is_stop_word(word, true)).count();
        if own * 3 > words.len() + 3 {
            return None;
        }
        let with_count =
            |language: &'static Self| (words.iter().filter(|word| language.is_small(word)).count(), language);
        let (count, language) = LANGUAGES.iter().rev().map(with_count).max_by_key(|(count, _)| *count)?;
        (count > own.max(1)).then_some(language)
    }

    pub fn is_small(&self, word: &str) -> bool {
        self.small_words.contains(word)
    }

    /// A test for the other forms of a word. The stemmers expect accents, without which they miss some plurals.
    pub fn forms_of<'a>(&'a self, word: &'a str) -> impl Fn(&str) -> bool + 'a {
        let stem = self.stemmer.stem(word);
        let start = &word[..word.char_indices().nth(3).map_or(word.len(), |(at, _)| at)];
        let is_plural = |one: &str, other: &str| matches!(one.strip_prefix(other), Some("s" | "es"));
        move |other| {
            other.starts_with(start)
                && (is_plural(other, word) || is_plural(word, other) || self.stemmer.stem(other) == stem)
        }
    }
}
