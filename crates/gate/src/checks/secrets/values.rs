//! Whether a value in a credential's place is one.

use std::ops::Range;

use mempane_domain::text::{self, among};

use crate::checks::pattern;

pattern! {
    PLACEHOLDER = r"(?i)^(?:[$<{%\[(~/.]|\*{3}|(?:https?|op|vault|arn):|(?:process|os|env|self|config|settings|secrets|var|local|data|module|random_\w+)\.|:)
        |x{4}|\.\.\.|your[_-]|example|placeholder|redacted|dummy|\bfake|change_?me|replace[_-]?me|not[_-]?(?:a[_-]?)?real|[_-]here$
        |^(?:my|the|some|test|sample|demo|dev|local|new|old|user|db|super)[_-]?(?:secret[_-]?)?(?:password|pass|secret|token|key)$|\w\(|^(?-i:[A-Z]+[0-9]?(?:_[A-Z0-9]+)+)$|^\S+@\S+\.[a-z]+$
        |^[a-z_.-]+(?:/[\w.-]+)+$|\.(?:env|json|ya?ml|txt|pem|toml|md)$";
    NAME = r"^[a-z]+\d{0,2}(?:[._/-][a-z]*\d{0,2})+$";
    /// Words with digits that turn up near credentials without being one.
    TECHNICAL_TERM = r"(?i)^(?:argon2\w*|pbkdf2|sha-?\d+|md5|aes-?\d+\S*|rsa-?\d+|[hre]s\d{3}|ed25519|base\d\d|utf-?8|oauth2?
        |1password|fido2|2fa|x\.?509|v?\d+(?:\.\d+)+|\d+-\w+|(?-i:[A-Z]+-\d+))(?:-[a-z]+)*$";
}

/// What is said about a password, rather than the password.
const DESCRIPTIONS: &str = "required optional empty blank null none nil true false string str text secret private \
    unknown wrong correct incorrect invalid valid weak strong long short secure insecure safe unsafe random unique \
    different same new old gone lost forgotten set unset reset known kept sent missing mandatory default temporary \
    simple complex confidential sensitive available necessary public visible hidden ok fine good bad yes no \
    password passwort pass geheim leer falsch richtig sicher unsicher stark schwach lang kurz neu alt bekannt \
    unbekannt abgelaufen erforderlich notig pflicht weg vergessen hinterlegt vault bitwarden keepass lastpass";

fn is_description(word: &str) -> bool {
    let word = text::fold(word);
    among(DESCRIPTIONS, &word)
        || text::is_stop_word(&word, true)
        || ["ed", "ing", "ly", "able", "ive", "less", "ig", "lich", "iert"]
            .iter()
            .any(|ending| word.ends_with(ending))
        || ((word.starts_with("ge") || word.starts_with("ver")) && word.ends_with('t'))
}

pub fn is_real(value: &str) -> bool {
    !PLACEHOLDER.is_match(value.as_bytes()) && !TECHNICAL_TERM.is_match(value.as_bytes())
}

/// Letters mixed with digits or signs, as words are not.
pub fn is_scrambled(value: &str) -> bool {
    value.contains(char::is_alphabetic)
        && value.contains(|c: char| c.is_ascii_digit() || "!#$%&*+?@^".contains(c))
}

/// Of a host, a file or a resource: "db-01", "srv2.intern", "shop-postgres-v2".
pub fn is_name(value: &str) -> bool {
    NAME.is_match(value.as_bytes())
}

pub fn is_random(value: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let switches = value.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    value.len() >= 12 && (switches * 3 >= value.len() || (is_scrambled(value) && switches * 6 >= value.len()))
}

pub struct Value<'a> {
    pub range: Range<usize>,
    pub text: &'a str,
    pub quoted: bool,
    /// What follows it in its clause.
    pub rest: &'a str,
}

pub fn value_at(text: &str, at: usize) -> Option<Value<'_>> {
    let line = text.get(at..text.floor_char_boundary(at + 600))?.split('\n').next()?;
    let opening = line.len() - line.trim_start_matches(['"', '\'', '`', '*']).len();
    let closed = line[..opening].chars().next_back().and_then(|quote| line[opening..].find(quote));
    let length = closed.unwrap_or_else(|| {
        let word = line[opening..].split([' ', '"', '\'', '`']).next().unwrap_or_default();
        word.trim_end_matches(['.', ',', ';', ':', ')', '}']).len()
    });
    let (value, rest) = line[opening..].split_at(length);
    let rest = rest.split(['.', ',', ';', '(']).next().unwrap_or_default().trim();
    (length > 0).then(|| Value {
        range: at + opening..at + opening + length,
        text: value,
        quoted: closed.is_some(),
        rest,
    })
}

pub fn is_password(value: &Value, assigned: bool) -> bool {
    let text = value.text;
    let ends_clause = value.rest.is_empty();
    let is_phrase = value.rest.split(' ').count() >= 3
        && value.rest.split(' ').all(|word| word.chars().all(char::is_lowercase) && !is_description(word));
    if text.chars().all(|c| c.is_ascii_digit()) {
        return text.len() >= 4;
    }
    text.len() >= 4
        && (is_scrambled(text)
            || text.matches(['-', '_']).count() >= 2
            || (value.quoted && !among(DESCRIPTIONS, &text.to_lowercase()))
            || ((ends_clause || (assigned && value.rest.contains('='))) && !is_description(text))
            || (is_phrase && !text::is_stop_word(text, true) && !text.ends_with("ed")))
}
