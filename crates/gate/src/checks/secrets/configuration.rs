//! Credentials that their place in a configuration, a command or a table gives away.

use mempane_domain::text::View;
use mempane_protocol::Rule;

use super::values::{is_random, is_real, is_scrambled};
use crate::checks::{Hit, pattern};

/// How the name of a setting that holds one ends.
const NAME: &str = r"[\w.-]*(?:pass(?:word|wd|wort|phrase)?|pwd?|secret|token|auth|key|credentials?)";
const VALUE: &str = r#"([^\s"'`<,;|\\]{5,}[^\s"'`<,;|\\).}])"#;

pattern! {
    /// The value follows its name: after a sign, in an element, in a block of YAML, or in a pair of `name` and `value`.
    SETTING = format!(r#"(?i)(?:(?:name|key)["']? ?[=:>] ?["']?{NAME}["']?(?:</\w+>)?,?\s*(?:type[^\n]*\s*)?[<"']?value["']? ?[=:>] ?
        |{NAME}(?:_?(?:b64|base64))?\\?["']?\]?(?: ?(?:=>|:=|[=:]) ?(?:[|>][+-]?\s+|convertto-securestring )?|>\s*(?:<!\[CDATA\[)?|["'], ?|\(|</key>\s*<string>)
        |variable "{NAME}" \{{[^}}]*?default ?= ?
        |--{NAME}[ =]|\b(?:requirepass|masterauth|bindpw|rootpw|identified (?:with \w+ )?by|convertto-securestring(?: -string)?|enable secret(?: \d)?|psk) ?=? ?
        |\b(?:set|env|define|setx|setenv) {NAME} |--from-literal=\w+=)\\?["'`]?{VALUE}"#);
    /// The value follows a user's name.
    AFTER_USER = format!(r#"(?m)^[\w.*-]+:(?:\d+|\*):[\w*-]+:[\w*.-]+:(\S{{6,}})$|\b(?:htpasswd -\w*b\w* \S+ \S+ |(?:ldap\w+|openssl|keytool|mongo\w*|sqlcmd|az login|oc login|zip) (?:.{{0,100}}? )?(?:-[wpP]|-storepass|-pass\w* pass:) ?
        |(?:echo ["']?\w+:)|sqlplus \w+/|(?i:auth ?= ?\(|basic_?auth\(|\.login\(|getconnection\([^,]+, ?)["'][^"']+["'], ?)["']?{VALUE}|\b\w+:([^\s@/:]{{6,}})@tcp\("#);
    COLUMN = format!(r#"(?i)^[ *"`]*(?:\w+ )?{NAME}[ *"`]*$"#);
    INSERT = r"(?i)\binsert into \S+ ?\(([^)]+)\)\s*values\s*\(([^;]+)";
}

fn is_credential(value: &str) -> bool {
    let is_made_of_words =
        value.split(['-', '_', ':', '.', '/']).all(|part| !is_scrambled(part) || part.len() < 4);
    is_real(value)
        && (is_random(value) || (is_scrambled(value) && !is_made_of_words) || is_phrase_with_digits(value))
}

/// Such as "Tulip-Harbour-83". A setting's other values are in lower case.
fn is_phrase_with_digits(value: &str) -> bool {
    is_scrambled(value) && value.contains(char::is_uppercase) && value.contains(char::is_lowercase)
}

/// The cells below a heading such as "Password", in a table of Markdown or CSV, and those beside it.
fn cells(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut column, mut start) = (Vec::new(), None, 0);
    for line in text.split_inclusive('\n') {
        let separator = ['|', ';', ','].into_iter().find(|sign| line.contains(*sign));
        let mut at = start;
        let mut heading = None;
        for (place, cell) in line.split(|c| Some(c) == separator).enumerate().filter(|_| separator.is_some())
        {
            let inner = cell.trim_matches([' ', '\n', '`', '"', '*']);
            let from = at + cell.find(inner).unwrap_or(0);
            let is_beside = separator == Some('|') && heading.is_some_and(|heading| heading + 1 == place);
            found.extend(
                ((column == Some(place) || is_beside) && !inner.contains(' '))
                    .then_some(from..from + inner.len()),
            );
            heading = heading.or(COLUMN.is_match(inner.as_bytes()).then_some(place));
            at += cell.len() + 1;
        }
        column = heading.or(column).filter(|_| separator.is_some());
        start += line.len();
    }
    found
}

/// In SQL, the values for a column such as `password`.
fn inserted(view: &View) -> Vec<std::ops::Range<usize>> {
    let in_statement = |found: regex::bytes::Captures| {
        let column = found[1].split(|byte| *byte == b',').position(|name| COLUMN.is_match(name))?;
        let values = found.get(2)?;
        let mut cells = view.text.get(values.range())?.split(',');
        let start = values.start() + cells.by_ref().take(column).map(|cell| cell.len() + 1).sum::<usize>();
        let (before, rest) = cells.next()?.split_once('\'')?;
        let start = start + before.len() + 1;
        Some(start..start + rest.find('\'')?)
    };
    INSERT.captures_iter(view.bytes()).filter_map(in_statement).collect()
}

pub fn find(view: &View) -> Vec<Hit> {
    let captured =
        [&SETTING, &AFTER_USER].into_iter().flat_map(|pattern| pattern.captures_iter(view.bytes()));
    let mut values: Vec<_> = captured
        .filter(|found| !super::NOT_A_CREDENTIAL.is_match(found.get_match().as_bytes()))
        .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.range()))
        .collect();
    values.extend(inserted(view));
    if view.text.contains(['\n', '|']) {
        values.extend(cells(&view.text));
    }
    values.retain(|range| {
        view.text.get(range.clone()).is_some_and(|value| value.len() >= 6 && is_credential(value))
    });
    values.into_iter().map(|range| Hit { rule: Rule::Password, range }).collect()
}
