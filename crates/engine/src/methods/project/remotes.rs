//! A project is known again by its git remote. Any folder can claim a remote, so the owner decides.

use std::{path::Path, sync::Arc};

use mempane_domain::{Directory, ProjectContent, ProjectId, ProjectRow};
use mempane_gate::{Text, judge};
use mempane_protocol::Result;
use mempane_store::projects;

use super::folder;
use crate::context::{Notice, WriteContext};

/// The one that its folder has now, or else the last that was known.
pub fn current(directory: &Directory, content: &ProjectContent) -> Option<String> {
    let found = content.path.as_deref().and_then(|path| folder::remote(path.as_ref()));
    let new = found.filter(|remote| Some(remote) != content.remote.as_ref());
    let storable =
        new.and_then(|remote| judge::label(Text::short("remote", remote), &directory.allowed_values).ok());
    storable.map(|remote| remote.into_inner().text).or(content.remote.clone())
}

pub fn is_outdated(directory: &Directory, project: &ProjectId) -> bool {
    directory.project(project).is_some_and(|own| current(directory, &own.content) != own.content.remote)
}

pub fn note_all(cx: &WriteContext) -> Result<()> {
    let directory = cx.directory()?;
    for project in directory.projects.iter().filter(|project| is_outdated(&directory, &project.id)) {
        let content =
            ProjectContent { remote: current(&directory, &project.content), ..project.content.clone() };
        projects::replace(cx.db, &project.id, &cx.screen(content)?)?;
        cx.notify(Notice::Project(project.id.clone()));
    }
    Ok(())
}

fn has_folder(project: &ProjectRow) -> bool {
    project.content.folders().any(|path| Path::new(path).is_dir())
}

/// The latest project with the same remote whose folder is gone, or on another computer.
pub fn continued_by<'a>(directory: &'a Directory, project: &ProjectRow) -> Option<&'a Arc<ProjectRow>> {
    let remote = project.content.remote.as_ref().filter(|_| has_folder(project))?;
    directory
        .projects
        .iter()
        .rfind(|other| other.content.remote.as_ref() == Some(remote) && !has_folder(other))
}
