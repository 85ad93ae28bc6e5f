//! A managed file as it is on disk.

use std::path::Path;

use mempane_domain::{FileRow, Mark};
use mempane_files::disk;
use mempane_formats::editable::{Document, Passage, Setting};
use mempane_gate::{Fields, inspect};
use mempane_protocol::{FileTrouble, Reason, Result, Time};
use mempane_store::managed;

use crate::context::ReadContext;

#[derive(Default)]
pub struct OnDisk {
    pub bytes: Vec<u8>,
    pub document: Document,
    pub modified: Option<Time>,
    pub stamp: Option<(u64, u64)>,
}

pub fn read(file: &FileRow) -> std::result::Result<OnDisk, FileTrouble> {
    let read = disk::read(Path::new(&file.content.path))?;
    let document = Document::decode(&read.bytes).ok_or(FileTrouble::NotText)?;
    Ok(OnDisk { stamp: read.stamp, modified: Some(read.modified.into()), bytes: read.bytes, document })
}

pub fn outline(cx: &ReadContext, document: &Document) -> Vec<Mark> {
    document.lines.iter().map(|line| managed::mark(cx.db, line.trim())).collect()
}

pub fn secrets_in(cx: &ReadContext, text: &str) -> Result<Vec<Reason>> {
    let text = text.to_owned();
    Ok(inspect::never_stored(
        &Fields::default().with_long("text", Some(&text)),
        None,
        &cx.directory()?.allowed_values,
    ))
}

pub fn is_dangerous(cx: &ReadContext, text: &str) -> bool {
    inspect::is_suspicious(text) || secrets_in(cx, text).is_ok_and(|secrets| !secrets.is_empty())
}

pub fn with_setting<T>(cx: &ReadContext, file: &FileRow, work: impl FnOnce(&Setting) -> T) -> T {
    work(&Setting {
        path: Some(Path::new(&file.content.path)),
        may_be_whole: file.state.is_whole,
        is_fit: &|text| !is_dangerous(cx, text),
    })
}

pub fn passages(cx: &ReadContext, file: &FileRow, document: &Document) -> Vec<Passage> {
    with_setting(cx, file, |setting| document.passages(setting))
}
