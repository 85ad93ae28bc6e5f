//! JSON and JSON Lines. Records are parsed one at a time, so a broken one costs no other.

use mempane_protocol::{Kind, Result, errors, rpc::nests_too_deep};
use serde_json::{Value, value::RawValue};

use crate::{
    File, Item, Record, dates, export,
    graph::{Entity, Fact, Relation},
    json_members::Members,
    lines, markdown, pieces,
    salvage::{self, Found, LONGEST_RECORD, has_too_many_values},
    table,
    text::Text,
};

const CLAUDE_FIELDS: [&str; 3] = ["conversations_memory", "project_memories", "memory_files"];
const LISTS: [&str; 5] = ["memories", "results", "blocks", "entities", "relations"];

pub fn looks_like(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    let is_json_lines = || {
        text.lines()
            .skip(1)
            .take(3)
            .filter(|line| line.starts_with("{\"") && line.trim_end().ends_with('}'))
            .count()
            > 1
    };
    ["{\"", "{}", "[{", "[\"", "[[[", "\"{\\"].iter().any(|opening| start.starts_with(opening))
        || start == "[]"
        || (!text.contains("```") && is_json_lines())
}

/// Counts lines up to places in a text, which must come in order.
struct Lines<'a> {
    text: &'a str,
    counted: (usize, u32),
}

impl Lines<'_> {
    fn of(&mut self, part: &RawValue) -> u32 {
        self.at(part.get().as_ptr() as usize - self.text.as_ptr() as usize)
    }

    fn at(&mut self, offset: usize) -> u32 {
        let (from, line) = if offset < self.counted.0 { (0, 1) } else { self.counted };
        self.counted = (offset, line + self.text[from..offset].matches('\n').count() as u32);
        self.counted.1
    }
}

fn is_line_by_line(text: &str) -> bool {
    let opens_a_list = text.lines().find(|line| !line.trim().is_empty()).is_some_and(|first| {
        first.trim_start().starts_with('[') || first.trim_end().ends_with('[') || first.trim() == "{"
    });
    !opens_a_list && text.lines().take(20).any(|line| line.starts_with('{') && line.trim_end().ends_with('}'))
}

/// An account's export also has files of conversations and settings.
fn is_unrelated<'a>(file: &File, items: impl Iterator<Item = &'a RawValue>) -> bool {
    let is_known = |item: &RawValue| {
        !has_too_many_values(item.get())
            && serde_json::from_str(item.get()).is_ok_and(|item| kind_of(&item).is_some())
    };
    file.siblings.len() > 1 && !items.take(50).any(is_known)
}

enum Opening {
    Own(export::Heading),
    Foreign,
    NotToBeRead,
}

impl Opening {
    fn of(file: &mut File, members: &Members) -> Result<Self> {
        // OpenMemory's archive has every memory twice: in a dump of its tables, and in a file beside that.
        if members.apps.is_some() && file.siblings.contains_key(&format!("{}l", file.name)) {
            return Ok(Self::NotToBeRead);
        }
        match export::Heading::read(file.name, members) {
            Ok(Some(own)) => (file.sink)(Item::Heading(Box::new(own.clone()))).map(|()| Self::Own(own)),
            Ok(None) => Ok(Self::Foreign),
            Err(problem) => file.problem(1, problem).map(|()| Self::NotToBeRead),
        }
    }

    fn own(&self) -> Option<&export::Heading> {
        if let Self::Own(heading) = self { Some(heading) } else { None }
    }
}

fn read_whole(file: &mut File, text: &str, whole: &RawValue) -> Result<()> {
    let members = Members::of(whole.get());
    let opening = Opening::of(file, &members)?;
    let lists =
        [members.memories, members.results, members.blocks, members.entities, members.relations, Some(whole)];
    let lists: Vec<_> = lists.into_iter().filter_map(|list| list?.get().strip_prefix('[')).collect();
    let items =
        || lists.iter().flat_map(|list| salvage::elements(list)).chain(lists.is_empty().then_some(whole));
    if matches!(opening, Opening::NotToBeRead) {
        return Ok(());
    }
    if is_unrelated(file, items()) {
        return file.skip(0, errors::skipped_format());
    }
    let mut lines = Lines { text, counted: (0, 1) };
    items().try_for_each(|json| item(file, lines.of(json), json.get(), opening.own()))
}

fn read_lines(file: &mut File, text: &mut Text) -> Result<()> {
    loop {
        text.skip_until(&mut || file.tick(), |text| text.find(|c: char| !c.is_whitespace()))?;
        let ahead = text.ahead(LONGEST_RECORD);
        match ahead.text.find('\n').or(ahead.is_all.then_some(ahead.text.len())) {
            Some(0) => return Ok(()),
            Some(end) => item(file, ahead.line, &ahead.text[..end], None)?,
            None => file.problem(ahead.line, errors::record_too_large())?,
        }
        text.skip_line(&mut || file.tick())?;
    }
}

