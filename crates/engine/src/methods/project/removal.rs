//! Emptying a project, and deleting one.

use std::collections::BTreeSet;

use mempane_domain::{Phase, ProjectId, as_strings};
use mempane_protocol::{Action, BackupKind, Erased, Event, ProjectErase, Result, Selection, errors};
use mempane_store::{
    agents,
    files::scrub::each_backup,
    imports::{self, marks},
    lacks_room, ledger, managed, memories, people, projects, random_hex, sessions,
};

use crate::{
    context::{Notice, ReadContext, WriteContext},
    methods::memory::erase,
    rules::{erasure::Plan, files, person, select},
    transactions::Call,
};

/// `removal` is `reset` or `delete`.
pub fn remove(
    call: &Call,
    params: ProjectErase,
    removal: fn(&WriteContext, &ProjectErase) -> Result<Erased>,
) -> Result<Erased> {
    let in_backups = {
        let _backups = call.store.lock_backups();
        call.survey(|cx| only_in_backups(cx, &cx.project(Some(&params.project))?.id))?
    };
    let erased = match call.write(|cx| removal(cx, &params)) {
        Err(error) if lacks_room(&error) => {
            let preview = ProjectErase { dry_run: Some(true), ..params.clone() };
            let previewed = call.write(|cx| removal(cx, &preview))?;
            let emptied = params.files.as_deref().unwrap_or_default();
            call.write(|cx| release_files(cx, &cx.project(Some(&params.project))?.id, emptied))?;
            let erased = erase::in_parts(call, previewed, None)?;
            let rest = ProjectErase { expect: None, ..params };
            call.write(|cx| removal(cx, &rest))?;
            erased
        }
        erased => erased?,
    };
    Ok(Erased { in_backups: (in_backups > 0).then_some(in_backups), ..erased })
}

/// Only those that are named as `emptied` lose the project's lines, and their flagged ones.
fn release_files(cx: &WriteContext, project: &ProjectId, emptied: &[String]) -> Result<()> {
    for mut file in managed::all(cx.db)? {
        let is_emptied = emptied.contains(&file.content.path);
        if !is_emptied {
            managed::untie(cx.db, &file.id, project)?;
        }
        if file.project == *project {
            file.state.phase = Phase::Releasing { for_good: true };
            file.state.withdrawn.extend(file.state.flags.iter().map(|flag| flag.mark));
            if is_emptied {
                managed::save(cx.db, &file, true)?
            } else {
                files::release(cx, &file)?
            }
            cx.notify(Notice::Inspectors(Event::Files));
        }
    }
    Ok(())
}

/// A fresh start: unlike other erasures, it does not hold these texts when they are written again.
pub fn reset(cx: &WriteContext, params: &ProjectErase) -> Result<Erased> {
    let project = cx.project(Some(&params.project))?;
    let dry_run = params.dry_run == Some(true);
    let (records, _) = select::records(cx, Selection { project: Some(&project.id), ..Default::default() })?;
    let mut plan = Plan::new(cx, records)?;
    let sessions = sessions::in_projects(cx.db, std::slice::from_ref(&project.id))?;
    plan.besides = as_strings(sessions.iter().map(|session| &session.id));
    plan.sessions = plan.besides.len() as u32;
    let mut reply = plan.reply(cx, dry_run, params.expect.as_deref())?;
    let emptied = params.files.as_deref().unwrap_or_default();
    reply.file_changes.iter_mut().for_each(|changes| changes.retain(|change| emptied.contains(&change.path)));
    if !dry_run {
        release_files(cx, &project.id, emptied)?;
        plan.execute(cx, None)?;
        marks::delete_all_of(cx.db, &plan.ids())?;
        for session in &sessions {
            sessions::delete(cx.db, &session.id)?;
            cx.note_erased(&session.id)?;
        }
        for batch in imports::all(cx.db)?.iter().filter(|batch| batch.project == project.id) {
            imports::delete(cx.db, &batch.id)?;
            cx.note_erased(&batch.id)?;
        }
        person::drop_unused(cx, &people::known_to(cx.db, &project.id)?)?;
        // All of its memories go from the backups, also those that a date or a rule has taken from the store.
        for id in projects::former_ids(cx.db, &project.id)?.iter().chain([&project.id]) {
            cx.note_erased(&format!("{id}#{}", random_hex(4)))?;
        }
        cx.notify(Notice::Inspectors(Event::Sessions));
        cx.notify(Notice::Project(project.id.clone()));
    }
    Ok(reply)
}

pub fn delete(cx: &WriteContext, params: &ProjectErase) -> Result<Erased> {
    let project = cx.project(Some(&params.project))?;
    if project.personal {
        return Err(errors::personal_not_deletable());
    }
    let reply = reset(cx, params)?;
    if params.dry_run == Some(true) {
        return Ok(reply);
    }
    for agent in cx.directory()?.agents.iter().filter(|agent| project.id.is_in(&agent.content.grant.projects))
    {
        if agent.sample {
            agents::delete(cx.db, &agent.id)?;
        } else {
            let mut content = agent.content.clone();
            content.grant.projects.retain(|id| project.id != id.as_str());
            agents::replace(cx.db, &agent.id, &cx.screen(content)?)?;
        }
    }
    projects::delete(cx.db, &project.id)?;
    cx.discard_index(&project.id);
    projects::former_ids(cx.db, &project.id)?
        .iter()
        .chain([&project.id])
        .try_for_each(|id| cx.note_erased(id))?;
    cx.notify(Notice::Inspectors(Event::Agents));
    super::changed(cx, &project.id, Action::ProjectDelete)?;
    Ok(reply)
}

/// How many of a project's memories only a manual backup still has. A reset takes those too.
fn only_in_backups(cx: &ReadContext, project: &ProjectId) -> Result<u32> {
    let mut found = BTreeSet::new();
    each_backup(
        cx.location(),
        |backup| backup.kind == BackupKind::Manual,
        false,
        |_, backup| {
            for id in memories::ids_in(backup, project)? {
                let is_accounted_for =
                    memories::exists(cx.db, &id)? || ledger::was_erased_by_hand(cx.db, &id)?;
                found.extend((!is_accounted_for).then_some(id));
            }
            Ok(())
        },
    )?;
    Ok(found.len() as u32)
}
