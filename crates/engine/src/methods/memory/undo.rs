//! Taking a change back: exactly what it did, and nothing that happened since.

use std::collections::BTreeSet;

use mempane_domain::{ApprovedEdit, EditTerms, MemoryId, Record, ReviewRow, Standing, Version, as_strings};
use mempane_protocol::{Action, ById, Change, Changed, Decided, Result, ReviewType, State, Written, errors};
use mempane_store::{
    lineage, memories, people,
    reviews::{self, Proposed},
    steps::{self, MemoryChange},
    tombstones,
};

use super::quoted;
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{keys, queue, restrictions, schedule},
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
pub fn offered<T: Undoable>(cx: &WriteContext, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (mut reply, step) = steps::record(cx.db, work)?;
    *reply.undo() = step.filter(|_| cx.is_owner());
    Ok(reply)
}

/// Takes back the fields that a step changed, and notes whether one of them has changed again since.
struct Reversal<'a> {
    change: &'a MemoryChange,
    now: Standing,
    is_exact: bool,
}

impl Reversal<'_> {
    fn field<T: PartialEq + Clone>(&mut self, of: impl Fn(&Standing) -> &T) -> T {
        let before = of(&self.change.before);
        let after = of(&self.change.after);
        let now = of(&self.now);
        self.is_exact &= before == after || now == after;
        if now == after { before } else { now }.clone()
    }

    fn dates(&mut self, record: &mut Record) {
        (record.chosen_end, record.end_is_firm) = self.field(|standing| &standing.term);
        // A read since then is no conflict, and still counts.
        if self.now.used == self.change.after.used {
            (record.used_at, record.used_day) = self.change.before.used;
        }
        if self.now.countdown == self.change.after.countdown {
            (record.written_day, record.ended_day) = self.change.before.countdown;
        }
    }

    fn place(&mut self, cx: &WriteContext, record: &mut Record) -> Result<()> {
        let project = self.field(|standing| &standing.project);
        if project == record.project {
            return Ok(());
        }
        if cx.directory()?.project(&project).is_none() {
            self.is_exact = false;
            return Ok(());
        }
        audit::entry(Action::Undo).log_change(cx, [&*record])?;
        memories::relocate(cx.db, record, &project)
    }

    fn standing(&mut self, cx: &WriteContext, record: &mut Record) -> Result<()> {
        (record.state, record.retired_at, record.superseded_by) = self.field(|standing| &standing.place);
        (record.confirmed, record.trust, record.review_at) = self.field(|standing| &standing.trust);
        record.paused = self.field(|standing| &standing.paused);
        record.pinned = self.field(|standing| &standing.pinned);
        record.rule = self.field(|standing| &standing.rule);
        self.place(cx, record)?;
        record.subjects = people::existing(cx.db, self.field(|standing| &standing.subjects))?;
        self.dates(record);
        memories::spare(cx.db, &record.id, self.field(|standing| &standing.spared_until))
    }

    fn content(&mut self, cx: &WriteContext, record: &mut Record, versions: &[Version]) -> Result<()> {
        let before = self.change.before.revision;
        let after = self.change.after.revision;
        match (version(versions, before), version(versions, after)) {
            _ if before == after && record.subjects == self.now.subjects => Ok(()),
            _ if before == after => memories::save_subjects(cx.db, record),
            (Some(before), Some(after)) if after.content == record.content => {
                memories::revise_back_to(cx.db, record, before.revision, cx.revising(Change::Restored))
            }
            _ => {
                self.is_exact = false;
                Ok(())
            }
        }
    }

    fn reviews(
        &mut self,
        cx: &WriteContext,
        record: &Record,
        versions: &[Version],
        approved: &[ApprovedEdit],
    ) -> Result<()> {
        let in_its_project = |item: &ReviewRow| ReviewRow { project: record.project.clone(), ..item.clone() };
        let MemoryChange { before, after, .. } = self.change;
        for opened in after.reviews.iter().filter(|item| !before.reviews.contains(item)) {
            match self.now.reviews.iter().find(|open| open.id == opened.id) {
                Some(open) => queue::close(cx, &in_its_project(open))?,
                None => self.is_exact = false,
            }
        }
        for closed in before.reviews.iter().filter(|item| !after.reviews.contains(item)) {
            let is_asked_again = reviews::about(cx.db, &closed.memory)?.iter().any(|open| {
                open.r#type != ReviewType::Edit
                    && (open.r#type, &open.other) == (closed.r#type, &closed.other)
            });
            let others = memories::get_all(cx.db, closed.other.as_slice())?;
            if !is_asked_again && others.len() == closed.other.as_slice().len() {
                reopen(cx, &in_its_project(closed), versions, approved)?;
            }
        }
        Ok(())
    }
}

fn version(versions: &[Version], revision: u32) -> Option<&Version> {
    versions.iter().find(|version| version.revision == revision)
}

