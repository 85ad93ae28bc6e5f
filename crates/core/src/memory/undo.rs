//! Taking a change back: exactly what it did, and nothing that happened since.

use mempane_protocol::{
    Action, ById, Change as Revised, Changed, Decided, Error, Result, ReviewType, State, Written,
};

use super::keys;
use crate::{
    audit,
    gate::Screened,
    lifetime,
    op::Op,
    privacy, review,
    store::{
        lineage,
        memories::{self, Record, Version},
        people,
        reviews::{self, EditTerms, ReviewRow},
        steps::{self, ApprovedEdit, Change, Standing},
    },
};

/// A reply that can carry the id of its step.
pub trait Undoable {
    fn undo(&mut self) -> &mut Option<String>;
}

macro_rules! undoable {
    ($($reply:ty),+) => {$(
        impl Undoable for $reply {
            fn undo(&mut self) -> &mut Option<String> {
                &mut self.undo
            }
        }
    )+};
}
undoable!(Changed, Written, Decided);

/// An agent's steps are recorded too, for when the owner restores the revision before.
pub fn offered<T: Undoable>(op: &Op, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (mut reply, step) = steps::record(op.db, work)?;
    *reply.undo() = step.filter(|_| op.is_owner());
    Ok(reply)
}

/// Takes back the fields that a step changed, and notes whether one of them has changed again since.
struct Reversal<'a> {
    change: &'a Change,
    now: Standing,
    is_exact: bool,
}

impl Reversal<'_> {
    fn field<T: PartialEq + Clone>(&mut self, of: impl Fn(&Standing) -> &T) -> T {
        let (before, after, now) = (of(&self.change.before), of(&self.change.after), of(&self.now));
        self.is_exact &= before == after || now == after;
        if now == after { before } else { now }.clone()
    }

    fn dates(&mut self, record: &mut Record) {
        (record.chosen_end, record.end_is_firm) = self.field(|standing| &standing.term);
        // A read since then is no conflict, and still counts.
        if self.now.used == self.change.after.used {
            (record.used_at, record.used_day) = self.change.before.used;
        }
        if self.now.ended_day == self.change.after.ended_day {
            record.ended_day = self.change.before.ended_day;
        }
    }

    fn standing(&mut self, op: &Op, record: &mut Record) -> Result<()> {
        (record.state, record.retired_at, record.superseded_by) = self.field(|standing| &standing.place);
        (record.confirmed, record.trust, record.review_at) = self.field(|standing| &standing.trust);
        record.paused = self.field(|standing| &standing.paused);
        record.pinned = self.field(|standing| &standing.pinned);
        record.subjects = people::existing(op.db, self.field(|standing| &standing.subjects))?;
        self.dates(record);
        memories::spare(op.db, &record.id, self.field(|standing| &standing.spared_until))
    }

    fn content(&mut self, op: &Op, record: &mut Record, versions: &[Version]) -> Result<()> {
        let (before, after) = (self.change.before.revision, self.change.after.revision);
        match (version(versions, before), version(versions, after)) {
            _ if before == after && record.subjects == self.now.subjects => Ok(()),
            _ if before == after => memories::save_subjects(op.db, record),
            (Some(before), Some(after)) if after.content == record.content => {
                let revised = (Revised::Restored, op.caller.actor.as_str(), op.now);
                memories::revise(op.db, record, Screened::earlier(before), revised)
            }
            _ => {
                self.is_exact = false;
                Ok(())
            }
        }
    }

    fn reviews(&mut self, op: &Op, versions: &[Version], approved: &[ApprovedEdit]) -> Result<()> {
        let Change { before, after, .. } = self.change;
        for opened in after.reviews.iter().filter(|item| !before.reviews.contains(item)) {
            match self.now.reviews.iter().find(|open| open.id == opened.id) {
                Some(open) => review::close(op, open)?,
                None => self.is_exact = false,
            }
        }
        for closed in before.reviews.iter().filter(|item| !after.reviews.contains(item)) {
            let is_asked_again = reviews::about(op.db, &closed.memory)?.iter().any(|open| {
                open.r#type != ReviewType::Edit
                    && (open.r#type, &open.other) == (closed.r#type, &closed.other)
            });
            let others = memories::get_all(op.db, closed.other.as_slice())?;
            if !is_asked_again && others.len() == closed.other.as_slice().len() {
                reopen(op, closed, versions, approved)?;
            }
        }
        Ok(())
    }
}

