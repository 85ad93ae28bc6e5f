use std::{collections::HashSet, rc::Rc, sync::Arc};

use mempane_domain::{
    Attributes, Content, MemoryId, PersonId, ProjectId, ProjectRow, Scope, Visible, as_ids, as_strings,
};
use mempane_formats::{
    ExportWriter,
    export::{Details, Earlier, ExportedMemory, ExportedPerson, ExportedProject, ExportedRevision},
};
use mempane_protocol::{Action, ExportFormat, Exported, MemoryExport, PersonRecord, Result, errors};
use mempane_store::{lineage, memories, people};

use crate::{
    context::{ReadContext, audit},
    methods::{
        memory::details,
        parts::{self, InParts},
        privacy::records,
    },
    rules::{present, select},
    transactions::Call,
};

/// An export has no purged memories, so its lineage passes through them.
fn living_parents(cx: &ReadContext, mut waiting: Vec<MemoryId>) -> Result<Vec<MemoryId>> {
    let mut living = Vec::new();
    while let Some(id) = waiting.pop() {
        if memories::get(cx.db, &id)?.is_some() {
            living.push(id)
        } else {
            waiting.extend(lineage::parents(cx.db, &id)?)
        }
    }
    living.sort();
    living.dedup();
    Ok(living)
}

/// What a move needs beyond the memory as it is served.
fn details_of(cx: &ReadContext, record: &Visible) -> Result<Details> {
    let mut revisions = Vec::new();
    if record.revision > 1 {
        let versions = memories::versions(cx.db, record)?.into_iter().rev();
        for (revision, version) in details::revisions(cx, record)?.into_iter().zip(versions).skip(1) {
            let Content { kind, source, category, filed, tags, key, purpose, .. } = version.content;
            let subjects = version.subjects;
            let confirmed = version.confirmed;
            let trust = version.trust;
            let was = Earlier {
                kind,
                source,
                category,
                filed,
                tags,
                key,
                purpose,
                subjects: as_strings(&subjects),
                confirmed,
                trust,
            };
            revisions.push(ExportedRevision { revision, was: Some(was) });
        }
    }
    Ok(Details {
        revisions,
        used_at: Some(record.used_at),
        end_is_firm: record.end_is_firm,
        editor_name: cx.directory()?.agent_name(&record.editor),
        editor: Some(record.editor.to_string()),
        change: Some(record.change),
        inherited_categories: record.content.inherited_categories.clone(),
        inherited_purposes: record.content.inherited_purposes.clone(),
    })
}

/// Those that the memories are or were about. With `is_whole`, also those whom the owner keeps a record of.
fn people_of(
    cx: &ReadContext,
    scope: &Scope,
    numbers: &[i64],
    is_whole: bool,
) -> Result<Vec<ExportedPerson>> {
    let exported: HashSet<_> = numbers.iter().collect();
    let named = memories::people_ever_named(cx.db)?.into_iter().filter(|(n, _)| exported.contains(n));
    let named: HashSet<_> = named.map(|(_, person)| person).collect();
    let has_every_project = scope.projects.len() == cx.directory()?.projects.len();
    let mut exported = Vec::new();
    for (id, content) in people::all(cx.db)? {
        let kept = people::is_kept(cx.db, &id)?;
        let is_in_scope = |(project, _): &(ProjectId, _)| scope.projects.iter().any(|own| own.id == *project);
        let belongs = named.contains(&id)
            || (is_whole
                && kept
                && (has_every_project || people::acquaintances(cx.db, &id)?.iter().any(is_in_scope)));
        if belongs && cx.knowledge_of(&id)?.is_some() && scope.may_hear_of(std::slice::from_ref(&id)) {
            let PersonRecord { name, aliases, external_id, restricted, .. } =
                records::record(cx, &id, content)?;
            exported.push(ExportedPerson { id: id.into(), name, aliases, external_id, restricted, kept });
        }
    }
    Ok(exported)
}

const MEMORIES_PER_PART: usize = 1_000;
const BYTES_PER_PART: usize = 1 << 20;

/// What is settled when an export begins.
struct Outline {
    format: ExportFormat,
    opening: String,
    /// Oldest first, so that a memory comes after those that it derives from. For Markdown, by project and category.
    numbers: Vec<i64>,
    restricted: Vec<PersonId>,
}

struct Position {
    outline: Rc<Outline>,
    writer: ExportWriter,
    done: usize,
}