/// `broken_line` is where the file as a whole fails to parse. Without it, the file is only too long to tell.
fn read_in_turn(file: &mut File, text: &mut Text, broken_line: Option<u32>) -> Result<()> {
    let start = text.ahead(LONGEST_RECORD).text;
    let bare_list = start.trim_start().strip_prefix('[').map(|list| start.len() - list.len());
    let Some(mut list) = bare_list.or_else(|| salvage::named_list(start, &LISTS)) else {
        return match broken_line {
            Some(line) => file.problem(line, errors::json_broken()),
            None if file.siblings.len() > 1 => file.skip(0, errors::skipped_format()),
            None => file.problem(1, errors::record_too_large()),
        };
    };
    let opening = Opening::of(file, &Members::of(&format!("{}]}}", &start[..list])))?;
    if matches!(opening, Opening::NotToBeRead) {
        return Ok(());
    }
    if broken_line.is_none() && is_unrelated(file, salvage::elements(&start[list..])) {
        return file.skip(0, errors::skipped_format());
    }
    let mut has_whole = false;
    let mut has_broken = false;
    // Until a record is whole, it is not known whether anything can be read.
    let mut first_broken = Vec::new();
    loop {
        text.skip(list);
        salvage::each(file, text, |file, line, found| {
            has_broken |= matches!(found, Found::Broken);
            match found {
                Found::Record(json) => {
                    has_whole = true;
                    first_broken
                        .drain(..)
                        .try_for_each(|line| file.problem(line, errors::json_partly_broken()))?;
                    item(file, line, json, opening.own())
                }
                Found::Broken if has_whole || first_broken.len() > 100 => {
                    file.problem(line, errors::json_partly_broken())
                }
                Found::Broken => {
                    first_broken.push(line);
                    Ok(())
                }
                Found::TooLong => file.problem(line, errors::record_too_large()),
            }
        })?;
        match salvage::named_list(text.ahead(1 << 16).text, &LISTS).filter(|_| bare_list.is_none()) {
            Some(next) => list = next,
            None => break,
        }
    }
    match broken_line.or(first_broken.first().copied()) {
        Some(line) if !has_whole => file.problem(line, errors::json_broken()),
        Some(line) if !has_broken => file.problem(line, errors::json_partly_broken()),
        _ => Ok(()),
    }
}

pub fn read(file: &mut File, text: &mut Text) -> Result<()> {
    let ahead = text.ahead(LONGEST_RECORD);
    if !ahead.is_all {
        let whole_lines = &ahead.text[..ahead.text.rfind('\n').unwrap_or(0)];
        return if is_line_by_line(whole_lines) {
            read_lines(file, text)
        } else {
            read_in_turn(file, text, None)
        };
    }
    if let Ok(inner) = serde_json::from_str::<String>(ahead.text) {
        text.replace(inner);
        return read(file, text);
    }
    match serde_json::from_str::<&RawValue>(ahead.text) {
        Ok(whole) => read_whole(file, ahead.text, whole),
        Err(_) if is_line_by_line(ahead.text) => read_lines(file, text),
        Err(error) => read_in_turn(file, text, Some(error.line() as u32)),
    }
}

/// The format, and the field with the text.
fn kind_of(item: &Value) -> Option<(&'static str, &'static str)> {
    let has = |field: &str| item.get(field).is_some();
    Some(match item {
        Value::String(_) => ("json", ""),
        _ if has("entityType")
            || has("relationType")
            || item["type"] == "entity"
            || item["type"] == "relation" =>
        {
            ("mcp-memory", "")
        }
        _ if CLAUDE_FIELDS.into_iter().any(has) => ("claude.ai", ""),
        _ if has("label") && has("value") => ("letta", "value"),
        _ if has("memory") => ("mem0", "memory"),
        _ if has("content") && !has("role") => ("openmemory", "content"),
        _ if has("text") => ("json", "text"),
        _ => return None,
    })
}

fn item(file: &mut File, line: u32, json: &str, own: Option<&export::Heading>) -> Result<()> {
    if nests_too_deep(json.as_bytes()) {
        return file.problem(line, errors::record_too_deep());
    }
    if has_too_many_values(json) {
        return file.problem(line, errors::record_too_large());
    }
    let item = match serde_json::from_str::<Value>(json) {
        Ok(item) => item,
        Err(error) => {
            return file.problem(line, errors::record_not_json(error.column()));
        }
    };
    match (own, kind_of(&item)) {
        (Some(own), _) => file.report(line, own.record(item).map(Some)),
        (_, Some(("mcp-memory", _))) => graph(file, line, item),
        (_, Some(("claude.ai", _))) => claude(file, line, &item),
        (_, Some(("letta", _))) => letta(file, line, &item),
        (_, Some((format, field))) => file.report(line, plain(file, &item, format, field)),
        (_, None) => file.problem(line, errors::record_has_no_text()),
    }
}

