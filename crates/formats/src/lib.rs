//! Readers and writers of other tools' files. Nothing here knows a database.

mod dates;
pub mod editable;
pub mod export;
mod export_writer;
mod front_matter;
pub mod graph;
mod index;
mod json;
mod json_members;
mod lines;
mod markdown;
mod markup;
mod notes;
mod outline;
mod page;
mod pieces;
mod salvage;
mod scope;
pub mod spreadsheet;
mod table;
mod text;
mod unpack;
mod workbook;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use mempane_protocol::{
    DateOrder, Error, ImportProblem, MemoryWrite, NAMED_SOURCE, PersonRef, Result, Source, SourceType, State,
    Time, errors, limits,
};

use crate::text::Text;

pub use export_writer::ExportWriter;
pub use index::repeats as is_hint_for;
pub use text::decode;
pub use unpack::fingerprint;

/// What the owner has said about a file.
#[derive(Clone, Copy, Default)]
pub struct Told {
    pub date_order: Option<DateOrder>,
    /// It is what ChatGPT or a like product remembers.
    pub is_product_list: bool,
}

/// One memory of a file.
#[derive(Debug, Clone, Default)]
pub struct Record {
    pub write: MemoryWrite,
    pub format: &'static str,
    pub file: String,
    pub line: u32,
    /// The name of the project that the file puts it in.
    pub project: Option<String>,
    pub state: State,
    pub paused: bool,
    /// Mempane chose its category.
    pub filed: bool,
    /// When its service ends, where that is no date that somebody set.
    pub lapses_at: Option<Time>,
    /// Those of its people whose data is restricted.
    pub restricted: Vec<PersonRef>,
    /// The lines of a note that occur once in its file. It is known by these when its headings or other lines change.
    pub own_lines: Vec<String>,
    /// What it consists of, to be stored one by one if a secret keeps the whole out.
    pub parts: Vec<Record>,
    /// In Mempane's own export alone.
    pub original: Option<export::Original>,
}

#[derive(Debug)]
pub enum Item {
    Record(Box<Record>),
    /// Before the records of Mempane's own export.
    Heading(Box<export::Heading>),
    Problem(ImportProblem),
    /// Nothing is wrong with it, and it has no memories.
    Skipped(ImportProblem),
    /// From 0 to 1. It comes often, also while nothing else does, so that the reading can be stopped.
    Progress(f64),
}

/// An error from it stops the reading.
pub type Sink<'a> = &'a mut dyn FnMut(Item) -> Result<()>;

/// One file being read.
struct File<'a> {
    name: &'a str,
    /// All the files of this import, with their sizes.
    siblings: &'a HashMap<String, u64>,
    /// Where it is, unless that is in an archive.
    path: Option<PathBuf>,
    indexes: &'a mut index::Indexes,
    told: Told,
    sink: Sink<'a>,
    /// The shares of the whole import that are done at this file's start and at its end.
    share: std::ops::Range<f64>,
    /// Going by the start of the file.
    lines: f64,
    progress: f64,
}

/// A file can lower its own trust, and never raise it.
fn no_higher_than_import(claimed: Option<SourceType>) -> SourceType {
    claimed
        .filter(|claimed| !matches!(claimed, SourceType::User | SourceType::Record))
        .unwrap_or(SourceType::Import)
}

impl Item {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let Self::Record(record) = self else { return 0 };
        let write = &record.write;
        let history = record.original.iter().flat_map(|original| &original.kept.details.revisions);
        let labels = [&write.category, &write.key, &write.purpose, &write.session, &record.project]
            .into_iter()
            .flatten();
        let reference = write.source.iter().flat_map(|source| &source.r#ref);
        let texts = [&write.text, &record.file]
            .into_iter()
            .chain(labels)
            .chain(reference)
            .chain(write.tags.iter().flatten());
        let texts = texts.chain(&record.own_lines).chain(history.map(|earlier| &earlier.revision.text));
        let parts = record.parts.iter().map(|part| part.write.text.len() + 512).sum::<usize>();
        texts.map(|text| text.len() + 64).sum::<usize>()
            + write.subjects.iter().flatten().count() * 256
            + parts
    }
}