fn reopen(
    cx: &WriteContext,
    item: &ReviewRow,
    versions: &[Version],
    approved: &[ApprovedEdit],
) -> Result<()> {
    let Some(terms) = item.terms.clone() else { return queue::open(cx, item, None).map(drop) };
    // A proposal that was turned down has no text left to come back with.
    let Some(edit) = approved.iter().find(|edit| edit.review == item.id) else { return Ok(()) };
    let item = ReviewRow { terms: Some(EditTerms { revision: edit.from, ..terms }), ..item.clone() };
    if version(versions, edit.to).is_some() {
        queue::open(cx, &item, Some(Proposed::OfRevision(edit.to)))?;
    }
    Ok(())
}

/// False if the memory has changed again in a way that the step cannot be told apart from.
fn take_back(cx: &WriteContext, change: &MemoryChange, approved: &[ApprovedEdit]) -> Result<bool> {
    let Some(mut record) = memories::get(cx.db, &change.memory)? else { return Ok(true) };
    let mut reversal = Reversal { change, now: steps::standing_of(cx.db, &record)?, is_exact: true };
    let versions = memories::versions(cx.db, &record)?;
    reversal.standing(cx, &mut record)?;
    reversal.content(cx, &mut record, &versions)?;
    record.rule &= record.may_be_rule();
    reversal.reviews(cx, &record, &versions, approved)?;
    schedule::save(cx, &mut record)?;
    if record.state == State::Active {
        tombstones::unbury(cx.db, &record.tombstone())?;
    }
    Ok(reversal.is_exact)
}

/// What was true of the store before need not be any more: a key may be taken, or a name restricted.
fn settle<'a>(cx: &WriteContext, changes: impl IntoIterator<Item = &'a MemoryChange>) -> Result<Vec<Record>> {
    let (mut records, mut with_due) = (Vec::new(), BTreeSet::new());
    let directory = cx.directory()?;
    for MemoryChange { memory, before, after } in changes {
        let only_a_switch = before.place == after.place
            && (before.revision, &before.project) == (after.revision, &after.project)
            && (before.term, before.used, before.trust) == (after.term, after.used, after.trust);
        if !only_a_switch {
            keys::settle_unless_marked(cx, memory)?;
        }
        let record = memories::get(cx.db, memory)?;
        if before.reviews.iter().any(|item| item.r#type == ReviewType::Due && !after.reviews.contains(item)) {
            with_due.extend(record.iter().map(|record| record.project.clone()));
        }
        records.extend(record);
    }
    with_due.iter().try_for_each(|project| queue::join_due(cx, project))?;
    if records.iter().any(|record| directory.may_mean_restricted(&record.content.text)) {
        restrictions::enforce(cx)?;
    }
    audit::entry(Action::Undo).log_change(cx, &records)?;
    Ok(records)
}

pub fn undo(cx: &WriteContext, params: ById) -> Result<Changed> {
    if params.id.starts_with("mem_") {
        return quoted::take_back(cx, &params.id);
    }
    let step = steps::get(cx.db, &params.id)?
        .filter(|step| !step.changes.is_empty())
        .ok_or_else(errors::no_such_change)?;
    for change in &step.changes {
        if !take_back(cx, change, &step.approved_edits)? {
            return Err(errors::undo_outdated());
        }
    }
    let ids: Vec<_> = settle(cx, &step.changes)?.into_iter().map(|record| record.id).collect();
    Ok(Changed { changed: ids.len() as u32, ids: as_strings(&ids), ..Default::default() })
}

/// Gives a record the dates that it had at an earlier revision, and makes it the rule or note that it was, unless those
/// were changed apart from its revisions.
pub fn restore_dates(cx: &ReadContext, record: &mut Record, revision: u32) -> Result<()> {
    for change in steps::since(cx.db, &record.id, revision)?.iter().flat_map(|step| &step.changes) {
        if change.memory == record.id {
            let now = steps::standing_of(cx.db, record)?;
            if now.trust.2 == change.after.trust.2 {
                record.review_at = change.before.trust.2;
            }
            if now.rule == change.after.rule {
                record.rule = change.before.rule;
            }
            Reversal { change, now, is_exact: true }.dates(record);
        }
    }
    Ok(())
}

/// Takes back what a memory's later revisions did to others: what they displaced, and what they paused.
pub fn restore_others(cx: &WriteContext, memory: &MemoryId, later: &[steps::Step]) -> Result<()> {
    let derived = lineage::descendant_ids(cx.db, std::slice::from_ref(memory))?;
    let follows_from_it = |change: &&MemoryChange| {
        derived.contains(&change.memory)
            || [&change.before, &change.after]
                .iter()
                .any(|standing| standing.place.2.as_deref() == Some(memory))
    };
    let mut undone = Vec::new();
    for change in later.iter().flat_map(|step| &step.changes).filter(follows_from_it) {
        if cx.keep_if(|| take_back(cx, change, &[]), |is_exact| *is_exact)? {
            undone.push(change);
        }
    }
    settle(cx, undone).map(drop)
}
