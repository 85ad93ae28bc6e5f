//! A memory's tie to its managed file.

mod companions;
pub mod lead;
pub mod reading;
mod rewrite;

use std::{collections::BTreeMap, path::Path};

use mempane_domain::{FileRow, LineRow, Managed, Phase, Record, Whereabouts, names::Names};
use mempane_protocol::{FileChange, FileKind, InFile, Result, State};
use mempane_store::{managed, memories};

pub use self::{
    companions::companions,
    rewrite::{Rewrite, differences},
};
use super::{schedule, standing};
use crate::context::{ReadContext, WriteContext};

/// A file that is written anew may bring back that many erased lines.
const MOST_WITHDRAWN: usize = 5_000;

fn homes(cx: &ReadContext, record: &Record) -> Result<Vec<(FileRow, LineRow)>> {
    let lines = if record.is_managed() { managed::lines_of(cx.db, &record.id)? } else { vec![] };
    let with_file = |line: LineRow| Ok(managed::get(cx.db, &line.file)?.map(|file| (file, line)));
    lines.into_iter().filter_map(|line| with_file(line).transpose()).collect()
}

pub fn home_of(cx: &ReadContext, record: &Record) -> Result<Option<InFile>> {
    let homes = homes(cx, record)?.into_iter();
    let home = homes.min_by_key(|(_, line)| (line.state.follows, line.state.whereabouts != Whereabouts::In));
    Ok(home.map(|(file, line)| InFile {
        line: (line.state.whereabouts == Whereabouts::In).then_some(line.state.start as u32 + 1),
        kind: file.state.kind,
        clients: file.state.clients(),
        path: file.content.path,
    }))
}

/// Whether this client loads it by itself.
pub fn is_given_by_file(cx: &ReadContext, record: &Record, client: &str) -> Result<bool> {
    Ok(homes(cx, record)?.iter().any(|(file, line)| file.state.gives(client, &line.state)))
}

/// Only the owner changes what people wrote.
pub fn is_in_instructions(cx: &ReadContext, record: &Record) -> Result<bool> {
    let is_in = |(file, line): &(FileRow, LineRow)| {
        file.state.kind == FileKind::Instructions && line.state.whereabouts == Whereabouts::In
    };
    Ok(homes(cx, record)?.iter().any(is_in))
}

/// A date that the owner set takes it out of its file, and so does erase it.
pub fn stays_in_instructions(cx: &ReadContext, record: &Record) -> Result<bool> {
    Ok(!record.end_is_firm && is_in_instructions(cx, record)?)
}

/// A removed worktree's file is a copy of one that is still there.
pub fn was_a_copy(cx: &ReadContext, file: &FileRow) -> Result<bool> {
    let is_without_folder = Path::new(&file.content.path).parent().is_some_and(|folder| !folder.exists());
    let rows = if is_without_folder { managed::lines_in(cx.db, &file.id)? } else { vec![] };
    for row in &rows {
        if !lead::has_other_home(cx, row)? {
            return Ok(false);
        }
    }
    Ok(!rows.is_empty())
}

fn by_file(cx: &ReadContext, records: &[Record]) -> Result<Vec<(FileRow, Vec<LineRow>)>> {
    let mut lines = BTreeMap::<String, Vec<LineRow>>::new();
    for record in records.iter().filter(|record| record.is_managed()) {
        for line in managed::lines_of(cx.db, &record.id)? {
            lines.entry(line.file.clone()).or_default().push(line);
        }
    }
    let with_file = |(id, lines): (String, _)| Ok(managed::get(cx.db, &id)?.map(|file| (file, lines)));
    lines.into_iter().filter_map(|lines| with_file(lines).transpose()).collect()
}

/// The lines that erasing these would take out.
pub fn removals(cx: &ReadContext, records: &[Record]) -> Result<Vec<FileChange>> {
    let mut changes = Vec::new();
    for (file, mut lines) in by_file(cx, records)? {
        let on_disk = reading::read(&file).map(|read| read.document.lines).unwrap_or_default();
        lines.retain(|line| line.state.whereabouts == Whereabouts::In);
        lines.sort_by_key(|line| line.state.start);
        changes.extend(lines.iter().map(|LineRow { state, .. }| {
            FileChange {
                path: file.content.path.clone(),
                kind: file.state.kind,
                line: state.start as u32 + 1,
                removed: on_disk
                    .iter()
                    .skip(state.start)
                    .take(state.length)
                    .map(|line| line.trim_end().into())
                    .collect(),
                added: vec![],
            }
        }));
    }
    Ok(changes)
}

/// Flagged lines are no memories, and may name a person all the same. Each file is given with those lines withdrawn.
pub fn with_flags_naming(cx: &ReadContext, names: &Names) -> Result<Vec<FileRow>> {
    let mut naming = Vec::new();
    for mut file in managed::all(cx.db)?.into_iter().filter(|file| !file.state.flags.is_empty()) {
        let document = reading::read(&file).map(|read| read.document).unwrap_or_default();
        let mut passages = reading::passages(cx, &file, &document);
        passages.retain(|passage| {
            let is_flagged =
                file.state.flags.iter().any(|flag| passage.lines.contains(&(flag.line as usize - 1)));
            is_flagged && names.is_in(&passage.reading())
        });
        file.state.withdrawn.extend(passages.iter().map(|passage| managed::mark(cx.db, &passage.text)));
        naming.extend((!passages.is_empty()).then_some(file));
    }
    Ok(naming)
}

/// Before these are erased. Their files then know the lines by their marks alone.
pub fn withdraw(cx: &WriteContext, records: &[Record]) -> Result<()> {
    for (mut file, lines) in by_file(cx, records)? {
        let state = &mut file.state;
        for line in lines.iter().map(|line| &line.state) {
            if line.whereabouts == Whereabouts::In || state.is_rebuilt {
                state.withdrawn.push(line.body);
                state.withdrawn.extend(line.original.filter(|_| state.is_rebuilt));
            }
        }
        if state.is_rebuilt {
            state.withdrawn.drain(..state.withdrawn.len().saturating_sub(MOST_WITHDRAWN));
        }
        managed::save(cx.db, &file, true)?;
    }
    Ok(())
}

/// Its memories stay as copies. Those that the owner never approved go to the archive, so that nobody is given them.
pub fn release(cx: &WriteContext, file: &FileRow) -> Result<()> {
    let lines = managed::lines_in(cx.db, &file.id)?;
    managed::release(cx.db, &file.id, file.state.phase != Phase::Releasing { for_good: false })?;
    cx.note_erased(&file.id)?;
    for line in lines {
        let Some(mut record) = memories::get(cx.db, &line.memory)? else { continue };
        if managed::lines_of(cx.db, &record.id)?.is_empty() {
            let is_kept_back = record.is_unapproved() && record.state == State::Active;
            record.managed = Managed::No;
            record.used_at = cx.now;
            schedule::save(cx, &mut record)?;
            if is_kept_back {
                standing::retire(cx, &mut record, State::Archived)?;
            }
        }
    }
    Ok(())
}
