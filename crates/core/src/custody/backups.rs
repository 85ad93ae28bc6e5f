//! Encrypted copies of the store, in a folder beside it. A backup's id is its file's name.

use std::{
    fs,
    path::{Path, PathBuf},
};

use chrono::{NaiveDateTime, TimeDelta};
use mempane_protocol::{Action, Backup, BackupKind, Error, Result, Time};

use super::{copy_aside, io_failure, put_in_place, remove_with_log};
use crate::{Caller, Core, audit, store::random_hex};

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
        let (id, file) = (path.file_name()?.to_str()?.strip_suffix(".db")?, path.metadata().ok()?);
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
    list(database).into_iter().find(|backup| backup.id == id).ok_or_else(|| Error::not_found("backup"))
}

/// What a crash left half written has text that no ledger would reach.
pub(crate) fn remove_partial(database: &Path) -> Result<()> {
    let files = fs::read_dir(folder(database)).into_iter().flatten().flatten().map(|entry| entry.path());
    files
        .chain([super::beside(database, ".partial")])
        .filter(|path| path.extension() == Some("partial".as_ref()))
        .try_for_each(|path| remove_with_log(&path))
}

impl Core {
    pub(crate) fn back_up(&mut self, caller: &Caller, kind: BackupKind) -> Result<Backup> {
        self.transact(caller, true, |op| audit::entry(Action::Backup).code(kind.as_str()).log(op))?;
        let custody = &self.shared.custody;
        let path = new_path(&custody.database, kind, (self.clock)())?;
        put_in_place(&copy_aside(&self.db, &path, &custody.key)?, &path)?;
        find(&custody.database, &path.file_stem().unwrap_or_default().to_string_lossy())
    }

    pub(crate) fn delete_backup(&mut self, caller: &Caller, id: &str) -> Result<()> {
        let backup = find(&self.shared.custody.database, id)?;
        self.transact(caller, true, |op| audit::entry(Action::Backup).code("backup.delete").log(op))?;
        remove_with_log(backup.path.as_ref())
    }

    /// Makes the day's backup if it is due, and drops the oldest.
    pub(crate) fn rotate_backups(&mut self) -> Result<()> {
        let (system, database, now) =
            (Caller::system(), self.shared.custody.database.clone(), (self.clock)());
        let kept = self.op(&system).directory()?.settings.daily_backups as usize;
        let is_fresh = list(&database)
            .iter()
            .any(|backup| backup.kind == BackupKind::Daily && (now - backup.at).abs() < TimeDelta::hours(20));
        if kept > 0 && !is_fresh && self.db.exists("SELECT 1 FROM memories", [])? {
            self.back_up(&system, BackupKind::Daily)?;
        }
        let believed = crate::store::running_days::believed_time(&self.db, now)?;
        let is_stale = |backup: &&Backup| {
            backup.kind == BackupKind::Snapshot && believed - backup.at > TimeDelta::days(30)
        };
        list(&database)
            .iter()
            .filter(is_stale)
            .try_for_each(|backup| remove_with_log(backup.path.as_ref()))?;
        // Those from a clock that was ahead count as the oldest.
        let mut newest_first = list(&database);
        newest_first.sort_by_key(|backup| backup.at > now + TimeDelta::days(1));
        for (kind, kept) in [(BackupKind::Daily, kept), (BackupKind::Snapshot, SNAPSHOTS_KEPT)] {
            newest_first
                .iter()
                .filter(|backup| backup.kind == kind)
                .skip(kept)
                .try_for_each(|backup| remove_with_log(backup.path.as_ref()))?;
        }
        Ok(())
    }
}
