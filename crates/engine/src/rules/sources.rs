//! The one file, host or import that a memory came from.

use std::path::Path;

use mempane_domain::{
    Record,
    source::{self, Named},
};
use mempane_protocol::Result;
use mempane_store::imports;

use crate::context::ReadContext;

pub struct Origin {
    /// What the filter `source_origin` takes.
    pub name: String,
    pub label: String,
    /// Pasted text cannot come again under the same name.
    pub can_be_blocked: bool,
}

pub fn of(cx: &ReadContext, record: &Record) -> Result<Option<Origin>> {
    let plain = |name: String| Origin { label: name.clone(), name, can_be_blocked: true };
    let file = match source::named_by(record) {
        None => return Ok(None),
        Some(Named::Anywhere(name)) => return Ok(Some(plain(name))),
        Some(Named::Relative(file)) => file,
    };
    if let Some(batch) = record.source_batch() {
        let content = imports::get(cx.db, batch)?.map(|batch| batch.content).unwrap_or_default();
        let label = content.product.map_or(file.clone(), |product| product.name().into());
        return Ok(Some(match content.path {
            Some(path) => plain(full_path(&path, &file)),
            None => Origin { name: batch.clone(), label, can_be_blocked: false },
        }));
    }
    Ok(cx.directory()?.project(&record.project).map(|project| match project.content.path {
        Some(_) => plain(source::in_project(project, &file)),
        None => Origin {
            label: format!("{file} ({})", project.content.name),
            ..plain(source::in_project(project, &file))
        },
    }))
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
pub fn source_file(cx: &ReadContext, record: &Record) -> Result<Option<String>> {
    let batch = record.batch.as_deref().map(|id| imports::get(cx.db, id)).transpose()?.flatten();
    let file = batch.and_then(|batch| batch.content.path).and_then(|path| {
        let inside = || match source::named_by(record)? {
            source::Named::Relative(file) => Some(Path::new(&path).join(file)),
            source::Named::Anywhere(_) => None,
        };
        let file = if Path::new(&path).is_dir() { inside()? } else { path.clone().into() };
        dunce::canonicalize(&file).ok().filter(|file| file.is_file() && file.starts_with(&path))
    });
    Ok(file.map(|file| file.to_string_lossy().into()))
}
