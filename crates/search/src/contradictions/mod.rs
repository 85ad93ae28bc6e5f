//! Whether a newer statement disagrees with an older one, in English or German. It is a guess from wording: rules
//! settle the plain cases, and a linear model weighs the rest. `cargo xtask generate` trains it on the rows in `crates/training`.

mod lexicon;
mod signs;
mod statement;

use std::sync::LazyLock;

use lexicon::Class;
use mempane_domain::text::among;
use mempane_linear::{Weights, key};
use mempane_protocol::Rule;
use statement::Word;

use crate::likeness::Usage;

pub use lexicon::is_negation;
pub use statement::Statement;

/// A new memory is compared with this many of those most like it.
pub const COMPARED: usize = 4;
pub const LEAST_LIKENESS: f32 = 0.08;
/// Log-odds. Mempane asks only when it is nearly sure: asking the owner in vain costs more than serving two memories in the wrong order. That costs least when
/// the query fits both.
const TO_ASK_THE_OWNER: f32 = 1.5;
/// Where it says that something has changed, or has another value.
const TO_ASK_WITH_A_SIGN: f32 = 0.9;
const TO_ASK_AN_ASSISTANT: f32 = -2.0;
const TO_GO_FIRST: f32 = -1.2;
const TO_GO_FIRST_OF_EQUALS: f32 = -2.5;
/// Much happens to somebody whom many memories are about, and little of it undoes the rest.
const MUCH_TOLD_OF: f32 = 1.3;
const UNRELATED: f32 = -5.0;
const PLAIN_CASE: f32 = 10.0;

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("weights.tsv")));

pub struct Clash {
    pub rule: Rule,
    pub in_one_frame: bool,
    pub odds: f32,
}

pub struct Comparison<'a> {
    newer: &'a Statement,
    older: &'a Statement,
    /// The older one's words that the newer has too, and those that it lacks.
    shared: Vec<&'a Word>,
    dropped: Vec<&'a Word>,
    added: Vec<&'a Word>,
}

fn has(words: &[&Word], word: &Word) -> bool {
    words.iter().any(|listed| listed.at == word.at)
}

impl<'a> Comparison<'a> {
    /// `None` if the two are plainly about different things, or the newer only adds. Two of the same wording are
    /// separate events.
    pub fn of(newer: &'a Statement, older: &'a Statement) -> Option<Self> {
        let dropped = newer.lacks(older);
        let added = older.lacks(newer);
        let shared = older.content().filter(|word| !has(&dropped, word)).collect();
        let pair = Self { newer, older, shared, dropped, added };
        (pair.things_in_common() > 0
            && !newer.is_worded_as(older)
            && !newer.tells_of_addition()
            && !pair.names_two_things())
        .then_some(pair)
    }

    /// A name of several words is one thing. A linking verb is none, nor is the unit after two different numbers.
    fn things_in_common(&self) -> usize {
        let counts = |word: &&&Word| {
            let before = word.at.checked_sub(1).map(|at| &self.older.words[at]);
            !word.is(Class::LinkingVerb)
                && !before.is_some_and(|before| {
                    (before.is_number && has(&self.dropped, before) && word.at + 1 == self.older.words.len())
                        || (before.is_capitalised && word.is_capitalised && has(&self.shared, before))
                })
        };
        self.shared.iter().filter(counts).count()
    }

    /// Each has such a word that the other lacks.
    fn swaps(&self, is_such: impl Fn(&Word) -> bool) -> bool {
        [&self.dropped, &self.added].iter().all(|words| words.iter().any(|word| is_such(word)))
    }

    fn names_two_things(&self) -> bool {
        let ours = self.newer.identifiers();
        let theirs = self.older.identifiers();
        let opens_with_name = |statement: &Statement| statement.verb_at() == Some(1);
        let has_other_subject = self.swaps(|word| word.at == 0 && word.is_capitalised)
            && opens_with_name(self.newer)
            && opens_with_name(self.older)
            && !self.added.iter().any(|word| among("instead replaced took ubernimmt", &word.folded));
        (!ours.is_empty() && !theirs.is_empty() && ours != theirs)
            || has_other_subject
            || ((self.swaps(|word| word.is(Class::Environment)) || self.is_parallel())
                && !self.newer.tells_of_change())
    }

