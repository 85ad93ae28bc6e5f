//! Takes records through the gate, a chunk to a transaction. Each stored record leaves a mark in that same
//! transaction, so after a crash the same import carries on where it stopped.

use std::collections::{BTreeMap, HashSet};

use mempane_formats::{Item, Record, export::Heading};
use mempane_protocol::{
    Action, Decision, Error, ImportProblem, ImportReport, ImportRow, ImportStart, Outcome, Reason,
    ReasonCode, Result, ReviewDecide, Rule, Withheld, Written,
};

use super::{
    arrival::{self, Terms},
    batches::{self, BatchContent},
    destination::Destination,
    marks::Marks,
    undo,
};
use crate::{
    audit, catalog,
    erasure::Plan,
    gate::{self, Arrival},
    memory::{
        keys, present,
        write::{accepted, as_reason, gated, refused},
    },
    op::Op,
    project, review,
    store::{contents, memories, micros, new_id},
    text,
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
    erased_people: HashSet<String>,
}

/// A file's name can hold a secret too.
fn safe_name(op: &Op, file: String) -> String {
    let named = BatchContent { path: Some(file.clone()), ..Default::default() };
    gate::screen_label(op.db, named).map_or(WITHHELD_NAME.into(), |_| file)
}

impl Import {
    /// With `batch`, it reads a path that is kept in view again.
    pub(crate) fn begin(op: &Op, mut options: ImportStart, batch: Option<String>) -> Result<Self> {
        if options.path.is_some() == options.text.is_some() {
            return Err(Error::invalid("Give either `path` or `text`."));
        }
        if options.project.is_empty() == options.new_project.is_none() {
            return Err(Error::invalid("Give either `project` or `new_project`."));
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
        };
        let content = gate::screen_label(op.db, content)?;
        let (is_rescan, dry_run) = (batch.is_some(), options.dry_run == Some(true));
        let id = batch.unwrap_or_else(|| new_id("imp"));
        let destination = op.keep_if(|| Destination::new(op, &id, &options), |_| !dry_run)?;
        if !is_rescan && !dry_run {
            let watched = options.watch == Some(true) && options.path.is_some();
            op.db.run(
                "INSERT INTO imports (id, project, at, watched, content) VALUES (?, ?, ?, ?, ?)",
                (&id, &destination.project, micros(op.now), watched, contents::put(op.db, &content)?),
            )?;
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
            is_rescan,
        })
    }

    pub(crate) fn take(&mut self, op: &Op, items: impl IntoIterator<Item = Item>) -> Result<()> {
        if self.report.dry_run {
            // What the chunk before made was rolled back with it.
            self.destination = Destination::new(op, &self.report.id, &self.options)?;
            self.heading.as_ref().map(|heading| self.destination.prepare(op, heading)).transpose()?;
        } else if batches::rows(op, Some(&self.report.id))?.is_empty() {
            return Err(Error::conflict("The import was undone while it ran."));
        }
        let known: Option<i64> = op.db.value("SELECT max(rowid) FROM people", [])?;
        items.into_iter().try_for_each(|item| self.take_item(op, item))?;
        op.db
            .run(
                "UPDATE people SET made_by_import = ? WHERE rowid > ?",
                (&self.report.id, known.unwrap_or(0)),
            )
            .map(drop)
    }

    fn note_problem(&mut self, op: &Op, file: String, line: u32, message: String) {
        if self.report.errors.len() < MOST_PROBLEMS {
            self.report.errors.push(ImportProblem { file: safe_name(op, file), line, message });
        }
    }

    fn take_item(&mut self, op: &Op, item: Item) -> Result<()> {
        match item {
            Item::Progress(progress) => self.report.progress = progress.min(1.0),
            Item::Problem(problem) => self.note_problem(op, problem.file, problem.line, problem.message),
            Item::Heading(heading) => {
                for name in self.destination.prepare(op, &heading)? {
                    let message =
                        format!("The project {name} has memories here already, so it keeps its own rules.");
                    self.note_problem(op, heading.file.clone(), 1, message);
                }
                self.heading = Some(heading);
            }
            Item::Record(record) => self.take_record(op, *record)?,
        }
        Ok(())
    }

    fn take_record(&mut self, op: &Op, mut record: Record) -> Result<()> {
        *self.formats.entry(record.format).or_default() += 1;
        let most_common = self.formats.iter().max_by_key(|(_, count)| **count);
        self.report.format = most_common.map_or("", |(format, _)| format).into();
        let text = Some(text::first_words(&record.write.text, 240));
        match self.store(op, &mut record) {
            Ok(written) => self.count(
                op,
                written,
                ImportRow { file: record.file, line: record.line, text, ..Default::default() },
            ),
            Err(error) => {
                as_reason(error).map(|reason| self.note_problem(op, record.file, record.line, reason.message))
            }
        }
    }

    fn count(&mut self, op: &Op, written: Written, mut row: ImportRow) -> Result<()> {
        let (report, has) =
            (&mut self.report, |code| written.reasons.iter().any(|reason| reason.code == code));
        if written.outcome == Outcome::Stored
            && let Some(record) = memories::get_all(op.db, written.id.as_slice())?.pop()
        {
            row.withheld = present::withheld(op, &record)?.filter(|why| *why != Withheld::AllPaused);
        }
        report.withheld += u32::from(row.withheld.is_some());
        report.procedures += u32::from(is_procedure_alone(&written));
        report.suspicious += u32::from(has(ReasonCode::Suspicious));
        report.secrets += u32::from(has(ReasonCode::Secret) || has(ReasonCode::Identifier));
        let count = match written.outcome {
            Outcome::Stored => &mut report.stored,
            Outcome::Duplicate => &mut report.duplicate,
            Outcome::Held => &mut report.held,
            Outcome::Refused => &mut report.refused,
        };
        *count += 1;
        if *count <= ROWS_PER_OUTCOME {
            row.text = row.text.filter(|_| written.outcome != Outcome::Refused);
            let file = safe_name(op, row.file);
            report.rows.push(ImportRow { outcome: written.outcome, reasons: written.reasons, file, ..row });
        }
        Ok(())
    }

    fn store(&mut self, op: &Op, record: &mut Record) -> Result<Written> {
        let project = op.project(Some(&self.destination.project_for(op, record)?))?;
        let (path, batch) = (self.options.path.as_deref(), self.report.id.clone());
        let marks = Marks::recognise(op, &project.id, path, self.is_rescan, record)?;
        let rehearsal = marks.digest ^ catalog::digest(&project.content.name);
        if self.rehearsed.contains(&rehearsal) {
            return Ok(accepted(Outcome::Duplicate, ""));
        }
        let is_move = self.options.keep_everything == Some(true);
        let arrival = Arrival {
            file: path.map(|path| batches::full_path(path, &record.file)),
            is_compared: self.stored_bytes < COMPARED_BYTES && !is_move,
            ..Default::default()
        };
        if self.stored_bytes >= COMPARED_BYTES {
            op.shared.catalog.borrow_mut().forget(&project.id);
        }
        let terms = Terms { batch: &batch, is_move, arrival };
        let written = match marks.arrived_as.as_deref().map(|id| memories::get(op.db, id)).transpose()? {
            Some(Some(existing)) => arrival::again(op, &terms, existing, record)?,
            Some(None) => refused(vec![Rule::RejectedBefore.into()]),
            None => {
                let draft = arrival::draft(op, &mut self.destination, terms, record)?;
                // A file that is kept in view would log the same refusal at every change.
                let written = if self.is_rescan {
                    op.keep_if(|| draft.store(op, &project), |written| written.id.is_some())?
                } else {
                    gated(op, &project.id, || draft.store(op, &project))?
                };
                withdraw_if_erased_before(op, written)?
            }
        };
        let Some(id) = written.id.clone() else {
            self.note_erased_people(op, record, &written);
            return Ok(written);
        };
        if written.outcome != Outcome::Duplicate {
            self.stored_bytes += record.write.text.len() + INDEX_BYTES_PER_MEMORY;
            self.finish_moving(op, record, &id)?;
        }
        if !self.report.dry_run {
            marks.leave(op, &batch, &id, written.outcome)?;
            record.original.iter().try_for_each(|original| arrival::note_id(op, &batch, original, &id))?;
        } else if self.rehearsed.len() < MOST_REHEARSED && written.outcome != Outcome::Duplicate {
            self.rehearsed.insert(rehearsal);
        }
        if self.options.approve_procedures == Some(true) && is_procedure_alone(&written) {
            let ids = Vec::from_iter(written.review);
            review::decide::decide(
                op,
                ReviewDecide { ids, decision: Decision::Approve, ..Default::default() },
            )?;
            return Ok(accepted(Outcome::Stored, &id));
        }
        Ok(written)
    }

    /// An older export must not bring back the record of somebody who has been erased since.
    fn note_erased_people(&mut self, op: &Op, record: &Record, written: &Written) {
        let is_erased =
            |reason: &Reason| matches!(reason.rule, Some(Rule::ErasedPerson | Rule::RejectedBefore));
        if written.reasons.iter().any(is_erased) {
            let in_export = record.original.iter().flat_map(|original| &original.subjects);
            self.erased_people.extend(in_export.filter_map(|id| self.destination.person(id).cloned()));
            let named = record.write.subjects.iter().flatten().chain(&record.restricted);
            self.erased_people
                .extend(named.filter_map(|named| crate::person::find(op, named).ok().flatten()));
        }
    }

    fn finish_moving(&mut self, op: &Op, record: &Record, id: &str) -> Result<()> {
        let Some(original) = record.original.as_ref().filter(|_| self.options.keep_everything == Some(true))
        else {
            return Ok(());
        };
        if arrival::add_history(op, &mut self.destination, original, id)? > 0 {
            let message = "An earlier version holds something that is never stored, and was left out.";
            self.note_problem(op, record.file.clone(), record.line, message.into());
        }
        keys::settle(op, id)
    }

    /// Whether it gave again what another file had brought. Undoing that one must then leave it.
    fn repeats_another_source(&self, op: &Op) -> Result<bool> {
        let sql = "SELECT DISTINCT m.batch FROM givers g JOIN memories m ON m.id = memory WHERE g.batch = ?";
        let earlier: Vec<Option<String>> = op.db.column(sql, [&self.report.id])?;
        let is_another = |batch: &batches::BatchRow| {
            earlier.contains(&Some(batch.id.clone()))
                && (batch.content.path.is_none() || batch.content.path != self.options.path)
        };
        Ok(batches::rows(op, None)?.iter().any(is_another))
    }

    pub(crate) fn finish(&mut self, op: &Op, is_complete: bool) -> Result<()> {
        let ImportReport { id, stored, held, dry_run, .. } = &self.report;
        if *dry_run {
            return Ok(());
        }
        arrival::link_successors(op, id)?;
        undo::drop_people(op, id, &Vec::from_iter(self.erased_people.drain()))?;
        if self.is_rescan && stored + held == 0 {
            return Ok(());
        }
        op.db.run("UPDATE imports SET finished = ? WHERE id = ?", (is_complete, id))?;
        audit::entry(Action::Import).project(&self.destination.project).target(id).log(op)?;
        let has_moved_projects = self.options.keep_everything == Some(true)
            && op.db.exists("SELECT 1 FROM projects WHERE made_by_import = ?", [id])?;
        let is_void = stored + held == 0 && self.options.watch != Some(true) && !has_moved_projects;
        if is_void && !self.repeats_another_source(op)? {
            undo::remove_with_projects(op, id, &Plan::new(op, vec![])?)?;
        }
        Ok(())
    }
}

/// What the owner erased does not even come back to wait for review.
fn withdraw_if_erased_before(op: &Op, mut written: Written) -> Result<Written> {
    let is_erased_before = |reason: &Reason| reason.code == ReasonCode::RejectedBefore;
    if written.outcome != Outcome::Held || !written.reasons.iter().any(is_erased_before) {
        return Ok(written);
    }
    Plan::new(op, memories::get_all(op.db, written.id.as_slice())?)?.execute(op, None)?;
    written.reasons.retain(is_erased_before);
    Ok(refused(written.reasons))
}

fn is_procedure_alone(written: &Written) -> bool {
    written.review.is_some() && written.reasons.iter().all(|reason| reason.code == ReasonCode::Behaviour)
}
