//! What goes with a line that the owner erases, because it would go on saying the same.

use std::{collections::HashSet, path::Path};

use mempane_domain::{FileRow, LineRow, MemoryId, Record, Whereabouts};
use mempane_protocol::{FileKind, Result, State};
use mempane_store::{managed, memories};

use super::{by_file, reading};
use crate::context::ReadContext;

/// A line becomes a new memory when its heading changes, and the old one goes to the archive.
fn under_former_headings(cx: &ReadContext, file: &FileRow, lines: &[LineRow]) -> Result<Vec<Record>> {
    let bodies: HashSet<_> = lines.iter().map(|line| line.state.body).collect();
    let is_former =
        |row: &LineRow| row.state.whereabouts == Whereabouts::Gone && bodies.contains(&row.state.body);
    let rows = managed::lines_in(cx.db, &file.id)?.into_iter().filter(is_former);
    memories::get_all(cx.db, &rows.map(|row| row.memory).collect::<Vec<_>>())
}

/// So does one whose file is released, and managed again.
fn of_same_text(cx: &ReadContext, record: &Record) -> Result<Vec<Record>> {
    let Record { project, content, subjects, created_at, .. } = record;
    memories::with_fingerprint(cx.db, memories::fingerprint(cx.db, project, content, subjects, *created_at))
}

/// The index's lines that point to a topic file, and sum it up in words of their own.
fn pointers_to(cx: &ReadContext, topic: &FileRow) -> Result<Vec<Record>> {
    let path = Path::new(&topic.content.path);
    let index = managed::at(cx.db, &path.with_file_name("MEMORY.md").to_string_lossy())?;
    let Some((on_disk, index)) = index.and_then(|index| Some((reading::read(&index).ok()?, index))) else {
        return Ok(vec![]);
    };
    let mut passages = reading::passages(cx, &index, &on_disk.document);
    passages.retain(|passage| passage.pointer().is_some_and(|(name, _)| path.with_file_name(name) == path));
    let bodies: HashSet<_> = passages.iter().map(|passage| managed::mark(cx.db, &passage.text)).collect();
    let rows =
        managed::lines_in(cx.db, &index.id)?.into_iter().filter(|row| bodies.contains(&row.state.body));
    memories::get_all(cx.db, &rows.map(|row| row.memory).collect::<Vec<_>>())
}

pub fn companions(cx: &ReadContext, records: &[Record]) -> Result<Vec<Record>> {
    let (mut earlier, mut found) = (Vec::new(), Vec::new());
    for (file, lines) in by_file(cx, records)? {
        earlier.extend(under_former_headings(cx, &file, &lines)?);
        let is_current = |line: &LineRow| line.state.whereabouts != Whereabouts::Gone;
        if file.state.kind == FileKind::Memory && file.state.is_whole && lines.iter().any(is_current) {
            found.extend(pointers_to(cx, &file)?);
        }
    }
    for record in records.iter().filter(|record| record.is_managed() && record.state != State::Archived) {
        earlier.extend(of_same_text(cx, record)?);
    }
    found.extend(earlier.into_iter().filter(|record| record.state == State::Archived));
    let mut seen: HashSet<MemoryId> = records.iter().map(|record| record.id.clone()).collect();
    found.retain(|record| seen.insert(record.id.clone()));
    Ok(found)
}
