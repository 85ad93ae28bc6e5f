//! Cuts Markdown into notes that make sense alone: each keeps its heading, its lead-in and its code.

use std::{ops::Range, rc::Rc};

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::{
    front_matter,
    outline::{self, Outline, title},
    pieces::Piece,
};

/// A list item that is longer than this is cut at its sub-items.
const LONGEST_ITEM: usize = 1_200;
const LONGEST_SEQUENCE: usize = 4_000;
const MOST_STEPS: usize = 30;
const WORDS_OF_ORDER: &str = "then next finally afterwards dann danach zuerst anschließend zuletzt";
const REASONS: [&str; 9] =
    ["why", "reason", "rationale", "because", "how to apply", "exception", "warum", "grund", "ausnahme"];
const LONGEST_HEADING: usize = 400;
const MOST_LINKS: usize = 20;
const MOST_LINK_BYTES: usize = 4 << 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Shape {
    #[default]
    Paragraph,
    Item,
    /// With the names of its table's columns.
    Row(Rc<[String]>),
    /// One with nothing under it.
    Heading,
}

#[derive(Debug, Default)]
pub struct Note {
    pub line: u32,
    pub last_line: u32,
    pub context: Rc<[String]>,
    pub text: String,
    pub shape: Shape,
    /// The steps of a sequence, or the notes of a topic.
    pub parts: Vec<Note>,
}

impl Note {
    pub fn in_context(&self) -> String {
        heading_for(&self.context, &self.text) + &self.text
    }

    /// If each of its lines is a sentence, and so no label is parted from its value.
    pub fn with_lines_as_parts(mut self) -> Self {
        let is_sentence =
            |line: &str| line.ends_with(['.', '!', '?']) && !line.starts_with(char::is_lowercase);
        if self.parts.is_empty() && self.text.contains('\n') && self.text.lines().all(is_sentence) {
            let part = |(line, text): (u32, &str)| Note {
                line,
                context: self.context.clone(),
                text: text.into(),
                ..Default::default()
            };
            self.parts = (self.line..).zip(self.text.lines()).map(part).collect();
        }
        self
    }

    fn take_in(&mut self, text: &str, last_line: u32) {
        self.text.extend(["\n", text]);
        self.last_line = last_line;
        if let Some(last) = self.parts.last_mut() {
            last.take_in(text, last_line);
        }
    }
}

/// What stands before a note's own text.
pub fn heading_for(context: &[String], text: &str) -> String {
    match context.join(" › ") {
        context if context.is_empty() => context,
        context if text.starts_with("```") || (text.starts_with("1. ") && text.contains('\n')) => {
            context + ":\n"
        }
        context => context + ": ",
    }
}

/// "**Why:** …" makes no sense without what it is the reason for.
pub fn gives_reason(text: &str) -> bool {
    let label =
        text[..text.floor_char_boundary(24)].split_once(':').map(|(label, _)| title(label).to_lowercase());
    label.is_some_and(|label| REASONS.contains(&label.as_str()))
}

/// With no heading and no word of order, numbers only count a list of facts.
fn is_sequence(source: &str, steps: usize, context: &[String]) -> bool {
    let tells_order = || {
        let mut words = source.split(|c: char| !c.is_alphabetic());
        words.any(|word| WORDS_OF_ORDER.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
    };
    (2..=MOST_STEPS).contains(&steps)
        && source.len() <= LONGEST_SEQUENCE
        && (!context.is_empty() || tells_order())
}

/// The blocks at the top of a text, each with its direct children.
fn blocks(text: &str) -> Vec<(Tag<'_>, Range<usize>, Vec<Range<usize>>)> {
    let mut blocks = Vec::new();
    let mut depth = 0;
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                match (depth, blocks.last_mut()) {
                    (1, Some((_, _, children))) => Vec::push(children, range),
                    (0, _) => blocks.push((tag, range, vec![])),
                    _ => {}
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    blocks
}

/// An item's bullet or number, with the space around it.
pub fn marker_of(item: &str) -> &str {
    let text =
        item.trim_start().trim_start_matches(|c: char| !c.is_whitespace()).trim_start_matches([' ', '\t']);
    &item[..item.len() - text.len()]
}

/// Without its bullet or number, and the indentation that goes with that.
fn item_text(item: &str) -> String {
    let marker = marker_of(item).len();
    let dedent = |line: &'_ str| {
        line[(line.len() - line.trim_start_matches([' ', '\t']).len()).min(marker)..].to_owned()
    };
    item[marker..].lines().map(dedent).collect::<Vec<_>>().join("\n").trim().into()
}

fn cells(row: &str) -> Vec<String> {
    let row = row.trim();
    row.strip_prefix('|')
        .unwrap_or(row)
        .replace("\\|", "\0")
        .split('|')
        .map(|cell| cell.trim().replace('\0', "|"))
        .collect()
}

/// A short line that is all bold, or all italic, serves as a heading.
fn is_set_off(line: &str, mark: &str) -> bool {
    let inner = line.trim_end_matches(':').strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
    line.len() < 80 && inner.is_some_and(|inner| !inner.starts_with(' ') && !inner.contains(['*', '.', '\n']))
}

/// The level and source of a block that serves as a heading.
fn heading<'a>(tag: &Tag, source: &'a str) -> Option<(usize, &'a str)> {
    match tag {
        _ if source.len() > LONGEST_HEADING => None,
        // A rule right under a sentence makes it a heading by accident.
        Tag::Heading { .. }
            if !source.starts_with('#') && (source.contains(".\n") || source.lines().count() > 2) =>
        {
            None
        }
        Tag::Heading { level, .. } => Some((*level as usize, source.lines().next()?)),
        Tag::HtmlBlock => {
            let (before, rest) = source.split_once("<summary>")?;
            let (summary, after) = rest.split_once("</summary>")?;
            (is_bare_markup(before) && after.trim().is_empty()).then_some((outline::SUMMARY, summary))
        }
        _ if is_set_off(source, "**") => Some((outline::BOLD, source)),
        _ => is_set_off(source, "*").then_some((outline::ITALIC, source)),
    }
}

