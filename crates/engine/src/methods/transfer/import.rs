//! Takes records through the gate, a chunk to a transaction. Each stored record leaves a mark in that same
//! transaction, so after a crash the same import carries on where it stopped.

use std::collections::{BTreeMap, HashSet};

use mempane_domain::{BatchContent, BatchRow, MemoryId, PersonId, as_ids, digest, text};
use mempane_formats::{Item, Record, export::Heading};
use mempane_gate::Arrival;
use mempane_protocol::{
    Action, Decision, Error, ImportProblem, ImportReport, ImportRow, ImportStart, Outcome, Reason,
    ReasonCode, Result, ReviewDecide, Rule, Withheld, Written, errors,
};
use mempane_store::{
    imports::{self, original_ids},
    memories, new_id,
};

use super::{
    arrival::{self, Terms},
    destination::Destination,
    marks::Marks,
    since_last::Comparison,
    undo,
};
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::{project, review},
    rules::{
        erasure::Plan,
        keys,
        outcome::{accepted, as_reason, gated, refused},
        person, present, sources,
    },
    transactions::Call,
};

/// Stands in a report for the name of a file, if that holds a secret.
pub const WITHHELD_NAME: &str = "(a file whose name cannot be stored)";
const ROWS_PER_OUTCOME: u32 = 200;
const MOST_PROBLEMS: usize = 1_000;
/// Guesses need the project's index in memory, which would otherwise grow with the import.
const COMPARED_BYTES: usize = 4 << 20;
const INDEX_BYTES_PER_MEMORY: usize = 100;
const MOST_REHEARSED: usize = 1_500_000;

pub struct Import {
    pub report: ImportReport,
    options: ImportStart,
    destination: Destination,
    /// Of the export that is being read, if it is Mempane's own.
    heading: Option<Box<Heading>>,
    formats: BTreeMap<&'static str, u32>,
    /// What a dry run would have stored so far.
    rehearsed: HashSet<u64>,
    stored_bytes: usize,
    is_rescan: bool,
    erased_people: HashSet<PersonId>,
    /// The projects whose index it has dropped.
    unindexed: HashSet<i64>,
    comparison: Option<Comparison>,
}

/// A file's name can hold a secret too.
fn safe_name(cx: &ReadContext, file: String) -> String {
    let named = BatchContent { path: Some(file.clone()), ..Default::default() };
    cx.screen(named).map_or(WITHHELD_NAME.into(), |_| file)
}

impl Import {
    /// With `batch`, it reads a path that is kept in view again.
    pub(crate) fn begin(cx: &WriteContext, mut options: ImportStart, batch: Option<String>) -> Result<Self> {
        if options.path.is_some() == options.text.is_some() {
            return Err(errors::path_or_text());
        }
        if options.project.is_empty() == options.new_project.is_none() {
            return Err(errors::project_or_new_project());
        }
        options.text = None;
        options.path = options
            .path
            .map(|path| Ok(project::normalise("path", &path)?.to_string_lossy().into()))
            .transpose()?;
        let content = BatchContent {
            path: options.path.clone(),
            keep_projects: options.keep_projects == Some(true),
            date_order: options.date_order,
            product: options.product,
        };
        let content = cx.screen(content)?;
        let is_rescan = batch.is_some();
        let dry_run = options.dry_run == Some(true);
        let id = batch.unwrap_or_else(|| new_id("imp"));
        let destination = cx.keep_if(|| Destination::new(cx, &id, &options), |_| !dry_run)?;
        let product = options.product.filter(|_| !dry_run);
        let comparison =
            product.map(|product| Comparison::begin(cx, &destination.project, product)).transpose()?;
        if !is_rescan && !dry_run {
            let watched = options.watch == Some(true) && options.path.is_some();
            imports::insert(cx.db, &id, &destination.project, &content, cx.now)?;
            imports::set_watched(cx.db, &id, watched)?;
        }
        Ok(Self {
            report: ImportReport { id, dry_run, format: "unknown".into(), ..Default::default() },
            options,
            destination,
            heading: None,
            formats: BTreeMap::new(),
            rehearsed: HashSet::new(),
            stored_bytes: 0,
            erased_people: HashSet::new(),
            unindexed: HashSet::new(),
            comparison,
            is_rescan,
        })
    }

