//! The `project.*` methods.

mod folder;
pub mod merge;
mod moved_files;
pub mod remotes;
pub mod removal;
pub mod rule_checks;
pub mod sample;
pub mod settings;
pub mod topics;

pub use self::folder::normalise;

use std::{path::Path, sync::Arc};

use mempane_domain::{Flavour, Imposed, ProjectContent, ProjectId, ProjectRow, tidy};
use mempane_protocol::{
    Action, ByProject, Created, Empty, Project, ProjectCreate, ProjectFind, Projects, Result, Role, Rules,
    errors,
};
use mempane_store::{memories, projects};

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::filing,
};

pub fn present(cx: &ReadContext, project: &Arc<ProjectRow>) -> Result<Project> {
    let content = project.content.clone();
    let directory = cx.directory()?;
    let folder = content.path.as_deref().map(Path::new);
    let mut worktrees = folder.map(folder::worktrees).unwrap_or_default();
    worktrees.retain(|worktree| linked_to(&directory.projects, worktree).is_none());
    let is_agent = cx.caller.role == Role::Agent;
    let memories = if is_agent {
        let scope = cx.serving(vec![Arc::clone(project)])?;
        cx.indexes(&scope.projects)?.of(project).metadata().filter(|(_, meta)| scope.admits(meta)).count()
            as u32
    } else {
        memories::count_in(cx.db, &project.id)?
    };
    Ok(Project {
        id: project.id.to_string(),
        folder_missing: folder.is_some_and(|folder| !folder.is_dir()),
        worktrees: worktrees.iter().map(|worktree| worktree.to_string_lossy().into()).collect(),
        name: content.name,
        path: content.path,
        other_paths: Some(content.other_paths).filter(|paths| !paths.is_empty()),
        remote: content.remote,
        continues: remotes::continued_by(&directory, project)
            .filter(|_| cx.is_owner())
            .map(|old| old.id.to_string()),
        personal: project.personal,
        sample: project.sample,
        paused: project.paused,
        purpose: content.purpose,
        legal_basis: content.legal_basis,
        firm_rules: directory.firm.rules_for(project.personal).filter(|_| !is_agent),
        // What the owner blocked is itself not for agents to know.
        rules: if is_agent {
            Rules {
                lifetimes: content.rules.lifetimes,
                retention_days: project.retention_days(),
                ..Default::default()
            }
        } else {
            content.rules
        },
        memories,
        created_at: project.created_at,
    })
}

pub fn list(cx: &ReadContext) -> Result<Projects> {
    Ok(Projects { items: cx.projects()?.iter().map(|project| present(cx, project)).collect::<Result<_>>()? })
}

pub fn get(cx: &ReadContext, params: ByProject) -> Result<Project> {
    present(cx, &cx.project(params.project.as_deref())?)
}

fn linked_to<'a>(projects: &'a [Arc<ProjectRow>], folder: &Path) -> Option<&'a Arc<ProjectRow>> {
    projects.iter().find(|project| project.content.folders().any(|path| Path::new(path) == folder))
}

/// The id of the project that a folder belongs to, whoever is asking.
pub fn for_folder(cx: &ReadContext, path: &str) -> Result<Option<ProjectId>> {
    let directory = cx.directory()?;
    let place = folder::locate(&folder::normalise("cwd", path)?);
    let project = place.candidates.iter().find_map(|candidate| linked_to(&directory.projects, candidate));
    Ok(project.map(|project| project.id.clone()))
}

pub fn is_no_workplace(folder: &Path) -> bool {
    folder::is_no_workplace(&folder::locate(folder))
}

/// `None` for a folder that is to have no project.
pub fn find_or_make_for_folder(cx: &WriteContext, path: &str) -> Result<Option<ProjectId>> {
    if let Some(existing) = for_folder(cx, path)? {
        return Ok(Some(existing));
    }
    let folder = folder::normalise("cwd", path)?;
    let place = folder::locate(&folder);
    let directory = cx.directory()?;
    if folder::is_no_workplace(&place) {
        return Ok(None);
    }
    if !folder.is_dir() {
        return Err(errors::cwd_not_a_folder());
    }
    let is_taken = |name: &str| {
        directory.projects.iter().any(|project| project.content.name.to_lowercase() == name.to_lowercase())
    };
    let name = folder::distinct_name(&place.root, is_taken);
    let content =
        ProjectContent { name, path: Some(place.root.to_string_lossy().into()), ..Default::default() };
    insert(cx, content, Flavour::Ordinary).map(Some)
}

