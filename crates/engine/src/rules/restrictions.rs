//! Tagging memories with people. A restricted person's memories are withheld by their tag; what may be theirs is
//! withheld as doubtful, and is not tagged.

use mempane_domain::{Caller, Knowledge, MemoryId, PersonId, Record, Visible, distinct};
use mempane_protocol::{Action, Holder, Result, Whose};
use mempane_store::{lineage, memories, people, rulings};

use super::{keys, subject::Subject};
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

/// Tags what is a restricted person's, and withholds what may be. To be called whenever a name, a ruling or a text may
/// have come in past the gate's check for such names.
pub fn enforce(cx: &WriteContext) -> Result<()> {
    let owner = Caller::owner();
    let mut doubtful = Vec::new();
    for id in &cx.directory()?.restricted {
        let subject = Subject::on_record(cx, id)?;
        let mut theirs = Vec::new();
        for finding in
            subject.findings(&cx.acting_as(&owner))?.iter().filter(|own| own.trace.holder == Holder::Memory)
        {
            let memory = MemoryId::new(&finding.trace.id);
            match finding.trace.whose {
                // A ruling can be taken back, and a tag would outlast that.
                Whose::Theirs if finding.trace.ruled.is_none() => theirs.push(memory),
                Whose::Theirs | Whose::Undecided => doubtful.push(memory),
                Whose::SomebodyElses => {}
            }
        }
        let mut untagged = memories::get_all(cx.db, &theirs)?;
        untagged.retain(|record| !record.subjects.contains(id));
        retag(cx, &mut untagged, None, id)?;
    }
    rulings::set_doubtful(cx.db, &doubtful)
}

/// For one new memory, which the gate has let through since it has no restricted person's full name.
pub fn withhold_if_doubtful(cx: &WriteContext, record: &Record, parents: &[Record]) -> Result<()> {
    let directory = cx.directory()?;
    let mut is_doubtful = parents.iter().any(|parent| directory.doubtful.contains(&parent.n));
    if !directory.restricted.is_empty()
        && record.content.texts().any(|text| directory.may_mean_restricted(text))
    {
        for id in &directory.restricted {
            let subject = Subject::on_record(cx, id)?;
            is_doubtful |= subject.tie_of(record).is_some_and(|tie| tie.whose != Whose::SomebodyElses);
        }
    }
    if is_doubtful { rulings::add_doubtful(cx.db, std::slice::from_ref(&record.id)) } else { Ok(()) }
}
