//! The YAML block at the top of a Markdown file, as far as notes need it.

use std::{collections::HashMap, sync::LazyLock};

use regex::{Captures, Regex};
use yaml_rust2::{Event, ScanError, parser::Parser};

static PLAIN_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^([ \t]*(?:[\w.-]+:|-))[ \t]+([^\s|>].*)$").expect("the pattern is valid")
});

/// The block and the text after it. Prose between two rules is no front matter.
pub fn split(text: &str) -> (&str, &str) {
    let is_field = |line: &str| {
        line.split_once(':').is_some_and(|(name, _)| {
            name.trim_matches(['"', '\'']).chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
        })
    };
    let is_yaml = |(matter, _): &(&str, &str)| {
        let mut lines = matter.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.next().is_none_or(is_field)
            && lines.all(|line| line.contains(':') || line.starts_with([' ', '\t', '-', ']', '}']))
    };
    let block = text
        .strip_prefix("---")
        .filter(|rest| rest.starts_with('\n'))
        .and_then(|rest| rest.split_once("\n---"));
    block.filter(is_yaml).unwrap_or(("", text))
}

/// The `name: value` pairs at any depth, each value as it is spelt and on one line. A list's items are parted by commas.
pub fn fields(matter: &str) -> HashMap<String, String> {
    // Models write values such as `Use pnpm: never npm` unquoted, and their clients read those as text.
    parse(matter).or_else(|_| parse(&with_values_quoted(matter))).unwrap_or_default()
}

fn with_values_quoted(matter: &str) -> String {
    let quoted = |field: &Captures| match parse(field[0].trim_start()) {
        Ok(_) => field[0].to_owned(),
        Err(_) => format!("{} '{}'", &field[1], field[2].replace('\'', "''")),
    };
    PLAIN_VALUE.replace_all(matter, quoted).into_owned()
}

enum Within {
    List { of: Option<String> },
    Mapping { awaits_value_of: Option<String> },
}

/// From events, since a tree would repeat what each alias names, which a short file can make endless.
fn parse(matter: &str) -> Result<HashMap<String, String>, ScanError> {
    let mut parser = Parser::new_from_str(matter);
    let mut fields = HashMap::<String, String>::new();
    let mut open = Vec::new();
    loop {
        let (text, mut opened) = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(fields),
            Event::Scalar(text, ..) => (text.split_whitespace().collect::<Vec<_>>().join(" "), None),
            Event::Alias(_) => (String::new(), None),
            Event::SequenceStart(..) => (String::new(), Some(Within::List { of: None })),
            Event::MappingStart(..) => (String::new(), Some(Within::Mapping { awaits_value_of: None })),
            Event::SequenceEnd | Event::MappingEnd => {
                open.pop();
                continue;
            }
            _ => continue,
        };
        match open.last_mut() {
            Some(Within::Mapping { awaits_value_of }) => match (awaits_value_of.take(), &mut opened) {
                (Some(name), Some(Within::List { of })) => *of = Some(name),
                (Some(name), _) if !text.is_empty() => drop(fields.insert(name, text)),
                (Some(_), _) => {}
                (None, _) => *awaits_value_of = Some(text),
            },
            Some(Within::List { of: Some(name) }) if !text.is_empty() => {
                let items = fields.entry(name.clone()).or_default();
                items.extend([if items.is_empty() { "" } else { ", " }, &text]);
            }
            _ => {}
        }
        open.extend(opened);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_description_is_read_however_it_is_written() {
        let cases = [
            ("description: Oven notes", Some("Oven notes")),
            ("description: \"Say \\\"oven\\\"\"", Some("Say \"oven\"")),
            ("description: 'The oven''s door' # a remark", Some("The oven's door")),
            ("description: >-\n  Oven\n  notes\ntype: user", Some("Oven notes")),
            ("description: Oven\n  notes", Some("Oven notes")),
            ("metadata: {tags: [a, b], description: 007}", Some("007")),
            ("name: 'Oven'\ndescription: Rule: it's off at night", Some("Rule: it's off at night")),
            ("description: `oven` is a command", Some("`oven` is a command")),
            ("description: \"Hot\" means 900", Some("\"Hot\" means 900")),
            ("tags:\n  - description\n  - oven", None),
            ("description:", None),
            ("description:\n  - *.sql\n  - \"db/**\"", Some("*.sql, db/**")),
        ];
        for (matter, expected) in cases {
            assert_eq!(super::fields(matter).get("description").map(String::as_str), expected, "{matter}");
        }
    }
}