/// Tags with no text between them, or a short comment.
fn is_bare_markup(html: &str) -> bool {
    match html.starts_with("<!--") {
        true => html.ends_with("-->") && html.split(' ').count() < 8,
        false => html
            .split('<')
            .all(|part| part.trim().is_empty() || part.trim().find('>') == Some(part.trim().len() - 1)),
    }
}

/// It announces the list after it. Without a colon, that takes a few words with no line between.
fn is_lead_in(note: &Note, list_line: u32) -> bool {
    let is_label = note.line + 1 == list_line
        && note.text.split(' ').count() < 5
        && note.text.ends_with(char::is_alphabetic);
    is_label || (note.text.len() < 160 && note.text.trim_end_matches('*').ends_with(':'))
}

/// A title or a column's name is repeated in each note under it.
pub fn shortened(name: &str) -> String {
    name[..name.floor_char_boundary(LONGEST_HEADING)].into()
}

/// Reads a text piece by piece.
#[derive(Default)]
pub struct Reader {
    /// Where the file applies.
    scope: Vec<String>,
    outer: Vec<String>,
    outline: Outline,
    /// The context of a list or a table that the last piece ended in.
    open_list: Option<Rc<[String]>>,
    depth: usize,
}

impl Reader {
    pub fn new(file_title: Option<&str>, scope: Vec<String>) -> Self {
        Self { scope, outer: Vec::from_iter(file_title.map(shortened)), ..Default::default() }
    }

    pub fn read(&mut self, piece: &Piece) -> Vec<Note> {
        let text = piece.text.as_str();
        let body = if piece.is_first { front_matter::split(text).1 } else { text };
        let first_line = piece.first_line + text[..text.len() - body.len()].matches('\n').count() as u32;
        read_nested(self, body, first_line, piece.is_last)
    }
}

/// A link's target may be defined far from the note that has the link.
pub fn add_link_targets(text: &str, notes: &mut [Note]) {
    if !text.contains("]:") {
        return;
    }
    let parser = Parser::new(text);
    let mut added = 0;
    for note in notes {
        if added > MOST_LINK_BYTES {
            return;
        }
        let labels = note.text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        let mut targets: Vec<_> = labels
            .filter_map(|label| {
                Some(format!("\n[{label}]: {}", parser.reference_definitions().get(label)?.dest))
            })
            .filter(|target| target.len() <= LONGEST_ITEM)
            .take(MOST_LINKS)
            .collect();
        targets.dedup();
        added += targets.iter().map(String::len).sum::<usize>();
        note.text.extend(targets);
    }
}

