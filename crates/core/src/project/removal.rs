//! Emptying a project, and deleting one.

use mempane_protocol::{Action, Erased, Error, Event, ProjectErase, Result, Selection};

use crate::{
    erasure::{self, Plan},
    events::Notice,
    gate,
    memory::select,
    op::Op,
    store::agents,
};

/// A fresh start: unlike other erasures, it does not hold these texts when they are written again.
pub fn reset(op: &Op, params: &ProjectErase) -> Result<Erased> {
    let project = op.project(Some(&params.project))?;
    let (records, _) = select::records(op, Selection { project: Some(&project.id), ..Default::default() })?;
    let (mut plan, dry_run) = (Plan::new(op, records)?, params.dry_run == Some(true));
    plan.besides = op.db.column("SELECT id FROM sessions WHERE project = ?", [&project.id])?;
    plan.sessions = plan.besides.len() as u32;
    let in_backups =
        Some(crate::custody::traces::only_in_backups(op, &project.id)?).filter(|count| *count > 0);
    let reply = Erased { in_backups, ..plan.reply(op, dry_run, params.expect.as_deref())? };
    if !dry_run {
        plan.execute(op, None)?;
        let marks = "DELETE FROM import_marks WHERE memory IN (SELECT value FROM json_each(?))";
        op.db.run(marks, [crate::store::json(&plan.ids())])?;
        for session in
            op.db.column::<String>("DELETE FROM sessions WHERE project = ? RETURNING id", [&project.id])?
        {
            erasure::note_erased(op, &session)?;
        }
        for batch in op.db.column::<String>("SELECT id FROM imports WHERE project = ?", [&project.id])? {
            crate::transfer::batches::remove(op, &batch)?;
        }
        let known: Vec<String> =
            op.db.column("SELECT person FROM acquaintances WHERE project = ?", [&project.id])?;
        erasure::drop_unused_people(op, &known)?;
        // A manual backup may still have what a date or a rule took from the project.
        crate::custody::scrub::note_project_in_backups(op, &project.id)?;
        op.notify(Notice::Inspectors(Event::Sessions));
        op.notify(Notice::Project(project.id.clone()));
    }
    Ok(reply)
}

pub fn delete(op: &Op, params: &ProjectErase) -> Result<Erased> {
    let project = op.project(Some(&params.project))?;
    if project.personal {
        return Err(Error::invalid("Personal cannot be deleted. Reset it to erase its memories."));
    }
    let reply = reset(op, params)?;
    if params.dry_run == Some(true) {
        return Ok(reply);
    }
    for agent in
        op.directory()?.agents.iter().filter(|agent| agent.content.grant.projects.contains(&project.id))
    {
        if agent.sample {
            op.db.run("DELETE FROM agents WHERE id = ?", [&agent.id])?;
        } else {
            let mut content = agent.content.clone();
            content.grant.projects.retain(|id| *id != project.id);
            agents::replace(op.db, &agent.id, &gate::screen_label(op.db, content)?)?;
        }
    }
    op.db.run("DELETE FROM projects WHERE n = ?", [project.n])?;
    op.shared.catalog.borrow_mut().forget(&project.id);
    erasure::note_erased(op, &project.id)?;
    op.notify(Notice::Inspectors(Event::Agents));
    super::changed(op, &project.id, Action::ProjectDelete)?;
    Ok(reply)
}
