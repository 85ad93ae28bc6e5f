//! It lives in memory alone, so no index term is ever on disk, and each project has its own word statistics.

mod vectors;
mod words;

pub use words::{Sections, Slot, TermId, WordIndex};

use std::sync::Arc;

use foldhash::HashSet;
use mempane_domain::{Attributes, Metadata, Record, digest};

use self::vectors::Vectors;

/// One project's metadata and words, in the order written. A slot stays empty once its memory is gone.
#[derive(Default)]
pub struct ProjectIndex {
    metadata: Vec<Option<Metadata>>,
    /// For each slot: its memory's number, and a digest of what was indexed.
    keys: Vec<(i64, u64)>,
    attributes: HashSet<Arc<Attributes>>,
    vectors: Vectors,
    vacant: usize,
    pub words: WordIndex,
}

impl ProjectIndex {
    pub fn metadata(&self) -> impl DoubleEndedIterator<Item = (Slot, &Metadata)> {
        self.metadata.iter().enumerate().filter_map(|(slot, meta)| Some((slot as Slot, meta.as_ref()?)))
    }

    pub fn meta(&self, slot: Slot) -> Option<&Metadata> {
        self.metadata.get(slot as usize)?.as_ref()
    }

    pub fn vector(&self, slot: Slot) -> &[u8] {
        self.vectors.get(slot)
    }

    pub fn set_vector(&mut self, n: i64, vector: Vec<u8>) {
        if let Some(slot) = self.slot_of(n) {
            self.vectors.set(slot, &vector);
        }
    }

    pub fn has_any(&self, fits: impl Fn(&Attributes) -> bool) -> bool {
        self.attributes.iter().any(|attributes| fits(attributes))
    }

    /// With repeats.
    pub fn categories(&self) -> impl Iterator<Item = &String> {
        self.attributes.iter().filter_map(|attributes| attributes.category.as_ref())
    }

    pub fn slots(&self) -> usize {
        self.metadata.len()
    }

    pub fn slot_of(&self, n: i64) -> Option<Slot> {
        match self.keys.last() {
            Some((last, _)) if *last == n => Some(self.keys.len() as Slot - 1),
            _ => self.keys.binary_search_by_key(&n, |(n, _)| *n).ok().map(|slot| slot as Slot),
        }
    }

    /// False if the memory belongs before the last slot and has none: the index must then be loaded afresh.
    pub fn put(&mut self, record: &Record, project: i64, names: &[String]) -> bool {
        if self.keys.last().is_none_or(|(last, _)| *last < record.n) {
            self.keys.push((record.n, 0));
            self.metadata.push(None);
            self.vacant += 1;
        }
        let Some(slot) = self.slot_of(record.n) else { return false };
        let meta = Metadata::sharing(record, self.shared(Attributes::of(record, project)));
        let previous = self.metadata[slot as usize].replace(meta);
        self.vacant -= usize::from(previous.is_none());
        self.release(previous);

        let content = &record.content;
        let labels = || {
            content
                .tags
                .iter()
                .chain(content.category.as_ref().filter(|_| !content.filed))
                .chain(&content.key)
                .chain(names)
        };
        let indexed = labels().fold(digest(&content.text), |all, text| all.rotate_left(7) ^ digest(text));
        if std::mem::replace(&mut self.keys[slot as usize].1, indexed) != indexed {
            self.words.remove(slot);
            self.words.add(slot, &content.text, labels().map(String::as_str));
        }
        true
    }

    pub fn remove(&mut self, n: i64) {
        let Some(slot) = self.slot_of(n) else { return };
        let previous = self.metadata[slot as usize].take();
        self.vacant += usize::from(previous.is_some());
        self.release(previous);
        self.set_vector(n, vec![]);
        self.keys[slot as usize].1 = 0;
        self.words.remove(slot);
    }

    fn shared(&mut self, attributes: Attributes) -> Arc<Attributes> {
        self.attributes.get(&attributes).cloned().unwrap_or_else(|| {
            let shared = Arc::new(attributes);
            self.attributes.insert(Arc::clone(&shared));
            shared
        })
    }

    fn release(&mut self, meta: Option<Metadata>) {
        if let Some(meta) = meta.filter(|meta| Arc::strong_count(&meta.attributes) == 2) {
            self.attributes.remove(&meta.attributes);
        }
    }

    /// Equal for two indexes that would answer alike.
    pub fn summary(&self) -> Vec<u64> {
        let each = |(slot, meta): (Slot, &Metadata)| {
            let words: Vec<_> =
                self.words.entry(slot).terms.iter().map(|id| &*self.words.term(*id).word).collect();
            digest(&format!("{meta:?} {words:?}"))
        };
        self.metadata().map(each).collect()
    }

    pub fn is_mostly_vacant(&self) -> bool {
        self.vacant > 1_000 && self.vacant > self.metadata.len() / 2
    }
}
