//! What the owner's decisions make of a file.

use std::{collections::HashSet, path::Path};

use mempane_domain::{FileRow, Goal, LineRow, LineState, Record, Whereabouts};
use mempane_files::disk;
use mempane_formats::editable::{Document, Form, Passage, split_lines};
use mempane_protocol::{FileChange, FileKind, FileTrouble, Result, State, errors};
use mempane_store::{managed, memories};

use super::{Rewrite, differences, reading};
use crate::context::ReadContext;

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Leave,
    Return,
    Reword,
}

/// Whether the memory calls for being in its file.
pub fn is_wanted(cx: &ReadContext, file: &FileRow, line: &LineState, record: &Record) -> Result<bool> {
    let is_in_force = match record.state_at(cx.now) {
        State::Active => true,
        State::Pending => line.stays,
        // A retention period does not change what people wrote. A date that the owner set does.
        State::Expired => file.state.kind == FileKind::Instructions && !record.end_is_firm,
        State::Archived | State::Superseded => false,
    };
    let directory = cx.directory()?;
    let is_let_go = file.state.is_being_released() && !directory.kept_for_duty.contains(&record.n);
    let is_paused = record.paused && !is_let_go;
    // Nor does a policy change what people wrote.
    let is_blocked = directory.blocks(record.n) && file.state.kind == FileKind::Memory;
    Ok(is_in_force && !is_paused && !is_blocked && !directory.restricts_memory(record.n, &record.subjects))
}

fn is_reworded(cx: &ReadContext, line: &LineState, record: &Record) -> bool {
    line.said.is_some_and(|said| said != managed::mark(cx.db, &record.content.text))
}

fn move_for(cx: &ReadContext, file: &FileRow, line: &LineState, record: &Record) -> Result<Option<Move>> {
    let is_in = line.whereabouts == Whereabouts::In;
    Ok(match (is_wanted(cx, file, line, record)?, line.is_wanted) {
        (false, was_wanted) if is_in && (was_wanted || record.state == State::Archived) => Some(Move::Leave),
        (true, false) if !is_in => Some(Move::Return),
        _ => (is_in && is_reworded(cx, line, record)).then_some(Move::Reword),
    })
}

/// Without the headings that it was read with, since those are in the file.
fn own_words<'a>(cx: &ReadContext, line: &LineState, record: &'a Record) -> &'a str {
    let (text, (length, mark)) = (&record.content.text, line.heading);
    let own = text.split_at_checked(length).filter(|(heading, _)| managed::mark(cx.db, heading) == mark);
    own.map(|(_, own)| own).filter(|own| !own.trim().is_empty()).unwrap_or(text)
}

/// With their memories, in the file's order.
pub fn rows_of(cx: &ReadContext, file: &FileRow) -> Result<(Vec<LineRow>, Vec<Record>)> {
    let mut rows = managed::lines_in(cx.db, &file.id)?;
    rows.sort_by_key(|row| (row.state.start, row.state.rank));
    let records = rows.iter().map(|row| memories::get(cx.db, &row.memory)?.ok_or_else(errors::fault));
    let records = records.collect::<Result<_>>()?;
    Ok((rows, records))
}

/// The lines that the owner has erased, and that no memory has.
fn withdrawn_lines(
    cx: &ReadContext,
    file: &FileRow,
    rows: &[LineRow],
    document: &Document,
) -> HashSet<usize> {
    if file.state.withdrawn.is_empty() {
        return HashSet::new();
    }
    let withdrawn: HashSet<_> = file.state.withdrawn.iter().collect();
    let present = rows.iter().map(|row| &row.state).filter(|line| line.whereabouts == Whereabouts::In);
    let owned: HashSet<_> = present.map(|line| line.start).collect();
    let mut lines = HashSet::new();
    for passage in
        reading::passages(cx, file, document).iter().filter(|passage| !owned.contains(&passage.lines.start))
    {
        let is_withdrawn = withdrawn.contains(&managed::mark(cx.db, &passage.text));
        let goes = |at: &usize| is_withdrawn || withdrawn.contains(&file.state.outline[*at]);
        lines.extend(passage.lines.clone().filter(goes));
    }
    lines
}

pub struct Plan {
    pub rows: Vec<LineRow>,
    /// For each row that leaves: its lines.
    pub leaving: Vec<(usize, String)>,
    pub document: Document,
    /// For each row, in `document`.
    pub starts: Vec<usize>,
}

fn passage_at(passages: &[Passage], start: usize) -> Option<&Passage> {
    passages.binary_search_by_key(&start, |passage| passage.lines.start).ok().map(|at| &passages[at])
}

fn reword(
    cx: &ReadContext,
    file: &FileRow,
    rewrite: &mut Rewrite,
    at: usize,
    line: &LineState,
    record: &Record,
) -> Result<()> {
    let document = rewrite.document();
    let lines = reading::with_setting(cx, file, |setting| {
        let passages = document.passages(setting);
        let passage = passage_at(&passages, rewrite.starts()[at])?;
        let own = own_words(cx, line, record);
        let text = if line.follows { Document::repointed(passage, own)? } else { own.into() };
        document.reworded(setting, passage, &text)
    });
    rewrite.set(at, lines.ok_or_else(|| errors::managed_text_unfit(&file.content.path))?);
    Ok(())
}

