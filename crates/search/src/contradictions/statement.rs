//! A memory's text, taken apart to be compared with another.

use std::collections::HashSet;

use mempane_domain::{
    Record,
    text::{self, among},
};
use mempane_protocol::{Kind, SourceType};

use super::lexicon::{self, ADDITION, CHANGE, Class, Classes};

const LONGEST_BYTES: usize = 400;

pub struct Word {
    pub at: usize,
    pub folded: String,
    pub stem: String,
    pub is_small: bool,
    pub is_number: bool,
    pub is_capitalised: bool,
    pub topic: Option<usize>,
    classes: Classes,
}

impl Word {
    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    pub fn is_value(&self) -> bool {
        self.is_number || self.is(Class::Date)
    }

    fn is_like(&self, other: &Self) -> bool {
        let holds = |whole: &Self, part: &Self| {
            [&part.stem, &part.folded].iter().any(|part| part.len() > 4 && whole.folded.contains(*part))
        };
        self.stem == other.stem
            || (!self.is_number
                && (holds(self, other)
                    || holds(other, self)
                    || (self.topic.is_some() && self.topic == other.topic)))
    }
}

pub struct Statement {
    folded: String,
    pub words: Vec<Word>,
    pub is_german: bool,
}

impl Statement {
    /// Events in a conversation do not contradict each other, and a long text or a digest says too many things.
    pub fn is_comparable(record: &Record) -> bool {
        let content = &record.content;
        let is_digest = content.source.r#type == SourceType::Summary && content.text.contains('\n');
        content.text.len() <= LONGEST_BYTES
            && !is_digest
            && !(content.kind == Kind::Episodic && content.session.is_some())
    }

    pub fn of(text: &str) -> Self {
        let raw: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let folded: Vec<String> = raw.iter().map(|word| text::fold(word)).collect();
        let is_german = text::looks_german(folded.iter().map(String::as_str))
            .unwrap_or_else(|| text.contains(['ä', 'ö', 'ü', 'ß']));
        let word = |(at, (raw, folded)): (usize, (&&str, String))| {
            let stem =
                if is_german { text::german_stem(&folded) } else { text::english_stem(&folded).into() };
            let classes = Classes::of(&folded, &stem);
            Word {
                at,
                is_small: text::is_stop_word(&folded, is_german)
                    || ["user", "nutzer", "nutzerin", "herr", "frau"].contains(&folded.as_str()),
                is_number: folded.contains(|c: char| c.is_ascii_digit()) || classes.has(Class::Number),
                topic: lexicon::topic_of(&folded),
                is_capitalised: raw.starts_with(char::is_uppercase),
                folded,
                stem,
                classes,
            }
        };
        Self {
            folded: text::fold(text).replace('’', "'"),
            words: raw.iter().zip(folded).enumerate().map(word).collect(),
            is_german,
        }
    }

    pub fn content(&self) -> impl Iterator<Item = &Word> + Clone {
        self.words.iter().filter(|word| !word.is_small)
    }

