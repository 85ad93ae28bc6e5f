use std::{
    fs,
    path::{Path, PathBuf},
};

use mempane_domain::{Day, MemoryId, micros};
use mempane_protocol::{Backup, BackupKind, Result, Time, errors};

use super::{
    Location, backups, beside, copies::attached, io_failure, put_in_place, remove_with_log, scrub, verify,
    withdrawals,
};
use crate::{
    db::{Durability, ReadDb, WriteDb},
    ids::random_hex,
    memories, upkeep,
};

/// A restore works on a copy, so the backup stays as it is.
fn open_copy(backup: &Path, copy: &Path, key_hex: &str) -> Result<WriteDb> {
    remove_with_log(copy)?;
    for suffix in
        ["", "-wal"].into_iter().filter(|suffix| suffix.is_empty() || beside(backup, suffix).exists())
    {
        let copied = fs::File::open(beside(backup, suffix)).and_then(|mut from| {
            let mut to = fs::File::create(beside(copy, suffix))?;
            std::io::copy(&mut from, &mut to).and_then(|_| to.sync_all())
        });
        copied.map_err(|error| errors::cannot_copy(backup.display(), error))?;
    }
    let sound = WriteDb::open(copy, key_hex).ok().filter(|db| {
        db.exists("SELECT 1 FROM projects", []) == Ok(true) && verify::file_problems(db).is_empty()
    });
    sound.ok_or_else(errors::backup_damaged)
}

/// A copy of a backup, without what was erased since. It is deleted when this is dropped.
pub struct Prepared<'a> {
    location: &'a Location,
    copy: PathBuf,
}

impl<'a> Prepared<'a> {
    /// `adapt` can change the copy further.
    pub fn new(
        location: &'a Location,
        backup: &Backup,
        live: &ReadDb,
        adapt: impl FnOnce(&WriteDb) -> Result<()>,
    ) -> Result<Self> {
        let prepared = Self { location, copy: beside(&location.database, ".partial") };
        let db = open_copy(backup.path.as_ref(), &prepared.copy, &location.key)?;
        scrub::apply_ledger(&db, live, backup.kind == BackupKind::Manual)?;
        db.begin(Durability::Unsynced)?;
        adapt(&db)?;
        db.commit()?;
        drop(db);
        Ok(prepared)
    }

    /// A file cannot be attached within a transaction, so `transact` begins one, and calls `bring_back` in it.
    pub fn attached<T>(&self, db: &WriteDb, transact: impl FnOnce() -> Result<T>) -> Result<T> {
        attached(db, &self.copy, &self.location.key, transact)
    }

    /// Returns the memories that have moved to another project since the backup.
    pub fn bring_back(&self, db: &WriteDb, now: Time, today: Day) -> Result<Vec<MemoryId>> {
        db.run("CREATE TEMP TABLE restoring AS SELECT ? AS at, ? AS day", (micros(now), today))?;
        db.batch(include_str!("restore.sql"))?;
        let moved = memories::rehash_moved(db)?;
        db.note_erasure();
        db.note_directory_change();
        db.renumber()?;
        upkeep::set_lifetimes_owed(db, true)?;
        Ok(moved)
    }
}

impl Drop for Prepared<'_> {
    fn drop(&mut self) {
        // What is left is removed at the next start.
        let _ = remove_with_log(&self.copy);
    }
}

fn prepare_as_store(database: &Path, backup: &Path, copy: &WriteDb, key_hex: &str, now: Time) -> Result<()> {
    let is_automatic = |own: &Backup| own.kind != BackupKind::Manual && Path::new(&own.path) == backup;
    let is_manual = !backups::list(database).iter().any(is_automatic);
    let has_store = database.metadata().is_ok_and(|file| file.len() > 0);
    let old = has_store.then(|| WriteDb::open(database, key_hex).ok()).flatten();
    let replay = |old| {
        copy.begin(Durability::Synced)?;
        withdrawals::replay(database, copy, old, is_manual, now)
            .and_then(|()| copy.commit())
            .inspect_err(|_| copy.roll_back())
    };
    // A damaged store may fail at any read.
    if old.as_ref().is_some_and(|old| scrub::apply_ledger(copy, old, is_manual).is_err()) {
        copy.roll_back();
    }
    replay(old.as_deref()).or_else(|_| replay(None))?;
    let name = random_hex(8);
    [scrub::LEDGER_NAME, scrub::OWN_LEDGER_NAME].iter().try_for_each(|meta| copy.set_meta(meta, &name))?;
    copy.run("DELETE FROM meta WHERE name = ?", [scrub::SCRUBBED_UP_TO])?;
    // The countdowns start anew, so that there is time to see what has come back.
    copy.run("UPDATE memories SET ended_day = NULL", [])?;
    upkeep::set_lifetimes_owed(copy, true)
}

/// For a store that does not open, or a new machine: a copy of the backup takes the store's place.
/// What was there is kept among the backups, and what was withdrawn since the backup stays withdrawn.
pub fn replace_store(database: &Path, backup: &Path, key_hex: &str, now: Time) -> Result<()> {
    let partial = beside(database, ".partial");
    open_copy(backup, &partial, key_hex)
        .and_then(|copy| prepare_as_store(database, backup, &copy, key_hex, now))
        .inspect_err(|_| drop(remove_with_log(&partial)))?;
    if database.metadata().is_ok_and(|file| file.len() > 0) {
        let kept = backups::new_path(database, BackupKind::Snapshot, now)?;
        for suffix in ["-wal", ""].into_iter().filter(|suffix| beside(database, suffix).exists()) {
            fs::rename(beside(database, suffix), beside(&kept, suffix)).map_err(io_failure(&kept))?;
        }
    }
    remove_with_log(database)?;
    put_in_place(&partial, database)
}
