//! Text with a memory on each line, such as ChatGPT's list when it is pasted.

use std::sync::LazyLock;

use regex::Regex;

use crate::{Record, dates};

/// What a settings page has around its memories.
const PAGE_FURNITURE: &str = "saved memories|manage memories|manage|memory|memories|memory full|search memories|search|delete|delete all|\
    clear chatgpt's memory|forget|learn more|copy|copy code|edit|close|sort|newest|oldest|gespeicherte erinnerungen|erinnerungen|\
    erinnerungen verwalten|erinnerungen durchsuchen|löschen|alle löschen|mehr erfahren|kopieren|schließen";
const TOPICS: &str = "identity career work projects preferences instructions interests hobbies personal professional family \
    relationships health home travel education goals tools skills background context details information facts profile \
    general other miscellaneous life style notes beruf arbeit projekte vorlieben interessen persönliches familie sonstiges";
const GROUP_BYTES: usize = 400;
const WRAPPED_BYTES: std::ops::Range<usize> = 60..2_000;

static DATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:[0-9]+[.)] +|[-*•] +)?\[([0-9]{4}-[0-9]{2}(?:-[0-9]{2})?|(?i-u:unknown))\][ .:–—-]*(.+)")
});

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are valid")
}

static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[•◦‣] *|(?:[-*+]|[0-9]{1,3}[.)]) +)"));
static HEALTH: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)\b(?:health|medical|gesundheit)\b"));
/// What a product says after its list.
static OFFER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u)^(?:let me know|would you like me|sag mir|soll ich) [ -~]*(?:forget|update|remove|vergess|entfern)",
    )
});

fn is_furniture(line: &str) -> bool {
    let lower = line.to_lowercase().replace('’', "'");
    let bare = lower.trim_matches(|c: char| !c.is_alphanumeric());
    bare.is_empty()
        || lower.starts_with("```")
        || PAGE_FURNITURE.split('|').any(|label| label == bare)
        || bare.ends_with("% full")
        || bare.starts_with("chatgpt remembers ")
        || bare.starts_with("chatgpt tries to remember")
}

/// A few words in title case that name a topic. "Vegan" and "Uses Vim" are memories.
fn is_heading(line: &str) -> bool {
    let words: Vec<_> = line.split(' ').collect();
    let is_topic = |word: &&str| TOPICS.split_whitespace().any(|topic| topic == word.to_lowercase());
    words.len() < 4
        && words.iter().all(|word| word.starts_with(char::is_uppercase) || *word == "&")
        && (words.contains(&"&") || words.last().is_some_and(is_topic))
}

/// A sentence that was broken to fit a width.
fn is_wrapped(last: &str, line: &str) -> bool {
    WRAPPED_BYTES.contains(&last.len())
        && !last.ends_with(['.', '!', '?', ':'])
        && last.starts_with(char::is_uppercase)
        && line
            .split(' ')
            .next()
            .is_some_and(|word| word.trim_end_matches([',', '.']).chars().all(char::is_lowercase))
        && !line.is_empty()
}

/// A key block, or a label and its value on the next line, stays one piece: apart, the gate would pass the secret.
fn whole_lines(text: &str) -> Vec<(u32, String)> {
    let mut lines: Vec<(u32, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let goes_on = |last: &str| {
            let is_in_block =
                last.contains("-----BEGIN") && !last.contains("-----END") && last.len() < 16_384;
            is_in_block
                || is_wrapped(last, line)
                || (last.len() < WRAPPED_BYTES.end
                    && last.ends_with([':', '='])
                    && !line.is_empty()
                    && !line.contains(' '))
        };
        match lines.last_mut().filter(|(_, last)| goes_on(last)) {
            Some((_, last)) => last.extend([if last.contains("-----BEGIN") { "\n" } else { " " }, line]),
            None => lines.push((number, line.into())),
        }
    }
    lines
}

pub fn is_from_chatgpt(text: &str) -> bool {
    let lines: Vec<_> =
        text.lines().map(str::trim).filter(|line| line.split(' ').count() > 3).take(200).collect();
    lines.iter().filter(|line| DATED.is_match(line)).count() * 3 > lines.len()
        || text
            .lines()
            .take(5)
            .any(|line| line.trim_matches(['#', ' ']).eq_ignore_ascii_case("saved memories"))
}

/// A line of a product's list that says what the next ones are about.
fn title_in(line: &str) -> Option<&str> {
    let is_bold =
        line.strip_prefix("**").is_some_and(|rest| rest.find("**").is_none_or(|end| end + 3 >= rest.len()));
    (line.starts_with('#') || is_bold || line.ends_with(':') || is_heading(line))
        .then(|| line.trim_matches(['#', '*', ':', ' ']))
}

/// Titles are left out, so that a fact is the same memory however the product lays its list out. A mere word or two
/// mean nothing without theirs.
fn item_of_product(line: &str, title: &str) -> Record {
    let text = MARKER.replace(line, "").replace("**", "");
    let is_fragment = MARKER.is_match(line) && text.split(' ').count() < 3 && !text.ends_with('.');
    let text = if is_fragment && !title.is_empty() { format!("{title}: {text}") } else { text };
    let mut record = Record::new("chatgpt", text.trim());
    record.write.category = HEALTH.is_match(title).then(|| "Health".into());
    record
}

pub fn read(text: &str, is_product_list: bool) -> impl Iterator<Item = (u32, Record)> {
    let format = if is_product_list { "chatgpt" } else { "text" };
    let mut title = String::new();
    let mut record = move |line: &str| match DATED.captures(line) {
        Some(dated) => {
            Some(Record::new(format, &dated[2]).dated(dates::parse("date", &dated[1], None).ok().flatten()))
        }
        None if !is_product_list => Some(Record::new(
            format,
            line.trim_start_matches(['•', '◦', '‣']).trim_start_matches("- ").trim(),
        )),
        None => match title_in(line) {
            Some(new) => {
                title = new.into();
                None
            }
            None => (!OFFER.is_match(line)).then(|| item_of_product(line, &title)),
        },
    };
    let lines = whole_lines(text).into_iter().filter(|(_, line)| !is_furniture(line));
    lines.filter_map(move |(number, line)| Some((number, record(&line)?)))
}

/// Paragraphs; a long one is cut at its lines, since such lines are seldom wrapped.
pub fn in_groups(text: &str) -> Vec<String> {
    let lines: Vec<String> = whole_lines(text).into_iter().map(|(_, line)| line).collect();
    let paragraphs = lines.split(String::is_empty).filter(|paragraph| !paragraph.is_empty());
    paragraphs
        .flat_map(
            |lines| if lines.concat().len() > GROUP_BYTES { lines.to_vec() } else { vec![lines.join("\n")] },
        )
        .collect()
}
