//! Normalising and splitting text. Nothing here knows about memories.

mod passages;
mod patterns;
mod stems;
mod stop_words;
mod tokens;
mod view;

pub use passages::passages;
pub use patterns::{Pattern, compile, release_pattern_caches};
pub use stems::{english_stem, german_stem, is_irregular_past};
pub use stop_words::{is_stop_word, looks_german};
pub use tokens::{Token, is_unspaced, tokenize};
use unicode_normalization::UnicodeNormalization;
pub use view::{View, undisguised};

/// Characters that take no room, or change the direction of what follows.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0000}'..='\u{e0fff}')
        || (c.is_control() && !matches!(c, '\n' | '\r' | '\t'))
}

/// The same for texts that differ only in case and spacing.
pub fn canonical(text: &str) -> String {
    let lower = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfc().filter(|c| !is_invisible(*c)).collect::<String>().to_lowercase().replace('ß', "ss")
    };
    lower.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Appends a character in lower case and without its accent.
pub fn push_folded(folded: &mut String, c: char) {
    if c.is_ascii() {
        return folded.push(c.to_ascii_lowercase());
    }
    if is_unspaced(c) {
        return folded.push(c);
    }
    for part in c.to_lowercase().nfd() {
        match part {
            '\u{300}'..='\u{36f}' => {}
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            other => folded.push(other),
        }
    }
}

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    text.nfkc().filter(|c| !is_invisible(*c)).for_each(|c| push_folded(&mut folded, c));
    folded
}

/// The start of a text on one line, for links and previews.
pub fn first_words(text: &str, chars: usize) -> String {
    let line = text.split_whitespace().take(chars).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}

/// A cautious estimate that needs no model's tokenizer: four ASCII characters to a token, other characters dearer.
pub fn estimate_tokens(text: &str) -> usize {
    text.chars().map(quarter_tokens).sum::<usize>().div_ceil(4)
}

pub fn quarter_tokens(c: char) -> usize {
    match c.len_utf8() {
        1 => 1,
        2 => 2,
        _ => 4,
    }
}

/// Whether a list of words, separated by spaces, has this one.
pub fn among(list: &str, word: &str) -> bool {
    !word.is_empty()
        && list.match_indices(word).any(|(at, _)| {
            let bounded = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_whitespace);
            bounded(list.as_bytes().get(at.wrapping_sub(1))) && bounded(list.as_bytes().get(at + word.len()))
        })
}
