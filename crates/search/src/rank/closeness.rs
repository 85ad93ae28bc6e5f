//! Closeness in meaning counts as far as it stands out from that of the other memories.

use super::{Evidence, Ranking};
use crate::{candidates::Place, meaning::QueryVector};

/// For each standard deviation above the mean.
const MEANING_WEIGHT: f32 = 2.0;
const CLOSEST_TAKEN: usize = 50;
/// A few made-up unrelated memories, and their spread, steady the figures of a small project.
const MADE_UP: f32 = 8.0;
const USUAL_SPREAD: f32 = 0.07;
const LEAST_CLOSENESS: f32 = 0.05;

impl Ranking<'_, '_> {
    pub(super) fn add_meaning(&mut self, vector: &QueryVector) {
        let candidates = self.candidates;
        let closest = |place: Place| vector.closest(candidates.indexes[place.0].vector(place.1));
        let mut close_ones: Vec<(Place, f32)> = Vec::new();
        let (mut count, mut sum, mut squares) = (MADE_UP, 0.0, MADE_UP * USUAL_SPREAD.powi(2));
        candidates.places().for_each(|place| {
            if let Some((_, close)) = closest(place) {
                (count, sum, squares) = (count + 1.0, sum + close, squares + close * close);
                close_ones.extend((close >= LEAST_CLOSENESS).then_some((place, close)));
            }
        });
        let mean = sum / count;
        let spread = (squares / count - mean * mean).max(f32::EPSILON).sqrt();

        if close_ones.len() > CLOSEST_TAKEN {
            close_ones.select_nth_unstable_by(CLOSEST_TAKEN, |a, b| b.1.total_cmp(&a.1));
            close_ones.truncate(CLOSEST_TAKEN);
        }
        for (place, _) in close_ones {
            let opening = candidates.opening(place);
            let is_about_named =
                self.query.words.iter().any(|word| word.is_capitalised && word.text == opening);
            self.evidence.entry(place).or_insert(Evidence { is_about_named, ..Default::default() });
        }
        for (place, evidence) in &mut self.evidence {
            evidence.closest = closest(*place);
            let lead = evidence.closest.map_or(0.0, |(_, close)| (close - mean).max(0.0));
            evidence.meaning = MEANING_WEIGHT * lead / spread;
        }
    }
}
