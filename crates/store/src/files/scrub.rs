//! Applies the ledger of erased ids to the backups. Only what a person ordered reaches a manual one.

use std::path::Path;

use mempane_domain::{MemoryId, ProjectId, Record};
use mempane_protocol::{Backup, BackupKind, ErrorCode, Result, State, errors};

use super::{Location, MOMENT, backups, remove_with_log, verify};
use crate::{
    db::{Durability, ReadDb, WriteDb},
    ledger, lineage,
    memories::{self, Revising},
    people, projects,
};

/// In the store: how far its backups are scrubbed. In a backup: how far it is.
pub(super) const SCRUBBED_UP_TO: &str = "scrubbed_up_to";
/// Changes when a backup takes the store's place, since the ledger's numbers then start anew.
pub(super) const LEDGER_NAME: &str = "ledger_name";
/// The same, but scrubbing a backup leaves this one as it is.
pub(super) const OWN_LEDGER_NAME: &str = "own_ledger_name";

/// Does something with each backup that is wanted, and returns how many there are. A damaged one can be neither restored
/// nor scrubbed, so with `discard_damaged` it is deleted, and otherwise passed over.
pub fn each_backup(
    location: &Location,
    is_wanted: impl Fn(&Backup) -> bool,
    discard_damaged: bool,
    mut work: impl FnMut(&Backup, &WriteDb) -> Result<()>,
) -> Result<u32> {
    let mut done = 0;
    for backup in backups::list(&location.database).iter().filter(|backup| is_wanted(backup)) {
        let path = Path::new(&backup.path);
        let checked = WriteDb::open(path, &location.key).and_then(|db| {
            match discard_damaged && !verify::file_problems(&db).is_empty() {
                true => Err(errors::store_damaged()),
                false => work(backup, &db),
            }
        });
        match checked {
            Ok(()) => done += 1,
            Err(error) if error.code != ErrorCode::Locked && error != errors::store_damaged() => {
                return Err(error);
            }
            Err(_) if discard_damaged => remove_with_log(path)?,
            Err(_) => {}
        }
    }
    Ok(done)
}

/// The memory itself was never erased, so where the erased revision is its current one, today's takes its place.
fn remove_revision(backup: &WriteDb, live: Option<&ReadDb>, memory: &MemoryId, revision: u32) -> Result<()> {
    backup.run("UPDATE file_lines SET content = NULL WHERE memory = ?", [memory])?;
    let delete = || memories::delete_revision(backup, memory, revision);
    let Some(then) = memories::get(backup, memory)?.filter(|then| then.revision == revision) else {
        return delete();
    };
    let now = live.map(|live| memories::get(live, memory)).transpose()?.flatten();
    // It was found there for what it derives from, and the store has kept it as it is.
    if now.as_ref().is_some_and(|now| now.revision == revision && now.content == then.content) {
        return Ok(());
    }
    let Some(now) = now.filter(|now| now.revision > revision) else {
        return backup.run("DELETE FROM memories WHERE n = ?", [then.n]).map(drop);
    };

    let subjects = people::existing(backup, now.subjects.clone())?;
    let (confirmed, trust) =
        if then.state == State::Pending { (then.confirmed, then.trust) } else { (now.confirmed, now.trust) };
    let mut record = Record { subjects, confirmed, trust, revision: now.revision - 1, ..then };
    let revising = Revising { change: now.change, editor: &now.editor, now: now.updated_at };
    memories::revise_with(backup, &mut record, now.content.clone(), revising)?;
    memories::save_standing(backup, &record)?;
    delete()
}

/// What had moved to another project by then was not erased, and moves in the backup too.
fn empty_project(backup: &WriteDb, live: Option<&ReadDb>, project: &ProjectId) -> Result<()> {
    for id in memories::ids_in(backup, project)? {
        let now = live.map(|live| memories::get(live, &id)).transpose()?.flatten();
        match (live.zip(now.filter(|now| now.project != *project)), memories::get(backup, &id)?) {
            (Some((live, now)), Some(mut then)) => {
                projects::copy(live, backup, &now.project)?;
                memories::relocate(backup, &mut then, &now.project)?;
            }
            _ => drop(backup.run("DELETE FROM memories WHERE id = ?", [&id])?),
        }
    }
    Ok(())
}