    /// One transaction, which a dry run rolls back. A savepoint around each record's own would make SQLite's work grow
    /// with the square of their number.
    pub(crate) fn take_slice(&mut self, call: &Call, items: impl IntoIterator<Item = Item>) -> Result<()> {
        if self.is_compared() {
            let project = &self.destination.project;
            call.survey(|cx| {
                cx.indexes(&Vec::from_iter(cx.directory()?.project(project).cloned())).map(drop)
            })?;
        }
        if self.report.dry_run {
            call.rehearse(|cx| self.take(cx, items))
        } else {
            call.write_slice(|cx| cx.require_room().and_then(|()| self.take(cx, items)))
        }
    }

    fn is_compared(&self) -> bool {
        self.stored_bytes < COMPARED_BYTES && self.options.keep_everything != Some(true)
    }

    fn take(&mut self, cx: &WriteContext, items: impl IntoIterator<Item = Item>) -> Result<()> {
        if self.report.dry_run {
            // What the chunk before made was rolled back with it.
            self.destination = Destination::new(cx, &self.report.id, &self.options)?;
            self.heading.as_ref().map(|heading| self.destination.prepare(cx, heading)).transpose()?;
        } else if imports::get(cx.db, &self.report.id)?.is_none() {
            return Err(errors::import_undone());
        }
        let batch = self.report.id.clone();
        imports::claiming_people(cx.db, &batch, || {
            items.into_iter().try_for_each(|item| self.take_item(cx, item))
        })
    }

    fn note_problem(&mut self, cx: &ReadContext, file: String, line: u32, problem: Error) {
        if self.report.errors.len() < MOST_PROBLEMS {
            self.report.errors.push(ImportProblem::new(safe_name(cx, file), line, problem));
        }
    }

    fn take_item(&mut self, cx: &WriteContext, item: Item) -> Result<()> {
        match item {
            Item::Progress(progress) => self.report.progress = progress.min(1.0),
            Item::Problem(problem) => self.note_problem(cx, problem.file, problem.line, problem.error),
            Item::Skipped(skip) => {
                self.report.skipped += 1;
                if self.report.skipped <= ROWS_PER_OUTCOME {
                    self.report.skips.push(ImportProblem { file: safe_name(cx, skip.file), ..skip });
                }
            }
            Item::Heading(heading) => {
                for name in self.destination.prepare(cx, &heading)? {
                    self.note_problem(cx, heading.file.clone(), 1, errors::project_keeps_rules(name));
                }
                self.heading = Some(heading);
            }
            Item::Record(record) => self.take_record(cx, *record)?,
        }
        Ok(())
    }

    fn take_record(&mut self, cx: &WriteContext, mut record: Record) -> Result<()> {
        *self.formats.entry(record.format).or_default() += 1;
        let most_common = self.formats.iter().max_by_key(|(_, count)| **count);
        self.report.format = most_common.map_or("", |(format, _)| format).into();
        let text = Some(text::first_words(&record.write.text, 240));
        match self.store(cx, &mut record) {
            // A secret in one part does not cost the others.
            Ok(written)
                if written.outcome == Outcome::Refused
                    && has_secret(&written)
                    && !record.parts.is_empty() =>
            {
                record.parts.into_iter().try_for_each(|part| self.take_record(cx, part))
            }
            Ok(written) => self.count(
                cx,
                written,
                ImportRow { file: record.file, line: record.line, text, ..Default::default() },
            ),
            Err(error) => as_reason(error)
                .map(|reason| self.note_problem(cx, record.file, record.line, reason.into_error())),
        }
    }

