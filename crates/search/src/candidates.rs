use mempane_domain::Metadata;

use crate::index::{ProjectIndex, Slot};

/// Which index, and which slot.
pub type Place = (usize, Slot);

/// The memories that a search may consider. Word statistics come from these alone, so that a ranking gives away
/// nothing about the others.
pub struct Candidates<'a> {
    pub indexes: Vec<&'a ProjectIndex>,
    open: Vec<Vec<bool>>,
    pub count: usize,
    pub mean_length: f32,
}

impl<'a> Candidates<'a> {
    pub fn new(
        indexes: impl IntoIterator<Item = &'a ProjectIndex>,
        admits: impl Fn(&Metadata) -> bool,
    ) -> Self {
        let indexes: Vec<_> = indexes.into_iter().collect();
        let mut open = Vec::new();
        let mut count = 0;
        let mut length = 0_u64;
        for index in &indexes {
            let mut slots = vec![false; index.slots()];
            for (slot, _) in index.metadata().filter(|(_, meta)| admits(meta)) {
                slots[slot as usize] = true;
                count += 1;
                length += u64::from(index.words.entry(slot).length);
            }
            open.push(slots);
        }
        Self { indexes, open, count, mean_length: (length as f32 / count.max(1) as f32).max(1.0) }
    }

    #[inline]
    pub fn has(&self, (index, slot): Place) -> bool {
        self.open[index].get(slot as usize) == Some(&true)
    }

    /// Only for a place that is among them.
    pub fn meta(&self, (index, slot): Place) -> &'a Metadata {
        self.indexes[index].meta(slot).expect("an open slot has a memory")
    }

    /// In words that carry meaning.
    #[inline]
    pub fn length(&self, (index, slot): Place) -> f32 {
        self.indexes[index].words.entry(slot).length as f32
    }

    /// It has several passages.
    #[inline]
    pub fn is_long(&self, (index, slot): Place) -> bool {
        self.indexes[index].words.entry(slot).is_long
    }

    /// A memory's first word.
    pub fn opening(&self, (index, slot): Place) -> &'a str {
        let index = &self.indexes[index].words;
        index.entry(slot).terms.first().map_or("", |id| &index.term(*id).word)
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let slots = self
            .open
            .iter()
            .enumerate()
            .flat_map(|(index, open)| (0..open.len() as Slot).map(move |slot| (index, slot)));
        slots.filter(|place| self.has(*place))
    }
}
