//! A reply seldom repeats the words of its question, so a short event shares in the scores of its neighbours.

use foldhash::HashMap;
use mempane_domain::Metadata;
use mempane_protocol::Kind;

use super::{Ranking, SHORT_TURN};

/// Shares of an event's score for the events one and two places on, and for those before it.
const FOLLOWING: [f32; 2] = [0.5, 0.25];
const PRECEDING: [f32; 2] = [0.3, 0.2];
/// The share of a session's best score for its other matches.
const SAME_SESSION: f32 = 0.3;
const EVENTS_WITH_CONTEXT: usize = 60;
/// Other sessions' writes may lie in between.
const FURTHEST_NEIGHBOUR: i32 = 32;

pub fn is_event(meta: &Metadata) -> bool {
    meta.session != 0 && meta.attributes.kind == Kind::Episodic
}

impl Ranking<'_, '_> {
    pub(super) fn add_context(&mut self) {
        let candidates = self.candidates;
        let need = (SHORT_TURN / candidates.mean_length).min(1.0).powi(2);
        let mut events: Vec<_> = self
            .evidence
            .iter()
            .filter(|(place, _)| is_event(candidates.meta(**place)))
            .map(|(place, evidence)| (*place, need * (evidence.words + evidence.meaning)))
            .collect();
        if events.len() > EVENTS_WITH_CONTEXT {
            events
                .select_nth_unstable_by(EVENTS_WITH_CONTEXT, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            events.truncate(EVENTS_WITH_CONTEXT);
        }
        let mut best_in_session = HashMap::<u64, f32>::default();
        for ((index, slot), score) in events {
            let session = candidates.meta((index, slot)).session;
            best_in_session.entry(session).and_modify(|best| *best = best.max(score)).or_insert(score);

            for (step, shares) in [(1, FOLLOWING), (-1, PRECEDING)] {
                let nearby = (1..FURTHEST_NEIGHBOUR)
                    .filter_map(|distance| Some((index, slot.checked_add_signed(step * distance)?)));
                let same = nearby.filter(|place| {
                    candidates.has(*place)
                        && candidates.meta(*place).session == session
                        && is_event(candidates.meta(*place))
                });
                for (place, share) in same.zip(shares) {
                    self.evidence.entry(place).or_default().context += share * score;
                }
            }
        }
        for (place, evidence) in self.evidence.iter_mut().filter(|_| !best_in_session.is_empty()) {
            evidence.context +=
                SAME_SESSION * best_in_session.get(&candidates.meta(*place).session).unwrap_or(&0.0);
        }
    }
}
