//! What must work while the service cannot start.

use std::path::Path;

use mempane_engine::Engine;
use mempane_home::{Home, Key};
use mempane_protocol::{
    Backup, ErrorCode, ImportProblem, ImportReport, ImportStart, ImportState, ReasonCode, Result, errors,
};

pub fn check_key(home: &Home, key: &Key) -> Result<()> {
    if !home.database().exists() {
        return Err(errors::no_store(home.folder().display()));
    }
    mempane_engine::opens_with(&home.database(), &key.to_hex()).map_err(|error| match error.code {
        ErrorCode::Locked => errors::recovery_key_wrong(),
        _ => error,
    })
}

/// What the gate says about a path, in a store that exists in memory alone.
pub fn scan(options: ImportStart) -> Result<ImportReport> {
    let engine = Engine::open(":memory:".as_ref(), &Key::generate().to_hex(), Box::new(chrono::Utc::now))?;
    let options = ImportStart { project: "Personal".into(), dry_run: Some(true), ..options };
    let mut import = engine.begin_import(options.clone(), None)?;
    crate::imports::read(&options, || false, |chunk| engine.import(&mut import, chunk))?;
    let mut report = ImportReport { state: ImportState::Done, progress: 1.0, ..import.report };
    match &options.path {
        Some(path) => mempane_formats::each_text(path.as_ref(), &mut |file, text, line| {
            add_stray_secrets(&mut report, file, text, line)
        })?,
        None => add_stray_secrets(&mut report, "pasted text", options.text.as_deref().unwrap_or_default(), 1),
    }
    Ok(report)
}

/// A secret can lie where no memory is read from: in a comment, in front matter or in a broken record.
fn add_stray_secrets(report: &mut ImportReport, file: &str, text: &str, first_line: u32) {
    let in_name = mempane_engine::credentials_in(file).into_iter().map(|(_, reason)| (0, reason));
    let mut found: Vec<_> = in_name.collect();
    let file = if found.is_empty() { file } else { mempane_engine::WITHHELD_NAME };
    let mut reasons = report.rows.iter().filter(|row| row.file == file).flat_map(|row| &row.reasons);
    // The same secret would be counted twice.
    if reasons.any(|reason| reason.code == ReasonCode::Secret) {
        return;
    }
    found.retain(|_| first_line == 1);
    found.extend(
        mempane_engine::credentials_in(text)
            .into_iter()
            .map(|(line, reason)| (first_line + line - 1, reason)),
    );
    for (line, reason) in found {
        report.secrets += 1;
        report.errors.push(ImportProblem::new(file.into(), line, reason.into_error()));
    }
}

pub fn backups(home: &Home) -> Vec<Backup> {
    mempane_engine::list_backups(&home.database())
}

/// The service must be stopped.
pub fn replace_store(home: &Home, backup: &Path, key: &Key) -> Result<()> {
    let _lock = crate::process::claim(home)?;
    mempane_engine::replace_store(&home.database(), backup, &key.to_hex(), chrono::Utc::now())
}

pub fn opens(file: &Path, key: &Key) -> bool {
    mempane_engine::opens_with(file, &key.to_hex()).is_ok()
}

fn inspect(home: &Home) -> Result<(bool, u32)> {
    let passphrase = std::env::var("MEMPANE_PASSPHRASE").ok();
    mempane_engine::inspect_file(
        &home.database(),
        &home.vault().load(passphrase.as_deref())?.current.to_hex(),
    )
}

fn has_file(home: &Home) -> bool {
    home.database().metadata().is_ok_and(|file| file.len() > 0)
}

pub fn is_sound(home: &Home) -> bool {
    has_file(home) && inspect(home).is_ok_and(|(is_sound, _)| is_sound)
}

pub fn has_memories(home: &Home) -> bool {
    has_file(home) && inspect(home).is_ok_and(|(_, memories)| memories > 0)
}
