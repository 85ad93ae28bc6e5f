//! Where a query's word occurs, in any of its forms.

use mempane_domain::text::{self, Token};

use crate::{
    candidates::{Candidates, Place},
    index::{Sections, TermId, WordIndex},
    synonyms,
    terms::{SearchTerms, Word},
};

/// How much a word counts when it is only a part of the one that was asked for, or the other way round.
const COMPOUND_WEIGHT: f32 = 0.35;
const SYNONYM_WEIGHT: f32 = 0.6;
const SHORTEST_PART: usize = 4;

/// A form of the word, and how much it counts.
pub type Form = (TermId, f32);

pub fn exact_forms(index: &WordIndex, word: &Word, german: Option<bool>) -> Vec<Form> {
    let forms =
        if word.is_small { Vec::from_iter(index.find(&word.text)) } else { index.forms(&word.text, german) };
    forms.into_iter().map(|id| (id, 1.0)).collect()
}

/// German joins words: `Datenbank` is in `Datenbankserver`. Keywords alone may be German too.
pub fn forms(index: &WordIndex, word: &Word, query: &SearchTerms) -> Vec<Form> {
    if let Some(language) = query.other_language.filter(|_| !word.is_small) {
        let is_form = language.forms_of(&word.text);
        return index.vocabulary().filter(|(_, other)| is_form(other)).map(|(id, _)| (id, 1.0)).collect();
    }
    let german = query.german;
    let mut forms = exact_forms(index, word, german);
    let may_compound =
        german == Some(true) || (german.is_none() && (forms.is_empty() || word.is_capitalised));
    if may_compound && word.token == Token::Word && !word.is_small && word.text.len() >= SHORTEST_PART {
        let stem = text::german_stem(&word.text);
        let part =
            if stem.len() >= SHORTEST_PART && word.text.starts_with(&stem) { &stem } else { &word.text };
        let is_compound = |other: &str| {
            other.len() >= part.len() + 3 && other.rfind(part.as_str()).is_some_and(|at| at == 0 || at > 2)
        };
        let compounds = index
            .vocabulary()
            .filter(|(id, other)| is_compound(other) && forms.iter().all(|(known, _)| known != id));
        forms.extend(compounds.map(|(id, _)| (id, COMPOUND_WEIGHT)).collect::<Vec<_>>());
    }
    forms
}

/// Also the words that stand for it.
pub fn forms_and_synonyms(index: &WordIndex, word: &Word, query: &SearchTerms) -> Vec<Form> {
    let mut forms = forms(index, word, query);
    for id in synonyms::of(&word.text).flat_map(|other| index.forms(other, Some(false))) {
        if forms.iter().all(|(known, _)| *known != id) {
            forms.push((id, SYNONYM_WEIGHT));
        }
    }
    forms
}

/// The known words that a German compound is made of, the longest at each end.
pub fn parts(candidates: &Candidates, word: &Word) -> Vec<Word> {
    let text = word.text.as_str();
    let length = word.text.len();
    if word.token != Token::Word || !text.is_ascii() || !(2 * SHORTEST_PART..40).contains(&length) {
        return vec![];
    }
    let is_known = |part: &&str| {
        !text::is_stop_word(part, true)
            && candidates.indexes.iter().any(|index| !index.words.forms(part, Some(true)).is_empty())
    };
    let lengths = || (SHORTEST_PART..=length - SHORTEST_PART).rev();
    let head = lengths().map(|part| &text[length - part..]).find(is_known);
    let modifier = lengths().map(|part| &text[..part]).find(is_known);
    head.into_iter()
        .chain(modifier)
        .map(|part| Word { text: part.into(), token: Token::Part, is_capitalised: false, ..*word })
        .collect()
}

pub struct Occurrence {
    pub place: Place,
    /// Each form by its weight.
    pub times: f32,
    pub sections: Sections,
}

/// Each place once, in order.
pub fn occurrences(candidates: &Candidates, forms: impl Fn(&WordIndex) -> Vec<Form>) -> Vec<Occurrence> {
    let mut found = Vec::new();
    for (number, index) in candidates.indexes.iter().enumerate() {
        for (id, weight) in forms(&index.words) {
            let postings =
                index.words.term(id).postings.iter().filter(|posting| candidates.has((number, posting.slot)));
            found.extend(postings.map(|posting| Occurrence {
                place: (number, posting.slot),
                times: weight * f32::from(posting.count),
                sections: posting.sections,
            }));
        }
    }
    // A stable sort merges runs that are already in order.
    found.sort_by_key(|occurrence| occurrence.place);
    found.dedup_by(|next, kept| {
        if next.place == kept.place {
            kept.times += next.times;
            kept.sections |= next.sections;
        }
        next.place == kept.place
    });
    found
}
