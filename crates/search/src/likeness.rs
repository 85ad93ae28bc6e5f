//! The memories that share a text's rarer words or, with a model, its meaning. The work is bounded, however large the project.

use foldhash::HashMap;
use mempane_domain::{
    Metadata,
    text::{self, Token},
};

use crate::{
    index::{ProjectIndex, Slot},
    meaning::QueryVector,
    terms,
};

const WORDS_FOLLOWED: usize = 8;
const NEWEST_PER_WORD: usize = 64;
const NEWEST_BY_MEANING: usize = 5_000;
/// Two texts that are this close are on one subject.
const LEAST_CLOSENESS: f32 = 0.33;
const TELLS_OF_CHANGE: [&str; 18] = [
    "now",
    "replaced",
    "switched",
    "moved",
    "migrated",
    "upgraded",
    "instead",
    "longer",
    "changed",
    "renamed",
    "dropped",
    "took",
    "jetzt",
    "nun",
    "ersetzt",
    "gewechselt",
    "umgestellt",
    "statt",
];
/// A word that more memories have than this names no one subject.
const RARE_UP_TO: usize = 5;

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

/// By words and by meaning, the most alike first. `own` is the number of the text's memory,
/// and `vector` stands in while that has none yet.
pub fn alike_or_close<'a>(
    index: &'a ProjectIndex,
    (own, text, vector): (i64, &str, Option<&QueryVector>),
    count: usize,
    least_share: f32,
    admits: impl Fn(&Metadata) -> bool,
) -> Vec<Likeness<'a>> {
    let by_words = alike(index, text, count, &admits).into_iter().filter(|(_, share)| *share >= least_share);
    let mut found: Vec<_> =
        by_words.map(|(meta, share)| Likeness { meta, degree: share, by_meaning: false }).collect();
    let is_short = |slot: &Slot| !index.words.entry(*slot).is_long;
    let stored =
        index.slot_of(own).filter(is_short).and_then(|slot| QueryVector::of_stored(index.vector(slot)));
    let Some(vector) = vector.or(stored.as_ref()) else { return found };
    for (slot, meta) in index.metadata().rev().take(NEWEST_BY_MEANING) {
        let closeness = vector.closest(index.vector(slot)).map_or(0.0, |(_, closeness)| closeness);
        if closeness >= LEAST_CLOSENESS && admits(meta) {
            match found.iter_mut().find(|known| known.meta.n == meta.n) {
                Some(known) => *known = Likeness { meta, degree: known.degree + closeness, by_meaning: true },
                None => found.push(Likeness { meta, degree: closeness, by_meaning: true }),
            }
        }
    }
    found.sort_by(|a, b| b.degree.total_cmp(&a.degree));
    found.truncate(count);
    found
}

pub struct Likeness<'a> {
    pub meta: &'a Metadata,
    pub degree: f32,
    pub by_meaning: bool,
}

/// Later memories that share a rare word with this one, and tell of a change. The newest first.
pub fn news_about(index: &ProjectIndex, n: i64) -> Vec<&Metadata> {
    let Some(own) = index.slot_of(n) else { return vec![] };
    let words = &index.words;
    let rare = words.entry(own).terms.iter().map(|id| words.term(*id)).filter(|term| {
        term.postings.len() <= RARE_UP_TO
            && term.word.len() > 1
            && !terms::is_light(&term.word)
            && !text::is_stop_word(&term.word, true)
    });
    let mut later: Vec<_> =
        rare.flat_map(|term| &term.postings).map(|posting| posting.slot).filter(|slot| *slot > own).collect();
    later.sort_unstable_by(|a, b| b.cmp(a));
    later.dedup();
    later.retain(|slot| {
        words.entry(*slot).terms.iter().any(|id| TELLS_OF_CHANGE.contains(&&*words.term(*id).word))
    });
    later.into_iter().filter_map(|slot| index.meta(slot)).collect()
}
