//! Applies the ledger of erased ids to the backups. Only what a person ordered reaches a manual one.

use std::path::Path;

use mempane_protocol::{Backup, BackupKind, Error, ErrorCode, Result, State};

use super::{Custody, backups};
use crate::{
    Caller, Core, erasure,
    gate::Screened,
    op::Op,
    privacy::receipts,
    store::{
        DAMAGED, Db, ledger, lineage,
        memories::{self, Record},
        people, random_hex,
    },
};

/// In the store: how far its backups are scrubbed. In a backup: how far it is.
pub(super) const SCRUBBED_UP_TO: &str = "scrubbed_up_to";
/// Changes when a backup takes the store's place, since the ledger's numbers then start anew.
pub(super) const LEDGER_NAME: &str = "ledger_name";
/// The same, but scrubbing a backup leaves this one as it is.
pub(super) const OWN_LEDGER_NAME: &str = "own_ledger_name";

/// Does something with each backup that is wanted, and returns how many there are. A damaged one can be neither restored
/// nor scrubbed, so with `discard_damaged` it is deleted, and otherwise passed over.
pub(super) fn each_backup(
    custody: &Custody,
    is_wanted: impl Fn(&Backup) -> bool,
    discard_damaged: bool,
    mut work: impl FnMut(&Backup, &Db) -> Result<()>,
) -> Result<u32> {
    let mut done = 0;
    for backup in backups::list(&custody.database).iter().filter(|backup| is_wanted(backup)) {
        let path = Path::new(&backup.path);
        let checked = Db::open(path, &custody.key).and_then(|db| {
            match discard_damaged && !super::verify::file_problems(&db).is_empty() {
                true => Err(Error::storage(DAMAGED)),
                false => work(backup, &db),
            }
        });
        match checked {
            Ok(()) => done += 1,
            Err(error) if error.code != ErrorCode::Locked && error.message != DAMAGED => return Err(error),
            Err(_) if discard_damaged => super::remove_with_log(path)?,
            Err(_) => {}
        }
    }
    Ok(done)
}

/// The memory itself was never erased, so where the erased revision is its current one, today's takes its place.
fn remove_revision(backup: &Db, live: Option<&Db>, memory: &str, revision: u32) -> Result<()> {
    let delete = || {
        backup.run("DELETE FROM revisions WHERE memory = ? AND revision = ?", (memory, revision)).map(drop)
    };
    let Some(then) = memories::get(backup, memory)?.filter(|then| then.revision == revision) else {
        return delete();
    };
    let now = live.map(|live| memories::get(live, memory)).transpose()?.flatten();
    // It was found there for what it derives from, and the store has kept it as it is.
    if now.as_ref().is_some_and(|now| now.revision == revision && now.content == then.content) {
        return Ok(());
    }
    let Some((live, now)) = live.zip(now).filter(|(_, now)| now.revision > revision) else {
        return backup.run("DELETE FROM memories WHERE n = ?", [then.n]).map(drop);
    };
    let Some(current) = memories::versions(live, &now)?.pop() else { return Ok(()) };
    let subjects = people::existing(backup, now.subjects.clone())?;
    let (confirmed, trust) =
        if then.state == State::Pending { (then.confirmed, then.trust) } else { (now.confirmed, now.trust) };
    let mut record = Record { subjects, confirmed, trust, revision: now.revision - 1, ..then };
    memories::revise(
        backup,
        &mut record,
        Screened::earlier(&current),
        (now.change, &now.editor, now.updated_at),
    )?;
    memories::save_standing(backup, &record)?;
    delete()
}

