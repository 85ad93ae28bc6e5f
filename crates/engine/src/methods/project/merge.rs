//! Makes one project of two.

use std::{path::Path, sync::Arc};

use mempane_domain::{ProjectContent, ProjectId, ProjectRow, is_same_label, tidy_all};
use mempane_protocol::{
    Action, Event, Merged, Project, ProjectLink, ProjectMerge, Result, Selection, errors,
};
use mempane_store::{agents, memories, projects};

use super::{folder, linked_to, moved_files, remotes};
use crate::{
    context::{Notice, ReadContext, WriteContext, audit},
    rules::{moving, select},
};

/// A folder that is gone gives way to one that is there.
fn combined(cx: &ReadContext, from: &ProjectRow, into: &ProjectRow) -> Result<ProjectContent> {
    let directory = cx.directory()?;
    let (mut content, theirs) = (into.content.clone(), from.content.clone());
    if !into.personal {
        let mut folders =
            content.folders().chain(theirs.folders()).filter(|path| Path::new(path).is_dir()).cloned();
        let (path, other_paths) = (folders.next(), folders.collect());
        content.path = path.or(content.path).or(theirs.path);
        content.other_paths = other_paths;
        content.remote = content.remote.or(theirs.remote);
    }
    content.former_names.extend(theirs.former_names);
    content.former_names.extend([directory.name_hash(&theirs.name), directory.name_hash(&from.id)]);
    let rules = &mut content.rules;
    rules.blocked_words = tidy_all([&rules.blocked_words[..], &theirs.rules.blocked_words].concat());
    rules.blocked_sources = tidy_all([&rules.blocked_sources[..], &theirs.rules.blocked_sources].concat());
    for category in theirs.rules.categories {
        if rules.categories.iter().all(|own| !is_same_label(&own.name, &category.name)) {
            rules.categories.push(category);
        }
    }
    Ok(content)
}

/// Returns the names of those that are left without either project.
fn change_grants(
    cx: &WriteContext,
    from: &ProjectId,
    into: &ProjectId,
    extends: bool,
) -> Result<Vec<String>> {
    let mut cut_off = Vec::new();
    for agent in cx.directory()?.agents.iter().filter(|agent| from.is_in(&agent.content.grant.projects)) {
        let mut content = agent.content.clone();
        let granted = &mut content.grant.projects;
        granted.retain(|id| *from != id.as_str());
        if !into.is_in(granted) && agent.revoked_at.is_none() && !agent.sample {
            if extends { granted.push(into.to_string()) } else { cut_off.push(content.name.clone()) }
        }
        agents::replace(cx.db, &agent.id, &cx.screen(content)?)?;
        audit::entry(Action::AgentUpdate).target(&agent.id).log(cx)?;
    }
    Ok(cut_off)
}

fn merge_rows(
    cx: &WriteContext,
    from: &ProjectRow,
    into: &ProjectRow,
    extends_grants: bool,
) -> Result<Merged> {
    if from.personal || from.id == into.id {
        return Err(if from.personal {
            errors::personal_not_mergeable()
        } else {
            errors::merge_with_itself()
        });
    }
    let (records, _) = select::records(cx, Selection { project: Some(&from.id), ..Default::default() })?;
    let moved = moving::move_all(cx, records, into)?;
    let cut_off = change_grants(cx, &from.id, &into.id, extends_grants)?;
    for project in [&from.id, &into.id] {
        audit::entry(Action::ProjectMerge).project(project).target(&into.id).log(cx)?;
    }
    let content = combined(cx, from, into)?;
    projects::merge(cx.db, &from.id, &into.id)?;
    cx.discard_index(&from.id);
    if let Some(folder) = &content.path {
        let former: Vec<_> = into.content.folders().chain(from.content.folders()).cloned().collect();
        moved_files::follow_all(cx, &into.id, &former, Path::new(folder))?;
    }
    cx.notify(Notice::Inspectors(Event::Sessions));
    Ok(Merged {
        project: super::replace(cx, &into.id, content)?,
        moved: moved.ids.len() as u32,
        no_longer_served: moved.no_longer_served.len() as u32,
        cut_off,
    })
}

pub fn merge(cx: &WriteContext, params: ProjectMerge) -> Result<Merged> {
    let (from, into) = (cx.project(Some(&params.from))?, cx.project(Some(&params.into))?);
    let extends_grants = params.extend_grants == Some(true);
    cx.keep_if(|| merge_rows(cx, &from, &into, extends_grants), |_| params.dry_run != Some(true))
}

/// Whether a folder's project came to be only because Mempane did not know the folder for `project`'s.
fn stands_in_for(cx: &ReadContext, holder: &ProjectRow, project: &Arc<ProjectRow>) -> Result<bool> {
    let content = &holder.content;
    let is_named_by_mempane =
        content.path.as_ref().is_some_and(|path| Path::new(path).ends_with(&content.name));
    let is_unused = is_named_by_mempane && !holder.paused && !memories::has_more_than(cx.db, &holder.id, 0)?;
    let lacks_folder = project.content.folders().all(|path| !Path::new(path).is_dir());
    let has_same_remote = content.remote.is_some() && content.remote == project.content.remote;
    Ok(lacks_folder && (is_unused || has_same_remote))
}

pub fn link(cx: &WriteContext, params: ProjectLink) -> Result<Project> {
    let project = cx.project(Some(&params.project))?;
    let Some(folder) = params.path.map(|path| folder::normalise("path", &path)).transpose()? else {
        let content =
            ProjectContent { path: None, other_paths: vec![], remote: None, ..project.content.clone() };
        return super::replace(cx, &project.id, content);
    };
    if project.personal || !folder.is_dir() {
        return Err(if project.personal {
            errors::personal_has_no_folder()
        } else {
            errors::path_not_a_folder()
        });
    }
    remotes::note_all(cx)?;
    let directory = cx.directory()?;
    if let Some(holder) = linked_to(&directory.projects, &folder).filter(|holder| holder.id != project.id)
        && stands_in_for(cx, holder, &project)?
    {
        return Ok(merge_rows(cx, holder, &project, false)?.project);
    }
    let mut content = cx.project(Some(&project.id))?.content.clone();
    moved_files::follow_all(cx, &project.id, &content.folders().cloned().collect::<Vec<_>>(), &folder)?;
    content.other_paths.retain(|other| Path::new(other) != folder);
    content.path = Some(folder.to_string_lossy().into());
    super::replace(cx, &project.id, content)
}
