//! Undoing an import, as if it had not happened: the same file can be imported again.

use std::collections::HashSet;

use mempane_protocol::{Change, Erased, Filter, ImportUndo, OWNER, ProjectErase, Result, Selection, Time};

use super::batches;
use crate::{
    erasure::Plan,
    gate::Screened,
    lifetime,
    memory::{keys, select, standing},
    op::Op,
    project,
    source::{self, Named},
    store::memories::{self, Record},
};

/// Who else gave a memory: another import, or with `Some(None)` the owner or an agent.
fn other_giver(op: &Op, record: &Record, imported_at: Time) -> Result<Option<Option<String>>> {
    let sql = "SELECT batch FROM givers WHERE memory = ? ORDER BY batch IS NOT NULL, rowid";
    let giver = op.db.one(sql, [&record.id], |row| row.get(0))?;
    if giver == Some(None) || record.revision == 1 || !record.confirmed {
        return Ok(giver);
    }
    let versions = memories::versions(op.db, record)?;
    let is_owners_text = versions.iter().any(|version| {
        let is_written = version.change == Change::Upgraded
            || versions.len() == 1
            || version.content.text != versions[0].content.text;
        // What the owner did in the store that it was moved from is part of the import.
        is_written
            && version.at >= imported_at
            && version.actor == OWNER
            && version.content.text == record.content.text
    });
    Ok(if is_owners_text { Some(None) } else { giver })
}

/// `imported` is the path of the import that is undone.
fn hand_over(op: &Op, record: &Record, imported: Option<&str>, giver: Option<&str>) -> Result<()> {
    op.db.run("UPDATE memories SET batch = ? WHERE n = ?", (giver, record.n))?;
    op.db.run("DELETE FROM givers WHERE memory = ?1 AND (batch = ?2 OR ?2 IS NULL)", (&record.id, giver))?;
    let (file, full_path) = match source::named_by(record).filter(|_| record.source_batch().is_some()) {
        Some(Named::Relative(file)) => (file.clone(), imported.map(|path| batches::full_path(path, &file))),
        _ => Default::default(),
    };
    memories::relabel(op.db, record, &Screened::handed_over(record, &file, full_path.as_deref()))
}

/// The ids and names of those that an import made, and that nothing but these memories and this import is in.
fn emptied_projects(op: &Op, batch: &str, going: &[Record]) -> Result<Vec<(String, String)>> {
    let (directory, mut emptied) = (op.directory()?, Vec::new());
    let sql = "SELECT p.id, made_by_import = ?1, (SELECT count(*) FROM memories WHERE project = p.id) FROM projects p
        WHERE made_by_import IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM sessions WHERE project = p.id)
            AND NOT EXISTS (SELECT 1 FROM imports i WHERE (project = p.id OR i.id = made_by_import) AND i.id != ?1)";
    let made: Vec<(String, bool, u32)> =
        op.db.all(sql, [batch], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
    for (id, is_own, count) in made {
        let is_granted = directory.agents.iter().any(|agent| agent.content.grant.projects.contains(&id));
        let leaving = going.iter().filter(|record| record.project == id).count() as u32;
        if leaving == count && (is_own || leaving > 0) && !is_granted {
            emptied.extend(directory.project(&id).map(|project| (id, project.content.name.clone())));
        }
    }
    Ok(emptied)
}

pub(super) fn remove_with_projects(op: &Op, batch: &str, going: &Plan) -> Result<()> {
    let emptied = emptied_projects(op, batch, &going.records)?;
    let mut displaced = Vec::new();
    for imported in &going.records {
        displaced.extend(memories::replaced_by(op.db, &imported.id)?.into_iter().map(|old| old.id));
    }
    going.execute(op, None)?;
    // One that has a successor now was replaced by something else since.
    for mut old in memories::get_all(op.db, &displaced)?.into_iter().filter(|old| old.superseded_by.is_none())
    {
        standing::activate(op, &mut old)?;
        lifetime::save(op, &mut old)?;
        old.statement().unbury(op.db)?;
        keys::settle(op, &old.id)?;
    }
    batches::remove(op, batch)?;
    emptied.into_iter().try_for_each(|(project, _)| {
        project::removal::delete(op, &ProjectErase { project, ..Default::default() }).map(drop)
    })
}

/// Those of them whose record the import made, and whom nothing is about.
pub(super) fn drop_people(op: &Op, batch: &str, people: &[String]) -> Result<()> {
    for person in people {
        let sql = "UPDATE people SET kept = false WHERE id = ?1 AND made_by_import = ?2
            AND NOT EXISTS (SELECT 1 FROM subjects WHERE person = ?1)";
        op.db.run(sql, [person, batch])?;
    }
    crate::erasure::drop_unused_people(op, people)
}

pub fn undo(op: &Op, params: ImportUndo) -> Result<Erased> {
    let (batch, dry_run) = (batches::get(op, &params.id)?, params.dry_run == Some(true));
    let filter = Filter { batch: Some(batch.id.clone()), ..Default::default() };
    let selection = Selection { all_projects: true, filter: Some(&filter), ..Default::default() };
    let (mut own, mut kept) = (Vec::new(), Vec::new());
    for record in select::records(op, selection)?.0 {
        match other_giver(op, &record, batch.at)? {
            Some(giver) => kept.push((record, giver)),
            None => own.push(record),
        }
    }
    let mut plan = Plan::new(op, own)?;
    let staying: HashSet<_> = kept.iter().map(|(record, _)| record.n).collect();
    plan.records.retain(|record| !staying.contains(&record.n));
    let (ids, names): (Vec<_>, Vec<_>) = emptied_projects(op, &batch.id, &plan.records)?.into_iter().unzip();
    plan.besides = ids;
    let reply = plan.reply(op, dry_run, params.expect.as_deref())?;
    if !dry_run {
        kept.iter().try_for_each(|(record, giver)| {
            hand_over(op, record, batch.content.path.as_deref(), giver.as_deref())
        })?;
        remove_with_projects(op, &batch.id, &plan)?;
        drop_people(
            op,
            &batch.id,
            &op.db.column("SELECT id FROM people WHERE made_by_import = ?", [&batch.id])?,
        )?;
    }
    Ok(Erased {
        files: None,
        kept: Some(kept.len() as u32).filter(|count| *count > 0),
        projects: Some(names).filter(|names| !names.is_empty()),
        ..reply
    })
}
