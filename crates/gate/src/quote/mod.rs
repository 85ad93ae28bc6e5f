//! "The user said so" can be checked: a hook shows Mempane what the user typed.

mod own_words;
mod vouching;

use mempane_domain::text::{self, View};

pub use own_words::own_words;
pub(crate) use vouching::vouches_for;

/// Somebody who uses no full stops makes one sentence of a whole prompt. Past this, it is no quote.
const LONGEST_BYTES: usize = 1_000;

/// The whole sentences of the user's that hold this quote, so that no "never" can be cut off. `typed` is from `own_words`.
pub fn widened<'a>(quote: &str, typed: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let quote = View::folded(&text::canonical(quote)).text;
    let quote = quote.trim_matches(|c: char| !c.is_alphanumeric());
    typed.into_iter().filter(|_| !quote.is_empty()).find_map(|prompt| {
        let view = View::folded(prompt);
        let start = view.text.replace('\n', " ").find(quote)?;
        let mut sentences = view.sentences();
        sentences.retain(|sentence| sentence.start < start + quote.len() && start < sentence.end);
        let span = view.span(&(sentences.first()?.start..sentences.last()?.end));
        let whole: String = prompt.chars().take(span.end as usize).skip(span.start as usize).collect();
        Some(whole).filter(|whole| whole.len() <= LONGEST_BYTES && !whole.contains(own_words::GAP))
    })
}