/// `live` is the store, unless that is lost.
pub(super) fn remove(backup: &Db, live: Option<&Db>, entry: &ledger::Entry) -> Result<()> {
    let id = entry.id.as_str();
    let is_live = |table: &str, id: &str| {
        live.map_or(Ok(false), |live| live.exists(&format!("SELECT 1 FROM {table} WHERE id = ?"), [id]))
    };
    if let Some((memory, revision)) = id.split_once('@') {
        return remove_revision(backup, live, memory, revision.parse().unwrap_or(0));
    }
    if let Some((project, _)) = id.split_once('#') {
        // A backup that has this entry in its own ledger is from after the reset.
        let sql = "DELETE FROM memories WHERE project = ? AND NOT EXISTS (SELECT 1 FROM ledger WHERE id = ?)";
        return backup.run(sql, [project, id]).map(drop);
    }
    let kind = id.split('_').next().unwrap_or_default();
    let dependents = match kind {
        "per" if entry.cascades => backup.column("SELECT memory FROM subjects WHERE person = ?", [id])?,
        _ if entry.cascades => lineage::descendant_ids(backup, &[id.into()])?,
        _ => vec![],
    };
    for dependent in dependents {
        // What is still in the store was kept on purpose.
        if !is_live("memories", &dependent)? {
            backup.run("DELETE FROM memories WHERE id = ?", [dependent])?;
        }
    }
    let statements: &[&str] = match kind {
        // A restore or an undo has brought it back since.
        "mem" if !entry.ordered && is_live("memories", id)? => &[],
        "rev" if is_live("reviews", id)? => &[],
        "per" if !entry.cascades && is_live("people", id)? => &[],
        "mem" => &["DELETE FROM memories WHERE id = ?"],
        "rev" => &["DELETE FROM reviews WHERE id = ?"],
        "per" if entry.cascades => &["DELETE FROM people WHERE id = ?"],
        "per" => {
            &["DELETE FROM people WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM subjects WHERE person = ?1)"]
        }
        "ses" => &["DELETE FROM sessions WHERE id = ?"],
        "ent" => &["DELETE FROM session_entries WHERE id = ?"],
        "imp" => &["DELETE FROM imports WHERE id = ?"],
        "chk" => &["DELETE FROM checks WHERE id = ?"],
        "agt" => &["UPDATE agents SET revoked_at = coalesce(revoked_at, created_at) WHERE id = ?"],
        "prj" => &["DELETE FROM memories WHERE project = ?", "DELETE FROM projects WHERE id = ?"],
        _ => &[],
    };
    statements.iter().try_for_each(|sql| backup.run(sql, [id]).map(drop))
}

/// How many of a ledger's entries are from before a backup was made. It has nothing that those erased.
pub(super) fn own_entries(backup: &Db, ledger_name: &Option<String>) -> Result<i64> {
    if backup.meta(OWN_LEDGER_NAME)? == *ledger_name { ledger::last_number(backup) } else { Ok(0) }
}

pub(super) fn applied_up_to(backup: &Db, ledger_name: &Option<String>) -> Result<i64> {
    if backup.meta(LEDGER_NAME)? != *ledger_name {
        return Ok(0);
    }
    Ok(own_entries(backup, ledger_name)?.max(backup.meta(SCRUBBED_UP_TO)?.unwrap_or(0)))
}

pub(super) fn apply_ledger(backup: &Db, live: &Db, is_manual: bool) -> Result<()> {
    let name: Option<String> = live.meta(LEDGER_NAME)?;
    let erased = ledger::after(live, applied_up_to(backup, &name)?)?;
    if let Some((last, _)) = erased.last() {
        backup.begin(true)?;
        for (_, entry) in erased.iter().filter(|(_, entry)| entry.ordered || !is_manual) {
            remove(backup, Some(live), entry)?;
        }
        backup.set_meta(SCRUBBED_UP_TO, last)?;
        name.map_or(Ok(()), |name| backup.set_meta(LEDGER_NAME, name))?;
        backup.commit()?;
    }
    if backup.truncate_log()? {
        Ok(())
    } else {
        Err(Error::storage("Another program is reading a backup. Close it."))
    }
}

/// For a reset: all of the project's memories go from the backups, also those that the store no longer has.
pub fn note_project_in_backups(op: &Op, project: &str) -> Result<()> {
    erasure::note_erased(op, &format!("{project}#{}", random_hex(4)))
}

impl Core {
    /// Brings the backups up to date with the ledger, and issues the receipts that waited for that.
    pub fn finish_erasures(&mut self) -> Result<()> {
        let (last, done) = (ledger::last_number(&self.db)?, self.db.meta(SCRUBBED_UP_TO)?.unwrap_or(0));
        let is_owed = self.db.exists("SELECT 1 FROM receipts WHERE NOT issued", [])?;
        if (!is_owed && done == last) || !self.empty_log() {
            return Ok(());
        }
        let is_ordered = is_owed || self.db.exists("SELECT 1 FROM ledger WHERE n > ? AND ordered", [done])?;
        let is_wanted = |backup: &Backup| is_ordered || backup.kind != BackupKind::Manual;
        let scrubbed = each_backup(&self.shared.custody, is_wanted, is_owed, |backup, db| {
            apply_ledger(db, &self.db, backup.kind == BackupKind::Manual)
        })?;
        self.transact(&Caller::system(), true, |op| {
            op.db.set_meta(SCRUBBED_UP_TO, last)?;
            receipts::issue_owed(op, scrubbed)
        })
    }
}
