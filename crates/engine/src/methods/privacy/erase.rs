//! Erasing a person (GDPR Art. 17). All of it is one transaction; the receipt follows once the write-ahead log
//! and the backups are clean too.

use std::collections::BTreeMap;

use mempane_domain::{MemoryId, SessionId, Severity, as_ids, as_strings, from_micros, tidy_all};
use mempane_protocol::{
    Action, Erased, Error, Holder, Kept, Link, Receipt, Result, Selection, SubjectErase, Trace, errors,
};
use mempane_store::{checks, imports, managed, memories, new_id, people, reviews, scans, sessions};

use super::{in_backups::BackupTraces, receipts, requests};
use crate::{
    context::{WriteContext, audit},
    methods::{memory::bulk, session},
    rules::{erasure::Plan, files, keys, queue, readers, traces::Subject},
    transactions::Call,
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

pub fn erase(call: &Call, params: SubjectErase) -> Result<Erased> {
    // A backup that is being written is searched too, once it is there.
    let backups = call.store.lock_backups();
    call.index_mentions()?;
    let mut erased = call.write(|cx| erase_traces(cx, params.clone()))?;
    drop(backups);
    if let Some(owed) = erased.receipt.take() {
        // The erasure is committed. If the rest cannot be done now, the reply has no receipt, and it is tried again.
        let _ = receipts::finish_erasures(call);
        erased.receipt = call.peek(receipts::list)?.items.into_iter().find(|issued| issued.id == owed.id);
    }
    Ok(erased)
}

fn erase_traces(cx: &WriteContext, params: SubjectErase) -> Result<Erased> {
    let dry_run = params.dry_run == Some(true);
    let include = params.include.unwrap_or_default();
    let keep = params.keep.unwrap_or_default();
    let subject = Subject::resolve(cx, &params.subject)?;
    cx.progress().begin_stage(0.0..0.4)?;
    let traces = subject.traces(cx, dry_run || !include.is_empty())?;
    let request = params.request.as_deref().map(|id| requests::get(cx, id)).transpose()?;
    if request.as_ref().is_some_and(|request| {
        request.subject.as_ref().map(|person| person.id.as_str()) != subject.id.as_deref()
    }) {
        return Err(errors::request_of_another());
    }
    let found = |id: &String| {
        Ok::<_, Error>(
            traces.iter().any(|trace| trace.id == *id)
                || subject.traces(cx, true)?.iter().any(|trace| trace.id == *id),
        )
    };
    for id in keep.iter().map(|kept| &kept.id).chain(&include) {
        found(id)?.then_some(()).ok_or_else(errors::no_such_trace)?;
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
    let mut plan = Plan::new(cx, memories::get_all(cx.db, &as_ids(&roots))?)?;
    // What derives from a kept memory is not kept with it.
    let planned: std::collections::HashSet<_> = plan.ids().into_iter().collect();
    let beyond: Vec<_> =
        of_memories.iter().map(|trace| MemoryId::new(&trace.id)).filter(|id| !planned.contains(id)).collect();
    plan.records.extend(memories::get_all(cx.db, &beyond)?);
    plan.records.retain(|record| !is_kept(&record.id));
    plan.besides = others.iter().map(|trace| trace.id.clone()).collect();
    plan.sessions = others.iter().filter(|trace| trace.holder == Holder::Session).count() as u32;
    // A manual backup keeps what a date or a rule erased, so it may be the one place where they are still found.
    let in_backups = BackupTraces::find(cx, &subject, !dry_run, &|id| {
        is_kept(id) || traces.iter().any(|trace| trace.id == id && trace.link == Link::Weak)
    })?;
    let flagged = files::with_flags_naming(cx, &subject.names)?;
    if subject.id.is_none() && traces.is_empty() && flagged.is_empty() && in_backups.ids.is_empty() {
        return Err(errors::no_such_person());
    }
    let mut reply = Erased {
        in_backups: Some(in_backups.only_there.len() as u32).filter(|count| *count > 0),
        ..plan.reply(cx, dry_run, params.expect.as_deref())?
    };
    if dry_run {
        let paths = reply
            .managed_files
            .into_iter()
            .flatten()
            .chain(flagged.into_iter().map(|file| file.content.path));
        reply.managed_files = Some(tidy_all(paths.collect())).filter(|paths| !paths.is_empty());
        return Ok(Erased { traces: Some(subject.mark_ambiguous(cx, traces)?), ..reply });
    }

    let details = plan.details(cx)?;
    let ids = plan.ids();
    let count = |holder| others.iter().filter(|trace| trace.holder == holder).count() as u32;
    let mut kept = BTreeMap::new();
    keep.iter()
        .filter(|kept| traces.iter().any(|trace| trace.id == kept.id))
        .for_each(|one| *kept.entry(one.ground).or_insert(0) += 1);
    let with_parents: Vec<_> = ids
        .iter()
        .cloned()
        .chain(others.iter().filter_map(|trace| trace.parent.as_ref().map(MemoryId::new)))
        .collect();
    let mut receipt = Receipt {
        id: new_id("rcp"),
        received_at: request.as_ref().map(|request| request.received_at),
        request: request.map(|request| request.id),
        erased_at: cx.now,
        ground: params.ground.unwrap_or_default(),
        stores_searched: STORES_SEARCHED.map(String::from).into(),
        memories: reply.erased,
        revisions: details.revisions + count(Holder::Revision),
        review_items: details.review_items + count(Holder::Review),
        sessions: count(Holder::Session),
        kept: kept.into_iter().map(|(ground, count)| Kept { ground, count }).collect(),
        imports: tidy_all(plan.records.iter().filter_map(|record| record.batch.clone()).collect()),
        ..Default::default()
    };
    cx.progress().begin_stage(0.4..0.8)?;

    in_backups.note(cx)?;
    flagged.iter().try_for_each(|file| managed::save(cx.db, file, true))?;
    // While the person's record is still there, since the hashes take in their names.
    plan.execute(cx, Some(Severity::Refuse))?;
    others.into_iter().try_for_each(|trace| remove(cx, trace))?;
    remove_labels(cx, &subject)?;
    if let Some(id) = &subject.id {
        // The restriction goes with their record, and what is kept must still not be served.
        if cx.directory()?.restricts(std::slice::from_ref(id)) {
            bulk::set_paused(
                cx,
                Selection { ids: Some(&as_strings(&people::tagged_with(cx.db, id)?)), ..Default::default() },
                true,
            )?;
        }
        let kept = people::tagged_with(cx.db, id)?;
        people::delete(cx.db, id)?;
        cx.note_erased_with_dependents(id)?;
        for record in memories::get_all(cx.db, &kept)? {
            memories::save_subjects(cx.db, &record)?;
            keys::settle(cx, &record.id)?;
        }
    }
    receipt.remaining = scans::count_naming(cx.db, &subject.names)?;
    // Last, since agents have been reading until now, and from here on they wait.
    cx.complete_log()?;
    receipt.recipients =
        readers::recipients(cx, &with_parents)?.into_iter().map(|reader| reader.agent).collect();
    receipt.exports =
        readers::rows(cx, &with_parents, Action::Export)?.iter().map(|row| from_micros(row.at)).collect();
    receipt.exports.dedup();
    audit::entry(Action::PersonErase).target(&receipt.id).log(cx)?;
    mempane_store::receipts::owe(cx.db, &receipt)?;
    Ok(Erased { receipt: Some(receipt), ..reply })
}

fn remove(cx: &WriteContext, trace: &Trace) -> Result<()> {
    match trace.holder {
        Holder::Session => sessions::get(cx.db, &SessionId::new(&trace.id))?
            .map_or(Ok(()), |session| session::remove(cx, &session)),
        Holder::Review => reviews::get(cx.db, &trace.id)?.map_or(Ok(()), |item| queue::close(cx, &item)),
        Holder::Revision | Holder::Memory => {
            if let Some((memory, Ok(revision))) =
                trace.id.split_once('@').map(|(memory, revision)| (memory, revision.parse()))
            {
                memories::delete_revision(cx.db, &MemoryId::new(memory), revision)?;
            }
            cx.note_erased(&trace.id)
        }
    }
}

/// The owner's saved questions, and the paths of imports.
fn remove_labels(cx: &WriteContext, subject: &Subject) -> Result<()> {
    for id in scans::checks_naming(cx.db, &subject.names)? {
        checks::delete(cx.db, &id)?;
        cx.note_erased(&id)?;
    }
    for id in scans::imports_naming(cx.db, &subject.names)? {
        imports::delete(cx.db, &id)?;
        cx.note_erased(&id)?;
    }
    Ok(())
}
