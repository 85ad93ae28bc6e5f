//! Imports that have happened: listing them, keeping them in view, and undoing them.

use std::path::Path;

use mempane_protocol::{
    Action, ByProject, Discovered, Empty, Error, ImportBatch, ImportBatches, ImportDiscover, ImportReport,
    ImportSource, ImportStart, ImportState, ImportWatch, Result, SourceFile, Time,
};

use crate::{
    audit,
    erasure::{self},
    gate::{Fields, Label},
    op::Op,
    project, source,
    store::{Columns, memories::Record},
};

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct BatchContent {
    pub path: Option<String>,
    pub keep_projects: bool,
    pub date_order: Option<mempane_protocol::DateOrder>,
}

impl Label for BatchContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("path", self.path.as_ref())
    }
}

pub struct BatchRow {
    pub id: String,
    pub project: String,
    pub at: Time,
    finished: bool,
    pub watched: bool,
    pub content: BatchContent,
}

/// Newest first.
pub fn rows(op: &Op, id: Option<&str>) -> Result<Vec<BatchRow>> {
    let sql =
        "SELECT i.id, project, at, finished, watched, body FROM imports i JOIN contents c ON c.id = i.content
               WHERE i.id = coalesce(?, i.id) ORDER BY i.rowid DESC";
    op.db.all(sql, [id], |row| {
        Ok(BatchRow {
            id: row.get(0)?,
            project: row.get(1)?,
            at: row.time(2)?,
            finished: row.get(3)?,
            watched: row.get(4)?,
            content: row.json(5)?,
        })
    })
}

pub(super) fn get(op: &Op, id: &str) -> Result<BatchRow> {
    rows(op, Some(id))?.pop().ok_or_else(|| Error::not_found("import"))
}

pub fn list(op: &Op, params: ByProject) -> Result<ImportBatches> {
    let projects = op.one_or_all_projects(params.project.as_deref())?;
    let counts: Vec<(String, u32)> = op.db.all(
        "SELECT batch, count(*) FROM memories WHERE batch IS NOT NULL GROUP BY batch",
        [],
        |row| Ok((row.get(0)?, row.get(1)?)),
    )?;
    let batches = rows(op, None)?
        .into_iter()
        .filter(|batch| projects.iter().any(|project| project.id == batch.project));
    let items = batches.map(|BatchRow { id, project, at, finished, watched, content }| {
        let memories = counts.iter().find(|(batch, _)| *batch == id).map_or(0, |(_, count)| *count);
        ImportBatch { id, project, path: content.path, at, finished, watched, memories }
    });
    Ok(ImportBatches { items: items.collect() })
}

/// Each batch that is kept in view, and how to read it again.
pub fn watched(op: &Op) -> Result<Vec<(String, ImportStart)>> {
    let batches = rows(op, None)?.into_iter().filter(|batch| batch.watched);
    let start = |BatchRow { id, project, content, .. }| {
        let BatchContent { path, keep_projects, date_order } = content;
        (
            id,
            ImportStart {
                path,
                project,
                keep_projects: Some(keep_projects),
                date_order,
                ..Default::default()
            },
        )
    };
    Ok(batches.map(start).collect())
}

pub fn watch(op: &Op, params: ImportWatch) -> Result<Empty> {
    let batch = get(op, &params.id)?;
    if params.watch && batch.content.path.is_none() {
        return Err(Error::invalid("Pasted text has no file to keep in view."));
    }
    op.db.run("UPDATE imports SET watched = ? WHERE id = ?", (params.watch, &batch.id))?;
    audit::entry(Action::Import).project(&batch.project).target(&batch.id).code("import.watch").log(op)?;
    Ok(Empty {})
}

