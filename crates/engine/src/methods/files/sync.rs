//! Brings a file and its memories to agree. What a write is to do is committed before it, with the text that leaves the
//! file, so a crash at any point loses nothing.

use std::path::Path;

use mempane_domain::{Caller, FileRow};
use mempane_files::disk::{self, Outcome, Replaced};
use mempane_formats::editable::Document;
use mempane_gate::Text;
use mempane_protocol::{Action, Error, Event, FileChange, FileTrouble, Result};
use mempane_store::managed;

use super::{follow::follow, manage};
use crate::{
    context::{Notice, WriteContext, audit},
    rules::files::{
        self,
        lead::{self, Plan},
        reading::{self, OnDisk},
    },
    transactions::Call,
};

/// Each write is followed by a reading, and another program's write can make one be done again.
const ROUNDS: usize = 8;

/// Held by whoever reads or writes managed files. It has the files that another program may still be appending to.
pub type Turn<'a> = parking_lot::MutexGuard<'a, Vec<Replaced>>;

#[derive(Default)]
pub struct Synced {
    pub changes: Vec<FileChange>,
    /// Why a file could not be changed.
    pub failure: Option<Error>,
}

/// After Mempane's own write, each line's place is known exactly, and need not be guessed from a difference.
fn note_written(cx: &WriteContext, file: &mut FileRow, written: &Plan) -> Result<()> {
    for (rank, (row, start)) in written.rows.iter().zip(&written.starts).enumerate() {
        let mut row = row.clone();
        (row.state.start, row.state.rank) = (*start, rank);
        managed::save_line(cx.db, &mut row)?;
    }
    file.state.outline = reading::outline(cx, &written.document);
    audit::entry(Action::File).project(&file.project).target(&file.id).code("changed").log(cx)
}

fn finish(
    cx: &WriteContext,
    mut file: FileRow,
    trouble: Option<FileTrouble>,
    before: &FileRow,
) -> Result<()> {
    file.state.trouble = trouble;
    if (&file.state.flags, trouble) != (&before.state.flags, before.state.trouble)
        || file.state.is_being_released()
    {
        cx.notify(Notice::Inspectors(Event::Files));
    }
    match file.state.is_being_released() {
        true => files::release(cx, &file),
        false => managed::save(cx.db, &file, trouble == Some(FileTrouble::Busy)),
    }
}

/// Returns the write that is to follow, if any.
fn reconcile(cx: &WriteContext, id: &str, on_disk: &OnDisk, written: Option<&Plan>) -> Result<Option<Plan>> {
    let Some(before) = managed::get(cx.db, id)? else { return Ok(None) };
    let mut file = before.clone();
    let is_own_write = written.is_some_and(|written| written.document == on_disk.document);
    written.map(|written| note_written(cx, &mut file, written)).transpose()?;
    follow(cx, &mut file, on_disk, is_own_write)?;
    if on_disk.modified.is_none() {
        if files::was_a_copy(cx, &file)? {
            manage::begin_release(cx, &mut file, false)?;
        }
        return finish(cx, file, Some(FileTrouble::Missing), &before).map(|()| None);
    }
    let mut plan = match lead::plan(cx, &file, &on_disk.document) {
        Err(unfit) if unfit.key == mempane_protocol::errors::managed_text_unfit("").key => {
            return finish(cx, file, Some(FileTrouble::Unfit), &before).map(|()| None);
        }
        plan => plan?,
    };
    if plan.document == on_disk.document && plan.rows.iter().all(|row| row.state.goal.is_none()) {
        return finish(cx, file, None, &before).map(|()| None);
    }
    for (at, lines) in std::mem::take(&mut plan.leaving) {
        // If the gate has become stricter since, the memory's own text is what goes back.
        managed::park(cx.db, &mut plan.rows[at], cx.screen(Text::long("text", lines)).ok())?;
    }
    plan.rows.iter_mut().try_for_each(|row| managed::save_line(cx.db, row))?;
    cx.notify(Notice::Inspectors(Event::Files));
    managed::save(cx.db, &file, true).map(|()| Some(plan))
}

fn note_trouble(call: &Call, id: &str, trouble: FileTrouble) -> Result<()> {
    call.write_slice(|cx| {
        let Some(before) = managed::get(cx.db, id)? else { return Ok(()) };
        let mut file = before.clone();
        file.state.stamp = disk::stamp(Path::new(&file.content.path));
        finish(cx, file, Some(trouble), &before)
    })
}

fn write(
    turn: &mut Turn,
    file: &FileRow,
    on_disk: &OnDisk,
    next: &Document,
) -> std::result::Result<bool, FileTrouble> {
    if *next == on_disk.document {
        return Ok(true);
    }
    let outcome = disk::replace(Path::new(&file.content.path), &on_disk.bytes, &next.encode())?;
    let Outcome::Written(replaced) = outcome else { return Ok(false) };
    turn.extend(replaced);
    Ok(true)
}

fn sync(call: &Call, turn: &mut Turn, file: &FileRow, synced: &mut Synced) -> Result<()> {
    let mut written = None;
    let mut trouble = FileTrouble::Busy;
    let mut is_awaited = false;
    disk::remove_draft(Path::new(&file.content.path));
    for _ in 0..ROUNDS {
        save_late_writes(turn);
        let on_disk = match reading::read(file) {
            Ok(on_disk) => on_disk,
            Err(FileTrouble::Missing) => OnDisk::default(),
            Err(other) => {
                trouble = other;
                break;
            }
        };
        let done = written.take();
        let Some(plan) = call.write_slice(|cx| reconcile(cx, &file.id, &on_disk, done.as_ref()))? else {
            return Ok(());
        };
        is_awaited = true;
        match write(turn, file, &on_disk, &plan.document) {
            Ok(true) => {
                synced.changes.extend(files::differences(file, &on_disk.document, &plan.document));
                (written, is_awaited) = (Some(plan), false);
            }
            Ok(false) => {}
            Err(other) => {
                trouble = other;
                break;
            }
        }
    }
    synced.failure = synced.failure.take().or(is_awaited.then(|| trouble.into_error(&file.content.path)));
    note_trouble(call, &file.id, trouble)
}

pub fn save_late_writes(turn: &mut Turn) {
    turn.iter_mut().for_each(Replaced::save_late_writes);
    turn.retain(|replaced| !replaced.is_settled());
}

/// These, and then all that are stale. An index comes after its topics, and can be made stale by them.
pub fn sync_all(call: &Call, turn: &mut Turn, mut files: Vec<FileRow>) -> Result<Synced> {
    let system = Caller::system();
    let call = &Call { progress: &Default::default(), ..call.acting_as(&system) };
    let mut synced = Synced::default();
    for _ in 0..2 {
        let mut stale = call.peek(|cx| managed::stale(cx.db))?;
        stale.retain(|stale| files.iter().all(|file| file.id != stale.id));
        files.extend(stale);
        files.sort_by_key(|file| file.content.path.ends_with("MEMORY.md"));
        std::mem::take(&mut files).iter().try_for_each(|file| sync(call, turn, file, &mut synced))?;
    }
    Ok(synced)
}

pub fn has_changed(file: &FileRow) -> bool {
    disk::stamp(Path::new(&file.content.path)) != file.state.stamp
}
