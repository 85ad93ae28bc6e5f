use std::ops::Range;

use mempane_protocol::Span;
use unicode_normalization::UnicodeNormalization;

use super::{among, is_invisible, push_folded};

/// A text with its disguises removed, and the way back to places in the original.
pub struct View {
    pub text: String,
    /// For each byte, the code point of the original that it came from.
    origins: Vec<u32>,
}

/// Cyrillic and Greek letters that pass for Latin ones, and typographic marks.
const DISGUISES: &str = "аеорсухіјѕԁһАВЕКМНОРСТХІЅοανιρτΑΒΕΖΗΙΚΜΝΟΡΤΥΧ‘’‚“”„«»‐‑–−";
const DISGUISED: &str = "aeopcyxijsdhABEKMHOPCTXISoaviptABEZHIKMNOPTYX'''\"\"\"\"\"----";

pub fn undisguised(c: char) -> Option<char> {
    DISGUISES.chars().zip(DISGUISED.chars()).find(|(disguise, _)| *disguise == c).map(|(_, plain)| plain)
}

impl View {
    /// Without invisible characters, look-alike letters and runs of spaces.
    pub fn plain(original: &str) -> Self {
        Self::build(original, String::push)
    }

    /// Also in lower case and without accents.
    pub fn folded(original: &str) -> Self {
        Self::build(original, push_folded)
    }

    /// Also without the marks of Markdown's emphasis, which would part "do" from "**not**".
    pub fn prose(original: &str) -> Self {
        let mut view = Self::folded(original);
        if !view.text.contains(['*', '_', '~']) {
            return view;
        }
        let bytes = std::mem::take(&mut view.text).into_bytes();
        let is_of_word =
            |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let mut kept = Vec::with_capacity(bytes.len());
        for run in bytes.chunk_by(|one, next| one == next) {
            let (before, after) = (bytes.get(kept.len().wrapping_sub(1)), bytes.get(kept.len() + run.len()));
            let is_emphasis = match run {
                [b'*' | b'~', _, ..] => before != Some(&b'/') && after != Some(&b'/'),
                [b'*' | b'_', ..] => is_of_word(before) != is_of_word(after),
                _ => false,
            };
            kept.extend(run.iter().map(|_| !is_emphasis));
        }
        let text = bytes.iter().zip(&kept).filter(|(_, is_kept)| **is_kept).map(|(byte, _)| *byte).collect();
        view.text = String::from_utf8(text).expect("only ASCII marks were taken out");
        let mut kept = kept.into_iter();
        view.origins.retain(|_| kept.next() == Some(true));
        view
    }

    fn build(original: &str, push: fn(&mut String, char)) -> Self {
        let mut view = Self { text: String::with_capacity(original.len()), origins: Vec::new() };
        for (index, c) in (0..).zip(original.chars()) {
            let mut add = |c: char| match c {
                '\r' => {}
                ' ' | '\t' if view.text.ends_with(' ') => {}
                '\t' => view.text.push(' '),
                '\u{2028}' | '\u{2029}' => view.text.push('\n'),
                c if c.is_ascii() => push(&mut view.text, c),
                c => push(&mut view.text, undisguised(c).unwrap_or(c)),
            };
            match c {
                c if is_invisible(c) => {}
                c if c.is_ascii() => add(c),
                c => std::iter::once(c).nfkc().for_each(add),
            }
            view.origins.resize(view.text.len(), index);
        }
        view
    }

    pub fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        let origin = |at: usize| self.origins.get(at).or(self.origins.last()).copied().unwrap_or(0);
        Span { start: origin(range.start), end: origin(range.end.saturating_sub(1).max(range.start)) + 1 }
    }

    /// Sentences and lines, without the space around them.
    pub fn sentences(&self) -> Vec<Range<usize>> {
        let bytes = self.bytes();
        let mut sentences = Vec::new();
        let mut start = 0;
        for at in 0..bytes.len() {
            let closes = matches!(bytes[at], b'.' | b'!' | b'?')
                && bytes.get(at + 1) == Some(&b' ')
                && !is_abbreviation(&bytes[start..at]);
            if closes || bytes[at] == b'\n' || at + 1 == bytes.len() {
                let sentence = &self.text[start..=at];
                let from = start + sentence.len() - sentence.trim_start().len();
                if !sentence.trim().is_empty() {
                    sentences.push(from..from + sentence.trim().len());
                }
                start = at + 1;
            }
        }
        sentences
    }
}

fn is_abbreviation(before_dot: &[u8]) -> bool {
    let word = before_dot[before_dot.len().saturating_sub(6)..]
        .rsplit(|byte| *byte == b' ')
        .next()
        .unwrap_or_default();
    let word = String::from_utf8_lossy(word).to_lowercase();
    // "3. März" goes on, and so does "Dr. Lind".
    (word.len() < 3 && word.parse::<u8>().is_ok())
        || among("mr mrs ms dr prof st vs e.g i.e z z.b b bzw ca nr", &word)
}
