//! The managed files, as the owner and auditors see them.

use mempane_domain::{FileRow, Flag, Whereabouts};
use mempane_protocol::{ByProject, FileFlag, FileKind, ManagedFile, ManagedFiles, Result, State};
use mempane_store::managed;

use crate::{context::ReadContext, rules::files::lead};

pub fn flag_id(file: &FileRow, flag: &Flag) -> String {
    format!("{}.{:016x}", file.id, flag.mark)
}

fn present(cx: &ReadContext, file: FileRow) -> Result<ManagedFile> {
    let (rows, records) = lead::rows_of(cx, &file)?;
    let count = |whereabouts, state: Option<State>| {
        let own = rows.iter().zip(&records).filter(|(row, _)| row.state.whereabouts == whereabouts);
        own.filter(|(_, record)| state.is_none_or(|state| record.state == state)).count() as u32
    };
    let directory = cx.directory()?;
    let is_paused =
        directory.paused || directory.project(&file.project).is_some_and(|project| project.paused);
    let clients = file.state.clients();
    let is_switched_off = file.state.kind == FileKind::Memory
        && !clients.is_empty()
        && clients.iter().all(|client| cx.is_switched_off(client));
    let flag =
        |flag: &Flag| FileFlag { id: flag_id(&file, flag), line: flag.line, reasons: flag.reasons.clone() };
    Ok(ManagedFile {
        project: file.project.to_string(),
        kind: file.state.kind,
        clients,
        rebuilt: file.state.is_rebuilt,
        memories: count(Whereabouts::In, None),
        held: count(Whereabouts::In, Some(State::Pending)),
        taken_out: count(Whereabouts::Out, None),
        flags: file.state.flags.iter().map(flag).collect(),
        problem: file.state.trouble.map(|trouble| trouble.into_error(&file.content.path)),
        reaches_despite_pause: is_paused && !is_switched_off,
        path: file.content.path,
    })
}

pub fn list(cx: &ReadContext, params: ByProject) -> Result<ManagedFiles> {
    let projects = cx.project_ids(params.project.as_deref())?;
    let mut files = managed::all(cx.db)?;
    files.retain(|file| projects.contains(&file.project));
    files.sort_by(|one, other| one.content.path.cmp(&other.content.path));
    Ok(ManagedFiles { items: files.into_iter().map(|file| present(cx, file)).collect::<Result<_>>()? })
}