impl Record {
    fn new(format: &'static str, text: impl Into<String>) -> Self {
        Self { format, write: MemoryWrite { text: text.into(), ..Default::default() }, ..Default::default() }
    }

    /// Takes one of its own lines out of the text.
    pub fn drop_line(&mut self, line: &str) {
        let text = &mut self.write.text;
        let ends_line = |at: &usize| text[at + line.len()..].chars().next().is_none_or(|next| next == '\n');
        let places = text.rmatch_indices(line).map(|(at, _)| at).filter(ends_line);
        let starts_line = |at: &usize| text[..*at].trim_end_matches([' ', '\t']).ends_with('\n');
        if let Some(at) = places.clone().find(starts_line).or(places.last()) {
            let rest = text[at + line.len()..].trim_start();
            *text = format!("{}{rest}", &text[..at]).trim_end().into();
        }
    }

    fn place_at(&mut self, file: &str, line: u32) {
        (self.file, self.line) = (file.into(), line);
        if self.original.is_none() {
            let named =
                self.write.source.take().unwrap_or(Source { r#type: SourceType::Import, r#ref: None });
            let place = format!("{file}:{line}");
            let reference = named.r#ref.map_or(place.clone(), |named| place + NAMED_SOURCE + &named);
            self.write.source = Some(Source { r#type: named.r#type, r#ref: Some(reference) });
        }
        self.parts.iter_mut().for_each(|part| part.place_at(file, part.line));
    }

    fn dated(mut self, observed_at: Option<Time>) -> Self {
        self.write.observed_at = observed_at;
        self
    }
}

impl File<'_> {
    fn tick(&mut self) -> Result<()> {
        (self.sink)(Item::Progress(self.progress))
    }

    fn too_long(&mut self, line: u32) -> Result<()> {
        self.problem(line, errors::over_limit("text", format!("{} KiB", limits::TEXT_BYTES / 1024)))
    }

    fn emit(&mut self, line: u32, mut record: Record) -> Result<()> {
        if record.write.text.len() > limits::TEXT_BYTES {
            return self.too_long(line);
        }
        record.place_at(self.name, line);
        self.progress =
            self.share.start + (self.share.end - self.share.start) * (f64::from(line) / self.lines).min(1.0);
        self.tick()?;
        (self.sink)(Item::Record(Box::new(record)))
    }

    fn skip(&mut self, line: u32, why: Error) -> Result<()> {
        (self.sink)(Item::Skipped(ImportProblem::new(self.name.into(), line, why)))
    }

    /// When it was last changed, if that was before yesterday.
    fn age(&self) -> Option<Time> {
        let modified = self.path.as_ref()?.metadata().ok()?.modified().ok()?;
        (modified.elapsed().ok()?.as_secs() > 24 * 60 * 60).then(|| modified.into())
    }

    /// A message never quotes the record: it could hold a secret.
    fn problem(&mut self, line: u32, problem: Error) -> Result<()> {
        (self.sink)(Item::Problem(ImportProblem::new(self.name.into(), line, problem)))
    }

    /// For a record that may be broken, or one to skip.
    fn report(&mut self, line: u32, record: Result<Option<Record>>) -> Result<()> {
        match record {
            Ok(record) => record.map_or(Ok(()), |record| self.emit(line, record)),
            Err(why) if why == errors::skipped_deleted() => self.skip(line, why),
            Err(problem) => self.problem(line, problem),
        }
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        self.name
            .rsplit_once('.')
            .is_some_and(|(_, own)| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
    }

    /// The content decides the format. The name only settles what the content leaves open.
    fn read(&mut self, mut text: Text, size: u64) -> Result<()> {
        let start = text.ahead(salvage::LONGEST_RECORD);
        let sample = &start.text[..start.text.floor_char_boundary(table::LONGEST_ROW)];
        self.lines =
            sample.lines().count().max(1) as f64 * (size as f64 / sample.len().max(1) as f64).max(1.0);
        let is_table = self.has_extension(&["csv", "tsv"]);
        let is_data = |text: &String| json::looks_like(text) || table::find_header(text, is_table).is_some();
        if let Some(unwrapped) = without_wrapping(start.text).filter(|_| start.is_all).filter(is_data) {
            text.replace(unwrapped);
        }
        // What breaks off so early is not read at all.
        if let Some(failure) = text.failure.take() {
            return self.problem(0, failure);
        }
        let start = text.ahead(table::LONGEST_ROW).text;

        if is_transcript(self.name, start) {
            self.skip(0, errors::skipped_transcript())?;
        } else if json::looks_like(start) {
            json::read(self, &mut text)?;
        } else if let Some(header) = table::find_header(start, is_table) {
            table::read(self, &mut text, &header)?;
        } else if is_table {
            self.problem(1, errors::no_text_column())?;
        } else if page::looks_like(start) {
            page::read(self, &mut text)?;
        } else {
            notes::read(self, &mut text)?;
        }
        text.failure.take().map_or(Ok(()), |failure| self.problem(text.line, failure))
    }
}

/// Of Claude Code, Codex or Gemini CLI, or a tool's long output that Claude Code keeps beside one.
fn is_transcript(name: &str, start: &str) -> bool {
    let start = &start[..start.floor_char_boundary(1 << 16)];
    let has = |member: &str| start.contains(&format!("\"{member}\":"));
    let is_session =
        has("sessionId") && ["parentUuid", "projectHash", "operation", "isSidechain"].into_iter().any(has);
    let is_log = is_session || has("leafUuid") || start.contains(r#""type":"session_meta""#);
    (start.trim_start().starts_with('{') && is_log) || name.contains("/tool-results/")
}

/// With the fence that a chat puts around data, and comments before it, made empty lines.
fn without_wrapping(text: &str) -> Option<String> {
    let is_wrapping = |line: &&str| line.starts_with("```") || line.starts_with("//");
    text.lines().find(|line| !line.trim().is_empty()).filter(is_wrapping)?;
    Some(text.lines().flat_map(|line| [if is_wrapping(&line) { "" } else { line }, "\n"]).collect())
}

/// Reads a file, a folder or an archive. Limits are checked before the first record.
pub fn read_path(path: &Path, told: Told, sink: Sink) -> Result<()> {
    let (siblings, total) = unpack::measure(path, &mut || sink(Item::Progress(0.0)))?;
    let mut done = 0.0;
    let mut indexes = index::Indexes::default();
    unpack::walk(path, &mut |name, content| {
        let size = siblings.get(name).copied().unwrap_or(0);
        let share = done..done + size as f64 / total.max(1) as f64;
        done = share.end;
        let mut file = File {
            name,
            siblings: &siblings,
            path: Some(if path.is_dir() { path.join(name) } else { path.into() })
                .filter(|own| own.is_file() && own.ends_with(name)),
            indexes: &mut indexes,
            told,
            sink: &mut *sink,
            progress: share.start,
            share,
            lines: 1.0,
        };
        match content {
            Ok(reader) => file.read(Text::new(reader), size),
            Err(why) if unpack::is_skip(&why) => file.skip(0, why),
            Err(problem) => file.problem(0, problem),
        }
    })?;
    indexes.finish(sink)
}

/// The name of each file that `read_path` has read, with its text in pieces of whole lines and the first line of each.
/// It relies on that for the limits.
pub fn each_text(path: &Path, visit: &mut dyn FnMut(&str, &str, u32)) -> Result<()> {
    unpack::walk(path, &mut |name, content| {
        let Ok(reader) = content else { return Ok(()) };
        let mut text = Text::new(reader);
        loop {
            let ahead = text.ahead(table::LONGEST_ROW);
            let end = ahead
                .text
                .rfind('\n')
                .or(ahead.text.rfind(' '))
                .filter(|_| !ahead.is_all)
                .map_or(ahead.text.len(), |at| at + 1);
            visit(name, &ahead.text[..end], ahead.line);
            if ahead.is_all {
                return Ok(());
            }
            text.skip(end);
        }
    })
}

pub fn read_text(text: &str, told: Told, sink: Sink) -> Result<()> {
    let siblings = &HashMap::new();
    let indexes = &mut index::Indexes::default();
    let mut file = File {
        name: "pasted text",
        siblings,
        path: None,
        indexes,
        told,
        sink,
        share: 0.0..1.0,
        lines: 1.0,
        progress: 0.0,
    };
    file.read(Text::new(text.as_bytes()), text.len() as u64)
}
