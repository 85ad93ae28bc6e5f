//! The part of a long memory that answers the query.

use std::ops::Range;

use mempane_domain::text;

/// Being the closest in meaning counts as much as this many words that no other passage has.
const FOR_CLOSEST: f32 = 1.5;

pub struct Sought<'a> {
    /// The query's stems.
    pub words: &'a [String],
    /// The closest in meaning, if a model is on.
    pub passage: Option<usize>,
}

fn best_passage(text: &str, sought: &Sought) -> Range<usize> {
    let mut passages = text::passages(text);
    let folded: Vec<_> = passages.iter().map(|range| text::fold(&text[range.clone()])).collect();
    let mut scores =
        Vec::from_iter((0..passages.len()).map(|at| FOR_CLOSEST * f32::from(sought.passage == Some(at))));
    for word in sought.words {
        let with_it: Vec<_> = (0..passages.len()).filter(|at| folded[*at].contains(word.as_str())).collect();
        with_it.iter().for_each(|at| scores[*at] += (with_it.len() as f32).sqrt().recip());
    }
    let best = (0..passages.len()).rev().max_by(|a, b| scores[*a].total_cmp(&scores[*b]));
    passages.swap_remove(best.unwrap_or(0))
}

/// The best passage or, if that is too long, a little before the first of the query's words in it.
fn start_of_excerpt(text: &str, sought: &Sought, tokens: usize) -> usize {
    let passage = best_passage(text, sought);
    if text::estimate_tokens(&text[passage.clone()]) + 8 <= tokens {
        return passage.start;
    }
    let is_wanted = |piece: &&str| {
        let own = text::fold(piece.trim());
        let is_of = |word: &String| {
            own.contains(word.as_str()) || (own.starts_with(text::is_unspaced) && word.starts_with(&own))
        };
        !own.is_empty() && sought.words.iter().any(is_of)
    };
    let pieces: Vec<_> =
        text[passage.clone()].split_inclusive(|c: char| c.is_whitespace() || text::is_unspaced(c)).collect();
    let skipped = pieces.iter().position(is_wanted).unwrap_or(0).saturating_sub(tokens / 8);
    passage.start + pieces[..skipped].iter().map(|piece| piece.len()).sum::<usize>()
}

/// From the best passage on, within a budget that counts the escapes of quoting.
pub fn of(text: &str, sought: &Sought, tokens: usize) -> String {
    let start = start_of_excerpt(text, sought, tokens);
    let rest = &text[start..];
    let mut quarters = 0;
    let too_long = |(_, c): &(usize, char)| {
        quarters += text::quarter_tokens(*c)
            + usize::from(matches!(c, '\n' | '"' | '\\'))
            + 6 * usize::from(*c == '<' || text::is_invisible(*c));
        quarters > 4 * tokens.saturating_sub(4)
    };
    let cut = rest
        .char_indices()
        .find(too_long)
        .map(|(at, _)| rest[..at].rfind(' ').filter(|space| space + 30 > at).unwrap_or(at));
    let [before, after] = [start > 0, cut.is_some()].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{before}{}{after}", rest[..cut.unwrap_or(rest.len())].trim())
}
