//! Imports run on a thread of their own and take the store a chunk at a time, so other callers go on.

use std::{
    collections::HashMap,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
    vec::IntoIter,
};

use mempane_core::{Core, Import};
use mempane_formats::Item;
use mempane_protocol::{Created, Empty, Error, ImportReport, ImportStart, ImportState, Result};

use crate::{Service, state::State};

/// Records, and as many notes of progress. Chunks grow with the import: in a large store, each commit rewrites much of
/// the indexes.
const CHUNK: std::ops::RangeInclusive<usize> = 2_000..=6_000;
const CHUNK_BYTES: usize = 8 << 20;
/// A chunk that has run for this long ends as soon as a caller waits.
const TURN: Duration = Duration::from_millis(100);
/// Reports hold the first words of memories, so few are kept, and only in memory.
const REPORTS_KEPT: usize = 8;

#[derive(Default)]
pub struct Imports {
    reports: Vec<ImportReport>,
    /// How each path that is kept in view looked when it was last read.
    seen: HashMap<String, u64>,
    /// For each that runs, so that its reading need not take a lock to learn of it.
    cancelled: HashMap<String, Arc<AtomicBool>>,
}

impl Imports {
    pub fn report(&mut self, id: &str) -> Result<&mut ImportReport> {
        self.reports.iter_mut().find(|report| report.id == id).ok_or_else(|| Error::not_found("import"))
    }

    pub fn running(&self, id: &str) -> Option<&ImportReport> {
        self.reports.iter().find(|report| report.id == id && report.state == ImportState::Running)
    }

    /// Ends the reading and the turn in hand. The counts are final once the store is free.
    pub fn interrupt(&self, id: &str) {
        self.cancelled.get(id).iter().for_each(|flag| flag.store(true, Relaxed));
    }

    pub fn cancel(&mut self, id: &str) -> Result<Empty> {
        let report = self.report(id)?;
        if report.state == ImportState::Running {
            report.state = ImportState::Cancelled;
        }
        Ok(Empty {})
    }

    fn add(&mut self, report: ImportReport) {
        let oldest_ended = self.reports.iter().position(|report| report.state != ImportState::Running);
        if let Some(oldest) = oldest_ended.filter(|_| self.reports.len() >= REPORTS_KEPT) {
            self.reports.remove(oldest);
        }
        self.reports.push(report);
    }

    /// After any erasure, since a report cannot tell which of its rows that was about.
    pub fn forget_texts(&mut self) {
        for report in &mut self.reports {
            report.rows.clear();
            report.errors.iter_mut().for_each(|problem| problem.file.clear());
        }
    }
}

fn cancelled() -> Error {
    Error::conflict("The import was cancelled.")
}

/// Reads all of an import, and hands it to `take` in chunks.
pub fn read(
    options: &ImportStart,
    is_cancelled: impl Fn() -> bool,
    mut take: impl FnMut(Vec<Item>) -> Result<()>,
) -> Result<()> {
    let (mut chunk, mut read_so_far, mut bytes) = (Vec::new(), 0, 0);
    let sink = &mut |item: Item| {
        if is_cancelled() {
            return Err(cancelled());
        }
        (read_so_far, bytes) = (read_so_far + 1, bytes + item.bytes());
        chunk.push(item);
        if chunk.len() < (read_so_far / 10).clamp(*CHUNK.start(), *CHUNK.end()) && bytes < CHUNK_BYTES {
            return Ok(());
        }
        bytes = 0;
        take(std::mem::take(&mut chunk))
    };
    match (&options.path, &options.text) {
        (Some(path), _) => mempane_formats::read_path(Path::new(path), options.date_order, sink),
        (_, text) => {
            mempane_formats::read_text(text.as_deref().unwrap_or_default(), options.date_order, sink)
        }
    }?;
    take(chunk)
}

pub fn start(service: &Service, state: &mut State, options: ImportStart) -> Result<Created> {
    let import = state.with_core(|core| core.begin_import(options.clone(), None))?;
    let (service, id) = (Arc::clone(service), import.report.id.clone());
    service.imports().add(import.report.clone());
    let flag = Arc::clone(service.imports().cancelled.entry(id.clone()).or_default());
    std::thread::spawn(move || run(&service, &options, import, &|| flag.load(Relaxed)));
    Ok(Created { id })
}

/// Stores records in one transaction, until they run out or it is another caller's turn.
fn take_turn(
    service: &Service,
    state: &mut State,
    import: &mut Import,
    items: &mut IntoIter<Item>,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<()> {
    let (start, before) = (Instant::now(), import.report.clone());
    let is_over = || is_cancelled() || (service.has_waiting_callers() && start.elapsed() > TURN);
    let turn = std::iter::from_fn(|| if is_over() { None } else { items.next() });
    state.with_core(|core| core.import(import, turn)).inspect_err(|_| import.report = before)
}

fn run(service: &Service, options: &ImportStart, mut import: Import, is_cancelled: &dyn Fn() -> bool) {
    let id = import.report.id.clone();
    let result = read(options, is_cancelled, |chunk| {
        let mut items = chunk.into_iter();
        while items.len() > 0 {
            let state = &mut *service.blocking_lock();
            if is_cancelled() {
                return Err(cancelled());
            }
            // The report that callers see is the one that an erasure clears.
            import.report.clone_from(service.imports().report(&id)?);
            take_turn(service, state, &mut import, &mut items, is_cancelled)?;
            service.imports().report(&id)?.clone_from(&import.report);
        }
        Ok(())
    });
    let state = &mut *service.blocking_lock();
    let result = result.and_then(|()| if is_cancelled() { Err(cancelled()) } else { Ok(()) });
    let finished = state.with_core(|core| core.finish_import(&mut import, result.is_ok()));
    let mut imports = service.imports();
    imports.cancelled.remove(&id);
    let Ok(report) = imports.report(&id) else { return };
    match result.and(finished) {
        Ok(()) => (report.state, report.progress) = (ImportState::Done, 1.0),
        Err(_) if is_cancelled() => report.state = ImportState::Cancelled,
        Err(error) => (report.state, report.failure) = (ImportState::Failed, Some(error)),
    }
}

/// Reads again each path that is kept in view and has changed. It blocks.
pub fn rescan(service: &Service) -> Result<()> {
    let watched = service.blocking_lock().with_core(Core::watched_imports)?;
    for (batch, options) in watched {
        let looks = mempane_formats::fingerprint(Path::new(options.path.as_deref().unwrap_or_default()));
        let is_running = service.imports().running(&batch).is_some();
        if is_running || service.imports().seen.insert(batch.clone(), looks) == Some(looks) {
            continue;
        }
        let mut import =
            service.blocking_lock().with_core(|core| core.begin_import(options.clone(), Some(batch)))?;
        let result = read(
            &options,
            || false,
            |chunk| {
                let mut items = chunk.into_iter();
                while items.len() > 0 {
                    take_turn(service, &mut service.blocking_lock(), &mut import, &mut items, &|| false)?;
                }
                Ok(())
            },
        );
        service.blocking_lock().with_core(|core| core.finish_import(&mut import, result.is_ok()))?;
    }
    Ok(())
}
