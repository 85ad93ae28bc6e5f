//! Backups, restoring one, and checking the store.

use std::sync::Arc;

use mempane_domain::MemoryId;
use mempane_protocol::{
    Action, Backup, BackupKind, Backups, ById, Empty, Error, Result, State, StoreVerified, errors,
};
use mempane_store::{
    audit_log::chain,
    files::{backups, restore::Prepared, verify},
    memories, running_days,
};

use super::category;
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{moving, orders, present, reschedule, standing},
    transactions::Call,
};

pub fn list(cx: &ReadContext) -> Result<Backups> {
    Ok(Backups { items: backups::list(&cx.location().database) })
}

/// What is erased while it is written is in the ledger, which reaches it afterwards.
pub fn create(call: &Call, kind: BackupKind) -> Result<Backup> {
    let store = call.store;
    let _backups = store.lock_backups();
    let progress = Arc::clone(call.progress);
    let goes_on = move |share| progress.reach(share).is_ok();
    let copy = backups::copy(store.location(), &store.readers, kind, store.now(), goes_on)
        // A cancel shows as an interrupted statement.
        .or_else(|error| call.progress.check().and(Err(error)))?;
    call.write(|cx| cx.require_room().and_then(|()| log_backup(cx, kind)))?;
    copy.keep()
}

fn log_backup(cx: &WriteContext, kind: BackupKind) -> Result<()> {
    audit::entry(Action::Backup).code(kind.as_str()).log(cx)
}

/// It frees room, so like a read it goes on when even its audit row has to wait.
pub fn delete(call: &Call, params: ById) -> Result<Empty> {
    let _backups = call.store.lock_backups();
    let backup = backups::find(&call.store.location().database, &params.id)?;
    call.read_briefly(|cx| audit::entry(Action::Backup).code("backup.delete").log_read(cx))?;
    backups::delete(&backup).map(|()| Empty {})
}

/// Makes the day's backup if it is due, and drops the oldest.
pub fn rotate(call: &Call) -> Result<()> {
    let database = &call.store.location().database;
    let now = call.store.now();
    let kept = call.store.committed().directory.settings.daily_backups as usize;
    if kept > 0 && !backups::has_todays(database, now) && call.peek(|cx| memories::any(cx.db))? {
        create(call, BackupKind::Daily)?;
    }
    let believed = call.peek(|cx| running_days::believed_time(cx.db, now))?;
    let _backups = call.store.lock_backups();
    backups::drop_oldest(database, kept, now, believed)
}

/// Deleting a pasted line archives it, since the message to its product needs the words.
fn deleted_pastes(cx: &ReadContext) -> Result<Vec<MemoryId>> {
    let mut ids = Vec::new();
    for project in cx.projects()? {
        memories::each_in(cx.db, &project.id, |record| {
            if record.state == State::Archived && present::product(cx, &record)?.is_some() {
                ids.push(record.id);
            }
            Ok(())
        })?;
    }
    Ok(ids)
}

fn keep_deleted(cx: &WriteContext, ids: &[MemoryId]) -> Result<()> {
    let mut back = memories::get_all(cx.db, ids)?;
    back.retain(|record| record.state == State::Active);
    back.iter_mut().try_for_each(|record| standing::retire(cx, record, State::Archived))
}

/// It keeps the writer throughout, so that no erasure comes between the scrubbing of the copy and its return.
pub fn restore(call: &Call, params: ById) -> Result<Empty> {
    let store = call.store;
    let _backups = store.lock_backups();
    let backup = backups::find(&store.location().database, &params.id)?;
    call.exclusively(|writer| {
        call.progress.finish_regardless();
        let live = writer.db()?;
        // Bringing rows back would leave a damaged page where it is. Such a store has to be replaced.
        if !verify::file_problems(live).is_empty() {
            return Err(errors::store_damaged());
        }
        let directory = store.committed().directory;
        let prepared = Prepared::new(store.location(), &backup, live, |copy| {
            category::catch_up(live, &directory, copy)
        })?;
        writer.write(|cx| log_backup(cx, BackupKind::Snapshot))?;
        backups::copy(store.location(), &store.readers, BackupKind::Snapshot, store.now(), |_| true)?
            .keep()?;
        prepared.attached(live, || {
            writer.write(|cx| {
                let paused_lines = super::files::restoring::paused_lines(cx)?;
                // A snapshot is there to undo a restore exactly.
                let deleted = if backup.kind == BackupKind::Snapshot { vec![] } else { deleted_pastes(cx)? };
                let moved = prepared.bring_back(cx.db, cx.now, cx.directory()?.today)?;
                cx.directory()?.projects.iter().for_each(|project| cx.discard_index(&project.id));
                super::files::restoring::keep(cx, paused_lines)?;
                keep_deleted(cx, &deleted)?;
                reschedule::apply_todays_rules(cx)?;
                moved.iter().try_for_each(|id| moving::settle_repeat(cx, id))?;
                orders::offer_earlier_ones(cx)?;
                audit::entry(Action::Restore).log(cx)
            })
        })
    })?;
    Ok(Empty {})
}

pub fn verify(call: &Call) -> Result<StoreVerified> {
    let or_its_error = |problems: Result<Vec<Error>>| problems.unwrap_or_else(|error| vec![error]);
    call.survey(|cx| {
        let progress = Arc::clone(cx.progress());
        cx.db.interruptible(
            move || progress.check().is_err(),
            || {
                let mut database = verify::file_problems(cx.db);
                cx.progress().reach(0.3)?;
                database.extend(or_its_error(verify::text_problems(cx.db)));
                database.dedup();
                cx.progress().reach(0.4)?;
                let index = or_its_error(index_problems(cx));
                cx.progress().reach(0.85)?;
                let audit = chain::verify(cx.db).unwrap_or_default();
                cx.progress().reach(1.0)?;
                let messages =
                    |problems: &[Error]| problems.iter().map(|problem| problem.message.clone()).collect();
                Ok(StoreVerified {
                    ok: database.is_empty() && index.is_empty() && audit.ok,
                    database: messages(&database),
                    index: messages(&index),
                    errors: [database, index].concat(),
                    audit,
                })
            },
        )
    })
}

fn index_problems(cx: &ReadContext) -> Result<Vec<Error>> {
    let mut problems = Vec::new();
    for project in cx.projects()? {
        problems.extend((!cx.verify_index(&project)?).then(|| errors::index_rebuilt(&project.id)));
    }
    Ok(problems)
}