fn graph(file: &mut File, line: u32, mut item: Value) -> Result<()> {
    let record = |fact: Fact| Record { write: fact.to_write(), ..Record::new("mcp-memory", "") };
    if item.get("from").is_some() || item["type"] == "relation" {
        let relation = mempane_protocol::decode::<Relation>(item);
        return file.report(line, relation.map(|relation| Some(record(Fact::Relation(relation)))));
    }
    if item["observations"].is_null() {
        item["observations"] = Value::Array(vec![]);
    }
    match mempane_protocol::decode::<Entity>(item) {
        Ok(entity) if entity.name.trim().is_empty() => file.problem(line, errors::name_empty()),
        Ok(entity) => entity.facts().try_for_each(|fact| file.emit(line, record(fact))),
        Err(error) => file.problem(line, error),
    }
}

/// The notes of a text that is in a record, each from `template`.
fn claude_notes(
    file: &mut File,
    line: u32,
    text: &Value,
    title: Option<&str>,
    template: &Record,
) -> Result<()> {
    let mut reader = markdown::Reader::new(title, vec![]);
    pieces::each(file, &mut Text::new(text.as_str().unwrap_or_default().as_bytes()), |file, piece| {
        let mut notes = reader.read(&piece);
        markdown::add_link_targets(&piece.text, &mut notes);
        notes.into_iter().try_for_each(|note| {
            let mut record = template.clone();
            record.write.text = note.in_context();
            file.emit(line, record)
        })
    })
}

fn claude(file: &mut File, line: u32, item: &Value) -> Result<()> {
    let plain = Record::new("claude.ai", "");
    claude_notes(file, line, &item["conversations_memory"], None, &plain)?;
    for (id, text) in item["project_memories"].as_object().into_iter().flatten() {
        let project = format!("claude.ai project {}", id.chars().take(8).collect::<String>());
        let mut template = plain.clone();
        template.write.tags = Some(vec![project.clone()]);
        template.project = Some(project);
        claude_notes(file, line, text, None, &template)?;
    }
    for memory_file in item["memory_files"].as_array().into_iter().flatten() {
        let title =
            memory_file["path"].as_str().and_then(|path| path.trim_end_matches(".md").rsplit('/').next());
        let updated = memory_file["updated_at"]
            .as_str()
            .and_then(|date| dates::parse("updated_at", date, None).ok()?);
        claude_notes(file, line, &memory_file["content"], title, &plain.clone().dated(updated))?;
    }
    Ok(())
}

/// A persona tells the agent who to be, so it is a procedure.
fn letta(file: &mut File, line: u32, block: &Value) -> Result<()> {
    let label = block["label"].as_str().unwrap_or_default();
    pieces::each(
        file,
        &mut Text::new(block["value"].as_str().unwrap_or_default().as_bytes()),
        |file, piece| {
            lines::in_groups(&piece.text).into_iter().try_for_each(|text| {
                let mut record = Record::new("letta", format!("{label}: {text}"));
                record.write.category = Some(label.into());
                record.write.kind = (label == "persona").then_some(Kind::Procedural);
                file.emit(line, record)
            })
        },
    )
}

fn plain(file: &File, item: &Value, format: &'static str, field: &str) -> Result<Option<Record>> {
    let text = item.as_str().or(item[field].as_str()).filter(|text| !text.trim().is_empty());
    let date = |field: &str| match &item[field] {
        Value::String(date) => dates::parse(field, date, file.told.date_order),
        other => dates::parse(field, &other.to_string(), None),
    };
    let words = |field: &str| {
        item[field]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|word| word.as_str().map(String::from))
            .collect::<Vec<_>>()
    };
    let mut record = Record::new(format, text.ok_or_else(|| errors::record_text_empty(field))?)
        .dated(date("created_at")?.or(date("updated_at")?));
    let write = &mut record.write;
    write.expires_at = date("expiration_date")?.or(date("expires_at")?);
    write.category = item["category"].as_str().map(String::from).or(words("categories").into_iter().next());
    let owners = [("user", &item["user_id"]), ("app", item["app"].get("name").unwrap_or(&item["app"]))];
    let owners = owners.into_iter().filter_map(|(role, name)| Some(format!("{role}:{}", name.as_str()?)));
    write.tags = Some(
        words("tags").into_iter().chain(words("categories").into_iter().skip(1)).chain(owners).collect(),
    );
    // Two users who said the same are two memories.
    write.key = item["user_id"]
        .as_str()
        .map(|user| format!("{user}:{:016x}", crate::graph::stable_hash(&write.text.to_lowercase())));
    table::state(item["state"].as_str().unwrap_or_default(), &mut record)
        .then_some(Some(record))
        .ok_or_else(errors::skipped_deleted)
}
