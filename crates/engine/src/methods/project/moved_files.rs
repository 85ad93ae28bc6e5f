//! A project's managed files follow it to its new folder, with all that the owner decided about their lines.

use std::{collections::HashSet, path::Path};

use mempane_domain::{FileContent, FileRow, ProjectId, Record, Whereabouts};
use mempane_protocol::{Action, Event, Result, State};
use mempane_store::managed;

use crate::{
    context::{Notice, WriteContext, audit},
    rules::{
        erasure::Plan,
        files::{lead, reading},
    },
};

fn is_as_it_was_read(record: &Record) -> bool {
    matches!(record.state, State::Active | State::Pending)
        && record.revision == 1
        && !(record.confirmed || record.pinned || record.paused)
}

/// The new folder's file was managed before anybody knew what it continues. Its memories give way to the earlier
/// ones, and are read again, unless something has been done with them.
fn absorb(cx: &WriteContext, file: &FileRow, stand_in: &FileRow) -> Result<()> {
    let known: HashSet<_> = managed::lines_in(cx.db, &file.id)?.into_iter().map(|row| row.memory).collect();
    let (rows, records) = lead::rows_of(cx, stand_in)?;
    for (row, record) in rows.iter().zip(records) {
        let is_unused = is_as_it_was_read(&record);
        let plan = Plan::new(cx, vec![record])?;
        if known.contains(&row.memory) || (is_unused && plan.records.len() == 1) {
            managed::delete_line(cx.db, row)?;
            if managed::lines_of(cx.db, &row.memory)?.is_empty() {
                plan.execute(cx, None)?;
            }
        }
    }
    managed::hand_over(cx.db, &stand_in.id, &file.id)?;
    cx.note_erased(&stand_in.id)
}

/// A new clone has the lines that were paused in the old one.
fn pause_again(cx: &WriteContext, file: &FileRow) -> Result<()> {
    let document = reading::read(file).map(|read| read.document).unwrap_or_default();
    let passages = reading::passages(cx, file, &document);
    let present: HashSet<_> =
        passages.iter().map(|passage| managed::mark(cx.db, &passage.reading())).collect();
    for mut row in managed::lines_in(cx.db, &file.id)? {
        if row.state.whereabouts == Whereabouts::Out && present.contains(&row.state.reading) {
            (row.state.whereabouts, row.state.is_wanted) = (Whereabouts::In, true);
            managed::save_line(cx.db, &mut row)?;
        }
    }
    Ok(())
}

fn follow(cx: &WriteContext, mut file: FileRow, path: &str) -> Result<()> {
    if let Some(stand_in) = managed::at(cx.db, path)? {
        absorb(cx, &file, &stand_in)?;
    }
    let content = cx.screen(FileContent { path: path.into() })?;
    managed::rename(cx.db, &file.id, &content)?;
    file.content = content.into_inner();
    pause_again(cx, &file)?;
    cx.notify(Notice::Inspectors(Event::Files));
    audit::entry(Action::File).project(&file.project).target(&file.id).code("managed").log(cx)
}

/// From those of its `former` folders that are gone.
pub fn follow_all(cx: &WriteContext, project: &ProjectId, former: &[String], folder: &Path) -> Result<()> {
    let gone: Vec<_> = former.iter().filter(|folder| !Path::new(folder).is_dir()).collect();
    for file in managed::all(cx.db)?.into_iter().filter(|file| file.project == *project) {
        let inside = gone.iter().find_map(|gone| Path::new(&file.content.path).strip_prefix(gone).ok());
        let Some(path) = inside.map(|inside| folder.join(inside)).filter(|path| path.is_file()) else {
            continue;
        };
        let path = path.to_string_lossy();
        if managed::at(cx.db, &path)?.is_none_or(|other| other.project == *project) {
            follow(cx, file, &path)?;
        }
    }
    Ok(())
}