fn remotes_are_outdated(cx: &ReadContext, path: &str) -> Result<bool> {
    let directory = cx.directory()?;
    Ok(for_folder(cx, path)?.is_some_and(|id| remotes::is_outdated(&directory, &id)))
}

pub fn find(cx: &WriteContext, params: ProjectFind) -> Result<Project> {
    folder::normalise("path", &params.path)?;
    if remotes_are_outdated(cx, &params.path)? {
        remotes::note_all(cx)?;
    }
    let found = match params.create {
        Some(true) => find_or_make_for_folder(cx, &params.path)?,
        _ => for_folder(cx, &params.path)?,
    };
    let id = found.ok_or_else(errors::no_such_project)?;
    present(cx, &cx.project(Some(&id))?)
}

pub fn create(cx: &WriteContext, params: ProjectCreate) -> Result<Created> {
    let path = params.path.map(|path| folder::normalise("path", &path)).transpose()?;
    let content = ProjectContent {
        name: params.name.trim().into(),
        path: path.map(|path| path.to_string_lossy().into()),
        purpose: tidy(params.purpose),
        legal_basis: tidy(params.legal_basis),
        ..Default::default()
    };
    rule_checks::check_purpose(&Imposed::by(&cx.directory()?.firm, false), content.purpose.as_ref())?;
    Ok(Created { id: insert(cx, content, Flavour::Ordinary)?.into() })
}

/// Two projects may share a name only if their folders tell them apart.
fn check_distinct(cx: &ReadContext, own_id: &ProjectId, content: &ProjectContent) -> Result<()> {
    if content.name.is_empty() {
        return Err(errors::name_empty());
    }
    for other in cx.directory()?.projects.iter().filter(|other| other.id != own_id) {
        if other.content.folders().any(|theirs| content.folders().any(|own| own == theirs)) {
            return Err(errors::folder_taken(&other.id));
        }
        if other.content.name == content.name && other.content.path == content.path {
            return Err(errors::project_name_taken());
        }
    }
    Ok(())
}

pub fn insert(cx: &WriteContext, mut content: ProjectContent, flavour: Flavour) -> Result<ProjectId> {
    content.rules.categories = filing::starters(flavour == Flavour::Personal);
    content.remote = remotes::current(&*cx.directory()?, &content);
    check_distinct(cx, &ProjectId::default(), &content)?;
    let id = projects::insert(cx.db, &cx.screen(content)?, flavour, cx.now)?;
    changed(cx, &id, Action::ProjectCreate)?;
    Ok(id)
}

pub fn replace(cx: &WriteContext, id: &ProjectId, mut content: ProjectContent) -> Result<Project> {
    let directory = cx.directory()?;
    content.remote = remotes::current(&directory, &content);
    let earlier_name =
        directory.project(id).map(|old| &old.content.name).filter(|name| **name != content.name);
    content.former_names.extend(earlier_name.map(|name| directory.name_hash(name)));
    check_distinct(cx, id, &content)?;
    let settings = directory.project(id).map(|old| rule_checks::changed_settings(&old.content, &content));
    projects::replace(cx.db, id, &cx.screen(content)?)?;
    let entry = audit::entry(Action::ProjectUpdate).project(id);
    settings.into_iter().flatten().fold(entry, audit::Entry::code).log(cx)?;
    present(cx, &cx.project(Some(id))?)
}

fn changed(cx: &WriteContext, id: &ProjectId, action: Action) -> Result<()> {
    audit::entry(action).project(id).log(cx)
}

pub fn set_paused(cx: &WriteContext, params: ByProject, paused: bool) -> Result<Empty> {
    if !paused {
        // What was written into them meanwhile has not been taken in.
        mempane_store::managed::mark_all_stale(cx.db)?;
    }
    let project = cx.project(params.project.as_deref())?;
    projects::set_paused(cx.db, &project.id, paused)?;
    changed(cx, &project.id, if paused { Action::ProjectPause } else { Action::ProjectResume })?;
    Ok(Empty {})
}