/// `live` is the store, unless that is lost.
pub(super) fn remove(backup: &WriteDb, live: Option<&ReadDb>, entry: &ledger::Entry) -> Result<()> {
    let id = entry.id.as_str();
    let is_live = |table: &str, id: &str| {
        live.map_or(Ok(false), |live| live.exists(&format!("SELECT 1 FROM {table} WHERE id = ?"), [id]))
    };
    if let Some((memory, revision)) = id.split_once('@') {
        return remove_revision(backup, live, &MemoryId::new(memory), revision.parse().unwrap_or(0));
    }
    if let Some((project, _)) = id.split_once('#') {
        // A backup that has this entry in its own ledger is from after the reset.
        let is_newer = backup.exists("SELECT 1 FROM ledger WHERE id = ?", [id])?;
        return if is_newer { Ok(()) } else { empty_project(backup, live, &ProjectId::new(project)) };
    }
    let kind = id.split('_').next().unwrap_or_default();
    if kind == "prj" {
        empty_project(backup, live, &ProjectId::new(id))?;
    }
    let dependents = match kind {
        "per" if entry.cascades => backup.column("SELECT memory FROM subjects WHERE person = ?", [id])?,
        _ if entry.cascades => lineage::descendant_ids(backup, &[MemoryId::new(id)])?,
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
        "fil" => &["UPDATE files SET content = NULL WHERE id = ?"],
        "frq" => &["UPDATE firm_requests SET content = NULL WHERE id = ?"],
        "ask" => &["UPDATE office_requests SET content = NULL WHERE id = ?"],
        "ans" => &["UPDATE answers SET content = NULL WHERE id = ?"],
        "chk" => &["DELETE FROM checks WHERE id = ?"],
        "agt" => &["UPDATE agents SET revoked_at = coalesce(revoked_at, created_at) WHERE id = ?"],
        "prj" => &["DELETE FROM projects WHERE id = ?"],
        _ => &[],
    };
    statements.iter().try_for_each(|sql| backup.run(sql, [id]).map(drop))
}

/// How many of a ledger's entries are from before a backup was made. It has nothing that those erased.
pub(super) fn own_entries(backup: &ReadDb, ledger_name: &Option<String>) -> Result<i64> {
    if backup.meta(OWN_LEDGER_NAME)? == *ledger_name { ledger::last_number(backup) } else { Ok(0) }
}

pub(super) fn applied_up_to(backup: &ReadDb, ledger_name: &Option<String>) -> Result<i64> {
    if backup.meta(LEDGER_NAME)? != *ledger_name {
        return Ok(0);
    }
    Ok(own_entries(backup, ledger_name)?.max(backup.meta(SCRUBBED_UP_TO)?.unwrap_or(0)))
}

pub(super) fn apply_ledger(backup: &WriteDb, live: &ReadDb, is_manual: bool) -> Result<()> {
    let name: Option<String> = live.meta(LEDGER_NAME)?;
    let erased = ledger::after(live, applied_up_to(backup, &name)?)?;
    if let Some((last, _)) = erased.last() {
        backup.begin(Durability::Synced)?;
        for (_, entry) in erased.iter().filter(|(_, entry)| entry.ordered || !is_manual) {
            remove(backup, Some(live), entry)?;
        }
        backup.set_meta(SCRUBBED_UP_TO, last)?;
        name.map_or(Ok(()), |name| backup.set_meta(LEDGER_NAME, name))?;
        backup.commit()?;
    }
    if backup.empty_log(MOMENT)? { Ok(()) } else { Err(errors::backup_being_read()) }
}

/// Whether the ledger has entries that have yet to reach the backups.
pub fn is_behind(db: &ReadDb) -> Result<bool> {
    Ok(db.meta(SCRUBBED_UP_TO)?.unwrap_or(0) != ledger::last_number(db)?)
}

/// Brings the backups up to date with the ledger, and returns how many that took. For a receipt it takes all.
pub fn scrub_backups(location: &Location, live: &ReadDb, is_for_receipt: bool) -> Result<u32> {
    let done: i64 = live.meta(SCRUBBED_UP_TO)?.unwrap_or(0);
    let is_ordered = is_for_receipt || live.exists("SELECT 1 FROM ledger WHERE n > ? AND ordered", [done])?;
    let is_wanted = |backup: &Backup| is_ordered || backup.kind != BackupKind::Manual;
    each_backup(location, is_wanted, is_for_receipt, |backup, db| {
        apply_ledger(db, live, backup.kind == BackupKind::Manual)
    })
}

pub fn note_scrubbed(db: &WriteDb, last_entry: i64) -> Result<()> {
    db.set_meta(SCRUBBED_UP_TO, last_entry)
}
