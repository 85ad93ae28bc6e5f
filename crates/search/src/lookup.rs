//! Search in a list. Every word must be there, so that "all matches" is a set that one can act on;
//! the ranking is that of recall.

use mempane_domain::{
    micros,
    text::{self, Token},
};
use mempane_protocol::Time;

use crate::{
    candidates::Candidates,
    index::WordIndex,
    matching::{self, Occurrence},
    meaning::QueryVector,
    rank::{self, Hit, Ranking},
    terms::SearchTerms,
    typos,
};

const PREFIX_WEIGHT: f32 = 0.6;

pub struct Found<'a> {
    pub hits: Vec<Hit<'a>>,
    pub corrections: Vec<String>,
}

/// `forgiving` is for typing: it completes the last word, mends typos, and answers a question as recall would.
pub fn search<'a>(
    candidates: &Candidates<'a>,
    text: &str,
    forgiving: bool,
    vectors: &[QueryVector],
    now: Time,
) -> Found<'a> {
    let query = SearchTerms::parse(text, now);
    let mut ranking = Ranking::new(candidates, &query);
    let mut corrections = Vec::new();
    let sought: Vec<_> = query.sought().into_iter().filter(|word| word.token != Token::Part).collect();
    let unfinished = query
        .words
        .iter()
        .rfind(|word| word.token == Token::Word)
        .filter(|_| forgiving && !text.ends_with(' '));
    for word in &sought {
        let forms = |index: &WordIndex| {
            let mut forms = matching::forms(index, word, &query);
            if unfinished == Some(word) {
                let longer = index
                    .vocabulary()
                    .filter(|(_, other)| other.len() > word.text.len() && other.starts_with(&word.text));
                forms.extend(longer.map(|(id, _)| (id, PREFIX_WEIGHT)));
            }
            forms
        };
        let mut found = matching::occurrences(candidates, forms);
        if found.is_empty() && forgiving {
            found = matching::occurrences(candidates, |index| typos::near(index, &word.text));
            // Named from a memory that the caller may see.
            corrections.extend(found.first().and_then(|Occurrence { place: (index, slot), .. }| {
                let index = &candidates.indexes[*index].words;
                let (used, _) = typos::near(index, &word.text)
                    .into_iter()
                    .find(|(id, _)| index.entry(*slot).terms.contains(id))?;
                Some(index.term(used).word.to_string())
            }));
        }
        ranking.add_word(word, &found, 1.0);
    }
    ranking.require(sought.len());
    let hits = ranking.hits(micros(now));
    if hits.is_empty() && forgiving && is_question(text) {
        return Found { hits: rank::relevant(candidates, &query, vectors, now), corrections: vec![] };
    }
    Found { hits, corrections }
}

/// A sentence rather than keywords: it has small words.
pub fn is_question(text: &str) -> bool {
    let folded = text::fold(text);
    folded.split_whitespace().count() > 2 && text::looks_german(folded.split_whitespace()).is_some()
}
