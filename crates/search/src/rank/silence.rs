//! Whether there is anything to say. The weights are those of a logistic regression, rounded: it told the notes that
//! answer a developer's questions and pasted errors from the best matches of prompts that no note bears on.

use super::{Evidence, Ranking};
use crate::candidates::Place;

pub const SHARE_OF_BEST: f32 = 0.1;
/// Nobody asked for what a prompt brings up, so each memory has to be near the best.
pub const SHARE_OF_BEST_FOR_PROMPTS: f32 = 0.5;
/// In log-odds.
const TO_ANSWER: f32 = -0.5;
const TO_SPEAK_UNASKED: f32 = -0.1;
/// A model knows nothing of codes and rare names, so strong evidence from words stands without it.
const WITHOUT_THE_MODELS_SUPPORT: f32 = -1.5;
/// The size of the projects that the weights come from. In a smaller one, less is close by chance.
const USUAL_MEMORIES: f32 = 90.0;
const FEWEST_MEMORIES: usize = 6;

impl Ranking<'_, '_> {
    /// The log-odds that the query is about this memory.
    fn conviction(&self, place: Place, evidence: &Evidence) -> f32 {
        let share_of_query = (evidence.coverage / self.full_coverage.max(f32::EPSILON)).min(1.0);
        let telling_words = f32::from(evidence.telling.min(3));
        let share_of_memory = (f32::from(evidence.matched) / self.candidates.length(place).max(1.0)).min(0.6);
        let by_words = 6.7 * share_of_query + 2.0 * telling_words + 4.7 * share_of_memory - 6.4;
        let Some((_, closeness)) = evidence.closest else { return by_words };
        let rare_words = (evidence.coverage / self.rarity(1.0)).min(4.0);
        let smallness = (USUAL_MEMORIES / self.candidates.count.max(FEWEST_MEMORIES) as f32).ln().max(0.0);
        let with_meaning = 19.0 * closeness
            + 1.5 * share_of_query
            + 1.4 * telling_words
            + 1.2 * rare_words
            + 1.3 * smallness
            - 6.8;
        with_meaning.max(by_words + WITHOUT_THE_MODELS_SUPPORT)
    }

    pub(super) fn is_on_topic(&self) -> bool {
        self.names_a_topic
            || self.evidence.iter().any(|(place, evidence)| self.conviction(*place, evidence) > TO_ANSWER)
    }

    /// Each memory must hold its own: a prompt is no question to memory, and may be mostly about something else.
    pub(super) fn keep_convincing(&mut self) {
        let mut evidence = std::mem::take(&mut self.evidence);
        evidence.retain(|place, own| self.conviction(*place, own) > TO_SPEAK_UNASKED);
        self.evidence = evidence;
    }
}
