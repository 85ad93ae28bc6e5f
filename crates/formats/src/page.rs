//! Mempane's Markdown export: a list by project and category, with what is known of each memory after its text.

use std::sync::LazyLock;

use mempane_protocol::{Memory, PersonRef, Result, Source, State, days};
use regex::Regex;

use crate::{File, Record, markdown::shortened, pieces, text::Text};

const RESTRICTED: &str = "restricted: ";
const INDENTS: [(&str, &str); 2] = [(" ", "&#32;"), ("\t", "&#9;")];

static FACTS: LazyLock<Regex> = LazyLock::new(|| {
    let source = "inferred|user|record|import|summary|external";
    let day = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
    Regex::new(&format!(r"(?s)^(.+) _\(({source})(?:, (.+?))??, {day}((?:, [^\n]*)?)\)_(.*)$"))
        .expect("the pattern is valid")
});

/// Shown as it is, with no link, image, tag or heading made of it.
fn literal(text: &str) -> String {
    let line = |line: &str| {
        let words = line.trim_start();
        let indent = line[..line.len() - words.len()].to_owned();
        let indent = INDENTS.iter().fold(indent, |indent, (blank, entity)| indent.replace(blank, entity));
        let guard = if words.starts_with(['#', '-', '+', '=', '>', '~']) { "\\" } else { "" };
        let escaped =
            words.chars().flat_map(|c| "\\`*[]<&".contains(c).then_some('\\').into_iter().chain([c]));
        indent + guard + &escaped.collect::<String>()
    };
    text.lines().map(line).collect::<Vec<_>>().join("  \n  ")
}

fn unescaped(literal: &str) -> String {
    let line = |line: &str| {
        let mut rest = line.trim();
        let mut text = String::new();
        while let Some((blank, after)) =
            INDENTS.iter().find_map(|(blank, entity)| Some((blank, rest.strip_prefix(entity)?)))
        {
            text += blank;
            rest = after;
        }
        let mut chars = rest.chars().peekable();
        while let Some(c) = chars.next() {
            text.push(chars.next_if(|next| c == '\\' && next.is_ascii_punctuation()).unwrap_or(c));
        }
        text
    };
    literal.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// `restricted` gives the names of those of a memory's people who are restricted.
pub fn project_heading(name: &str) -> String {
    format!("# {}\n", literal(name))
}

pub fn category_heading(category: Option<&str>) -> String {
    category.map_or("\n".into(), |category| format!("\n## {}\n\n", literal(category)))
}

/// `restricted` has the names of those of its people whose data is restricted.
pub fn line(memory: &Memory, restricted: &str) -> String {
    let ends = memory.expires_at.map(|end| ("expires", end)).or(memory.review_at.map(|end| ("review", end)));
    let facts = [
        Some(memory.source.r#type.to_string()),
        memory.source.r#ref.as_deref().map(literal),
        Some(days::of(memory.created_at).to_string()),
        ends.map(|(what, end)| format!("{what} {}", days::of(end))),
        Some(memory.state.to_string()).filter(|state| state != "active"),
        memory.paused.then(|| "paused".into()),
        (!restricted.is_empty()).then(|| format!("{RESTRICTED}{}", literal(restricted))),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    format!("- {} _({})_\n", literal(&memory.text), facts.join(", "))
}

/// Each line that starts at the margin, with the indented and empty lines after it, and its place among the lines.
fn blocks(text: &str) -> impl Iterator<Item = (u32, String)> {
    let mut lines = (0..).zip(text.lines().map(|line| line.replace('\u{a0}', " "))).peekable();
    std::iter::from_fn(move || {
        let (place, mut block) = lines.next()?;
        while let Some((_, more)) =
            lines.next_if(|(_, line)| line.is_empty() || line.starts_with([' ', '\t']))
        {
            block.extend(["\n", &more]);
        }
        Some((place, block.trim().into()))
    })
}

pub fn looks_like(start: &str) -> bool {
    blocks(start).take(20).any(|(_, block)| block.strip_prefix("- ").is_some_and(|item| FACTS.is_match(item)))
}

fn record(item: &str) -> Record {
    let Some(facts) = FACTS.captures(item) else { return Record::new("markdown", unescaped(item)) };
    // Somebody may have typed on at the end of the line.
    let mut record = Record::new("markdown", unescaped(&format!("{}{}", &facts[1], &facts[5])));
    let (standing, names) = facts[4].split_once(RESTRICTED).unwrap_or((&facts[4], ""));
    record.write.source = Some(Source {
        r#type: crate::no_higher_than_import(facts[2].parse().ok()),
        r#ref: facts.get(3).map(|reference| unescaped(reference.as_str())),
    });
    record.state = standing.split(", ").find_map(|word| word.parse().ok()).unwrap_or(State::Active);
    record.paused = standing.split(", ").any(|word| word == "paused");
    let names = unescaped(names);
    record.restricted = names
        .split("; ")
        .filter(|name| !name.is_empty())
        .map(|name| PersonRef::IdOrName(name.into()))
        .collect();
    record.write.subjects = Some(record.restricted.clone()).filter(|people| !people.is_empty());
    record
}

pub fn read(file: &mut File, text: &mut Text) -> Result<()> {
    let mut project = None;
    let mut category = None;
    pieces::each(file, text, |file, piece| {
        for (place, block) in blocks(&piece.text).filter(|(_, block)| !block.is_empty()) {
            if let Some(name) = block.strip_prefix("# ") {
                project = Some(shortened(&unescaped(name)));
                category = None;
            } else if let Some(name) = block.strip_prefix("## ") {
                category = Some(shortened(&unescaped(name)));
            } else {
                let mut record = record(block.strip_prefix("- ").unwrap_or(&block));
                // The page does not say who chose a category, and one that Mempane guessed must open no grant.
                record.project = project.clone();
                record.filed = category.is_some();
                record.write.category.clone_from(&category);
                file.emit(piece.first_line + place, record)?;
            }
        }
        Ok(())
    })
}