/// The rows have their goals. `document` must be the one that the file's outline is of.
pub fn plan(cx: &ReadContext, file: &FileRow, document: &Document) -> Result<Plan> {
    let (mut rows, records) = rows_of(cx, file)?;
    let mut moves = Vec::new();
    for (at, (row, record)) in rows.iter().zip(&records).enumerate() {
        moves.extend(move_for(cx, file, &row.state, record)?.map(|own| (at, own)));
    }
    let mut rewrite = Rewrite::of(document, &rows, &withdrawn_lines(cx, file, &rows, document));
    let mut leaving = Vec::new();
    for (at, own) in &moves {
        let (row, record) = (&mut rows[*at], &records[*at]);
        match own {
            Move::Leave => {
                row.state.goal = Some(Goal::Leaving);
                leaving.push((*at, rewrite.set(*at, vec![]).concat()));
            }
            Move::Return => {
                let anew = || document.item(own_words(cx, &row.state, record));
                rewrite.set(*at, row.parked.as_deref().map_or_else(anew, split_lines));
            }
            Move::Reword => {}
        }
    }
    moves.retain(|(_, own)| *own != Move::Leave);
    if moves.iter().any(|(_, own)| *own == Move::Return) {
        let (passages, starts) = (reading::passages(cx, file, &rewrite.document()), rewrite.starts());
        for (at, _) in moves.iter().filter(|(_, own)| *own == Move::Return) {
            let passage = passage_at(&passages, starts[*at]);
            if passage
                .is_none_or(|own| own.form != Form::Whole && own.lines.len() != rewrite.lines_of(*at).len())
            {
                rewrite.set_apart(*at);
            }
        }
    }
    for (at, own) in &moves {
        let (row, record) = (&rows[*at], &records[*at]);
        if is_reworded(cx, &row.state, record) && (*own == Move::Reword || row.parked.is_some()) {
            reword(cx, file, &mut rewrite, *at, &row.state, record)?;
        }
    }
    let (document, starts) = (rewrite.document(), rewrite.starts());
    let passages = if moves.is_empty() { vec![] } else { reading::passages(cx, file, &document) };
    for (at, _) in moves {
        let around = passages.partition_point(|passage| passage.lines.end <= starts[at]);
        let passage = passages.get(around).ok_or_else(|| errors::managed_text_unfit(&file.content.path))?;
        let [body, said] = [&passage.text, &records[at].content.text].map(|text| managed::mark(cx.db, text));
        rows[at].state.goal = Some(Goal::Becoming { body, said });
    }
    Ok(Plan { rows, leaving, document, starts })
}

/// Whether its memory also has a line in a file that is there.
pub fn has_other_home(cx: &ReadContext, row: &LineRow) -> Result<bool> {
    for other in managed::lines_of(cx.db, &row.memory)? {
        if other.file != row.file
            && other.state.whereabouts != Whereabouts::Gone
            && managed::get(cx.db, &other.file)?.is_some_and(|file| Path::new(&file.content.path).exists())
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has_moves(cx: &ReadContext, file: &FileRow, is_missing: bool) -> Result<bool> {
    let (rows, records) = rows_of(cx, file)?;
    for (row @ LineRow { state, .. }, record) in rows.iter().zip(&records) {
        if is_missing && has_other_home(cx, row)? {
            continue;
        }
        let own = move_for(cx, file, state, record)?;
        // Its memories have been retired with it, and a change to one would seem to have reached it.
        let is_in_vain =
            state.whereabouts == Whereabouts::Gone && (record.paused || is_reworded(cx, state, record));
        if own.is_some() || (is_missing && is_in_vain) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What the open transaction will change in files. It fails if one of them cannot be changed.
pub fn foresee(cx: &ReadContext) -> Result<Vec<FileChange>> {
    let mut changes = Vec::new();
    for file in managed::stale(cx.db)? {
        let fail = |trouble: FileTrouble| trouble.into_error(&file.content.path);
        let on_disk = match reading::read(&file) {
            Ok(on_disk) => on_disk,
            Err(trouble) => {
                let is_missing = trouble == FileTrouble::Missing;
                if has_moves(cx, &file, is_missing)? || !(is_missing || file.state.withdrawn.is_empty()) {
                    return Err(fail(trouble));
                }
                continue;
            }
        };
        let is_as_known = reading::outline(cx, &on_disk.document) == file.state.outline;
        let own = match is_as_known {
            true => differences(&file, &on_disk.document, &plan(cx, &file, &on_disk.document)?.document),
            false => vec![],
        };
        if !own.is_empty() || (!is_as_known && has_moves(cx, &file, false)?) {
            disk::check_writable(Path::new(&file.content.path)).map_err(fail)?;
        }
        changes.extend(own);
    }
    Ok(changes)
}
