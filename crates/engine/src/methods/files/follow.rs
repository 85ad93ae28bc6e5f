//! Takes in what has changed in a file.

use std::collections::HashSet;

use mempane_domain::{FileRow, Goal, LineRow, Phase, Record, Whereabouts};
use mempane_formats::editable::Form;
use mempane_protocol::{Action, FileKind, Result, ReviewType, Rule, State};
use mempane_store::{managed, memories, reviews};

use super::{
    intake::Intake,
    matching::{Candidates, Marked, Shift},
};
use crate::{
    context::{WriteContext, audit},
    rules::{
        erasure::Plan,
        files::{
            lead,
            reading::{self, OnDisk},
        },
        keys, queue, schedule, standing,
    },
};

const BY_FILE: &str = "file";

struct Following<'a> {
    cx: &'a WriteContext<'a>,
    file: &'a FileRow,
    candidates: Candidates,
    /// Nobody else has written since Mempane did.
    is_own_write: bool,
}

impl Following<'_> {
    /// A line that is where it was, or as Mempane meant to write it.
    fn find_present(&mut self, row: &mut LineRow, record: &Record) -> Result<bool> {
        let line = &mut row.state;
        if let Some(Goal::Becoming { body, said }) = line.goal
            && let Some(found) = self.candidates.take(body, None, line)
        {
            line.original = line.original.or(Some(line.body).filter(|before| *before != body));
            found.give_to(line);
            (line.said, line.whereabouts, line.is_wanted) = (Some(said), Whereabouts::In, true);
            return managed::park(self.cx.db, row, None).map(|()| true);
        }
        if line.said.is_none() {
            // After a restore the file decides.
            let said = managed::mark(self.cx.db, &record.content.text);
            if said != line.reading || !matches!(record.state, State::Active | State::Pending) {
                return Ok(false);
            }
            line.said = Some(said);
        }
        let is_in = line.whereabouts == Whereabouts::In;
        // Taking a line out can change the headings of the next, which is no change of its own.
        let reading = Some(line.reading).filter(|_| !self.is_own_write);
        Ok(is_in && self.candidates.take(line.body, reading, line).map(|found| found.give_to(line)).is_some())
    }

    /// A line that somebody has put back, or put back as it was before the owner corrected it.
    fn find_returned(&mut self, row: &mut LineRow, record: &mut Record) -> Result<bool> {
        let (cx, line) = (self.cx, &mut row.state);
        let is_clients_own = self.file.state.kind == FileKind::Memory;
        let was = line.whereabouts;
        let reading = Some(line.reading).filter(|_| was == Whereabouts::Gone);
        let is_absent = was != Whereabouts::In && line.said.is_some();
        if let Some(found) = is_absent.then(|| self.candidates.take(line.body, reading, line)).flatten() {
            found.give_to(line);
        } else if let Some(original) = line.original.filter(|_| is_clients_own && line.said.is_some())
            && let Some(found) = self.candidates.take(original, None, line)
        {
            found.give_to(line);
            line.said = Some(found.reading);
        } else {
            return Ok(false);
        }
        // In a client's own memory the owner's decision is applied again. What people write is followed.
        if was == Whereabouts::Gone || !is_clients_own {
            bring_back(cx, record)?;
        }
        // Git puts lines back unasked, so the pause holds, and the owner is told.
        let defies_pause = was == Whereabouts::Out && !is_clients_own && record.paused;
        if defies_pause {
            queue::pause_for(cx, record, ReviewType::Recheck, vec![Rule::BackInFile.into()])?;
        }
        line.whereabouts = Whereabouts::In;
        line.stays |= !is_clients_own;
        line.is_wanted = is_clients_own || lead::is_wanted(cx, self.file, line, record)?;
        if defies_pause { Ok(true) } else { managed::park(cx.db, row, None).map(|()| true) }
    }
}

/// A paused line that had come back is out again, as when git's stash is applied.
fn withdraw_notice(cx: &WriteContext, record: &Record) -> Result<()> {
    let items = reviews::about(cx.db, &record.id)?;
    let mut notices = items.iter().filter(|item| item.reasons == [Rule::BackInFile.into()]);
    notices.try_for_each(|item| queue::close(cx, item))
}

fn bring_back(cx: &WriteContext, record: &mut Record) -> Result<()> {
    if record.state == State::Archived {
        standing::activate(cx, record)?;
        audit::entry(Action::Unarchive).code(BY_FILE).log_change(cx, [&*record])?;
    }
    schedule::save(cx, record)?;
    keys::settle(cx, &record.id)
}

/// Unless another line still says it. One that waited for review has nothing left to be decided.
fn retire(cx: &WriteContext, gone: &LineRow) -> Result<()> {
    let (pointers, lines): (Vec<_>, Vec<_>) =
        managed::lines_of(cx.db, &gone.memory)?.into_iter().partition(|line| line.state.follows);
    let record = memories::get(cx.db, &gone.memory)?;
    let Some(mut record) =
        record.filter(|_| lines.iter().all(|line| line.state.whereabouts == Whereabouts::Gone))
    else {
        return Ok(());
    };
    for pointer in pointers.iter().filter(|pointer| pointer.state.whereabouts == Whereabouts::In) {
        managed::delete_line(cx.db, pointer)?;
        managed::mark_stale(cx.db, &pointer.file)?;
    }
    match record.state {
        State::Pending => {
            lines.iter().try_for_each(|line| managed::delete_line(cx.db, line))?;
            Plan::new(cx, vec![record])?.execute(cx, None)
        }
        State::Active => {
            standing::retire(cx, &mut record, State::Archived)?;
            audit::entry(Action::Archive).code(BY_FILE).log_change(cx, [&record])
        }
        _ => Ok(()),
    }
}