    pub fn lacks<'a>(&self, other: &'a Self) -> Vec<&'a Word> {
        other.content().filter(|word| !self.mentions(word)).collect()
    }

    pub fn mentions(&self, word: &Word) -> bool {
        self.content().any(|own| own.is_like(word))
    }

    pub fn is_worded_as(&self, other: &Self) -> bool {
        self.folded == other.folded
    }

    pub fn has_exactly(&self, folded: &str) -> bool {
        self.words.iter().any(|word| word.folded == folded)
    }

    pub fn is_negated(&self) -> bool {
        self.words.iter().any(|word| word.is(Class::Negation))
    }

    pub fn tells_of_change(&self) -> bool {
        CHANGE.is_match(self.folded.as_bytes()) && !self.tells_of_addition()
    }

    pub fn tells_of_addition(&self) -> bool {
        ADDITION.is_match(self.folded.as_bytes())
    }

    /// It tells of something that has happened, where a lasting fact is in the present.
    pub fn reports_event(&self) -> bool {
        let is_participle = |word: &Word| {
            let has_mark = word.folded.contains("ge")
                || ["ver", "ent", "be", "er"].iter().any(|prefix| word.folded.starts_with(prefix));
            word.folded.ends_with("iert")
                || (has_mark && (word.folded.ends_with('t') || word.folded.ends_with("en")))
        };
        self.words.iter().enumerate().any(|(at, word)| {
            let before = |list| {
                self.words[..at]
                    .iter()
                    .rev()
                    .take(if self.is_german { 20 } else { 2 })
                    .any(|earlier| among(list, &earlier.folded))
            };
            match self.is_german {
                _ if word.is_small || (word.is_capitalised && at > 0) => false,
                true => is_participle(word) && before("hat haben wurde wurden ist sind"),
                false => {
                    ((word.folded.len() > 4 && word.folded.ends_with("ed") && !word.folded.ends_with("eed"))
                        || text::is_irregular_past(&word.folded))
                        && !before("is are be")
                }
            }
        })
    }

    pub fn touches(&self, older: &Self) -> bool {
        self.lacks(older).len() < older.content().count()
    }

    pub fn identifiers(&self) -> HashSet<&str> {
        let numbered =
            self.words.windows(2).filter(|pair| pair[1].is_number && pair[0].is(Class::NumberedThing));
        numbered.map(|pair| pair[1].folded.as_str()).collect()
    }

    pub fn verb_at(&self) -> Option<usize> {
        let endings: &[&str] = if self.is_german { &["t", "en"] } else { &["s", "ed"] };
        let is_verb = |word: &Word| {
            !word.is_small
                && !word.is_capitalised
                && endings.iter().any(|ending| word.folded.ends_with(ending))
        };
        let first = |fits: &dyn Fn(&Word) -> bool| self.words.iter().skip(1).position(fits).map(|at| at + 1);
        first(&|word| word.is(Class::LinkingVerb)).or_else(|| first(&is_verb))
    }

    /// How many words the two have in common at their start, and at their end.
    pub fn frame_with(&self, older: &Self) -> (usize, usize) {
        let same = |(ours, theirs): &(&Word, &Word)| ours.folded == theirs.folded;
        let start = self.words.iter().zip(&older.words).take_while(same).count();
        let end =
            self.words[start..].iter().rev().zip(older.words[start..].iter().rev()).take_while(same).count();
        (start, end)
    }

    /// The two differ in one stretch after the verb, and that is a value of the same sort in both.
    pub fn changes_value_of(&self, older: &Self) -> bool {
        let (start, end) = self.frame_with(older);
        let [new, old] = [self, older].map(|statement| &statement.words[start..statement.words.len() - end]);
        let Some(verb) = self.verb_at().filter(|verb| *verb < start && !new.is_empty() && !old.is_empty())
        else {
            return false;
        };
        let frame: Vec<_> = self.words[..start].iter().filter(|word| !word.is_small).collect();
        let both = |fits: &dyn Fn(&[Word]) -> bool| fits(new) && fits(old);
        let are_numbers = both(&|value| {
            value.len() <= 4
                && value.iter().any(|word| word.is_number)
                && value.iter().filter(|word| !word.is_number && !word.is_small).count()
                    <= usize::from(value[0].is_number)
        });
        let are_names = both(&|value| {
            let capitalised = value.iter().filter(|word| word.is_capitalised).count();
            capitalised * 2 >= value.iter().filter(|word| !word.is_small).count().max(1)
                && !value.iter().any(|word| word.folded == "for" || word.folded == "fur")
        });
        let are_short =
            both(&|value| value.len() <= 3 && value.iter().all(|word| !word.is_small && !word.is_number));
        let verb = &self.words[verb];
        let is_event = verb.folded.ends_with("ed") && !among("died lived", &verb.folded)
            || (frame.len() < 3 && frame.last().is_some_and(|last| last.folded.ends_with("ing")));
        let is_open = frame.last().is_none_or(|last| last.is(Class::ManyValued)) && end == 0;
        !is_event
            && (are_numbers
                || (!is_open
                    && (frame.len() + end > 1 || !verb.is(Class::LinkingVerb))
                    && (are_names || are_short)))
    }
}
