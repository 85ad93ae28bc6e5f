//! Prose and Markdown, with the habits of Claude Code's memory and of basic-memory.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::LazyLock,
};

use mempane_protocol::{Kind, Result, Time, errors};
use regex::Regex;

use crate::{
    File, Record, dates, front_matter,
    index::Pointer,
    lines, markdown, markup,
    pieces::{self, Piece},
    scope,
    text::Text,
};

const INSTRUCTION_FILES: [&str; 5] =
    ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", ".cursorrules"];
/// Up to this size, a topic file is one fact with its reasons.
pub const LONGEST_TOPIC: usize = 1_500;
pub const TOPIC_TYPES: [&str; 4] = ["user", "feedback", "project", "reference"];
/// Beyond these, a note is known by its whole text alone.
const MOST_LINES_KNOWN: usize = 500_000;

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static STRUCTURE: LazyLock<Regex> = LazyLock::new(|| compile(r"(?m)^(?:#{1,6} |```|---$|§$|<!--)"));
static LIST_LINE: LazyLock<Regex> = LazyLock::new(|| compile(r"(?m)^(?:[-*] |[0-9]+\. | +[^ ]|.+:$)"));
static OBSERVATION: LazyLock<Regex> =
    LazyLock::new(|| compile(r"(?s)^\[([A-Za-z][A-Za-z _-]{2,30})\] +(.+)"));

/// As it was before a browser or an editor had it: with plain spaces, and none at the ends of lines.
pub fn tidied(text: &str) -> String {
    text.lines().flat_map(|line| [line.replace('\u{a0}', " ").trim_end().to_owned(), "\n".into()]).collect()
}

/// A stray dash does not make Markdown of lines that each stand alone.
fn is_mostly_list(text: &str) -> bool {
    let has_item = text.lines().any(|line| line.starts_with(['-', '*']) || line.starts_with("1. "));
    has_item && LIST_LINE.find_iter(text).count() * 2 >= text.lines().filter(|line| !line.is_empty()).count()
}

/// A fence or a label does not. A label must stay with its value, or the gate would pass a password.
fn says_something(line: &&str) -> bool {
    line.contains(char::is_alphanumeric)
        && !["```", "~~~"].iter().any(|fence| line.starts_with(fence))
        && !line.trim_end_matches('*').ends_with([':', '='])
}

/// What a Markdown file's name and front matter say about all of its notes.
struct Notes {
    reader: markdown::Reader,
    format: &'static str,
    folder: String,
    /// Its scope and its title.
    context: Rc<[String]>,
    is_beside_index: bool,
    description: Option<String>,
    /// The type of one of Claude Code's topic files.
    topic: Option<String>,
    session: Option<String>,
    date: Option<Time>,
    /// Hashes of the lines of earlier pieces.
    said_before: HashSet<u64>,
}

/// A note with what its own line says about it.
struct Parsed {
    note: markdown::Note,
    category: Option<String>,
    tags: Option<Vec<String>>,
    /// The file of this import that it points to, and what it says of that.
    topic: Option<(String, String)>,
}

fn own_lines(note: &markdown::Note) -> impl Iterator<Item = &str> {
    note.text.lines().map(str::trim).filter(says_something)
}

fn line_hash(line: &str) -> u64 {
    crate::graph::stable_hash(&line.to_lowercase())
}

impl Notes {
    fn new(file: &File, start: &str) -> Self {
        let matter = front_matter::fields(front_matter::split(start).0);
        let (folder, name) = file.name.split_at(file.name.rfind('/').map_or(0, |at| at + 1));
        let topic = matter.get("type").filter(|kind| TOPIC_TYPES.contains(&kind.as_str()));
        let has_index = name == "MEMORY.md" || file.siblings.contains_key(&format!("{folder}MEMORY.md"));
        let format = match name {
            _ if topic.is_some() || has_index => "claude-code",
            _ if INSTRUCTION_FILES.contains(&name) => "instructions",
            _ if matter.contains_key("permalink") => "basic-memory",
            _ => "markdown",
        };
        let title = matter.get("name").or(matter.get("title")).map(|title| markdown::shortened(title));
        let date = |field| dates::parse(field, matter.get(field)?, file.told.date_order).ok()?;
        let scope = scope::of(&matter, file.path.as_deref());
        Self {
            context: scope.iter().chain(&title).cloned().collect(),
            reader: markdown::Reader::new(title.as_deref(), scope),
            format,
            folder: folder.into(),
            is_beside_index: has_index && name != "MEMORY.md",
            description: matter.get("description").cloned(),
            topic: topic.cloned(),
            session: matter.get("originSessionId").map(|session| markdown::shortened(session)),
            date: ["modified", "created", "date"].into_iter().find_map(date).or_else(|| file.age()),
            said_before: HashSet::new(),
        }
    }

