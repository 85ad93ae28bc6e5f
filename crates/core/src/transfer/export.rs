use std::collections::HashSet;

use mempane_formats::export::{
    Details, Earlier, ExportedMemory, ExportedPerson, ExportedProject, ExportedRevision, write,
};
use mempane_protocol::{Action, ExportFormat, Exported, MemoryExport, PersonRecord, Result};

use crate::{
    audit,
    memory::{details, present, select},
    op::Op,
    person, privacy,
    scope::Scope,
    store::{
        lineage,
        memories::{self, Content, Record},
        people,
    },
};

/// An export has no purged memories, so its lineage passes through them.
fn living_parents(op: &Op, mut waiting: Vec<String>) -> Result<Vec<String>> {
    let mut living = Vec::new();
    while let Some(id) = waiting.pop() {
        if memories::get(op.db, &id)?.is_some() {
            living.push(id)
        } else {
            waiting.extend(lineage::parents(op.db, &id)?)
        }
    }
    living.sort();
    living.dedup();
    Ok(living)
}

/// What a move needs beyond the memory as it is served.
fn details_of(op: &Op, record: &Record) -> Result<Details> {
    let mut revisions = Vec::new();
    if record.revision > 1 {
        let versions = memories::versions(op.db, record)?.into_iter().rev();
        for (revision, version) in details::revisions(op, record)?.into_iter().zip(versions).skip(1) {
            let Content { kind, source, category, filed, tags, key, purpose, .. } = version.content;
            let (subjects, confirmed, trust) = (version.subjects, version.confirmed, version.trust);
            let was =
                Earlier { kind, source, category, filed, tags, key, purpose, subjects, confirmed, trust };
            revisions.push(ExportedRevision { revision, was: Some(was) });
        }
    }
    Ok(Details {
        revisions,
        used_at: Some(record.used_at),
        end_is_firm: record.end_is_firm,
        editor_name: op.directory()?.agent_name(&record.editor),
        editor: Some(record.editor.clone()),
        change: Some(record.change),
        inherited_categories: record.content.inherited_categories.clone(),
        inherited_purposes: record.content.inherited_purposes.clone(),
    })
}

/// Those that the memories are or were about. With `is_whole`, also those whom the owner keeps a record of.
fn people_of(
    op: &Op,
    scope: &Scope,
    memories: &[ExportedMemory],
    is_whole: bool,
) -> Result<Vec<ExportedPerson>> {
    let mut named = HashSet::new();
    for exported in memories {
        named.extend(exported.memory.subjects.iter().map(|person| &person.id));
        named.extend(
            exported.details.revisions.iter().flat_map(|earlier| &earlier.was).flat_map(|was| &was.subjects),
        );
    }
    let has_every_project = scope.projects.len() == op.directory()?.projects.len();
    let mut exported = Vec::new();
    for (id, content) in people::all(op.db)? {
        let kept = op.db.exists("SELECT 1 FROM people WHERE id = ? AND kept", [&id])?;
        let is_in_scope = |(project, _): &(String, _)| scope.projects.iter().any(|own| own.id == *project);
        let belongs = named.contains(&id)
            || (is_whole
                && kept
                && (has_every_project || people::acquaintances(op.db, &id)?.iter().any(is_in_scope)));
        if belongs && person::knowledge(op, &id)?.is_some() && scope.may_hear_of(std::slice::from_ref(&id)) {
            let PersonRecord { name, aliases, external_id, restricted, .. } =
                privacy::people::record(op, &id, content)?;
            exported.push(ExportedPerson { id, name, aliases, external_id, restricted, kept });
        }
    }
    Ok(exported)
}

/// Oldest first, so that a memory comes after those that it derives from.
pub fn export(op: &Op, params: MemoryExport) -> Result<Exported> {
    let scope = select::scope(op, params.selection())?;
    let (records, _) = select::records(op, params.selection())?;
    let (mut projects, mut memories) = (Vec::new(), Vec::new());
    let is_whole = params.ids.is_none() && params.filter.is_none() && params.query.is_none();
    let has_rules = is_whole && params.format == ExportFormat::Json;
    for project in &scope.projects {
        let own: Vec<_> = records.iter().filter(|record| record.project == project.id).collect();
        if own.is_empty() && scope.projects.len() > 1 && !has_rules {
            continue;
        }
        for chunk in own.chunks(1_000).chain(own.is_empty().then_some(&[][..])) {
            audit::entry(Action::Export)
                .project(&project.id)
                .code(params.format.as_str())
                .memories(chunk.iter().copied())
                .log(op)?;
        }
        let content = project.content.clone();
        projects.push(ExportedProject {
            id: project.id.clone(),
            name: content.name,
            purpose: content.purpose,
            legal_basis: content.legal_basis,
            path: content.path,
            personal: project.personal,
            paused: project.paused,
            rules: Some(content.rules),
        });
    }
    for record in records {
        let details = details_of(op, &record)?;
        let mut memory = present::memory(op, record)?;
        memory.derived_from = living_parents(op, memory.derived_from)?;
        memories.push(ExportedMemory { memory, details });
    }
    let people = people_of(op, &scope, &memories, is_whole)?;
    Ok(Exported {
        content: write(params.format, &projects, &people, &memories, op.now),
        entries: memories.len() as u32,
    })
}
