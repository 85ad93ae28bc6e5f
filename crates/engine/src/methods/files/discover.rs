//! The clients' files on this computer, as something to import.

use std::path::{Path, PathBuf};

use mempane_files::{Belonging, Finder, Place, places::folders_known_to};
use mempane_protocol::{Discovered, FileKind, Found, FoundKind, ImportDiscover, Result};
use mempane_store::{imports, managed};

use super::manage;
use crate::{context::ReadContext, methods::project};

/// Those of its projects.
pub fn folders(cx: &ReadContext) -> Result<Vec<PathBuf>> {
    let directory = cx.directory()?;
    let folders = directory.projects.iter().flat_map(|project| project.content.folders()).map(PathBuf::from);
    Ok(folders.filter(|folder| folder.is_dir()).collect())
}

fn describe(cx: &ReadContext, client: &str, place: &Place, path: &Path) -> Result<Found> {
    let (folder, name) = match &place.belonging {
        Belonging::Folder(folder) if !project::is_no_workplace(folder) => (
            Some(folder.to_string_lossy().into_owned()),
            folder.file_name().unwrap_or_default().to_string_lossy().into(),
        ),
        Belonging::Named(name) => (None, name.clone()),
        _ => (None, cx.project(Some(&manage::personal(cx)?))?.content.name.clone()),
    };
    let project = match &folder {
        Some(folder) => project::for_folder(cx, folder)?.map(String::from),
        None => cx.project(Some(&name)).ok().map(|project| project.id.to_string()),
    };
    let kind = match place.kind {
        FileKind::Instructions => FoundKind::Instructions,
        FileKind::Memory if client == "claude-code" => FoundKind::ClaudeMemory,
        FileKind::Memory => FoundKind::Memory,
    };
    Ok(Found { kind, path: path.to_string_lossy().into(), folder, project, name, files: 1, imported: false })
}

/// An index and its topics are imported together. What is managed needs no copy.
pub fn discover(cx: &ReadContext, params: ImportDiscover) -> Result<Discovered> {
    let clients = params.clients.unwrap_or_default();
    let (folders, batches) = ([folders(cx)?, folders_known_to(&clients)].concat(), imports::all(cx.db)?);
    let mut items = Vec::<Found>::new();
    for finder @ Finder { client, .. } in clients.iter().map(Finder::of) {
        for place in finder.everywhere(&folders) {
            if managed::at(cx.db, &place.path.to_string_lossy())?.is_some() {
                continue;
            }
            let is_of_folder =
                place.kind == FileKind::Memory && !place.is_rebuilt && !place.path.ends_with("GEMINI.md");
            let path = place.path.parent().filter(|_| is_of_folder).unwrap_or(&place.path);
            match items.iter_mut().find(|found| path.starts_with(&found.path)) {
                Some(found) => found.files += u32::from(is_of_folder),
                None => items.push(describe(cx, client, &place, path)?),
            }
        }
    }
    for found in &mut items {
        found.imported = batches.iter().any(|batch| batch.content.path.as_ref() == Some(&found.path));
    }
    Ok(Discovered { items })
}