    fn count(&mut self, cx: &ReadContext, written: Written, mut row: ImportRow) -> Result<()> {
        let report = &mut self.report;
        let has = |code| written.reasons.iter().any(|reason| reason.code == code);
        if written.outcome == Outcome::Stored
            && let Some(record) = memories::get_all(cx.db, &as_ids(written.id.as_slice()))?.pop()
        {
            row.withheld = present::withheld(cx, &record)?.filter(|why| *why != Withheld::AllPaused);
        }
        report.withheld += u32::from(row.withheld.is_some());
        report.procedures += u32::from(is_procedure_alone(&written));
        report.suspicious += u32::from(has(ReasonCode::Suspicious));
        report.secrets += u32::from(has_secret(&written));
        let count = match written.outcome {
            Outcome::Stored => &mut report.stored,
            Outcome::Duplicate => &mut report.duplicate,
            Outcome::Held => &mut report.held,
            Outcome::Refused => &mut report.refused,
        };
        *count += 1;
        if *count <= ROWS_PER_OUTCOME {
            row.text = row.text.filter(|_| written.outcome != Outcome::Refused);
            let file = safe_name(cx, row.file);
            report.rows.push(ImportRow { outcome: written.outcome, reasons: written.reasons, file, ..row });
        }
        Ok(())
    }

    fn store(&mut self, cx: &WriteContext, record: &mut Record) -> Result<Written> {
        let project = cx.project(Some(&self.destination.project_for(cx, record)?))?;
        let path = self.options.path.as_deref();
        let batch = self.report.id.clone();
        let marks = Marks::recognise(cx, &project.id, path, self.is_rescan, record)?;
        let rehearsal = marks.digest ^ digest(&project.content.name);
        if self.rehearsed.contains(&rehearsal) {
            return Ok(accepted(Outcome::Duplicate, ""));
        }
        let is_move = self.options.keep_everything == Some(true);
        let arrival = Arrival {
            file: path.map(|path| sources::full_path(path, &record.file)),
            is_compared: self.is_compared(),
            ..Default::default()
        };
        // Once: if somebody uses the project meanwhile, its index is worth its memory.
        if self.stored_bytes >= COMPARED_BYTES && self.unindexed.insert(project.n) {
            cx.discard_index(&project.id);
        }
        let terms = Terms { batch: &batch, is_move, arrival };
        let written = match marks.arrived_as.as_ref().map(|id| memories::get(cx.db, id)).transpose()? {
            Some(Some(existing)) => arrival::again(cx, &terms, existing, record)?,
            Some(None) => refused(vec![Rule::RejectedBefore.into()]),
            None => {
                let draft = arrival::draft(cx, &mut self.destination, terms, record)?;
                // A file that is kept in view would log the same refusal at every change.
                let written = if self.is_rescan {
                    cx.keep_if(|| draft.store(cx, &project), |written| written.id.is_some())?
                } else {
                    gated(cx, &project.id, || draft.store(cx, &project))?
                };
                withdraw_if_erased_before(cx, written)?
            }
        };
        let repeated =
            written.id.as_ref().filter(|_| written.outcome == Outcome::Duplicate).map(MemoryId::new);
        let earlier = marks.arrived_as.clone().or(repeated);
        if let Some(comparison) =
            self.comparison.as_mut().filter(|_| earlier.is_some() || written.id.is_some())
        {
            comparison.note(&record.write.text, earlier);
        }
        let Some(id) = written.id.clone().map(MemoryId::new) else {
            self.note_erased_people(cx, record, &written);
            return Ok(written);
        };
        if written.outcome != Outcome::Duplicate {
            self.stored_bytes += record.write.text.len() + INDEX_BYTES_PER_MEMORY;
            self.finish_moving(cx, record, &id)?;
        }
        if !self.report.dry_run {
            marks.leave(cx, &batch, &id, written.outcome)?;
            if let Some(original) = &record.original {
                original_ids::note(cx.db, &batch, &original.id, original.superseded_by.as_deref(), &id)?;
            }
        } else if self.rehearsed.len() < MOST_REHEARSED && written.outcome != Outcome::Duplicate {
            self.rehearsed.insert(rehearsal);
        }
        if self.options.approve_procedures == Some(true) && is_procedure_alone(&written) {
            let ids = Vec::from_iter(written.review);
            review::decide::decide(
                cx,
                ReviewDecide { ids, decision: Decision::Approve, ..Default::default() },
            )?;
            return Ok(accepted(Outcome::Stored, &id));
        }
        Ok(written)
    }