/// What is known of an import whose report is gone, as after a restart.
pub fn report(op: &Op, id: &str) -> Result<ImportReport> {
    let batch = get(op, id)?;
    let count = |is_held| {
        op.db
            .count("SELECT count(*) FROM memories WHERE batch = ? AND (state = 'pending') = ?", (id, is_held))
    };
    let cut_off = Error::unavailable("The import was cut off. Import again to bring the rest, or undo it.");
    Ok(ImportReport {
        id: batch.id,
        state: if batch.finished { ImportState::Done } else { ImportState::Failed },
        progress: f64::from(u8::from(batch.finished)),
        format: "unknown".into(),
        stored: count(false)?,
        held: count(true)?,
        failure: (!batch.finished).then_some(cut_off),
        ..Default::default()
    })
}

pub fn remove(op: &Op, batch: &str) -> Result<()> {
    op.db.run("DELETE FROM imports WHERE id = ?", [batch])?;
    erasure::note_erased(op, batch)
}

/// A reference names a file from the imported folder, or starts with the imported file's own name.
pub fn full_path(imported: &str, file: &str) -> String {
    let path = Path::new(imported);
    let own_name = path.file_name().unwrap_or_default().to_string_lossy();
    let full = match Path::new(file).strip_prefix(own_name.trim_end_matches(".gz")) {
        Ok(inside) if inside.as_os_str().is_empty() && !path.is_dir() => path.into(),
        Ok(inside) if !path.is_dir() => path.join(inside),
        _ => path.join(file),
    };
    full.to_string_lossy().into()
}

/// The other way round.
pub fn name_in(imported: &str, full: &str) -> Option<String> {
    let inside = Path::new(full).strip_prefix(imported).ok()?.to_string_lossy().replace('\\', "/");
    let own_name = Path::new(imported).file_name()?.to_string_lossy();
    let with_own_name = (!Path::new(imported).is_dir() && own_name.contains('.'))
        .then(|| format!("{}/{inside}", own_name.trim_end_matches(".gz")));
    with_own_name.into_iter().chain([inside]).find(|file| full_path(imported, file) == full)
}

/// The file or archive that a memory was imported from, if it is still there.
pub fn source_file(op: &Op, record: &Record) -> Result<Option<String>> {
    let batch =
        record.batch.as_deref().map(|id| rows(op, Some(id))).transpose()?.and_then(|mut rows| rows.pop());
    let file = batch.and_then(|batch| batch.content.path).and_then(|path| {
        let inside = || match source::named_by(record)? {
            source::Named::Relative(file) => Some(Path::new(&path).join(file)),
            source::Named::Anywhere(_) => None,
        };
        let file = if Path::new(&path).is_dir() { inside()? } else { path.clone().into() };
        file.canonicalize().ok().filter(|file| file.is_file() && file.starts_with(&path))
    });
    Ok(file.map(|file| file.to_string_lossy().into()))
}

pub fn source(op: &Op, params: ImportSource) -> Result<SourceFile> {
    let file = Path::new(&params.path).canonicalize().ok().filter(|file| file.is_file());
    let is_under = |batch: &BatchRow| {
        file.as_ref().zip(batch.content.path.as_ref()).is_some_and(|(file, path)| file.starts_with(path))
    };
    Ok(SourceFile { imported: rows(op, None)?.iter().any(is_under) })
}

pub fn discover(op: &Op, params: ImportDiscover) -> Result<Discovered> {
    let named = params.claude_folder.map(Into::into).or(std::env::var_os("CLAUDE_CONFIG_DIR"));
    let folder =
        named.map(Into::into).or(std::env::home_dir().map(|home| home.join(".claude"))).unwrap_or_default();
    let (mut items, batches) = (mempane_formats::discover::discover(&folder), rows(op, None)?);
    for found in &mut items {
        let path = project::normalise("claude_folder", &found.path)?;
        found.imported = batches
            .iter()
            .any(|batch| batch.content.path.as_deref().is_some_and(|imported| path == Path::new(imported)));
        found.project = match &found.folder {
            Some(folder) => project::for_folder(op, folder, false)?,
            None => op.project(Some(&found.name)).ok().map(|project| project.id.clone()),
        };
    }
    Ok(Discovered { items })
}
