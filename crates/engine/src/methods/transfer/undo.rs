//! Undoing an import, as if it had not happened: the same file can be imported again.

use std::collections::HashSet;

use mempane_domain::{
    PersonId, ProjectId, Record, as_strings,
    source::{self, Named},
};
use mempane_gate::Text;
use mempane_protocol::{Change, Erased, Filter, ImportUndo, OWNER, ProjectErase, Result, Selection, Time};
use mempane_store::{
    imports::{self, MadeProject},
    memories, tombstones,
};

use super::batches;
use crate::{
    context::{ReadContext, WriteContext},
    methods::project,
    rules::{erasure::Plan, keys, person, schedule, select, sources, standing},
};

/// Who else gave a memory: another import, or with `Some(None)` the owner or an agent.
fn other_giver(cx: &ReadContext, record: &Record, imported_at: Time) -> Result<Option<Option<String>>> {
    let giver = imports::first_giver(cx.db, &record.id)?;
    if giver == Some(None) || record.revision == 1 || !record.confirmed {
        return Ok(giver);
    }
    let versions = memories::versions(cx.db, record)?;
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
fn hand_over(cx: &WriteContext, record: &Record, imported: Option<&str>, giver: Option<&str>) -> Result<()> {
    imports::hand_over(cx.db, &record.id, giver)?;
    let with_full_path = match (source::named_by(record), &record.content.source.r#ref, imported) {
        (Some(Named::Relative(file)), Some(reference), Some(imported)) if record.source_batch().is_some() => {
            let reference = reference.replacen(&file, &sources::full_path(imported, &file), 1);
            cx.screen(Text::short("source.ref", reference)).ok()
        }
        _ => None,
    };
    memories::detach_reference(cx.db, record, with_full_path)
}

/// The ids and names of those that an import made, and that nothing but these memories and this import is in.
fn emptied_projects(cx: &ReadContext, batch: &str, going: &[Record]) -> Result<Vec<(ProjectId, String)>> {
    let directory = cx.directory()?;
    let mut emptied = Vec::new();
    for MadeProject { id, is_own, memories } in imports::made_projects(cx.db, batch)? {
        let is_granted = directory.agents.iter().any(|agent| id.is_in(&agent.content.grant.projects));
        let leaving = going.iter().filter(|record| record.project == id).count() as u32;
        if leaving == memories && (is_own || leaving > 0) && !is_granted {
            emptied.extend(directory.project(&id).map(|project| (id, project.content.name.clone())));
        }
    }
    Ok(emptied)
}

pub(super) fn remove_with_projects(cx: &WriteContext, batch: &str, going: &Plan) -> Result<()> {
    let emptied = emptied_projects(cx, batch, &going.records)?;
    let mut displaced = Vec::new();
    for imported in &going.records {
        displaced.extend(memories::replaced_by(cx.db, &imported.id)?.into_iter().map(|old| old.id));
    }
    going.execute(cx, None)?;
    // One that has a successor now was replaced by something else since.
    for mut old in memories::get_all(cx.db, &displaced)?.into_iter().filter(|old| old.superseded_by.is_none())
    {
        standing::activate(cx, &mut old)?;
        schedule::save(cx, &mut old)?;
        tombstones::unbury(cx.db, &old.tombstone())?;
        keys::settle(cx, &old.id)?;
    }
    imports::delete(cx.db, batch)?;
    cx.note_erased(batch)?;
    emptied.into_iter().try_for_each(|(project, _)| {
        project::removal::delete(cx, &ProjectErase { project: project.into(), ..Default::default() })
            .map(drop)
    })
}

/// Those of them whose record the import made, and whom nothing is about.
pub(super) fn drop_people(cx: &WriteContext, batch: &str, people: &[PersonId]) -> Result<()> {
    people.iter().try_for_each(|person| imports::release_person(cx.db, batch, person))?;
    person::drop_unused(cx, people)
}

pub fn undo(cx: &WriteContext, params: &ImportUndo) -> Result<Erased> {
    let batch = batches::get(cx, &params.id)?;
    let dry_run = params.dry_run == Some(true);
    let filter = Filter { batch: Some(batch.id.clone()), ..Default::default() };
    let selection = Selection { all_projects: true, filter: Some(&filter), ..Default::default() };
    let mut own = Vec::new();
    let mut kept = Vec::new();
    for record in select::records(cx, selection)?.0 {
        match other_giver(cx, &record, batch.at)? {
            Some(giver) => kept.push((record, giver)),
            None => own.push(record),
        }
    }
    let mut plan = Plan::new(cx, own)?;
    let staying: HashSet<_> = kept.iter().map(|(record, _)| record.n).collect();
    plan.records.retain(|record| !staying.contains(&record.n));
    let (ids, names): (Vec<_>, Vec<_>) = emptied_projects(cx, &batch.id, &plan.records)?.into_iter().unzip();
    plan.besides = as_strings(&ids);
    let reply = plan.reply(cx, dry_run, params.expect.as_deref())?;
    if !dry_run {
        kept.iter().try_for_each(|(record, giver)| {
            hand_over(cx, record, batch.content.path.as_deref(), giver.as_deref())
        })?;
        remove_with_projects(cx, &batch.id, &plan)?;
        drop_people(cx, &batch.id, &imports::made_people(cx.db, &batch.id)?)?;
    }
    Ok(Erased {
        files: None,
        kept: Some(kept.len() as u32).filter(|count| *count > 0),
        projects: Some(names).filter(|names| !names.is_empty()),
        ..reply
    })
}