    /// An older export must not bring back the record of somebody who has been erased since.
    fn note_erased_people(&mut self, cx: &ReadContext, record: &Record, written: &Written) {
        let is_erased =
            |reason: &Reason| matches!(reason.rule, Some(Rule::ErasedPerson | Rule::RejectedBefore));
        if written.reasons.iter().any(is_erased) {
            let in_export = record.original.iter().flat_map(|original| &original.subjects);
            self.erased_people.extend(in_export.filter_map(|id| self.destination.person(id).cloned()));
            let named = record.write.subjects.iter().flatten().chain(&record.restricted);
            self.erased_people.extend(named.filter_map(|named| person::find(cx, named).ok().flatten()));
        }
    }

    fn finish_moving(&mut self, cx: &WriteContext, record: &Record, id: &MemoryId) -> Result<()> {
        let Some(original) = record.original.as_ref().filter(|_| self.options.keep_everything == Some(true))
        else {
            return Ok(());
        };
        if arrival::add_history(cx, &mut self.destination, original, id)? > 0 {
            self.note_problem(cx, record.file.clone(), record.line, errors::revision_left_out());
        }
        keys::settle(cx, id)
    }

    /// Whether it gave again what another file had brought. Undoing that one must then leave it.
    fn repeats_another_source(&self, cx: &ReadContext) -> Result<bool> {
        let earlier = imports::repeated_by(cx.db, &self.report.id)?;
        let is_another = |batch: &BatchRow| {
            earlier.contains(&batch.id)
                && (batch.content.path.is_none() || batch.content.path != self.options.path)
        };
        Ok(imports::all(cx.db)?.iter().any(is_another))
    }

    pub(crate) fn finish(&mut self, cx: &WriteContext, is_complete: bool) -> Result<()> {
        if let Some(comparison) = self.comparison.take().filter(|_| is_complete) {
            self.report.since_last = comparison.finish(cx)?;
        }
        let ImportReport { id, stored, held, dry_run, .. } = &self.report;
        if *dry_run {
            return Ok(());
        }
        original_ids::link_successors(cx.db, id)?;
        undo::drop_people(cx, id, &Vec::from_iter(self.erased_people.drain()))?;
        if self.is_rescan && stored + held == 0 {
            return Ok(());
        }
        imports::set_finished(cx.db, id, is_complete)?;
        audit::entry(Action::Import).project(&self.destination.project).target(id).log(cx)?;
        let has_moved_projects =
            self.options.keep_everything == Some(true) && imports::has_made_projects(cx.db, id)?;
        let is_void = stored + held == 0 && self.options.watch != Some(true) && !has_moved_projects;
        if is_void && !self.repeats_another_source(cx)? {
            undo::remove_with_projects(cx, id, &Plan::new(cx, vec![])?)?;
        }
        Ok(())
    }
}

/// What the owner erased does not even come back to wait for review.
fn withdraw_if_erased_before(cx: &WriteContext, mut written: Written) -> Result<Written> {
    let is_erased_before = |reason: &Reason| reason.code == ReasonCode::RejectedBefore;
    if written.outcome != Outcome::Held || !written.reasons.iter().any(is_erased_before) {
        return Ok(written);
    }
    Plan::new(cx, memories::get_all(cx.db, &as_ids(written.id.as_slice()))?)?.execute(cx, None)?;
    written.reasons.retain(is_erased_before);
    Ok(refused(written.reasons))
}

fn has_secret(written: &Written) -> bool {
    written.reasons.iter().any(|reason| matches!(reason.code, ReasonCode::Secret | ReasonCode::Identifier))
}

fn is_procedure_alone(written: &Written) -> bool {
    written.review.is_some()
        && written
            .reasons
            .iter()
            .all(|reason| matches!(reason.rule, Some(Rule::Instruction | Rule::Procedure)))
}
