//! BM25 over a word's forms.

use mempane_domain::text::Token;

use super::Ranking;
use crate::{
    matching::{self, Occurrence},
    terms::Word,
};

/// BM25's usual two.
const SATURATION: f32 = 1.2;
const LENGTH_PENALTY: f32 = 0.75;
/// For a verb such as "use", which fits nearly any subject.
const LIGHT_WEIGHT: f32 = 0.3;
/// For a part of a German compound.
const PART_WEIGHT: f32 = 0.4;

impl Ranking<'_, '_> {
    pub(super) fn rarity(&self, memories_with_it: f32) -> f32 {
        let count = self.candidates.count as f32;
        (1.0 + (count - memories_with_it + 0.5) / (memories_with_it + 0.5)).ln()
    }

    pub fn add_word(&mut self, word: &Word, occurrences: &[Occurrence], weight: f32) {
        let candidates = self.candidates;
        let count = candidates.count as f32;
        let found = occurrences.iter().map(|occurrence| occurrence.times.min(1.0)).sum::<f32>();
        let rarity = weight * self.rarity(found);
        // In a small project most words are new, so a missing one says little about the query being off topic.
        let missing = weight * self.rarity(1.0) * (0.6 + count / 800.0).min(1.15);
        self.full_coverage += match word.token {
            Token::Part => 0.0,
            _ if occurrences.is_empty() => missing,
            _ => rarity,
        };
        // In German every noun has a capital.
        let may_be_name = word.is_capitalised && self.query.german != Some(true);
        // A name that opens a memory is its topic or its speaker.
        let opens =
            |occurrence: &Occurrence| may_be_name && candidates.opening(occurrence.place) == word.text;
        self.names_a_topic |= (!word.is_small && found >= (0.3 * count).max(3.0))
            || occurrences.iter().filter(|occurrence| opens(occurrence)).nth(2).is_some();
        let is_name = word.is_capitalised && self.query.words.first() != Some(word);
        let tells = word.token != Token::Part
            && !word.is_light()
            && (is_name || !word.is_chatter())
            && word.text.contains(char::is_alphabetic);
        self.evidence.reserve(occurrences.len());
        for occurrence in occurrences {
            let Occurrence { place, times, sections } = *occurrence;
            let length =
                1.0 - LENGTH_PENALTY + LENGTH_PENALTY * candidates.length(place) / candidates.mean_length;
            let evidence = self.evidence.entry(place).or_default();
            evidence.words += rarity * times * (SATURATION + 1.0) / (times + SATURATION * length);
            // A synonym or a part of a compound covers less than the word itself.
            evidence.coverage += rarity * (times * 1.5).min(1.0);
            evidence.matched += u16::from(word.token != Token::Part);
            evidence.telling += u16::from(tells) + u16::from(tells && (is_name || word.token == Token::Pair));
            evidence.is_about_named |=
                opens(occurrence) || (may_be_name && !candidates.meta(place).attributes.subjects.is_empty());
            if candidates.is_long(place) {
                let coverages = self.sections.entry(place).or_default().iter_mut().enumerate();
                coverages
                    .filter(|(at, _)| sections >> at & 1 == 1)
                    .for_each(|(_, sum)| *sum += rarity * times.min(1.0));
            }
        }
    }

    pub(super) fn add_any_word(&mut self) {
        let (candidates, query) = (self.candidates, self.query);
        for word in query.sought() {
            let found =
                matching::occurrences(candidates, |index| matching::forms_and_synonyms(index, word, query));
            self.add_word(word, &found, if word.is_light() { LIGHT_WEIGHT } else { 1.0 });
            if query.german == Some(true) || (query.german.is_none() && found.is_empty()) {
                for part in matching::parts(candidates, word) {
                    let found = matching::occurrences(candidates, |index| {
                        matching::exact_forms(index, &part, Some(true))
                    });
                    self.add_word(&part, &found, PART_WEIGHT);
                }
            }
        }
        if query.meaningful().next().is_none() {
            self.require(query.sought().len());
            self.names_a_topic = true;
        }
    }

    pub fn require(&mut self, words: usize) {
        self.evidence.retain(|_, evidence| usize::from(evidence.matched) >= words);
    }
}
