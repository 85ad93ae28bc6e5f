use std::sync::Arc;

use foldhash::HashSet;

use super::{
    card::{Card, Traits, digest},
    vectors::Vectors,
    words::{Slot, WordIndex},
};
use crate::store::memories::Record;

/// One project's cards and words, in the order written. A slot stays empty once its memory is gone.
#[derive(Default)]
pub struct Shelf {
    cards: Vec<Option<Card>>,
    /// For each slot: its memory's number, and a digest of what was indexed.
    keys: Vec<(i64, u64)>,
    traits: HashSet<Arc<Traits>>,
    vectors: Vectors,
    vacant: usize,
    pub words: WordIndex,
}

impl Shelf {
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = (Slot, &Card)> {
        self.cards.iter().enumerate().filter_map(|(slot, card)| Some((slot as Slot, card.as_ref()?)))
    }

    pub fn card(&self, slot: Slot) -> Option<&Card> {
        self.cards.get(slot as usize)?.as_ref()
    }

    pub fn vector(&self, slot: Slot) -> &[u8] {
        self.vectors.get(slot)
    }

    pub(super) fn set_vector(&mut self, n: i64, vector: Vec<u8>) {
        if let Some(slot) = self.slot_of(n) {
            self.vectors.set(slot, &vector);
        }
    }

    pub fn has_any(&self, fits: impl Fn(&Traits) -> bool) -> bool {
        self.traits.iter().any(|traits| fits(traits))
    }

    /// With repeats.
    pub fn categories(&self) -> impl Iterator<Item = &String> {
        self.traits.iter().filter_map(|traits| traits.category.as_ref())
    }

    pub fn slots(&self) -> usize {
        self.cards.len()
    }

    pub fn slot_of(&self, n: i64) -> Option<Slot> {
        self.keys.binary_search_by_key(&n, |(n, _)| *n).ok().map(|slot| slot as Slot)
    }

    /// False if the memory belongs before the last slot and has none: the shelf must then be loaded afresh.
    pub(super) fn put(&mut self, record: &Record, project: i64, names: &[String]) -> bool {
        let slot = match self.slot_of(record.n) {
            Some(slot) => slot,
            None if self.keys.last().is_some_and(|(last, _)| *last > record.n) => return false,
            None => {
                self.keys.push((record.n, 0));
                self.cards.push(None);
                self.vacant += 1;
                self.cards.len() as Slot - 1
            }
        };
        let mut card = Card::of(record, project);
        match self.traits.get(&card.traits) {
            Some(shared) => card.traits = Arc::clone(shared),
            None => drop(self.traits.insert(Arc::clone(&card.traits))),
        }
        let previous = self.cards[slot as usize].replace(card);
        self.vacant -= usize::from(previous.is_none());
        self.release(previous);

        let content = &record.content;
        let texts = || {
            [&content.text]
                .into_iter()
                .chain(&content.tags)
                .chain(content.category.as_ref().filter(|_| !content.filed))
                .chain(&content.key)
                .chain(names)
        };
        let indexed = texts().fold(1_u64, |all, text| all.rotate_left(7) ^ digest(text));
        if std::mem::replace(&mut self.keys[slot as usize].1, indexed) != indexed {
            self.words.remove(slot);
            self.words.add(slot, texts().map(String::as_str));
        }
        true
    }

    pub(super) fn remove(&mut self, n: i64) {
        let Some(slot) = self.slot_of(n) else { return };
        let previous = self.cards[slot as usize].take();
        self.vacant += usize::from(previous.is_some());
        self.release(previous);
        self.set_vector(n, vec![]);
        self.keys[slot as usize].1 = 0;
        self.words.remove(slot);
    }

    fn release(&mut self, card: Option<Card>) {
        if let Some(card) = card.filter(|card| Arc::strong_count(&card.traits) == 2) {
            self.traits.remove(&card.traits);
        }
    }

    /// Equal for two shelves that would answer alike.
    pub fn summary(&self) -> Vec<u64> {
        let each = |(slot, card): (Slot, &Card)| {
            let words: Vec<_> =
                self.words.entry(slot).terms.iter().map(|id| &*self.words.term(*id).word).collect();
            digest(&format!("{card:?} {words:?}"))
        };
        self.cards().map(each).collect()
    }

    pub(super) fn is_mostly_vacant(&self) -> bool {
        self.vacant > 1_000 && self.vacant > self.cards.len() / 2
    }
}
