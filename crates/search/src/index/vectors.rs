use std::ops::Range;

use super::words::Slot;

/// By slot, side by side: a scan of all of them is bound by how fast memory is read.
#[derive(Default)]
pub struct Vectors {
    bytes: Vec<u8>,
    places: Vec<Range<usize>>,
    unused: usize,
}

impl Vectors {
    /// Those of its passages. Empty if it has none.
    #[inline]
    pub fn get(&self, slot: Slot) -> &[u8] {
        self.places.get(slot as usize).map_or(&[], |place| &self.bytes[place.clone()])
    }

    /// Empty ones clear the slot.
    pub fn set(&mut self, slot: Slot, vectors: &[u8]) {
        if self.get(slot) == vectors {
            return;
        }
        let slot = slot as usize;
        self.places.resize(self.places.len().max(slot + 1), 0..0);
        let new = self.bytes.len()..self.bytes.len() + vectors.len();
        let old = std::mem::replace(&mut self.places[slot], new);
        self.unused += old.len();
        self.bytes[old].fill(0);
        self.bytes.extend_from_slice(vectors);
        if self.unused > self.bytes.len() / 2 {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let mut bytes = Vec::with_capacity(self.bytes.len() - self.unused);
        for place in &mut self.places {
            let start = bytes.len();
            bytes.extend_from_slice(&self.bytes[place.clone()]);
            *place = start..bytes.len();
        }
        (self.bytes, self.unused) = (bytes, 0);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cleared_vector_leaves_no_bytes_and_its_neighbours_stay() {
        let mut vectors = super::Vectors::default();
        vectors.set(5, &[]);
        vectors.set(2, &[7, 8]);
        vectors.set(1, &[5, 6]);
        vectors.set(1, &[]);
        assert_eq!(vectors.bytes, [7, 8, 0, 0]);
        vectors.set(0, &[1, 2, 3, 4]);
        vectors.set(0, &[9]);
        assert_eq!([0, 1, 2, 5].map(|slot| vectors.get(slot)), [&[9][..], &[], &[7, 8], &[]]);
        assert_eq!(vectors.bytes, [9, 7, 8]);
    }
}
