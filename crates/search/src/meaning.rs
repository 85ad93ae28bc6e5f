//! Vectors, at a byte a dimension.

use std::ops::Range;

/// What a query means.
pub struct QueryVector {
    pub query: String,
    vector: Vec<i16>,
    scale: f32,
    /// From the similarity of unrelated texts to that of related ones.
    range: Range<f32>,
}

impl QueryVector {
    pub fn new(vector: &[f32], query: String, range: Range<f32>) -> Self {
        const STEPS: f32 = 8_192.0;
        Self {
            query,
            vector: vector.iter().map(|value| (value * STEPS) as i16).collect(),
            scale: 1.0 / STEPS,
            range,
        }
    }

    /// About 0 for an unrelated text, and 1 or more for a related one.
    pub(crate) fn closeness(&self, stored: &[u8]) -> Option<f32> {
        let (scale, values) = stored.split_first_chunk()?;
        let product =
            |(ours, theirs): (&i16, &u8)| i32::from(*ours).wrapping_mul(i32::from(theirs.cast_signed()));
        let similarity = self.vector.iter().zip(values).map(product).fold(0, i32::wrapping_add) as f32
            * self.scale
            * f32::from_le_bytes(*scale);
        Some((similarity - self.range.start) / (self.range.end - self.range.start))
    }
}