pub fn export(call: &Call, params: MemoryExport) -> Result<Exported> {
    parts::export(call, params.stream, |cx| begin(cx, &params))
}

fn begin(cx: &ReadContext, params: &MemoryExport) -> Result<Position> {
    let scope = select::scope(cx, params.selection())?;
    let chosen = choose(cx, &scope, params)?;
    let is_whole = params.ids.is_none() && params.filter.is_none() && params.query.is_none();
    let has_rules = is_whole && params.format == ExportFormat::Json;
    let mut projects = Vec::new();
    for project in &scope.projects {
        let is_empty = chosen.iter().all(|(_, attributes)| attributes.project != project.n);
        if is_empty && scope.projects.len() > 1 && !has_rules {
            continue;
        }
        if is_empty {
            audit::entry(Action::Export).project(&project.id).code(params.format.as_str()).log_read(cx)?;
        }
        projects.push(exported_project(project));
    }
    let numbers: Vec<_> = chosen.into_iter().map(|(n, _)| n).collect();
    let writer = ExportWriter::new(params.format, projects, people_of(cx, &scope, &numbers, is_whole)?);
    let restricted = cx.directory()?.restricted.clone();
    let outline = Outline { format: params.format, opening: writer.opening(cx.now), numbers, restricted };
    Ok(Position { outline: Rc::new(outline), writer, done: 0 })
}

fn choose(cx: &ReadContext, scope: &Scope, params: &MemoryExport) -> Result<Vec<(i64, Arc<Attributes>)>> {
    let mut chosen = Vec::new();
    if params.ids.is_some() {
        let (records, _) = select::records(cx, params.selection())?;
        chosen.extend(records.iter().map(|record| (record.n, scope.metadata_of(record).attributes)));
    } else {
        select::visit(cx, scope, params.selection(), |meta, _| {
            chosen.push((meta.n, Arc::clone(&meta.attributes)))
        })?;
        chosen.sort_unstable_by_key(|(n, _)| *n);
    }
    if params.format == ExportFormat::Markdown {
        chosen.sort_by(|(_, a), (_, b)| (a.project, &a.category).cmp(&(b.project, &b.category)));
    }
    Ok(chosen)
}

fn exported_project(project: &ProjectRow) -> ExportedProject {
    let content = project.content.clone();
    ExportedProject {
        id: project.id.to_string(),
        name: content.name,
        purpose: content.purpose,
        legal_basis: content.legal_basis,
        path: content.path,
        remote: content.remote,
        personal: project.personal,
        paused: project.paused,
        rules: Some(content.rules),
    }
}

impl InParts for Position {
    fn opening(&self) -> String {
        self.outline.opening.clone()
    }

    fn next_part(&self, cx: &ReadContext) -> Result<Option<(String, Self)>> {
        let Outline { format, numbers, restricted, .. } = &*self.outline;
        if self.done == numbers.len() {
            return Ok(None);
        }
        // The opening has said who is restricted, and a restriction must travel.
        if cx.directory()?.restricted != *restricted {
            return Err(errors::export_outdated());
        }
        cx.progress().advance(self.done, numbers.len())?;
        let scope = cx.everywhere()?;
        let mut rest =
            Self { outline: Rc::clone(&self.outline), writer: self.writer.clone(), done: self.done };
        let mut part = String::new();
        let mut exported = Vec::new();
        while rest.done < numbers.len() && exported.len() < MEMORIES_PER_PART && part.len() < BYTES_PER_PART {
            if let Some(visible) =
                memories::numbered(cx.db, numbers[rest.done])?.and_then(|record| scope.admit(record))
            {
                let mut memory = present::as_stored(cx, visible.clone())?;
                // The other formats name a restriction by its tag, which a doubtful memory lacks.
                memory.paused |= *format != ExportFormat::Json
                    && cx.directory()?.doubtful.contains(&visible.n)
                    && !cx.directory()?.restricts(&visible.subjects);
                memory.derived_from = as_strings(&living_parents(cx, as_ids(&memory.derived_from))?);
                part += &rest.writer.memory(&ExportedMemory { memory, details: details_of(cx, &visible)? });
                exported.push(visible);
            }
            rest.done += 1;
        }
        audit::entry(Action::Export).code(format.as_str()).log_reads(cx, &exported)?;
        Ok(Some((part, rest)))
    }

    fn closing(&self) -> String {
        self.writer.closing()
    }

    fn entries(&self) -> u32 {
        self.writer.written()
    }
}