fn version(versions: &[Version], revision: u32) -> Option<&Version> {
    versions.iter().find(|version| version.revision == revision)
}

fn reopen(op: &Op, item: &ReviewRow, versions: &[Version], approved: &[ApprovedEdit]) -> Result<()> {
    let Some(terms) = item.terms.clone() else { return review::open(op, item, None).map(drop) };
    // A proposal that was turned down has no text left to come back with.
    let Some(edit) = approved.iter().find(|edit| edit.review == item.id) else { return Ok(()) };
    let item = ReviewRow { terms: Some(EditTerms { revision: edit.from, ..terms }), ..item.clone() };
    let proposed = version(versions, edit.to).map(Screened::earlier);
    proposed.map_or(Ok(()), |proposed| review::open(op, &item, Some(&proposed)).map(drop))
}

/// False if the memory has changed again in a way that the step cannot be told apart from.
fn take_back(op: &Op, change: &Change, approved: &[ApprovedEdit]) -> Result<bool> {
    let Some(mut record) = memories::get(op.db, &change.memory)? else { return Ok(true) };
    let mut reversal = Reversal { change, now: Standing::of(op.db, &record)?, is_exact: true };
    let versions = memories::versions(op.db, &record)?;
    reversal.standing(op, &mut record)?;
    reversal.content(op, &mut record, &versions)?;
    reversal.reviews(op, &versions, approved)?;
    lifetime::save(op, &mut record)?;
    if record.state == State::Active {
        record.statement().unbury(op.db)?;
    }
    Ok(reversal.is_exact)
}

/// What was true of the store before need not be any more: a key may be taken, or a name restricted.
fn settle<'a>(op: &Op, changes: impl IntoIterator<Item = &'a Change>) -> Result<Vec<Record>> {
    let (mut records, directory) = (Vec::new(), op.directory()?);
    for Change { memory, before, after } in changes {
        let only_a_switch = before.place == after.place
            && before.revision == after.revision
            && (before.term, before.used, before.trust) == (after.term, after.used, after.trust);
        if !only_a_switch {
            keys::settle_unless_marked(op, memory)?;
        }
        records.extend(memories::get(op.db, memory)?);
    }
    if records.iter().any(|record| directory.restricted_names.is_in(&record.content.text)) {
        privacy::people::enforce_restrictions(op)?;
    }
    audit::entry(Action::Undo).log_change(op, &records)?;
    Ok(records)
}

pub fn undo(op: &Op, params: ById) -> Result<Changed> {
    let step = steps::get(op.db, &params.id)?
        .filter(|step| !step.changes.is_empty())
        .ok_or_else(|| Error::not_found("change"))?;
    for change in &step.changes {
        if !take_back(op, change, &step.approved_edits)? {
            return Err(Error::conflict("It has been changed again since, so this cannot be undone."));
        }
    }
    let ids: Vec<_> = settle(op, &step.changes)?.into_iter().map(|record| record.id).collect();
    Ok(Changed { changed: ids.len() as u32, ids, ..Default::default() })
}

/// Gives a record the dates that it had at an earlier revision, unless they were changed apart from its revisions.
pub fn restore_dates(op: &Op, record: &mut Record, revision: u32) -> Result<()> {
    for change in steps::since(op.db, &record.id, revision)?.iter().flat_map(|step| &step.changes) {
        if change.memory == record.id {
            let now = Standing::of(op.db, record)?;
            if now.trust.2 == change.after.trust.2 {
                record.review_at = change.before.trust.2;
            }
            Reversal { change, now, is_exact: true }.dates(record);
        }
    }
    Ok(())
}

/// Takes back what a memory's later revisions did to others: what they displaced, and what they paused.
pub fn restore_others(op: &Op, memory: &str, later: &[steps::Step]) -> Result<()> {
    let derived = lineage::descendant_ids(op.db, &[memory.into()])?;
    let follows_from_it = |change: &&Change| {
        derived.contains(&change.memory)
            || [&change.before, &change.after]
                .iter()
                .any(|standing| standing.place.2.as_deref() == Some(memory))
    };
    let mut undone = Vec::new();
    for change in later.iter().flat_map(|step| &step.changes).filter(follows_from_it) {
        if op.keep_if(|| take_back(op, change, &[]), |is_exact| *is_exact)? {
            undone.push(change);
        }
    }
    settle(op, undone).map(drop)
}
