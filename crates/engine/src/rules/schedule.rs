//! Saving how a memory stands, with the dates that follow from that.

use mempane_domain::{Record, lifetime};
use mempane_protocol::Result;
use mempane_store::memories;

use crate::context::{ReadContext, WriteContext};

pub fn work_out(cx: &ReadContext, record: &mut Record) -> Result<()> {
    lifetime::work_out_dates(record, &*cx.directory()?, cx.now);
    Ok(())
}

/// The one way to save a memory's state, flags, trust and dates.
pub fn save(cx: &WriteContext, record: &mut Record) -> Result<()> {
    let expired_since = record.expires_at.filter(|end| *end <= cx.now);
    work_out(cx, record)?;
    if let Some(since) = expired_since.filter(|_| record.expires_at.is_none_or(|end| end > cx.now)) {
        memories::note_absence(cx.db, &record.id, since, cx.now)?;
    }
    memories::save_standing(cx.db, record)
}

/// Returns whether that changed the record, which the caller saves.
pub fn note_use(cx: &ReadContext, record: &mut Record) -> Result<bool> {
    Ok(lifetime::note_use(record, cx.directory()?.today, cx.now))
}

/// Notes a use that changes nothing else, and saves it.
pub fn count_use(cx: &WriteContext, record: &mut Record) -> Result<()> {
    if note_use(cx, record)? { save(cx, record) } else { Ok(()) }
}

/// The caller saves the record.
pub fn revive(cx: &ReadContext, record: &mut Record) -> Result<()> {
    lifetime::revive(record, &*cx.directory()?, cx.now);
    Ok(())
}
