//! Known words that a misspelt one may stand for. The one user of `fuzzy-matcher`, which is no longer maintained.

use fuzzy_matcher::{FuzzyMatcher, skim::SkimMatcherV2};

use crate::{index::WordIndex, matching::Form};

const MOST_SUGGESTIONS: usize = 8;

/// Numbers and codes are never guessed at: port 81 is not a typo for port 82.
pub fn near(index: &WordIndex, typed: &str) -> Vec<Form> {
    let length = typed.chars().count();
    if !(4..40).contains(&length) || !typed.chars().all(char::is_alphabetic) {
        return vec![];
    }
    let matcher = SkimMatcherV2::default();
    let slips = if length < 8 { 1 } else { 2 };
    let distance = |word: &str| {
        let edits = strsim::osa_distance(typed, word);
        // Letters left out, as in `mgrtion`.
        let is_abridged =
            || word.as_bytes()[0] == typed.as_bytes()[0] && matcher.fuzzy_match(word, typed).is_some();
        (edits <= slips || is_abridged()).then_some(edits)
    };
    let alike = index
        .vocabulary()
        .filter(|(_, word)| word.len() + slips >= typed.len() && word.len() <= typed.len() + 3);
    let mut near: Vec<_> = alike.filter_map(|(id, word)| Some((distance(word)?, id))).collect();
    near.sort_unstable();
    let closest = near.first().map(|(edits, _)| *edits);
    near.into_iter()
        .filter(|(edits, _)| Some(*edits) == closest)
        .take(MOST_SUGGESTIONS)
        .map(|(_, id)| (id, 0.7))
        .collect()
}
