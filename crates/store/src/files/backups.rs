//! Encrypted copies of the store, in a folder beside it. A backup's id is its file's name.

use std::{
    fs,
    path::{Path, PathBuf},
};

use chrono::{NaiveDateTime, TimeDelta};
use mempane_protocol::{Backup, BackupKind, Result, Time, errors};

use super::{Location, beside, copies::copy_aside, io_failure, put_in_place, remove_with_log, size_of};
use crate::{db::Readers, ids::random_hex};

const STAMP: &str = "%Y%m%dT%H%M%S%3f";
const SNAPSHOTS_KEPT: usize = 3;

fn folder(database: &Path) -> PathBuf {
    database.with_file_name("backups")
}

pub(super) fn new_path(database: &Path, kind: BackupKind, now: Time) -> Result<PathBuf> {
    fs::create_dir_all(folder(database)).map_err(io_failure(&folder(database)))?;
    Ok(folder(database).join(format!("{kind}-{}-{}.db", now.format(STAMP), random_hex(2))))
}

/// Newest first. A file that was put there under another name counts too, so that erasure reaches it.
pub fn list(database: &Path) -> Vec<Backup> {
    let describe = |path: PathBuf| {
        let id = path.file_name()?.to_str()?.strip_suffix(".db")?;
        let file = path.metadata().ok()?;
        let mut parts = id.split('-');
        let kind = parts.next()?.parse().unwrap_or_default();
        let stamped = parts
            .next()
            .and_then(|stamp| NaiveDateTime::parse_from_str(stamp, STAMP).ok())
            .map(|at| at.and_utc());
        Some(Backup {
            id: id.into(),
            path: path.to_string_lossy().into(),
            kind,
            at: stamped.or(file.modified().ok().map(Time::from))?,
            bytes: file.len(),
        })
    };
    let mut backups: Vec<_> = fs::read_dir(folder(database))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| describe(entry.path()))
        .collect();
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.at));
    backups
}

pub fn find(database: &Path, id: &str) -> Result<Backup> {
    list(database).into_iter().find(|backup| backup.id == id).ok_or_else(errors::no_such_backup)
}

/// What a crash left half written has text that no ledger would reach.
pub fn remove_partial(database: &Path) -> Result<()> {
    let files = fs::read_dir(folder(database)).into_iter().flatten().flatten().map(|entry| entry.path());
    files
        .chain([beside(database, ".partial")])
        .filter(|path| path.extension() == Some("partial".as_ref()))
        .try_for_each(|path| remove_with_log(&path))
}

/// `goes_on` is told the share that is written, and can stop it.
pub fn copy<'a>(
    location: &'a Location,
    readers: &Readers,
    kind: BackupKind,
    now: Time,
    mut goes_on: impl FnMut(f64) -> bool + Send + 'static,
) -> Result<UnlistedCopy<'a>> {
    let path = new_path(&location.database, kind, now)?;
    let partial = beside(&path, ".partial");
    let whole = size_of(&location.database).max(1) as f64;
    let should_stop = move || !goes_on(size_of(&partial) as f64 / whole);
    let partial = readers.for_copying(|db| copy_aside(db, &path, &location.key, should_stop))?;
    Ok(UnlistedCopy { location, partial, path })
}

/// It is deleted unless it is kept.
pub struct UnlistedCopy<'a> {
    location: &'a Location,
    partial: PathBuf,
    path: PathBuf,
}

impl UnlistedCopy<'_> {
    pub fn keep(self) -> Result<Backup> {
        put_in_place(&self.partial, &self.path)?;
        find(&self.location.database, &self.path.file_stem().unwrap_or_default().to_string_lossy())
    }
}

impl Drop for UnlistedCopy<'_> {
    fn drop(&mut self) {
        let _ = remove_with_log(&self.partial);
    }
}

pub fn delete(backup: &Backup) -> Result<()> {
    remove_with_log(backup.path.as_ref())
}

pub fn has_todays(database: &Path, now: Time) -> bool {
    let is_fresh = |backup: &Backup| (now - backup.at).abs() < TimeDelta::hours(20);
    list(database).iter().any(|backup| backup.kind == BackupKind::Daily && is_fresh(backup))
}

/// `believed` is the time, unless the clock has just jumped ahead.
pub fn drop_oldest(database: &Path, daily_kept: usize, now: Time, believed: Time) -> Result<()> {
    let is_stale =
        |backup: &&Backup| backup.kind == BackupKind::Snapshot && believed - backup.at > TimeDelta::days(30);
    list(database).iter().filter(is_stale).try_for_each(delete)?;
    // Those from a clock that was ahead count as the oldest.
    let mut newest_first = list(database);
    newest_first.sort_by_key(|backup| backup.at > now + TimeDelta::days(1));
    for (kind, kept) in [(BackupKind::Daily, daily_kept), (BackupKind::Snapshot, SNAPSHOTS_KEPT)] {
        newest_first.iter().filter(|backup| backup.kind == kind).skip(kept).try_for_each(delete)?;
    }
    Ok(())
}
