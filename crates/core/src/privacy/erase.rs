//! Erasing a person (GDPR Art. 17). All of it is one transaction; the receipt follows once the write-ahead log
//! and the backups are clean too.

use std::collections::BTreeMap;

use mempane_protocol::{
    Action, Erased, Error, Holder, Kept, Link, Receipt, Result, Selection, SubjectErase, Trace,
};

use super::{people, receipts, requests, traces::Subject};
use crate::{
    audit::mentions,
    custody::traces::BackupTraces,
    erasure::{self, Plan},
    memory::bulk,
    op::Op,
    review, session,
    store::{from_micros, memories, new_id, reviews, sessions, tombstones::Severity},
    transfer::batches,
};

const STORES_SEARCHED: [&str; 9] = [
    "memories",
    "revisions",
    "review_items",
    "sessions",
    "checkpoints",
    "people",
    "index",
    "write_ahead_log",
    "backups",
];

impl crate::Core {
    pub(crate) fn erase_subject(&mut self, caller: &crate::Caller, params: SubjectErase) -> Result<Erased> {
        let mut erased = self.transact(caller, true, |op| erase(op, params))?;
        if let Some(owed) = erased.receipt.take() {
            // The erasure is committed. If the rest cannot be done now, the reply has no receipt, and it is tried again.
            let _ = self.finish_erasures();
            erased.receipt =
                receipts::all(&self.op(caller), true)?.into_iter().find(|issued| issued.id == owed.id);
        }
        Ok(erased)
    }
}

