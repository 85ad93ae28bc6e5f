//! An inverted index over words as they are written. Stems only group those words, so no text needs a language.

use std::sync::Arc;

use foldhash::HashMap;
use mempane_domain::{
    digest,
    text::{self, Token},
};

pub type Slot = u32;
pub type TermId = u32;

/// A bit for each passage of a text. In a very long one, neighbours share a bit.
pub type Sections = u16;

const USUAL_TERMS: usize = 64;

#[derive(Clone, Copy)]
pub struct Posting {
    pub slot: Slot,
    pub count: u16,
    pub sections: Sections,
}

#[derive(Default)]
pub struct Term {
    pub word: Arc<str>,
    /// Ordered by slot. Empty for an id that is free.
    pub postings: Vec<Posting>,
    is_stop_word: bool,
}

#[derive(Default)]
pub struct Entry {
    /// Each once, in the order in which they first appear.
    pub terms: Box<[TermId]>,
    /// Words that carry meaning.
    pub length: u32,
    pub is_long: bool,
}

#[derive(Default)]
pub struct WordIndex {
    ids: TermIds,
    terms: Vec<Term>,
    free: Vec<TermId>,
    by_stem: HashMap<(bool, u64), Vec<TermId>>,
    entries: Vec<Entry>,
}

/// Most words fit into a number, which is quicker to hash and to compare.
#[derive(Default)]
struct TermIds {
    short: HashMap<u64, TermId>,
    long: HashMap<Arc<str>, TermId>,
}

impl TermIds {
    fn packed(word: &str) -> Option<u64> {
        (word.len() < 8).then(|| word.bytes().fold(1, |packed, byte| packed << 8 | u64::from(byte)))
    }

    #[inline]
    fn get(&self, word: &str) -> Option<TermId> {
        Self::packed(word).map_or_else(|| self.long.get(word), |packed| self.short.get(&packed)).copied()
    }

    fn insert(&mut self, word: Arc<str>, id: TermId) {
        match Self::packed(&word) {
            Some(packed) => self.short.insert(packed, id),
            None => self.long.insert(word, id),
        };
    }

    fn remove(&mut self, word: &str) {
        match Self::packed(word) {
            Some(packed) => self.short.remove(&packed),
            None => self.long.remove(word),
        };
    }
}

fn stem_key(word: &str, german: bool) -> (bool, u64) {
    (german, if german { digest(&text::german_stem(word)) } else { digest(&text::english_stem(word)) })
}

fn has_stems(word: &str) -> bool {
    word.len() < 40 && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

impl WordIndex {
    /// Labels count for every passage.
    pub fn add<'a>(&mut self, slot: Slot, text: &'a str, labels: impl IntoIterator<Item = &'a str>) {
        let passages = text::passages(text);
        let per_section = passages.len().div_ceil(Sections::BITS as usize);
        let mut entry = Entry { is_long: passages.len() > 1, ..Default::default() };
        let passages =
            passages.into_iter().enumerate().map(|(at, range)| (&text[range], 1 << (at / per_section)));
        let mut terms = Vec::with_capacity(USUAL_TERMS);
        for (text, sections) in passages.chain(labels.into_iter().map(|label| (label, Sections::MAX))) {
            text::tokenize(text, |token, word| {
                let id = self.ids.get(word).unwrap_or_else(|| self.add_term(word));
                let Term { postings, is_stop_word, .. } = &mut self.terms[id as usize];

                entry.length += u32::from(token == Token::Pair || (token == Token::Word && !*is_stop_word));
                let at = match postings.last() {
                    Some(last) if last.slot == slot => postings.len() - 1,
                    Some(last) if last.slot > slot => postings.partition_point(|posting| posting.slot < slot),
                    _ => postings.len(),
                };
                match postings.get_mut(at).filter(|posting| posting.slot == slot) {
                    Some(posting) => {
                        posting.count = posting.count.saturating_add(1);
                        posting.sections |= sections;
                    }
                    None => {
                        postings.insert(at, Posting { slot, count: 1, sections });
                        terms.push(id);
                    }
                }
            });
        }
        if self.entries.len() <= slot as usize {
            self.entries.resize_with(slot as usize + 1, Entry::default);
        }
        self.entries[slot as usize] = Entry { terms: terms.as_slice().into(), ..entry };
    }

    /// A word that no memory has any more is forgotten, so that no suggestion can give it away.
    pub fn remove(&mut self, slot: Slot) {
        let entry = self.entries.get_mut(slot as usize).map(std::mem::take).unwrap_or_default();
        for id in entry.terms {
            let term = &mut self.terms[id as usize];
            if let Ok(at) = term.postings.binary_search_by_key(&slot, |posting| posting.slot) {
                term.postings.remove(at);
            }
            if term.postings.is_empty() {
                let word = std::mem::take(&mut term.word);
                self.ids.remove(&word);
                self.free.push(id);
                for key in [false, true].map(|german| stem_key(&word, german)) {
                    if self.by_stem.get_mut(&key).is_some_and(|family| {
                        family.retain(|member| *member != id);
                        family.is_empty()
                    }) {
                        self.by_stem.remove(&key);
                    }
                }
            }
        }
    }

    fn add_term(&mut self, word: &str) -> TermId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.terms.push(Term::default());
            self.terms.len() as TermId - 1
        });
        let word: Arc<str> = word.into();
        if has_stems(&word) {
            for german in [false, true] {
                self.by_stem.entry(stem_key(&word, german)).or_default().push(id);
            }
        }
        self.terms[id as usize] = Term {
            word: Arc::clone(&word),
            postings: Vec::new(),
            is_stop_word: text::is_stop_word(&word, true),
        };
        self.ids.insert(word, id);
        id
    }

    pub fn find(&self, word: &str) -> Option<TermId> {
        self.ids.get(word)
    }

    pub fn term(&self, id: TermId) -> &Term {
        &self.terms[id as usize]
    }

    pub fn entry(&self, slot: Slot) -> &Entry {
        &self.entries[slot as usize]
    }

    /// The word and its other forms. Without a language, those in both.
    pub fn forms(&self, word: &str, german: Option<bool>) -> Vec<TermId> {
        let mut forms = Vec::from_iter(self.find(word));
        for language in
            [false, true].into_iter().filter(|language| has_stems(word) && german != Some(!language))
        {
            forms.extend(self.by_stem.get(&stem_key(word, language)).into_iter().flatten());
        }
        forms.sort_unstable();
        forms.dedup();
        forms
    }

    pub fn vocabulary(&self) -> impl Iterator<Item = (TermId, &str)> {
        (0..)
            .zip(&self.terms)
            .filter(|(_, term)| !term.postings.is_empty())
            .map(|(id, term)| (id, &*term.word))
    }
}
