//! Cuts a document as an import does, but into whole lines, and so that every line belongs to some passage.

use std::{collections::HashMap, ops::Range, path::Path, rc::Rc};

use super::Document;
use crate::{
    front_matter,
    index::Pointer,
    markdown::{self, Note, Shape},
    markup, notes,
    pieces::Piece,
    scope,
};

/// A line that is shorter was not broken to fit a width.
const SHORTEST_WRAPPED: usize = 60;

pub struct Setting<'a> {
    pub path: Option<&'a Path>,
    /// A short topic file is then one passage.
    pub may_be_whole: bool,
    /// A text that is not is kept apart from its neighbours.
    pub is_fit: &'a dyn Fn(&str) -> bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Paragraph,
    Item,
    /// With the names of its table's columns.
    Row(Rc<[String]>),
    Description,
    Whole,
    /// A heading or a lead-in with nothing under it.
    Label,
    /// A line of markup, front matter or a heading. It is no memory, but a model reads it.
    Aside,
}

#[derive(Debug, Clone)]
pub struct Passage {
    /// From 0.
    pub lines: Range<usize>,
    /// Its scope, headings and lead-in, as they stand before the text in its memory.
    pub heading: String,
    pub text: String,
    pub form: Form,
}

impl Passage {
    pub fn reading(&self) -> String {
        format!("{}{}", self.heading, self.text)
    }

    /// For a line of an index: the name of its topic file, and what it says of that.
    pub fn pointer(&self) -> Option<(&str, &str)> {
        Pointer::in_line(&self.text).map(|pointer| (pointer.file, pointer.hint))
    }
}

/// A line that is appended to a file goes on the paragraph or the item before it, unless it is told apart.
fn stands_alone(previous: &str, line: &str) -> bool {
    let is_short = previous.len() < SHORTEST_WRAPPED && !previous.ends_with([':', '=', ',', '*']);
    (is_short || previous.ends_with(['.', '!', '?', '。']))
        && line.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
        && !markdown::gives_reason(line)
}

struct Cutter<'a> {
    source: Vec<&'a str>,
    is_fit: &'a dyn Fn(&str) -> bool,
    fit_titles: HashMap<String, bool>,
    passages: Vec<Passage>,
}

impl Cutter<'_> {
    fn add(&mut self, lines: Range<usize>, context: &[String], text: &str, form: Form) {
        let mut is_fit = |title: &&String| {
            *self.fit_titles.entry((*title).clone()).or_insert_with(|| (self.is_fit)(title))
        };
        let context: Vec<_> = context.iter().filter(|title| is_fit(title)).cloned().collect();
        let is_lead_in =
            form == Form::Paragraph && lines.len() == 1 && text.trim_end_matches('*').ends_with(':');
        let form = if is_lead_in { Form::Label } else { form };
        self.passages.push(Passage {
            lines,
            heading: markdown::heading_for(&context, text),
            text: text.into(),
            form,
        });
    }

    fn add_note(&mut self, note: &Note) {
        if !note.parts.is_empty() && !(self.is_fit)(&note.text) {
            return note.parts.iter().for_each(|part| self.add_note(part));
        }
        let mut form = match &note.shape {
            Shape::Paragraph => Form::Paragraph,
            Shape::Item => Form::Item,
            Shape::Row(columns) => Form::Row(Rc::clone(columns)),
            Shape::Heading => Form::Label,
        };
        let (first, end) = (note.line as usize - 1, note.last_line as usize);
        let own: Vec<_> = note.text.lines().collect();
        let can_be_cut = own.len() == end - first
            && !["```", "~~~", "-----BEGIN"].iter().any(|block| note.text.contains(block))
            && !self.source[first + 1..end].iter().any(|line| line.starts_with(char::is_lowercase));
        let cuts =
            (1..own.len()).filter(|at| can_be_cut && stands_alone(own[at - 1], self.source[first + at]));
        let mut from = 0;
        for cut in cuts.collect::<Vec<_>>() {
            let form = std::mem::replace(&mut form, Form::Paragraph);
            self.add(first + from..first + cut, &note.context, &own[from..cut].join("\n"), form);
            from = cut;
        }
        self.add(first + from..end, &note.context, &own[from..].join("\n"), form);
    }

    /// In order, with none inside another, and with the lines that are left as asides.
    fn finish(mut self) -> Vec<Passage> {
        self.passages.sort_by_key(|passage| passage.lines.start);
        self.passages.dedup_by(|next, kept| next.lines.start < kept.lines.end);
        let mut is_taken = vec![false; self.source.len()];
        self.passages.iter().for_each(|passage| is_taken[passage.lines.clone()].fill(true));
        for (at, line) in self.source.iter().enumerate() {
            if !is_taken[at] && line.contains(char::is_alphanumeric) {
                let text = line.trim().into();
                self.passages.push(Passage {
                    lines: at..at + 1,
                    heading: String::new(),
                    text,
                    form: Form::Aside,
                });
            }
        }
        self.passages.sort_by_key(|passage| passage.lines.start);
        self.passages
    }
}

impl Document {
    /// With one `\n` for each of its lines.
    pub(super) fn plain_text(&self) -> String {
        let lines = self.lines.iter().flat_map(|line| [line.trim_end().replace('\r', " "), "\n".into()]);
        notes::tidied(&lines.collect::<String>())
    }

    /// How many lines its front matter takes, and those of the description in it.
    pub(super) fn front_matter_lines(&self) -> (usize, Option<Range<usize>>) {
        let text = self.plain_text();
        let body = front_matter::split(&text).1;
        let length =
            if body.len() == text.len() { 0 } else { text[..text.len() - body.len()].lines().count() };
        let matter = &self.lines[..length];
        let description = matter.iter().position(|line| line.starts_with("description:")).map(|first| {
            first
                ..first
                    + 1
                    + matter[first + 1..].iter().take_while(|line| line.starts_with([' ', '\t'])).count()
        });
        (length, description)
    }

    pub fn passages(&self, setting: &Setting) -> Vec<Passage> {
        let text = self.plain_text();
        let (prose, set_aside) = markup::set_aside(&text);
        let (matter, body) = front_matter::split(&prose);
        let fields = front_matter::fields(matter);
        let title = fields.get("name").or(fields.get("title")).map(|title| markdown::shortened(title));
        let scope = scope::of(&fields, setting.path);
        let context: Vec<_> = scope.iter().chain(&title).cloned().collect();
        let description = self.front_matter_lines().1.zip(fields.get("description"));
        let mut cutter = Cutter {
            source: text.lines().collect(),
            is_fit: setting.is_fit,
            fit_titles: HashMap::new(),
            passages: vec![],
        };

        let is_topic = fields.get("type").is_some_and(|kind| notes::TOPIC_TYPES.contains(&kind.as_str()));
        let is_short = (1..=notes::LONGEST_TOPIC).contains(&body.trim().len()) && set_aside.is_empty();
        if setting.may_be_whole && is_topic && is_short && (setting.is_fit)(&text) {
            let parts: Vec<_> =
                description.iter().map(|(_, text)| text.as_str()).chain([body.trim()]).collect();
            cutter.add(0..self.lines.len(), &context, &parts.join("\n\n"), Form::Whole);
            return cutter.finish();
        }
        if let Some((lines, text)) = description {
            cutter.add(lines, &context, text, Form::Description);
        }
        let piece = Piece { text: prose.clone(), first_line: 1, is_first: true, is_last: true };
        markdown::Reader::new(title.as_deref(), scope)
            .read(&piece)
            .iter()
            .for_each(|note| cutter.add_note(note));
        cutter.finish()
    }
}
