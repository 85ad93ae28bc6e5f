use super::words::Slot;

/// By slot, side by side: a scan of all of them is bound by how fast memory is read.
#[derive(Default)]
pub struct Vectors {
    bytes: Vec<u8>,
    /// One model made them all, so they have one length.
    length: usize,
    is_set: Vec<bool>,
}

impl Vectors {
    /// Empty if it has none.
    pub fn get(&self, slot: Slot) -> &[u8] {
        let slot = slot as usize;
        if self.is_set.get(slot) == Some(&true) {
            &self.bytes[slot * self.length..][..self.length]
        } else {
            &[]
        }
    }

    /// An empty one clears the slot.
    pub fn set(&mut self, slot: Slot, vector: &[u8]) {
        let slot = slot as usize;
        if self.length == 0 {
            self.length = vector.len();
        }
        let fits = !vector.is_empty() && vector.len() == self.length;
        if slot >= self.is_set.len() {
            if !fits {
                return;
            }
            self.is_set.resize(slot + 1, false);
            self.bytes.resize((slot + 1) * self.length, 0);
        }
        self.is_set[slot] = fits;
        let place = &mut self.bytes[slot * self.length..][..self.length];
        if fits { place.copy_from_slice(vector) } else { place.fill(0) }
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
        assert_eq!([0, 1, 2, 5].map(|slot| vectors.get(slot)), [&[][..], &[], &[7, 8], &[]]);
        assert_eq!(vectors.bytes, [0, 0, 0, 0, 7, 8]);
    }
}
