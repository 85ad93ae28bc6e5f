//! The memories that share a text's rarer words. The work is bounded, however large the project.

use foldhash::HashMap;
use mempane_domain::{
    Metadata,
    text::{self, Token},
};

use crate::index::{ProjectIndex, Slot};

const WORDS_FOLLOWED: usize = 8;
const NEWEST_PER_WORD: usize = 64;

/// How common words are among some memories.
pub trait Usage {
    fn memories(&self) -> usize;

    fn memories_with(&self, word: &str) -> usize;

    fn rarity(&self, word: &str) -> f32 {
        (1.0 + (self.memories() as f32 + 10.0) / self.memories_with(word).max(1) as f32).ln()
    }
}

impl Usage for ProjectIndex {
    fn memories(&self) -> usize {
        self.slots()
    }

    fn memories_with(&self, word: &str) -> usize {
        self.words.find(word).map_or(0, |id| self.words.term(id).postings.len())
    }
}

/// The most alike first, each with the share of the text's rarity that it has.
pub fn alike<'a>(
    index: &'a ProjectIndex,
    text: &str,
    count: usize,
    admits: impl Fn(&Metadata) -> bool,
) -> Vec<(&'a Metadata, f32)> {
    let mut words: Vec<(f32, String)> = Vec::new();
    text::tokenize(&text[..text.floor_char_boundary(600)], |token, word| {
        if matches!(token, Token::Word | Token::Pair)
            && !text::is_stop_word(word, true)
            && words.iter().all(|(_, known)| known != word)
        {
            words.push((index.rarity(word), word.into()));
        }
    });
    words.sort_by(|a, b| b.0.total_cmp(&a.0));
    let total = words.iter().map(|(rarity, _)| rarity).sum::<f32>();
    let mut shared = HashMap::<Slot, f32>::default();
    let mut followed = 0;
    for (rarity, word) in &words {
        let forms = index.words.forms(word, None).into_iter().map(|id| &index.words.term(id).postings);
        let mut slots: Vec<Slot> = forms
            .flat_map(|postings| postings.iter().rev().take(NEWEST_PER_WORD))
            .map(|posting| posting.slot)
            .collect();
        slots.sort_unstable();
        slots.dedup();
        followed += usize::from(slots.len() > 1);
        slots.into_iter().for_each(|slot| *shared.entry(slot).or_default() += rarity / total);
        if followed == WORDS_FOLLOWED {
            break;
        }
    }
    let mut shared: Vec<_> = shared.into_iter().collect();
    shared.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
    shared
        .into_iter()
        .filter_map(|(slot, share)| Some((index.meta(slot).filter(|meta| admits(meta))?, share)))
        .take(count)
        .collect()
}
