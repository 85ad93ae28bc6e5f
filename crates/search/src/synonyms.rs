//! English words that people use for one thing, a line for each thing. A model knows these by itself.

use std::sync::LazyLock;

use foldhash::HashMap;
use mempane_domain::text;

static LINES_BY_STEM: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
    let mut by_stem = HashMap::<String, Vec<&str>>::default();
    for line in include_str!("synonyms.txt").lines() {
        line.split(' ')
            .for_each(|word| by_stem.entry(text::english_stem(word).into()).or_default().push(line));
    }
    by_stem
});

/// With the word itself, if it has any.
pub fn of(word: &str) -> impl Iterator<Item = &'static str> {
    LINES_BY_STEM.get(&*text::english_stem(word)).into_iter().flatten().flat_map(|line| line.split(' '))
}
