//! Vectors, at a byte a dimension. A memory has one for each passage: a scale as four bytes, then the values.
//! Closeness is their cosine: near 0 for unrelated texts, and 0.3 or more for related ones.

/// What a query means.
pub struct QueryVector {
    pub query: String,
    vector: Vec<i16>,
}

const STEPS: f32 = 8_192.0;
const SCALE_BYTES: usize = size_of::<f32>();

impl QueryVector {
    pub fn new(vector: &[f32], query: String) -> Self {
        Self { query, vector: vector.iter().map(|value| (value * STEPS) as i16).collect() }
    }

    /// From the stored vector of a memory that is one passage.
    pub(crate) fn of_stored(stored: &[u8]) -> Option<Self> {
        let (scale, values) = stored.split_first_chunk()?;
        let value = |byte: &u8| f32::from(byte.cast_signed()) * f32::from_le_bytes(*scale);
        Some(Self::new(&Vec::from_iter(values.iter().map(value)), String::new()))
    }

    #[inline]
    fn closeness_to_passage(&self, stored: &[u8]) -> f32 {
        let Some((scale, values)) = stored.split_first_chunk() else { return 0.0 };
        let product =
            |(ours, theirs): (&i16, &u8)| i32::from(*ours).wrapping_mul(i32::from(theirs.cast_signed()));
        let sum = self.vector.iter().zip(values).map(product).fold(0, i32::wrapping_add);
        sum as f32 / STEPS * f32::from_le_bytes(*scale)
    }

    /// A memory's closest passage, and how close that is.
    #[inline]
    pub(crate) fn closest(&self, stored: &[u8]) -> Option<(usize, f32)> {
        let passages = stored.chunks_exact(SCALE_BYTES + self.vector.len());
        passages
            .map(|passage| self.closeness_to_passage(passage))
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
