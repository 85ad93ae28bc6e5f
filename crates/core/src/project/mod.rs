//! The `project.*` methods.

mod folder;
pub mod removal;
pub mod sample;
pub mod settings;

use std::{path::Path, sync::Arc};

use mempane_protocol::{
    Action, ByProject, Created, Empty, Error, Project, ProjectCreate, ProjectFind, ProjectLink, Projects,
    Result, Role,
};

pub use self::folder::normalise;
use crate::{
    audit,
    events::Notice,
    gate,
    memory::tidy,
    op::Op,
    scope::Scope,
    store::projects::{self, Flavour, ProjectContent, ProjectRow},
};

pub fn present(op: &Op, project: &Arc<ProjectRow>) -> Result<Project> {
    let (content, directory) = (project.content.clone(), op.directory()?);
    let folder = content.path.as_deref().map(Path::new);
    let mut worktrees = folder.map(folder::worktrees).unwrap_or_default();
    worktrees.retain(|worktree| linked_to(&directory.projects, worktree).is_none());
    let is_agent = op.caller.role == Role::Agent;
    let memories = if is_agent {
        let scope = Scope::serving(op, vec![Arc::clone(project)])?;
        op.catalog(&scope.projects)?.shelf(project).cards().filter(|(_, card)| scope.admits(card)).count()
            as u32
    } else {
        op.db.count("SELECT count(*) FROM memories WHERE project = ?", [&project.id])?
    };
    Ok(Project {
        id: project.id.clone(),
        folder_missing: folder.is_some_and(|folder| !folder.is_dir()),
        worktrees: worktrees.iter().map(|worktree| worktree.to_string_lossy().into()).collect(),
        name: content.name,
        path: content.path,
        personal: project.personal,
        sample: project.sample,
        paused: project.paused,
        purpose: content.purpose,
        legal_basis: content.legal_basis,
        // What the owner blocked is itself not for agents to know.
        rules: if is_agent {
            mempane_protocol::Rules {
                lifetimes: content.rules.lifetimes,
                retention_days: content.rules.retention_days,
                ..Default::default()
            }
        } else {
            content.rules
        },
        memories,
        created_at: project.created_at,
    })
}

pub fn list(op: &Op) -> Result<Projects> {
    Ok(Projects { items: op.projects()?.iter().map(|project| present(op, project)).collect::<Result<_>>()? })
}

pub fn get(op: &Op, params: ByProject) -> Result<Project> {
    present(op, &op.project(params.project.as_deref())?)
}

fn linked_to<'a>(projects: &'a [Arc<ProjectRow>], folder: &Path) -> Option<&'a Arc<ProjectRow>> {
    projects
        .iter()
        .find(|project| project.content.path.as_deref().is_some_and(|path| Path::new(path) == folder))
}

/// The id of the project that a folder belongs to, whoever is asking.
pub fn for_folder(op: &Op, path: &str, may_create: bool) -> Result<Option<String>> {
    let (folder, directory) = (folder::normalise("cwd", path)?, op.directory()?);
    let place = folder::locate(&folder);
    if let Some(project) =
        place.candidates.iter().find_map(|candidate| linked_to(&directory.projects, candidate))
    {
        return Ok(Some(project.id.clone()));
    }
    // A client with no folder open starts its servers in the home folder, or at the root.
    if !may_create
        || folder.parent().is_none()
        || std::env::home_dir().and_then(|home| home.canonicalize().ok()) == Some(folder.clone())
    {
        return Ok(None);
    }
    if !folder.is_dir() {
        return Err(Error::invalid("`cwd` is not a folder."));
    }
    let is_taken = |name: &str| {
        directory.projects.iter().any(|project| project.content.name.to_lowercase() == name.to_lowercase())
    };
    let name = folder::distinct_name(&place.root, is_taken);
    let content =
        ProjectContent { name, path: Some(place.root.to_string_lossy().into()), ..Default::default() };
    insert(op, content, Flavour::Ordinary).map(Some)
}

pub fn find(op: &Op, params: ProjectFind) -> Result<Project> {
    folder::normalise("path", &params.path)?;
    let id = for_folder(op, &params.path, params.create == Some(true))?
        .ok_or_else(|| Error::not_found("project"))?;
    present(op, &op.project(Some(&id))?)
}

pub fn create(op: &Op, params: ProjectCreate) -> Result<Created> {
    let path = params.path.map(|path| folder::normalise("path", &path)).transpose()?;
    let content = ProjectContent {
        name: params.name.trim().into(),
        path: path.map(|path| path.to_string_lossy().into()),
        purpose: tidy(params.purpose),
        legal_basis: tidy(params.legal_basis),
        ..Default::default()
    };
    Ok(Created { id: insert(op, content, Flavour::Ordinary)? })
}

/// Two projects may share a name only if their folders tell them apart.
fn check_distinct(op: &Op, own_id: &str, content: &ProjectContent) -> Result<()> {
    if content.name.is_empty() {
        return Err(Error::invalid("`name` is empty."));
    }
    for other in op
        .directory()?
        .projects
        .iter()
        .filter(|other| other.id != own_id && other.content.path == content.path)
    {
        if content.path.is_some() {
            return Err(Error::conflict(format!("That folder already belongs to the project {}.", other.id)));
        }
        if other.content.name == content.name {
            return Err(Error::conflict("There is already a project with that name."));
        }
    }
    Ok(())
}

pub fn insert(op: &Op, mut content: ProjectContent, flavour: Flavour) -> Result<String> {
    content.rules.categories = crate::housekeeping::filing::starters();
    check_distinct(op, "", &content)?;
    let id = projects::insert(op.db, &gate::screen_label(op.db, content)?, flavour, op.now)?;
    changed(op, &id, Action::ProjectCreate)?;
    Ok(id)
}

pub fn replace(op: &Op, id: &str, content: ProjectContent) -> Result<Project> {
    check_distinct(op, id, &content)?;
    projects::replace(op.db, id, &gate::screen_label(op.db, content)?)?;
    changed(op, id, Action::ProjectUpdate)?;
    present(op, &op.project(Some(id))?)
}

fn changed(op: &Op, id: &str, action: Action) -> Result<()> {
    op.notify(Notice::Project(id.into()));
    audit::entry(action).project(id).log(op).map(drop)
}

pub fn link(op: &Op, params: ProjectLink) -> Result<Project> {
    let project = op.project(Some(&params.project))?;
    let folder = params.path.map(|path| folder::normalise("path", &path)).transpose()?;
    if folder.as_ref().is_some_and(|folder| project.personal || !folder.is_dir()) {
        return Err(Error::invalid(if project.personal {
            "Personal has no folder."
        } else {
            "`path` is not a folder."
        }));
    }
    let path = folder.map(|folder| folder.to_string_lossy().into());
    replace(op, &project.id, ProjectContent { path, ..project.content.clone() })
}

pub fn set_paused(op: &Op, params: ByProject, paused: bool) -> Result<Empty> {
    let project = op.project(params.project.as_deref())?;
    op.db.run("UPDATE projects SET paused = ? WHERE n = ?", (paused, project.n))?;
    changed(op, &project.id, if paused { Action::ProjectPause } else { Action::ProjectResume })?;
    Ok(Empty {})
}
