//! What a query leaves goes through the writer: at once if that is idle, and otherwise with its next commit.

use mempane_protocol::Result;
use mempane_store::{agents, lacks_room, memories, sessions};
use parking_lot::FairMutexGuard;

use super::{Call, Writer, write::Purpose};
use crate::{
    context::{Committed, Trail, Visit, WriteContext},
    rules::schedule,
};

impl Call<'_> {
    /// False if something was withdrawn since the read began. Nothing is logged then.
    pub(super) fn log_read(
        &self,
        writer: Option<FairMutexGuard<Writer>>,
        began: &Committed,
        mut trail: Trail,
    ) -> Result<bool> {
        let store = self.store;
        let is_current = || store.committed().withdrawals == began.withdrawals;
        if let Some(writer) = writer.or_else(|| store.writer.try_lock()).filter(|_| !trail.is_empty()) {
            if !is_current() {
                return Ok(false);
            }
            match self.transact(&writer, Purpose::Upkeep, |cx| take_in(cx, &trail, true)) {
                Err(error) if lacks_room(&error) => {}
                logged => {
                    drop(writer);
                    self.take_in_deferred();
                    return logged.map(|()| true);
                }
            }
        }
        let mut waiting = store.resident.waiting_rows.lock();
        if !is_current() {
            return Ok(false);
        }
        waiting.add(std::mem::take(&mut trail.rows))?;
        drop(waiting);
        store.deferred.lock().extend((!trail.is_empty()).then_some((began.withdrawals, trail)));
        self.take_in_deferred();
        Ok(true)
    }

    /// For whoever lets go of the writer, or has just found it busy.
    pub fn take_in_deferred(&self) {
        let store = self.store;
        let is_idle = || {
            store.deferred.lock().is_empty()
                && store.resident.waiting_rows.try_lock().is_none_or(|rows| rows.is_empty())
        };
        let Some(writer) = (!is_idle()).then(|| store.writer.try_lock()).flatten() else { return };
        let deferred = std::mem::take(&mut *store.deferred.lock());
        let withdrawals = store.committed().withdrawals;
        // On a full disk the rows go on waiting. A use is noted again at the next read.
        let _ = self.transact(&writer, Purpose::Upkeep, |cx| {
            deferred.iter().try_for_each(|(then, trail)| take_in(cx, trail, *then == withdrawals))
        });
    }
}

/// `is_current`: nothing was withdrawn since. Otherwise a session's name might come back after its erasure.
fn take_in(cx: &WriteContext, trail: &Trail, is_current: bool) -> Result<()> {
    for visit in &trail.visits {
        match visit {
            Visit::Memory { id, at } => {
                if let Some(mut record) = memories::get(cx.db, id)? {
                    schedule::count_use(&cx.at(*at), &mut record)?;
                }
            }
            Visit::Session { name, project, actor, person, at } if is_current => {
                sessions::touch(cx.db, name, (project, actor, person.as_ref()), *at)?;
            }
            Visit::Session { .. } => {}
            Visit::Hello { agent, at } => agents::note_visit(cx.db, agent, *at)?,
        }
    }
    cx.take_over_log(trail);
    Ok(())
}