    /// The same sentence about a sibling: its subject differs, or its value and something else.
    fn is_parallel(&self) -> bool {
        let new = &self.newer.words;
        let old = &self.older.words;
        let differing: Vec<_> =
            old.iter().filter(|word| new.get(word.at).is_some_and(|own| own.folded != word.folded)).collect();
        if new.len() != old.len()
            || differing.len() * 2 > old.len()
            || differing.iter().any(|word| word.is_small)
        {
            return false;
        }
        let has_two_stretches = differing.windows(2).any(|pair| pair[1].at > pair[0].at + 1);
        let values = differing.iter().filter(|word| word.is_value()).count();
        let has = || old.iter().position(|word| among("has have hat haben", &word.folded));
        let verb = self.older.verb_at().or_else(has).unwrap_or(0);
        differing.first().is_some_and(|word| word.at < verb)
            || (has_two_stretches && (1..differing.len()).contains(&values))
    }

    fn flips(&self) -> bool {
        self.newer.is_negated() != self.older.is_negated()
    }

    fn repeats(&self) -> bool {
        let stems = |statement: &'a Statement| statement.content().map(|word| &word.stem);
        !self.flips()
            && self.shared.len() > 2
            && stems(self.newer).eq(stems(self.older))
            && self.newer.tells_of_change() == self.older.tells_of_change()
    }

    fn has_common_subject(&self, usage: &impl Usage) -> bool {
        self.older.content().next().is_some_and(|subject| usage.memories_with(&subject.folded) >= 12)
    }

    fn has_one_subject(&self) -> bool {
        self.older.content().zip(self.newer.content()).next().is_some_and(|(old, new)| old.stem == new.stem)
    }

    /// One thing in common says nothing, unless something has happened or a value differs.
    fn is_related(&self) -> bool {
        self.things_in_common() > 1
            || self.newer.tells_of_change()
            || self.newer.reports_event()
            || self.flips()
            || self.swaps(Word::is_value)
    }

    fn odds(&self, usage: &impl Usage) -> f32 {
        let mut odds = WEIGHTS.bias() - if self.has_common_subject(usage) { MUCH_TOLD_OF } else { 0.0 };
        self.features(usage, |feature, value| odds += WEIGHTS.of(key(feature)) * value);
        odds
    }

    pub fn clash(&self, usage: &impl Usage) -> Option<Clash> {
        if self.repeats() {
            return Some(Clash { rule: Rule::NearDuplicate, in_one_frame: false, odds: TO_ASK_THE_OWNER });
        }
        let in_one_frame = self.newer.changes_value_of(self.older);
        let negates = self.flips() && (self.dropped.is_empty() || self.added.is_empty());
        let odds = if self.is_related() { self.odds(usage) } else { UNRELATED };
        let odds = odds + if in_one_frame || negates { PLAIN_CASE } else { 0.0 };
        let has_sign = self.newer.tells_of_change() || self.swaps(|word| word.is_number);
        (odds > if has_sign { TO_ASK_WITH_A_SIGN } else { TO_ASK_THE_OWNER }).then_some(Clash {
            rule: Rule::Contradicts,
            in_one_frame,
            odds,
        })
    }

    /// Too faint a sign to ask the owner, and enough to ask their assistant.
    pub fn may_disagree(&self, usage: &impl Usage) -> bool {
        self.is_related() && self.odds(usage) > TO_ASK_AN_ASSISTANT
    }

    /// Whether the newer should be served before the older.
    pub fn may_update(&self, query: &Statement) -> bool {
        let asks_for_older = self.dropped.iter().any(|word| query.mentions(word));
        (self.is_related() || self.has_one_subject())
            && self.odds(self) > if asks_for_older { TO_GO_FIRST } else { TO_GO_FIRST_OF_EQUALS }
    }
}

/// As if the two were all that a project holds.
impl Usage for Comparison<'_> {
    fn memories(&self) -> usize {
        2
    }

    fn memories_with(&self, word: &str) -> usize {
        [self.newer, self.older].iter().filter(|statement| statement.has_exactly(word)).count()
    }
}
