use std::{fs, path::Path};

use mempane_protocol::{Action, Backup, BackupKind, Error, Event, Result, Time};

use super::{
    attached, backups, beside, io_failure, put_in_place, remove_with_log, scrub, verify, withdrawals,
};
use crate::{
    Caller, Core, audit,
    events::Notice,
    housekeeping::renaming,
    lifetime,
    memory::keys,
    op::Op,
    privacy,
    store::{Db, memories, micros, random_hex},
};

/// Set where memories have arrived without the projects' rules being applied to them.
const LIFETIMES_OWED: &str = "lifetimes_owed";

/// A restore works on a copy, so the backup stays as it is.
fn open_copy(backup: &Path, copy: &Path, key_hex: &str) -> Result<Db> {
    remove_with_log(copy)?;
    for suffix in
        ["", "-wal"].into_iter().filter(|suffix| suffix.is_empty() || beside(backup, suffix).exists())
    {
        let copied = fs::File::open(beside(backup, suffix)).and_then(|mut from| {
            let mut to = fs::File::create(beside(copy, suffix))?;
            std::io::copy(&mut from, &mut to).and_then(|_| to.sync_all())
        });
        copied.map_err(|error| Error::invalid(format!("Cannot copy {}: {error}.", backup.display())))?;
    }
    let sound = Db::open(copy, key_hex).ok().filter(|db| {
        db.exists("SELECT 1 FROM projects", []) == Ok(true) && verify::file_problems(db).is_empty()
    });
    sound.ok_or_else(|| {
        Error::storage("That backup is damaged, or was made with another key. Nothing was changed.")
    })
}

/// After a migration or a restore: what SQL alone could not work out.
pub fn apply_todays_rules(op: &Op) -> Result<()> {
    if op.db.meta(LIFETIMES_OWED)? != Some(true) {
        return Ok(());
    }
    for project in op.projects()? {
        lifetime::apply_rules(op, &project.id)?;
    }
    // Their people may have been merged or split, which decides what counts as a repeat and who has a key.
    for id in
        op.db.column::<String>("SELECT memory FROM subjects UNION SELECT memory FROM former_subjects", [])?
    {
        memories::get(op.db, &id)?.iter().try_for_each(|record| memories::save_subjects(op.db, record))?;
    }
    let shared_keys = "SELECT id FROM memories WHERE state = 'active' AND key_hash IN (
        SELECT key_hash FROM memories WHERE state = 'active' AND key_hash IS NOT NULL GROUP BY key_hash HAVING count(*) > 1)";
    for id in op.db.column::<String>(shared_keys, [])? {
        keys::settle_unless_marked(op, &id)?;
    }
    privacy::people::enforce_restrictions(op)?;
    op.db.set_meta(LIFETIMES_OWED, false)
}

impl Core {
    pub(crate) fn restore(&mut self, caller: &Caller, id: &str) -> Result<()> {
        let backup = backups::find(&self.shared.custody.database, id)?;
        let copy = beside(&self.shared.custody.database, ".partial");
        let restored = self.restore_from(caller, &backup, &copy);
        self.shared.catalog.take();
        restored.and(remove_with_log(&copy)).and_then(|()| self.db.renumber())
    }

    fn restore_from(&mut self, caller: &Caller, backup: &Backup, copy: &Path) -> Result<()> {
        let key = self.shared.custody.key.clone();
        let prepared = open_copy(backup.path.as_ref(), copy, &key)?;
        scrub::apply_ledger(&prepared, &self.db, backup.kind == BackupKind::Manual)?;
        prepared.begin(false)?;
        renaming::catch_up(&self.op(caller), &prepared)?;
        prepared.commit()?;
        drop(prepared);
        self.back_up(caller, BackupKind::Snapshot)?;
        attached(&self.db, copy, &key, || {
            self.transact(caller, true, |op| {
                let now = (micros(op.now), op.directory()?.today);
                op.db.run("CREATE TEMP TABLE restoring AS SELECT ? AS at, ? AS day", now)?;
                op.db.batch(include_str!("restore.sql"))?;
                op.shared.catalog.take();
                op.db.set_meta(LIFETIMES_OWED, true)?;
                apply_todays_rules(op)?;
                op.shared.log_holds_erased.set(true);
                op.notify(Notice::Inspectors(Event::Lagged));
                audit::entry(Action::Restore).log(op).map(drop)
            })
        })
    }
}

fn prepare_as_store(database: &Path, backup: &Path, copy: &Db, key_hex: &str, now: Time) -> Result<()> {
    let is_automatic = |own: &Backup| own.kind != BackupKind::Manual && Path::new(&own.path) == backup;
    let is_manual = !backups::list(database).iter().any(is_automatic);
    let has_store = database.metadata().is_ok_and(|file| file.len() > 0);
    let old = has_store.then(|| Db::open(database, key_hex).ok()).flatten();
    let replay = |old| {
        copy.begin(true)?;
        withdrawals::replay(database, copy, old, is_manual, now)
            .and_then(|()| copy.commit())
            .inspect_err(|_| copy.roll_back())
    };
    // A damaged store may fail at any read.
    if old.as_ref().is_some_and(|old| scrub::apply_ledger(copy, old, is_manual).is_err()) {
        copy.roll_back();
    }
    replay(old.as_ref()).or_else(|_| replay(None))?;
    let name = random_hex(8);
    [scrub::LEDGER_NAME, scrub::OWN_LEDGER_NAME].iter().try_for_each(|meta| copy.set_meta(meta, &name))?;
    copy.run("DELETE FROM meta WHERE name = ?", [scrub::SCRUBBED_UP_TO])?;
    // The countdowns start anew, so that there is time to see what has come back.
    copy.run("UPDATE memories SET ended_day = NULL", [])?;
    copy.set_meta(LIFETIMES_OWED, true)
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
