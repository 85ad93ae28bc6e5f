//! Imports that have happened: listing them, keeping them in view, and undoing them.

use mempane_domain::{BatchContent, BatchRow};
use mempane_protocol::{
    Action, ByProject, Empty, ImportBatch, ImportBatches, ImportReport, ImportSource, ImportStart,
    ImportState, ImportWatch, Result, SourceFile, errors,
};
use mempane_store::imports;

use crate::context::{ReadContext, WriteContext, audit};

pub(super) fn get(cx: &ReadContext, id: &str) -> Result<BatchRow> {
    imports::get(cx.db, id)?.ok_or_else(errors::no_such_import)
}

pub fn list(cx: &ReadContext, params: ByProject) -> Result<ImportBatches> {
    let projects = cx.one_or_all_projects(params.project.as_deref())?;
    let counts = imports::memory_counts(cx.db)?;
    let batches = imports::all(cx.db)?
        .into_iter()
        .filter(|batch| projects.iter().any(|project| project.id == batch.project));
    let items = batches.map(|BatchRow { id, project, at, finished, watched, content }| {
        let memories = counts.get(&id).copied().unwrap_or(0);
        ImportBatch {
            id,
            project: project.into(),
            path: content.path,
            product: content.product,
            at,
            finished,
            watched,
            memories,
        }
    });
    Ok(ImportBatches { items: items.collect() })
}

/// Each batch that is kept in view, and how to read it again.
pub fn watched(cx: &ReadContext) -> Result<Vec<(String, ImportStart)>> {
    let batches = imports::all(cx.db)?.into_iter().filter(|batch| batch.watched);
    let start = |BatchRow { id, project, content, .. }| {
        let BatchContent { path, keep_projects, date_order, .. } = content;
        (
            id,
            ImportStart {
                path,
                project: project.into(),
                keep_projects: Some(keep_projects),
                date_order,
                ..Default::default()
            },
        )
    };
    Ok(batches.map(start).collect())
}

pub fn watch(cx: &WriteContext, params: ImportWatch) -> Result<Empty> {
    let batch = get(cx, &params.id)?;
    if params.watch && batch.content.path.is_none() {
        return Err(errors::paste_not_watchable());
    }
    imports::set_watched(cx.db, &batch.id, params.watch)?;
    audit::entry(Action::Import).project(&batch.project).target(&batch.id).code("import.watch").log(cx)?;
    Ok(Empty {})
}

/// What is known of an import whose report is gone, as after a restart.
pub fn report(cx: &ReadContext, id: &str) -> Result<ImportReport> {
    let batch = get(cx, id)?;
    let (stored, held) = imports::stored_and_held(cx.db, id)?;
    let cut_off = errors::import_cut_off();
    Ok(ImportReport {
        id: batch.id,
        state: if batch.finished { ImportState::Done } else { ImportState::Failed },
        progress: f64::from(u8::from(batch.finished)),
        format: "unknown".into(),
        stored,
        held,
        failure: (!batch.finished).then_some(cut_off),
        ..Default::default()
    })
}

pub fn source(cx: &ReadContext, params: ImportSource) -> Result<SourceFile> {
    let file = dunce::canonicalize(&params.path).ok().filter(|file| file.is_file());
    let is_under = |batch: &BatchRow| {
        file.as_ref().zip(batch.content.path.as_ref()).is_some_and(|(file, path)| file.starts_with(path))
    };
    Ok(SourceFile { imported: imports::all(cx.db)?.iter().any(is_under) })
}