    fn notes(&mut self, piece: &Piece) -> Vec<markdown::Note> {
        let mut notes = self.reader.read(piece);
        let body = front_matter::split(&piece.text).1;
        markdown::add_link_targets(body, &mut notes);
        let description = self.description.take();
        let titled =
            |line, text| markdown::Note { line, context: self.context.clone(), text, ..Default::default() };
        let first_line = notes.first().map(|first| first.line);
        notes.splice(..0, description.clone().map(|text| titled(2, text)));
        match first_line {
            Some(line)
                if self.topic.is_some() && piece.is_first && piece.is_last && body.len() <= LONGEST_TOPIC =>
            {
                let text = description
                    .map_or(body.trim().into(), |description| format!("{description}\n\n{}", body.trim()));
                vec![markdown::Note {
                    parts: notes.into_iter().map(markdown::Note::with_lines_as_parts).collect(),
                    ..titled(line, text)
                }]
            }
            _ => notes,
        }
    }

    fn parse(&self, file: &File, mut note: markdown::Note) -> Parsed {
        let (mut category, mut tags, mut topic) = (None, None, None);
        if let Some(Pointer { title, file: name, hint }) = Pointer::in_line(&note.text.clone()) {
            let named = format!("{}{name}", self.folder);
            topic = file.siblings.contains_key(&named).then(|| (named, hint.into()));
            note.text = format!("{title} ({name}): {hint}").trim_end_matches([':', ' ']).into();
        } else if let Some(observation) = OBSERVATION.captures(&note.text.clone()) {
            let named = observation[2]
                .split_whitespace()
                .filter_map(|word| word.strip_prefix('#'))
                .filter(|tag| tag.starts_with(char::is_alphabetic));
            category = Some(observation[1].into());
            tags = Some(named.map(String::from).collect());
            note.text = observation[2].into();
        }
        Parsed { note, category, tags, topic }
    }

    fn record(&self, note: &markdown::Note, category: Option<&String>) -> Record {
        let format =
            if category.is_some() && self.format == "markdown" { "basic-memory" } else { self.format };
        let mut record = Record::new(format, note.in_context()).dated(self.date);
        record.line = note.line;
        record.write.category = self.topic.as_ref().or(category).cloned();
        record.write.session.clone_from(&self.session);
        record.write.kind = (self.topic.as_deref() == Some("feedback")).then_some(Kind::Procedural);
        record.parts = note.parts.iter().map(|part| self.record(part, category)).collect();
        record
    }

    fn read(&mut self, file: &mut File, piece: &Piece) -> Result<()> {
        let (text, set_aside) = markup::set_aside(&piece.text);
        set_aside
            .into_iter()
            .try_for_each(|line| file.skip(piece.first_line + line, errors::skipped_comment()))?;
        if self.is_beside_index {
            file.indexes.note_topic(file.name, &text);
        }
        let notes = self.notes(&Piece { text, ..*piece });
        let parsed: Vec<_> = notes.into_iter().map(|note| self.parse(file, note)).collect();
        let mut times_said = HashMap::<u64, u32>::new();
        for line in parsed.iter().flat_map(|parsed| own_lines(&parsed.note)) {
            *times_said.entry(line_hash(line)).or_default() += 1;
        }
        let knows_lines = self.said_before.len() < MOST_LINES_KNOWN;
        let is_own = |line: &&str| {
            let hash = line_hash(line);
            knows_lines && times_said[&hash] == 1 && !self.said_before.contains(&hash)
        };
        for Parsed { note, category, tags, topic } in parsed {
            let mut record = self.record(&note, category.as_ref());
            record.own_lines = own_lines(&note).filter(is_own).map(String::from).collect();
            record.write.tags = tags;
            match topic.filter(|_| file.indexes.has_room() && note.text.len() < LONGEST_TOPIC) {
                Some((topic, hint)) => {
                    record.place_at(file.name, note.line);
                    file.indexes.wait(topic, hint, record);
                }
                None => file.emit(note.line, record)?,
            }
        }
        if knows_lines {
            self.said_before.extend(times_said.into_keys());
        }
        Ok(())
    }
}

pub fn read(file: &mut File, text: &mut Text) -> Result<()> {
    let start = &tidied(text.ahead(pieces::PIECE_BYTES).text);
    let is_markdown =
        file.has_extension(&["md", "markdown", "mdc"]) || STRUCTURE.is_match(start) || is_mostly_list(start);
    let is_chatgpt = lines::is_from_chatgpt(start);
    let is_product_list = file.told.is_product_list || (is_chatgpt && !file.has_extension(&["md"]));
    let mut notes = (is_markdown && !is_product_list).then(|| Notes::new(file, start));
    let age = file.age();
    pieces::each(file, text, |file, piece| {
        let piece = Piece { text: tidied(&piece.text), ..piece };
        match &mut notes {
            Some(notes) => notes.read(file, &piece),
            None => lines::read(&piece.text, is_product_list).try_for_each(|(line, record)| {
                let date = record.write.observed_at.or(age);
                file.emit(piece.first_line + line - 1, record.dated(date))
            }),
        }
    })
}