fn read_nested(reader: &mut Reader, text: &str, first_line: u32, is_last: bool) -> Vec<Note> {
    let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |at: usize| first_line + breaks.partition_point(|line_end| *line_end < at) as u32;
    let last_line_of = |range: &Range<usize>| line_of(range.start + text[range.clone()].trim_end().len());
    let mut notes = Vec::<Note>::new();
    let mut outline = std::mem::take(&mut reader.outline);
    let (scope, outer) = (reader.scope.clone(), reader.outer.clone());
    let depth = reader.depth;
    let mut continued = reader.open_list.take();
    let context_in = |outline: &Outline| {
        let mut titles = outline.titles();
        // Gemini CLI puts it over whatever it notes. Without it, one fact in two clients' files is one memory.
        titles.retain(|title| title != "Gemini Added Memories");
        let needs_outer = depth > 0 || (titles.len() < 2 && !outline.has_main_title());
        scope.iter().chain(outer.iter().filter(|_| needs_outer)).cloned().chain(titles).collect::<Vec<_>>()
    };
    let close = |outline: &mut Outline, level| {
        let (line, text) = outline.close(level)?;
        let context = context_in(outline).into();
        Some(Note { line, last_line: line, context, text, shape: Shape::Heading, parts: vec![] })
    };
    // Whether the last note is a paragraph of this section, which a list or code can go on from.
    let mut follows_text = false;
    let mut follows_paragraph = false;
    for (tag, range, children) in blocks(text) {
        let source = text[range.clone()].trim();
        let is_list = matches!(tag, Tag::List(_) | Tag::Table(_));
        let continued = continued.take().filter(|_| is_list);
        reader.open_list = None;
        if let Some((level, source)) = heading(&tag, source) {
            notes.extend(close(&mut outline, level));
            outline.open(level, source, line_of(range.start));
            follows_text = false;
            follows_paragraph = false;
            continue;
        }
        if tag == Tag::HtmlBlock && is_bare_markup(source) {
            notes.extend(
                source.contains("</details>").then(|| close(&mut outline, outline::SUMMARY)).flatten(),
            );
            continue;
        }
        let mut context = context_in(&outline);
        outline.saw_body();
        if is_list {
            let lead_in = notes.pop_if(|last| follows_paragraph && is_lead_in(last, line_of(range.start)));
            context.extend(lead_in.map(|lead_in| title(&lead_in.text)));
            outline.saw_list();
        }
        // Paragraphs under one heading share it.
        let shared = notes.last().map(|last| Rc::clone(&last.context)).filter(|last| **last == *context);
        let context: Rc<[String]> = continued.or(shared).unwrap_or_else(|| context.into());
        reader.open_list = is_list.then(|| Rc::clone(&context));
        let note = |range: &Range<usize>, text: String, shape| Note {
            line: line_of(range.start),
            last_line: last_line_of(range),
            context: context.clone(),
            text,
            shape,
            parts: vec![],
        };
        match (&tag, notes.last_mut()) {
            (Tag::Heading { .. }, _) => {
                let text = source.trim_start_matches(['#', ' ']).trim_end_matches(['-', '=']).trim_end();
                notes.push(note(&range, text.into(), Shape::Paragraph));
            }
            (Tag::CodeBlock(_), Some(last)) if follows_text => last.take_in(source, last_line_of(&range)),
            (Tag::Paragraph, Some(last)) if follows_text && gives_reason(source) => {
                last.take_in(source, last_line_of(&range))
            }
            (Tag::List(Some(_)), _) if is_sequence(source, children.len(), &context) => {
                let step =
                    |item: &Range<usize>| note(item, text[item.clone()].trim().into(), Shape::Paragraph);
                let parts = children.iter().map(step).collect();
                notes.push(Note { parts, ..note(&range, source.into(), Shape::Paragraph) });
            }
            (Tag::List(start), _) => {
                for (at, item) in children.into_iter().enumerate() {
                    let own = item_text(&text[item.clone()]);
                    if own.len() > LONGEST_ITEM && depth < 4 {
                        let mut inner = context.to_vec();
                        inner.push(title(
                            &own.lines().next().unwrap_or_default().chars().take(80).collect::<String>(),
                        ));
                        let mut nested = Reader { outer: inner, depth: depth + 1, ..Default::default() };
                        let mut parts = read_nested(&mut nested, &own, line_of(item.start), true);
                        parts
                            .first_mut()
                            .filter(|first| first.line == line_of(item.start))
                            .into_iter()
                            .for_each(|first| first.context.clone_from(&context));
                        notes.extend(parts);
                    } else if let Some(last) =
                        notes.last_mut().filter(|_| (at > 0 || follows_text) && gives_reason(&own))
                    {
                        last.take_in(&own, last_line_of(&item));
                    } else if start.is_some() && !context.is_empty() {
                        // It may be a step, though the list is too long to be one memory.
                        notes.push(note(&item, text[item.clone()].trim().into(), Shape::Paragraph));
                    } else if !own.is_empty() {
                        notes.push(note(&item, own, Shape::Item));
                    }
                }
            }
            (Tag::Table(_), _) => {
                let columns: Rc<[String]> =
                    cells(&text[children[0].clone()]).iter().map(|name| shortened(name)).collect();
                notes.extend(children[1..].iter().map(|row| {
                    let cells = cells(&text[row.clone()]);
                    let filled = cells.into_iter().enumerate().filter(|(_, cell)| !cell.is_empty());
                    let named =
                        filled.map(|(at, cell)| match columns.get(at).filter(|column| !column.is_empty()) {
                            Some(column) => format!("{column}: {cell}"),
                            None => cell,
                        });
                    note(row, named.collect::<Vec<_>>().join("; "), Shape::Row(columns.clone()))
                }));
            }
            _ => notes.push(note(&range, source.into(), Shape::Paragraph)),
        }
        follows_text = !notes.is_empty();
        follows_paragraph = tag == Tag::Paragraph;
        // "It runs at night.\nNever execute:" ends in a lead-in.
        if let Some(last) = notes.last_mut().filter(|_| follows_paragraph)
            && let Some((before, lead_in)) = last.text.rsplit_once('\n')
            && before.ends_with(['.', '!', '?'])
            && lead_in.trim_end_matches('*').ends_with(':')
            && text[range.end..].trim_start().starts_with(['-', '*', '+', '1', '|'])
        {
            let own = Note { line: last.last_line, ..note(&range, lead_in.into(), Shape::Paragraph) };
            last.text.truncate(before.len());
            last.last_line -= 1;
            notes.push(own);
        }
    }
    if is_last {
        notes.extend(close(&mut outline, 1));
    }
    reader.outline = outline;
    notes
}