fn erase(op: &Op, params: SubjectErase) -> Result<Erased> {
    let (dry_run, include, keep) =
        (params.dry_run == Some(true), params.include.unwrap_or_default(), params.keep.unwrap_or_default());
    let subject = Subject::resolve(op, &params.subject)?;
    let traces = subject.traces(op, dry_run || !include.is_empty())?;
    let request = params.request.as_deref().map(|id| requests::get(op, id)).transpose()?;
    if request
        .as_ref()
        .is_some_and(|request| request.subject.as_ref().map(|person| &person.id) != subject.id.as_ref())
    {
        return Err(Error::invalid("`request` is another person's."));
    }
    let found = |id: &String| {
        Ok::<_, Error>(
            traces.iter().any(|trace| trace.id == *id)
                || subject.traces(op, true)?.iter().any(|trace| trace.id == *id),
        )
    };
    for id in keep.iter().map(|kept| &kept.id).chain(&include) {
        found(id)?
            .then_some(())
            .ok_or_else(|| Error::not_found("id among what is about this person, in `keep` or `include`"))?;
    }
    let is_kept = |id: &str| keep.iter().any(|kept| kept.id == id);
    let chosen = traces
        .iter()
        .filter(|trace| (trace.link != Link::Weak || include.contains(&trace.id)) && !is_kept(&trace.id));
    let (of_memories, others): (Vec<&Trace>, Vec<&Trace>) =
        chosen.partition(|trace| trace.holder == Holder::Memory);

    let roots: Vec<_> = of_memories
        .iter()
        .filter(|trace| trace.link != Link::Derived)
        .map(|trace| trace.id.clone())
        .collect();
    let mut plan = Plan::new(op, memories::get_all(op.db, &roots)?)?;
    // What derives from a kept memory is not kept with it.
    let planned: std::collections::HashSet<_> = plan.ids().into_iter().collect();
    let beyond: Vec<_> =
        of_memories.iter().map(|trace| trace.id.clone()).filter(|id| !planned.contains(id)).collect();
    plan.records.extend(memories::get_all(op.db, &beyond)?);
    plan.records.retain(|record| !is_kept(&record.id));
    plan.besides = others.iter().map(|trace| trace.id.clone()).collect();
    plan.sessions = others.iter().filter(|trace| trace.holder == Holder::Session).count() as u32;
    // A manual backup keeps what a date or a rule erased, so it may be the one place where they are still found.
    let in_backups = BackupTraces::find(op, &subject, !dry_run, &|id| {
        is_kept(id) || traces.iter().any(|trace| trace.id == id && trace.link == Link::Weak)
    })?;
    if subject.id.is_none() && traces.is_empty() && in_backups.ids.is_empty() {
        return Err(Error::not_found("person"));
    }
    let reply = Erased {
        in_backups: Some(in_backups.only_there.len() as u32).filter(|count| *count > 0),
        ..plan.reply(op, dry_run, params.expect.as_deref())?
    };
    if dry_run {
        return Ok(Erased { traces: Some(subject.mark_ambiguous(op, traces)?), ..reply });
    }

    let (details, ids) = (plan.details(op)?, plan.ids());
    let count = |holder| others.iter().filter(|trace| trace.holder == holder).count() as u32;
    let mut kept = BTreeMap::new();
    keep.iter()
        .filter(|kept| traces.iter().any(|trace| trace.id == kept.id))
        .for_each(|one| *kept.entry(one.ground).or_insert(0) += 1);
    let with_parents: Vec<_> =
        ids.iter().cloned().chain(others.iter().filter_map(|trace| trace.parent.clone())).collect();
    let mut receipt = Receipt {
        id: new_id("rcp"),
        received_at: request.as_ref().map(|request| request.received_at),
        request: request.map(|request| request.id),
        erased_at: op.now,
        ground: params.ground.unwrap_or_default(),
        stores_searched: STORES_SEARCHED.map(String::from).into(),
        memories: reply.erased,
        revisions: details.revisions + count(Holder::Revision),
        review_items: details.review_items + count(Holder::Review),
        sessions: count(Holder::Session),
        kept: kept.into_iter().map(|(ground, count)| Kept { ground, count }).collect(),
        recipients: mentions::recipients(op, &with_parents)?.into_iter().map(|reader| reader.agent).collect(),
        exports: mentions::rows(op, &with_parents, Action::Export)?
            .iter()
            .map(|row| from_micros(row.at))
            .collect(),
        imports: crate::memory::tidy_all(
            plan.records.iter().filter_map(|record| record.batch.clone()).collect(),
        ),
        ..Default::default()
    };
    receipt.exports.dedup();

    in_backups.note(op)?;
    // While the person's record is still there, since the hashes take in their names.
    plan.execute(op, Some(Severity::Refuse))?;
    others.into_iter().try_for_each(|trace| remove(op, trace))?;
    remove_labels(op, &subject)?;
    if let Some(id) = &subject.id {
        // The restriction goes with their record, and what is kept must still not be served.
        if op.directory()?.restricts(std::slice::from_ref(id)) {
            bulk::set_paused(
                op,
                Selection { ids: Some(&people::tagged_with(op, id)?), ..Default::default() },
                true,
            )?;
        }
        op.db.run(
            "UPDATE memories SET reads = reads WHERE id IN (SELECT memory FROM subjects WHERE person = ?)",
            [id],
        )?;
        let kept = people::tagged_with(op, id)?;
        op.db.run("DELETE FROM people WHERE id = ?", [id])?;
        erasure::note_erased_with_dependents(op, id)?;
        for record in memories::get_all(op.db, &kept)? {
            memories::save_subjects(op.db, &record)?;
            crate::memory::keys::settle(op, &record.id)?;
        }
    }
    let has_name = |row: &rusqlite::Row| Ok(subject.names.is_in_bytes(row.get_ref(0)?.as_bytes()?));
    op.db.each("SELECT body FROM contents", [], has_name, |found| {
        receipt.remaining += u32::from(found);
        Ok(())
    })?;
    people::changed(op, &receipt.id, Action::PersonErase)?;
    receipts::owe(op, &receipt)?;
    Ok(Erased { receipt: Some(receipt), ..reply })
}

fn remove(op: &Op, trace: &Trace) -> Result<()> {
    match trace.holder {
        Holder::Session => {
            sessions::get(op.db, &trace.id)?.map_or(Ok(()), |session| session::remove(op, &session))
        }
        Holder::Review => reviews::get(op.db, &trace.id)?.map_or(Ok(()), |item| review::close(op, &item)),
        Holder::Revision | Holder::Memory => {
            op.db.run(
                "DELETE FROM revisions WHERE memory = ? AND memory || '@' || revision = ?",
                (&trace.parent, &trace.id),
            )?;
            erasure::note_erased(op, &trace.id)
        }
    }
}

/// The owner's saved questions, and the paths of imports.
fn remove_labels(op: &Op, subject: &Subject) -> Result<()> {
    for table in ["checks", "imports"] {
        let sql = format!("SELECT t.id, body FROM {table} t JOIN contents c ON c.id = t.content");
        let naming = op.db.all(&sql, [], |row| {
            subject
                .names
                .is_in_bytes(row.get_ref(1)?.as_bytes()?)
                .then(|| row.get::<_, String>(0))
                .transpose()
        })?;
        for id in naming.into_iter().flatten() {
            op.db.run("DELETE FROM checks WHERE id = ?", [&id])?;
            batches::remove(op, &id)?;
        }
    }
    Ok(())
}
