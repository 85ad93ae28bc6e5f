//! The files that a client loads by itself. They are listed with their size, and never shown.

use std::path::Path;

use mempane_files::Place;
use mempane_protocol::{ContextItem, ContextKind, Error, FileKind, ManagedFile, errors};

use crate::connector::Connector;

/// How many of its lines and bytes are loaded, if that is not all of them.
fn reach(place: &Place, bytes: u64) -> Option<(usize, u64)> {
    let (limit, text) = (place.limit?, place.text());
    let (lines, loaded) = limit.reach(text.split_inclusive('\n'));
    (loaded < text.len()).then_some((lines, bytes.min(loaded as u64)))
}

fn remarks_on(file: &ManagedFile) -> Vec<Error> {
    let path = &file.path;
    let remarks = [
        file.problem.clone(),
        (!file.flags.is_empty()).then(|| errors::file_has_flags(path, file.flags.len())),
        (file.held > 0).then(|| errors::file_has_held(path, file.held)),
    ];
    remarks.into_iter().flatten().collect()
}

fn item(place: &Place, managed: &[ManagedFile], is_paused: bool) -> Option<ContextItem> {
    let path = place.path.to_string_lossy().into_owned();
    let size = Some(place.path.metadata().ok()?.len()).filter(|size| *size > 0)?;
    let managed = managed.iter().find(|file| file.path == path);
    let reach = reach(place, size);
    let loaded = reach.map_or(size, |(_, bytes)| bytes);
    let mut remarks = managed.map(remarks_on).unwrap_or_default();
    remarks.extend(reach.map(|(lines, _)| errors::file_past_limit(&path, lines)));
    remarks.extend(place.is_rebuilt.then(|| errors::file_rebuilt(&path)));
    let is_paused = is_paused || managed.is_some_and(|file| file.reaches_despite_pause);
    remarks.extend(is_paused.then(|| errors::file_reaches_despite_pause(&path)));
    let counted = |bytes: u64| bytes.try_into().unwrap_or(u32::MAX);
    Some(ContextItem {
        kind: if place.kind == FileKind::Memory {
            ContextKind::MemoryFile
        } else {
            ContextKind::InstructionFile
        },
        from: path,
        bytes: counted(loaded),
        text: None,
        unloaded_bytes: reach.map(|_| counted(size - loaded)),
        managed: Some(managed.is_some()),
        remarks: Some(remarks).filter(|remarks| !remarks.is_empty()),
    })
}

impl Connector<'_> {
    pub(super) fn own_files(
        &self,
        folder: &Path,
        managed: &[ManagedFile],
        is_paused: bool,
    ) -> Vec<ContextItem> {
        self.finder().at_start(folder).iter().filter_map(|place| item(place, managed, is_paused)).collect()
    }
}
