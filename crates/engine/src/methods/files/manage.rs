//! Which files are managed.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use mempane_domain::{
    FileContent, FileReader, FileRow, FileState, Flavour, Phase, ProjectContent, ProjectId,
};
use mempane_files::{Belonging, Place, disk};
use mempane_protocol::{Action, ErrorCode, Event, FileKind, FilesRelease, FoundFile, Result, errors};
use mempane_store::managed;

use crate::{
    context::{Notice, ReadContext, WriteContext, audit},
    methods::project,
    rules::files::reading,
};

/// A file, with the client that reads it if one is known.
pub type Sighting = (Option<String>, Place);

pub struct Candidate {
    path: String,
    belonging: Belonging,
    state: FileState,
    known: Option<FileRow>,
}

impl Candidate {
    pub fn present(&self) -> FoundFile {
        let Self { path, state, known, .. } = self;
        FoundFile { path: path.clone(), kind: state.kind, clients: state.clients(), managed: known.is_some() }
    }

    fn new_readers(&self) -> impl Iterator<Item = &FileReader> {
        let known = self.known.iter().flat_map(|known| &known.state.readers);
        let same =
            |one: &FileReader, other: &FileReader| (&one.client, one.loads) == (&other.client, other.loads);
        self.state.readers.iter().filter(move |reader| !known.clone().any(|known| same(known, reader)))
    }

    pub fn is_news(&self) -> bool {
        self.known.is_none() || self.new_readers().next().is_some()
    }
}

/// One for each file.
pub fn candidates(cx: &ReadContext, sightings: &[Sighting], unless_released: bool) -> Result<Vec<Candidate>> {
    let mut by_path = BTreeMap::<&PathBuf, (&Place, FileState)>::new();
    for (client, place) in sightings {
        let Place { kind, is_rebuilt, is_foreign, came_later, .. } = *place;
        let first = FileState {
            kind,
            is_rebuilt,
            is_foreign,
            came_later,
            is_whole: true,
            is_named: client.is_none(),
            ..Default::default()
        };
        let (_, state) = by_path.entry(&place.path).or_insert((place, first));
        // If people write it for any client, it is treated with that care.
        if kind == FileKind::Instructions {
            state.kind = kind;
        }
        if let Some(client) = client.clone().filter(|client| !state.clients().contains(client)) {
            let limit = place.limit.map(|limit| (limit.lines, limit.bytes));
            state.readers.push(FileReader { client, loads: place.is_loaded, limit, loaded_lines: None });
        }
    }
    let mut candidates = Vec::new();
    for (path, (place, state)) in by_path {
        let Some(path) = path.to_str() else { continue };
        if !(unless_released && managed::was_released(cx.db, path)?) {
            let known = managed::at(cx.db, path)?;
            candidates.push(Candidate {
                path: path.into(),
                belonging: place.belonging.clone(),
                state,
                known,
            });
        }
    }
    Ok(candidates)
}

pub fn personal(cx: &ReadContext) -> Result<ProjectId> {
    let directory = cx.directory()?;
    let personal = directory.projects.iter().find(|project| project.personal);
    personal.map(|project| project.id.clone()).ok_or_else(errors::no_such_project)
}

fn project_for(cx: &WriteContext, belonging: &Belonging) -> Result<ProjectId> {
    match belonging {
        Belonging::Personal => personal(cx),
        Belonging::Folder(folder) => {
            project::find_or_make_for_folder(cx, &folder.to_string_lossy())?.map_or_else(|| personal(cx), Ok)
        }
        Belonging::Named(name) => match cx.project(Some(name)) {
            Err(error) if error.code == ErrorCode::NotFound => project::insert(
                cx,
                ProjectContent { name: name.clone(), ..Default::default() },
                Flavour::Ordinary,
            ),
            found => Ok(found?.id.clone()),
        },
    }
}

/// Managed files that are no longer at their path.
pub fn missing(cx: &ReadContext) -> Result<Vec<FileRow>> {
    let mut files = managed::all(cx.db)?;
    files.retain(|file| {
        !file.state.outline.is_empty() && disk::stamp(Path::new(&file.content.path)).is_none()
    });
    Ok(files)
}

/// The missing file that had the very lines of this new one, and so was renamed.
fn take_former(cx: &ReadContext, missing: &mut Vec<FileRow>, new: &FileRow) -> Option<FileRow> {
    let standing = |file: &FileRow| (file.project.clone(), file.state.kind, file.state.is_foreign);
    let is_alike = |file: &FileRow| standing(file) == standing(new) && !file.state.is_being_released();
    missing.iter().find(|file| is_alike(file))?;
    let outline = reading::outline(cx, &reading::read(new).ok()?.document);
    let at = missing.iter().position(|file| is_alike(file) && file.state.outline == outline)?;
    Some(missing.swap_remove(at))
}

pub fn manage(
    cx: &WriteContext,
    candidate: &Candidate,
    project: Option<&str>,
    missing: &mut Vec<FileRow>,
) -> Result<()> {
    cx.notify(Notice::Inspectors(Event::Files));
    if let Some(mut known) = managed::at(cx.db, &candidate.path)? {
        for reader in candidate.new_readers() {
            known.state.readers.retain(|known| known.client != reader.client);
            known.state.readers.push(reader.clone());
        }
        return managed::save(cx.db, &known, true);
    }
    let content = cx.screen(FileContent { path: candidate.path.clone() })?;
    let project = match project {
        Some(named) => cx.project(Some(named))?.id.clone(),
        None => project_for(cx, &candidate.belonging)?,
    };
    let new =
        FileRow { id: String::new(), project, state: candidate.state.clone(), content: (*content).clone() };
    let logged = audit::entry(Action::File).project(&new.project);
    let Some(mut former) = take_former(cx, missing, &new) else {
        let id = managed::insert(cx.db, &new.project, &content, &new.state)?;
        return logged.target(&id).code("managed").log(cx);
    };
    let FileState { readers, is_named, is_rebuilt, .. } = new.state;
    former.state = FileState { readers, is_named, is_rebuilt, ..former.state };
    managed::rename(cx.db, &former.id, &content)?;
    managed::save(cx.db, &former, true)?;
    logged.target(&former.id).code("managed").log(cx)
}

/// The next reading of the file completes it.
pub fn begin_release(cx: &WriteContext, file: &mut FileRow, for_good: bool) -> Result<()> {
    file.state.phase = Phase::Releasing { for_good };
    managed::save(cx.db, file, true)?;
    audit::entry(Action::File).project(&file.project).target(&file.id).code("released").log(cx)
}

pub fn release(cx: &WriteContext, params: &FilesRelease) -> Result<()> {
    let mut files = managed::all(cx.db)?;
    match (&params.path, &params.client) {
        (Some(path), None) => {
            let path = project::normalise("path", path)?;
            files.retain(|file| Path::new(&file.content.path).starts_with(&path));
            if files.is_empty() {
                return Err(errors::file_not_managed());
            }
            files.iter_mut().try_for_each(|file| begin_release(cx, file, true))
        }
        (None, Some(client)) => {
            for file in files.iter_mut().filter(|file| file.state.clients().contains(client)) {
                file.state.readers.retain(|reader| reader.client != *client);
                match file.state.readers.is_empty() && !file.state.is_named {
                    true => begin_release(cx, file, false)?,
                    false => managed::save(cx.db, file, true)?,
                }
            }
            Ok(())
        }
        _ => Err(errors::path_or_client()),
    }
}
