//! What the model sees of two statements: how they are built, in pairs of signs, and the words in which they differ.

use std::collections::BTreeSet;

use super::{
    Comparison, has,
    lexicon::Class,
    statement::{Statement, Word},
};
use crate::likeness::Usage;

/// Words are many and each is seldom seen, so they count for more than a sign.
const VALUE_OF_A_WORD: f32 = 2.0;

fn denies(statement: &Statement) -> bool {
    statement.words.iter().filter(|word| word.is(Class::Negation) || word.is(Class::Denial)).count() % 2 == 1
}

impl<'a> Comparison<'a> {
    /// How much the two have in common, and whether that is rare.
    fn overlap(&self, usage: &impl Usage) -> [(&'static str, bool); 21] {
        let weigh = |words: &mut dyn Iterator<Item = &Word>| {
            words.filter(|word| !word.is_number).map(|word| usage.rarity(&word.folded)).sum::<f32>()
        };
        let share_left = |lost: &[&Word], whole: &Statement| {
            1.0 - weigh(&mut lost.iter().copied()) / weigh(&mut whole.content()).max(0.1)
        };
        let kept = share_left(&self.dropped, self.older);
        let known = share_left(&self.added, self.newer);
        let uses = |word: &Word| usage.memories_with(&word.folded);
        let rare = self.shared.iter().filter(|word| !word.is_number && uses(word) <= 3).count();
        [
            ("kept>0.2", kept > 0.2),
            ("kept>0.35", kept > 0.35),
            ("kept>0.5", kept > 0.5),
            ("kept>0.7", kept > 0.7),
            ("known>0.2", known > 0.2),
            ("known>0.4", known > 0.4),
            ("known>0.6", known > 0.6),
            ("shared>1", self.shared.len() > 1),
            ("shared>2", self.shared.len() > 2),
            ("shared>3", self.shared.len() > 3),
            ("rare=0", rare == 0),
            ("rare>1", rare > 1),
            ("common-subject", self.has_common_subject(usage)),
            ("common-word", self.shared.iter().any(|word| uses(word) >= 6)),
            ("small-project", usage.memories() < 20),
            ("dropped=0", self.dropped.is_empty()),
            ("dropped=1", self.dropped.len() == 1),
            ("added=0", self.added.is_empty()),
            ("added=1", self.added.len() == 1),
            ("same-start", self.newer.frame_with(self.older).0 > 1),
            ("same-end", self.newer.frame_with(self.older).1 > 0),
        ]
    }

    /// What each says by itself.
    fn manner(&self) -> [(&'static str, bool); 11] {
        let newer = self.newer;
        let older = self.older;
        [
            ("short", older.content().count() <= 4),
            ("long", older.content().count() > 7),
            ("change", newer.tells_of_change()),
            ("older-change", older.tells_of_change()),
            ("event", newer.reports_event()),
            ("older-event", older.reports_event()),
            ("negation", self.flips()),
            ("denial", denies(newer) != denies(older)),
            ("german", newer.is_german),
            ("many-valued", older.words.iter().skip(1).take(3).any(|word| word.is(Class::ManyValued))),
            ("attitude", older.content().chain(newer.content()).any(|word| word.is(Class::Attitude))),
        ]
    }

    /// Which parts differ, and what sort of words they are.
    fn difference(&self) -> [(&'static str, bool); 15] {
        let newer = self.newer;
        let older = self.older;
        let is_in = |words: &[&Word], word: Option<&Word>| word.is_some_and(|word| has(words, word));
        let verb = older.verb_at().unwrap_or(0);
        let in_subject = |words: &[&Word]| words.iter().any(|word| word.at < verb);
        let has_value = |words: &[&Word]| words.iter().any(|word| word.is_value());
        let are_values = |words: &[&Word]| words.iter().all(|word| word.is_value());
        let has_topic =
            |word: &Word| word.topic.is_some() && newer.content().any(|other| other.topic == word.topic);
        [
            ("first-dropped", is_in(&self.dropped, older.content().next())),
            ("first-added", is_in(&self.added, newer.content().next())),
            ("last-dropped", is_in(&self.dropped, older.content().last())),
            ("last-added", is_in(&self.added, newer.content().last())),
            ("subject-kept", in_subject(&self.shared) && !in_subject(&self.dropped)),
            ("subject-part", in_subject(&self.shared) && in_subject(&self.dropped)),
            ("numbers", self.swaps(|word| word.is_number)),
            ("dates", self.swaps(|word| word.is(Class::Date))),
            (
                "names",
                !newer.is_german
                    && self.swaps(|word| word.is_capitalised && word.at > 0 && !word.is(Class::Date)),
            ),
            ("variants", self.swaps(|word| word.is(Class::Variant) || word.is(Class::Environment))),
            ("one-value", has_value(&self.dropped) != has_value(&self.added)),
            ("same-value", has_value(&self.shared)),
            (
                "values-alone",
                self.swaps(Word::is_value) && (are_values(&self.dropped) || are_values(&self.added)),
            ),
            ("one-frame", newer.changes_value_of(older)),
            ("topic", older.content().any(has_topic)),
        ]
    }

    /// Words that took each other's place. Two such places mostly mean two things, each with its own value.
    fn exchanges(&self, signs: &mut BTreeSet<&str>, words: &mut BTreeSet<(&str, &'a str)>) {
        let verb = self.older.verb_at().unwrap_or(0);
        let mut places = BTreeSet::new();
        for (old, new) in self.dropped.iter().flat_map(|old| self.added.iter().map(move |new| (old, new))) {
            let common_neighbour = |step: isize| {
                let ours = self.older.words.get(old.at.checked_add_signed(step)?)?;
                (ours.stem == self.newer.words.get(new.at.checked_add_signed(step)?)?.stem).then_some(ours)
            };
            if let Some(next) = common_neighbour(1) {
                signs.insert(match next.is_small {
                    _ if old.is_value() && new.is_value() => "same-unit",
                    true => "before-small",
                    false => "before-word",
                });
                signs.extend((old.at < verb).then_some("in-subject"));
                places.insert(old.at);
            }
            if let Some(previous) = common_neighbour(-1) {
                signs.insert(if previous.is_small { "after-small" } else { "after-word" });
                words.insert(("after ", &previous.stem));
                places.insert(old.at);
            }
            let ours = old.folded.as_bytes();
            let theirs = new.folded.as_bytes();
            let are_compounds = old.is_capitalised && !old.is_value() && ours.len().min(theirs.len()) > 6;
            signs.extend(
                (are_compounds && ours.last_chunk::<5>() == theirs.last_chunk()).then_some("same-head"),
            );
            signs.extend(
                (ours.len() > 3 && ours.first_chunk::<4>() == theirs.first_chunk()).then_some("same-root"),
            );
        }
        let stretches = places.iter().filter(|at| !places.contains(&at.wrapping_sub(1))).count();
        signs.extend((stretches > 0).then_some(if stretches == 1 { "exchanges=1" } else { "exchanges>1" }));
        signs
            .extend((stretches > 0 && denies(self.newer) != denies(self.older)).then_some("exchange-denial"));
    }

    pub fn features(&self, usage: &impl Usage, mut emit: impl FnMut(&str, f32)) {
        let all = self.overlap(usage).into_iter().chain(self.manner()).chain(self.difference());
        let mut signs: BTreeSet<&str> = all.filter_map(|(sign, holds)| holds.then_some(sign)).collect();
        let mut words = BTreeSet::new();
        self.exchanges(&mut signs, &mut words);
        let own_small_words = |own: &'a Statement, other: &'a Statement| {
            own.words.iter().filter(|word| word.is_small && !other.has_exactly(&word.folded))
        };
        let added = self.added.iter().copied().chain(own_small_words(self.newer, self.older));
        let dropped = self.dropped.iter().copied().chain(own_small_words(self.older, self.newer));
        let marked = added.map(|word| ("+", word)).chain(dropped.map(|word| ("-", word)));
        let marked = marked.chain(self.shared.iter().map(|word| ("=", *word)));
        words.extend(
            marked.filter(|(_, word)| !word.is_number).map(|(mark, word)| (mark, word.stem.as_str())),
        );

        let mut feature = String::new();
        let mut join = |parts: [&str; 3], value| {
            feature.clear();
            feature.extend(parts);
            emit(&feature, value);
        };
        for (index, one) in signs.iter().enumerate() {
            signs.iter().skip(index).for_each(|other| join([one, " & ", other], 1.0));
        }
        words.into_iter().for_each(|(mark, stem)| join([mark, "", stem], VALUE_OF_A_WORD));
    }
}
