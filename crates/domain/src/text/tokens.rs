use std::borrow::Cow;

use super::{is_invisible, push_folded};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    Word,
    /// A part of a word in camel case, given after the whole word.
    Part,
    /// One character of a script without spaces.
    Character,
    /// Two neighbouring characters of such a script.
    Pair,
    Symbol,
}

/// Chinese, Japanese, Korean and Thai, where spaces do not mark where a word ends.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{e00}'..='\u{e7f}' | '\u{1100}'..='\u{11ff}' | '\u{3005}' | '\u{3040}'..='\u{30fa}' | '\u{30fc}'..='\u{30ff}'
        | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || (!c.is_ascii() && !is_unspaced(c) && (c.is_alphanumeric() || is_combining_mark(c)))
}

/// Calls `emit` with each token, folded.
pub fn tokenize(text: &str, mut emit: impl FnMut(Token, &str)) {
    let text: Cow<str> = if text.is_ascii() {
        text.into()
    } else {
        text.nfkc().filter(|c| !is_invisible(*c)).collect::<String>().into()
    };
    let mut folded = String::new();
    let mut emit_folded = |token, raw: &str| {
        if is_folded(raw.as_bytes()) {
            return emit(token, raw);
        }
        folded.clear();
        raw.chars().for_each(|c| push_folded(&mut folded, c));
        if !folded.is_empty() {
            emit(token, &folded);
        }
    };
    let mut rest = text.trim_ascii_start();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if let Some(plain) = plain_word(rest.as_bytes()) {
            length = plain;
            emit_folded(Token::Word, &rest[..length]);
        } else if is_word_character(first) {
            length = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
            length += language_suffix(&rest[..length], &rest[length..]);
            // "e-mail" is also "email".
            if let Some(second) = rest
                .strip_prefix(first)
                .and_then(|after| after.strip_prefix('-'))
                .filter(|_| length == 1 && first.is_alphabetic())
            {
                emit_folded(
                    Token::Part,
                    &format!("{first}{}", second.split(|c| !is_word_character(c)).next().unwrap_or_default()),
                );
            }
            emit_folded(Token::Word, &rest[..length]);
            camel_case_parts(&rest[..length], |part| emit_folded(Token::Part, part));
        } else if is_unspaced(first) {
            emit_folded(Token::Character, &rest[..length]);
            if let Some(second) = rest[length..].chars().next().filter(|c| is_unspaced(*c)) {
                emit_folded(Token::Pair, &rest[..length + second.len_utf8()]);
            }
        } else if !first.is_whitespace() {
            emit_folded(Token::Symbol, &rest[..length]);
        }
        rest = rest[length..].trim_ascii_start();
    }
}

fn is_folded(word: &[u8]) -> bool {
    word.iter().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
}

/// The length of the word at the start, if it is of the usual kind that no rule below applies to.
#[inline]
fn plain_word(text: &[u8]) -> Option<usize> {
    let (_, rest) = text.split_first().filter(|(first, _)| first.is_ascii_alphabetic())?;
    let length = 1 + rest.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
    text.get(length).is_none_or(|next| matches!(next, b' ' | b'.' | b',' | b'\n')).then_some(length)
}

/// C, C++ and C# are three words.
fn language_suffix(word: &str, after: &str) -> usize {
    let suffix = ["++", "#"].into_iter().find(|suffix| word.len() == 1 && after.starts_with(suffix));
    suffix.filter(|_| word.starts_with(|c: char| c.is_ascii_alphabetic())).map_or(0, str::len)
}

fn camel_case_parts(word: &str, mut emit: impl FnMut(&str)) {
    let bytes = word.as_bytes();
    let mut start = 0;
    for at in 1..bytes.len() {
        let ends_acronym = bytes[at - 1].is_ascii_uppercase()
            && bytes[at + 1..].iter().take_while(|b| b.is_ascii_lowercase()).nth(1).is_some();
        if bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || ends_acronym) {
            emit(&word[start..at]);
            start = at;
        }
    }
    if start > 0 {
        emit(&word[start..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_and_folds() {
        let cases = [
            ("Straße, café", "strasse , cafe"),
            ("C++ or C#?", "c++ or c# ?"),
            ("parseHTTPResponse URLs", "parsehttpresponse parse http response urls"),
            ("用Go部署", "用 go 部 部署 署"),
            ("ｆｕｌｌ wi\u{200b}dth", "full width"),
        ];
        for (text, expected) in cases {
            let mut tokens = vec![];
            tokenize(text, |_, token| tokens.push(token.to_owned()));
            assert_eq!(tokens.join(" "), expected);
        }
    }
}
