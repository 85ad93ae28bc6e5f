//! Imports run on a thread of their own and take the store a chunk at a time, so other callers go on.

use std::{
    path::Path,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
    vec::IntoIter,
};

use mempane_engine::{Engine, Import};
use mempane_formats::Item;
use mempane_protocol::{Created, Empty, ImportReport, ImportStart, ImportState, Result, errors};

use crate::{import_reports::Running, service::Service};

/// Records, and as many notes of progress. Chunks grow with the import: in a large store, each commit rewrites much of
/// the indexes.
const CHUNK: std::ops::RangeInclusive<usize> = 2_000..=6_000;
const CHUNK_BYTES: usize = 8 << 20;
/// A chunk that has run for this long ends as soon as a caller waits.
const TURN: Duration = Duration::from_millis(100);

/// Reads all of an import, and hands it to `take` in chunks.
pub fn read(
    options: &ImportStart,
    is_cancelled: impl Fn() -> bool,
    mut take: impl FnMut(Vec<Item>) -> Result<()>,
) -> Result<()> {
    let mut chunk = Vec::new();
    let mut read_so_far = 0;
    let mut bytes = 0;
    let sink = &mut |item: Item| {
        if is_cancelled() {
            return Err(errors::import_cancelled());
        }
        read_so_far += 1;
        bytes += item.bytes();
        chunk.push(item);
        if chunk.len() < (read_so_far / 10).clamp(*CHUNK.start(), *CHUNK.end()) && bytes < CHUNK_BYTES {
            return Ok(());
        }
        bytes = 0;
        take(std::mem::take(&mut chunk))
    };
    let told =
        mempane_formats::Told { date_order: options.date_order, is_product_list: options.product.is_some() };
    match (&options.path, &options.text) {
        (Some(path), _) => mempane_formats::read_path(Path::new(path), told, sink),
        (_, text) => mempane_formats::read_text(text.as_deref().unwrap_or_default(), told, sink),
    }?;
    take(chunk)
}

pub fn start(service: &Arc<Service>, options: ImportStart) -> Result<Created> {
    let import = service.with_engine(|engine| engine.begin_import(options.clone(), None))?;
    let id = import.report.id.clone();
    let running = service.imports.lock().begin(import.report.clone());
    let service = Arc::clone(service);
    std::thread::spawn(move || run(&service, &options, import, &running));
    Ok(Created { id })
}

pub fn status(service: &Service, id: &str) -> Result<ImportReport> {
    let kept = service.imports.lock().get(id).cloned();
    kept.or_else(|_| service.with_engine(|engine| engine.past_import(id)))
}

/// It waits for the transaction in hand, so the report's counts are final.
pub fn cancel(service: &Service, id: &str) -> Result<Empty> {
    let running = service.imports.lock().running(id).unwrap_or_default();
    running.is_cancelled.store(true, Relaxed);
    let _turn = running.turn.lock();
    let mut reports = service.imports.lock();
    let report = reports.get(id)?;
    if report.state == ImportState::Running {
        report.state = ImportState::Cancelled;
    }
    Ok(Empty {})
}

/// Stores records in one transaction, until they run out or it is another caller's turn.
fn take_turn(
    service: &Service,
    import: &mut Import,
    items: &mut IntoIter<Item>,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<()> {
    let before = import.report.clone();
    let stored = service.with_engine(|engine| {
        let mut start = None;
        let mut is_over = || {
            let is_awaited = engine.has_waiting_callers() || service.is_closing();
            is_cancelled() || (start.get_or_insert_with(Instant::now).elapsed() > TURN && is_awaited)
        };
        engine.import(import, std::iter::from_fn(|| if is_over() { None } else { items.next() }))
    });
    stored.inspect_err(|_| import.report = before)
}

fn run(service: &Service, options: &ImportStart, mut import: Import, running: &Running) {
    let id = import.report.id.clone();
    let is_cancelled = || running.is_cancelled.load(Relaxed);
    let go_on = || if is_cancelled() { Err(errors::import_cancelled()) } else { Ok(()) };
    let result = read(options, is_cancelled, |chunk| {
        let mut items = chunk.into_iter();
        while items.len() > 0 {
            let _turn = running.turn.lock();
            go_on()?;
            // The report that callers see is the one that an erasure clears.
            let (report, clearings) = service.imports.lock().take_copy(&id)?;
            import.report = report;
            take_turn(service, &mut import, &mut items, &is_cancelled)?;
            service.imports.lock().put_back(import.report.clone(), clearings)?;
        }
        Ok(())
    });
    let _turn = running.turn.lock();
    let result = result.and_then(|()| go_on());
    let finished = service.with_engine(|engine| engine.finish_import(&mut import, result.is_ok()));
    let mut reports = service.imports.lock();
    let Ok(report) = reports.end(&id) else { return };
    match result.and(finished) {
        Ok(()) => {
            (report.state, report.progress) = (ImportState::Done, 1.0);
            report.since_last = import.report.since_last;
        }
        Err(_) if is_cancelled() => report.state = ImportState::Cancelled,
        Err(error) => (report.state, report.failure) = (ImportState::Failed, Some(error)),
    }
}

/// Reads again each path that is kept in view and has changed. It blocks.
pub fn rescan(service: &Service) -> Result<()> {
    for (batch, options) in service.with_engine(Engine::watched_imports)? {
        let looks = mempane_formats::fingerprint(Path::new(options.path.as_deref().unwrap_or_default()));
        let mut reports = service.imports.lock();
        if reports.running(&batch).is_some() || reports.seen.insert(batch.clone(), looks) == Some(looks) {
            continue;
        }
        drop(reports);
        let mut import = service.with_engine(|engine| engine.begin_import(options.clone(), Some(batch)))?;
        let store = |chunk: Vec<Item>| {
            let mut items = chunk.into_iter();
            while items.len() > 0 {
                take_turn(service, &mut import, &mut items, &|| false)?;
            }
            Ok(())
        };
        let result = read(&options, || false, store);
        service.with_engine(|engine| engine.finish_import(&mut import, result.is_ok()))?;
    }
    Ok(())
}
