//! Tagging memories with people. It is the tag that keeps a restricted person's memories from being served.

use mempane_domain::{Knowledge, MemoryId, PersonId, Record, Visible, distinct};
use mempane_protocol::{Action, Holder, Link, Result};
use mempane_store::{lineage, memories, people};

use super::{keys, traces::Subject};
use crate::context::{ReadContext, WriteContext, audit};

pub fn retag(
    cx: &WriteContext,
    records: &mut [Record],
    remove: Option<&PersonId>,
    add: &PersonId,
) -> Result<()> {
    for record in records.iter_mut() {
        record.subjects.retain(|person| Some(person) != remove && person != add);
        record.subjects.push(add.clone());
        record.subjects.sort();
        memories::save_subjects(cx.db, record)?;
        people::introduce(cx.db, add, &record.project, Knowledge { name: true, external_id: false })?;
    }
    audit::entry(Action::PersonUpdate).target(add).log_change(cx, &*records)?;
    records.iter().try_for_each(|record| keys::settle(cx, &record.id))
}

pub fn with_descendants(cx: &ReadContext, ids: &[MemoryId]) -> Result<Vec<Record>> {
    let scope = cx.everywhere()?;
    let mut records = distinct(ids)
        .iter()
        .map(|id| cx.memory(&scope, id))
        .map(|found| found.map(Visible::into_record))
        .collect::<Result<Vec<_>>>()?;
    records.extend(memories::get_all(cx.db, &lineage::descendant_ids(cx.db, ids)?)?);
    Ok(records)
}

/// What derives from the memories is tagged too. Returns how many were not tagged before.
pub fn tag(cx: &WriteContext, person: &PersonId, memories: &[MemoryId]) -> Result<u32> {
    let mut records = with_descendants(cx, memories)?;
    records.retain(|record| record.subjects.iter().all(|tagged| tagged != person));
    retag(cx, &mut records, None, person)?;
    Ok(records.len() as u32)
}

/// Tags every mention of a restricted person. To be called whenever a name or a text may have come in past the gate's
/// check for such names.
pub fn enforce(cx: &WriteContext) -> Result<()> {
    for id in &cx.directory()?.restricted {
        let subject = Subject::new(cx, Some(id.clone()), people::get(cx.db, id)?.unwrap_or_default())?;
        let mut traces = subject.traces(cx, false)?;
        traces.retain(|trace| {
            trace.holder == Holder::Memory && matches!(trace.link, Link::Mention | Link::Derived)
        });
        tag(cx, id, &traces.into_iter().map(|trace| MemoryId::new(trace.id)).collect::<Vec<_>>())?;
    }
    Ok(())
}