/// Returns the rows whose lines somebody has removed.
fn place_rows(following: &mut Following, shift: &Shift) -> Result<Vec<LineRow>> {
    let (cx, file) = (following.cx, following.file);
    let (mut rows, mut records) = lead::rows_of(cx, file)?;
    let mut is_found = Vec::new();
    for (rank, (row, record)) in rows.iter_mut().zip(&records).enumerate() {
        (row.state.start, row.state.rank) = (shift.gap(row.state.start), rank);
        is_found.push(following.find_present(row, record)?);
    }
    let mut gone = Vec::new();
    for ((row, record), is_found) in rows.iter_mut().zip(&mut records).zip(is_found) {
        let goal = row.state.goal.take();
        if goal == Some(Goal::Leaving) && !is_found {
            (row.state.whereabouts, row.state.is_wanted) = (Whereabouts::Out, false);
        }
        if is_found {
            row.state.is_wanted |= lead::is_wanted(cx, file, &row.state, record)?;
            if row.state.is_wanted && row.parked.is_some() && goal.is_none() {
                managed::park(cx.db, row, None)?;
            }
        } else if !following.find_returned(row, record)? {
            let line = &mut row.state;
            line.start = following.candidates.gap_near(line.start);
            if line.whereabouts == Whereabouts::In && line.said.is_some() && record.paused && !line.is_wanted
            {
                line.whereabouts = Whereabouts::Out;
                withdraw_notice(cx, record)?;
            } else if line.whereabouts == Whereabouts::In || line.said.is_none() {
                line.said = line.said.or(Some(managed::mark(cx.db, &record.content.text)));
                (line.whereabouts, line.is_wanted) = (Whereabouts::Gone, false);
                gone.push(row.clone());
            }
        }
        managed::save_line(cx.db, row)?;
    }
    Ok(gone)
}

/// A line under a changed heading is a new memory, since it may mean something else. It is no less important.
fn hand_on_pins(cx: &WriteContext, file: &FileRow, gone: &[LineRow]) -> Result<()> {
    let mut pinned = HashSet::new();
    for row in gone {
        pinned.extend(memories::get(cx.db, &row.memory)?.filter(|old| old.pinned).map(|_| row.state.body));
    }
    let rows = if pinned.is_empty() { vec![] } else { managed::lines_in(cx.db, &file.id)? };
    for row in rows.iter().filter(|row| pinned.contains(&row.state.body)) {
        let heir = memories::get(cx.db, &row.memory)?.filter(|new| new.state == State::Active && !new.pinned);
        if let Some(mut heir) = heir {
            heir.pinned = true;
            schedule::save(cx, &mut heir)?;
            audit::entry(Action::Pin).code(BY_FILE).log_change(cx, [&heir])?;
        }
    }
    Ok(())
}

pub fn follow(cx: &WriteContext, file: &mut FileRow, on_disk: &OnDisk, is_own_write: bool) -> Result<()> {
    // A file that is gone may return, as with another branch or name, and its paused lines keep their places.
    let outline = match on_disk.modified {
        Some(_) => reading::outline(cx, &on_disk.document),
        None => file.state.outline.clone(),
    };
    let shift = Shift::between(&file.state.outline, &outline);
    let passages = reading::passages(cx, file, &on_disk.document);
    if !passages.is_empty() {
        file.state.is_whole = passages[0].form == Form::Whole;
    }
    let candidates = Candidates::new(passages.into_iter().map(|passage| Marked::of(cx, passage)).collect());
    let mut following = Following { cx, file, candidates, is_own_write };
    let gone = place_rows(&mut following, &shift)?;
    let mut free = following.candidates.all;
    free.retain(|marked| !marked.is_taken);

    let present: HashSet<_> = free.iter().map(|marked| marked.body).chain(outline.iter().copied()).collect();
    let state = &mut file.state;
    state.withdrawn.retain(|mark| state.is_rebuilt || present.contains(mark));
    state.outline = outline;
    state.stamp = on_disk.stamp;
    for reader in &mut state.readers {
        let reach = |(lines, bytes)| {
            mempane_files::places::Limit { lines, bytes }
                .reach(on_disk.document.lines.iter().map(String::as_str))
        };
        reader.loaded_lines = reader.limit.map(|limit| reach(limit).0);
    }
    // First, so that a changed line is not taken to contradict what it was.
    for row in &gone {
        if row.state.follows { managed::delete_line(cx.db, row)? } else { retire(cx, row)? }
    }
    if let Some(intake) = Intake::unless_paused(cx, file, on_disk, &shift)? {
        file.state.flags = intake.take(&free)?;
        hand_on_pins(cx, file, &gone)?;
        if file.state.phase == Phase::New && on_disk.modified.is_some() {
            file.state.phase = Phase::Managed;
        }
    }
    Ok(())
}
