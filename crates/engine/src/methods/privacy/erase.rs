//! Erasing a person (GDPR Art. 17). All of it is one transaction; the receipt follows once the write-ahead log
//! and the backups are clean too.

use std::collections::{BTreeMap, HashSet};

use mempane_domain::{MemoryId, PersonId, ProjectId, SessionId, Severity, from_micros, tidy_all};
use mempane_protocol::{
    Action, Erased, Holder, Keep, KeepGround, Kept, Receipt, Result, Selection, SubjectErase, Whose, errors,
};
use mempane_store::{
    checks, files::backups, imports, managed, memories, new_id, people, reviews, rulings, scans,
    session_entries, sessions,
};

use super::{in_backups::BackupTraces, receipts, requests};
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::{memory::bulk, session},
    rules::{
        erasure::Plan,
        files, firm_requests, keys, office, queue, readers, restrictions,
        subject::Subject,
        traces::{self, Finding},
    },
    transactions::Call,
};

const IN_EVERY_STORE: [&str; 10] = [
    "memories",
    "revisions",
    "review_items",
    "sessions",
    "checkpoints",
    "people",
    "saved_questions",
    "imports",
    "index",
    "write_ahead_log",
];

pub fn erase(call: &Call, params: SubjectErase) -> Result<Erased> {
    // A backup that is being written is searched too, once it is there.
    let backups = call.store.lock_backups();
    call.index_mentions()?;
    let mut erased =
        call.write(|cx| erase_traces(cx, Subject::resolve(cx, &params.subject)?, &params, Asker::Owner))?;
    drop(backups);
    if let Some(owed) = erased.receipt.take() {
        // The erasure is committed. If the rest cannot be done now, the reply has no receipt, and it is tried again.
        let _ = receipts::finish_erasures(call);
        erased.receipt = call.peek(receipts::list)?.items.into_iter().find(|issued| issued.id == owed.id);
    }
    Ok(erased)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Asker {
    Owner,
    /// The officer gets a receipt from a computer that has never heard of the person too.
    Firm,
}

/// A person's findings, and what of them is to stay.
struct Erasure<'a> {
    subject: Subject,
    findings: Vec<Finding>,
    keep: &'a [Keep],
}

impl<'a> Erasure<'a> {
    fn of(cx: &ReadContext, subject: Subject, params: &'a SubjectErase) -> Result<Self> {
        let keep = params.keep.as_deref().unwrap_or_default();
        let ids_kept = |as_others: bool| {
            keep.iter()
                .filter(move |kept| (kept.ground == KeepGround::OtherPerson) == as_others)
                .map(|kept| kept.id.clone())
        };
        let subject = subject
            .counting_as(Whose::Theirs, params.include.iter().flatten().cloned().chain(ids_kept(false)))
            .counting_as(Whose::SomebodyElses, ids_kept(true));
        let findings = subject.findings(cx)?;
        if subject.overrides.keys().any(|id| findings.iter().all(|finding| finding.trace.id != *id)) {
            return Err(errors::no_such_trace());
        }
        Ok(Self { subject, findings, keep })
    }

    fn goes(&self, finding: &Finding) -> bool {
        finding.is_theirs() && self.keep.iter().all(|kept| kept.id != finding.trace.id)
    }

    fn going(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.goes(finding))
    }

    fn count(&self, holder: Holder) -> u32 {
        self.going().filter(|finding| finding.trace.holder == holder).count() as u32
    }

    fn staying(&self) -> HashSet<&str> {
        self.findings
            .iter()
            .filter(|finding| !self.goes(finding))
            .map(|finding| finding.trace.id.as_str())
            .collect()
    }

    fn plan(&self, cx: &ReadContext) -> Result<Plan> {
        let (of_memories, others): (Vec<_>, Vec<_>) =
            self.going().map(|finding| &finding.trace).partition(|trace| trace.holder == Holder::Memory);
        let ids: Vec<_> = of_memories.iter().map(|trace| MemoryId::new(&trace.id)).collect();
        let mut plan = Plan::new(cx, memories::get_all(cx.db, &ids)?)?;
        let (staying, mut seen) = (self.staying(), HashSet::new());
        let spared = cx.spared_project()?;
        plan.records.retain(|record| {
            !staying.contains(record.id.as_str())
                && Some(&record.project) != spared.as_ref()
                && seen.insert(record.n)
        });
        plan.besides = others.iter().map(|trace| trace.id.clone()).collect();
        plan.sessions = self.count(Holder::Session);
        Ok(plan)
    }

    /// What is kept for a duty is not served. The restriction goes with their record, and what it withheld stays so.
    fn withhold_what_stays(&self, cx: &WriteContext) -> Result<()> {
        let was_restricted = cx.directory()?.restricts(self.subject.id.as_slice());
        let is_withheld = |finding: &&Finding| {
            !self.goes(finding)
                && (finding.is_theirs() || (was_restricted && finding.trace.whose == Whose::Undecided))
        };
        let (mut ids, mut for_duty) = (Vec::new(), Vec::new());
        for trace in self.findings.iter().filter(is_withheld).map(|finding| &finding.trace) {
            match trace.holder {
                Holder::Memory => {
                    ids.push(trace.id.clone());
                    for_duty.extend((trace.whose == Whose::Theirs).then(|| trace.id.clone()));
                }
                Holder::Session if trace.whose == Whose::Theirs => {
                    sessions::keep(cx.db, &SessionId::new(&trace.id))?
                }
                _ => {}
            }
        }
        rulings::keep_for_duty(cx.db, &for_duty)?;
        bulk::set_paused(cx, Selection { ids: Some(&ids), ..Default::default() }, true).map(drop)
    }

    /// The employee's own, if Personal is left out and is about them too.
    fn spared_record(&self, cx: &ReadContext) -> Result<Option<&PersonId>> {
        let Some((id, personal)) = self.subject.id.as_ref().zip(cx.spared_project()?) else {
            return Ok(None);
        };
        Ok(people::are_in(cx.db, id, &personal)?.then_some(id))
    }

    fn remove_record(&self, cx: &WriteContext) -> Result<()> {
        if let (Some(id), None) = (&self.subject.id, self.spared_record(cx)?) {
            let kept = people::tagged_with(cx.db, id)?;
            people::delete(cx.db, id)?;
            cx.note_erased_with_dependents(id)?;
            for record in memories::get_all(cx.db, &kept)? {
                memories::save_subjects(cx.db, &record)?;
                keys::settle(cx, &record.id)?;
            }
        }
        let mut keys = Vec::new();
        for key in people::keys(cx.db, &self.subject.content) {
            keys.extend(people::with_key(cx.db, key)?.is_empty().then_some(key));
        }
        rulings::note_erased_person(cx.db, &keys, cx.now)?;
        restrictions::enforce(cx)
    }

    /// Before anything goes. What is known only afterwards is missing.
    fn receipt(&self, cx: &ReadContext, plan: &Plan, params: &SubjectErase) -> Result<Receipt> {
        let request = requests::answered_by_erasure(cx, self.subject.id.as_ref(), params.request.as_deref())?;
        let details = plan.details(cx)?;
        let mut kept = BTreeMap::new();
        self.keep.iter().for_each(|one| *kept.entry(one.ground).or_insert(0) += 1);
        let where_there_are_any = [
            ("backups", !backups::list(&cx.location().database).is_empty()),
            ("managed_files", managed::any(cx.db)?),
            ("transcripts", params.transcripts.is_some()),
        ];
        let searched =
            where_there_are_any.into_iter().filter_map(|(place, has_any)| has_any.then_some(place));
        let concerned = self.findings.iter().filter(|finding| finding.trace.whose != Whose::SomebodyElses);
        Ok(Receipt {
            id: new_id("rcp"),
            received_at: request.as_ref().map(|request| request.received_at),
            request: request.map(|request| request.id),
            erased_at: cx.now,
            ground: params.ground.unwrap_or_default(),
            stores_searched: IN_EVERY_STORE.into_iter().chain(searched).map(String::from).collect(),
            personal_left_out: cx.spared_project()?.map(|_| true),
            memories: plan.records.len() as u32,
            revisions: details.revisions + self.count(Holder::Revision),
            review_items: details.review_items + self.count(Holder::Review),
            sessions: plan.sessions,
            kept: kept.into_iter().map(|(ground, count)| Kept { ground, count }).collect(),
            undecided: Some(traces::count_undecided(&self.findings)),
            transcripts: params.transcripts,
            projects: Some(tidy_all(concerned.map(|finding| finding.trace.project.clone()).collect())),
            imports: tidy_all(plan.records.iter().filter_map(|record| record.batch.clone()).collect()),
            ..Default::default()
        })
    }
}

/// A receipt in the reply is owed, and not yet issued.
pub fn erase_traces(
    cx: &WriteContext,
    subject: Subject,
    params: &SubjectErase,
    asker: Asker,
) -> Result<Erased> {
    let dry_run = params.dry_run == Some(true);
    cx.progress().begin_stage(0.0..0.4)?;
    let erasure = Erasure::of(cx, subject, params)?;
    let subject = &erasure.subject;
    let plan = erasure.plan(cx)?;
    let mut receipt = erasure.receipt(cx, &plan, params)?;
    // A manual backup keeps what a date or a rule erased, so it may be the one place where they are still found.
    let staying = erasure.staying();
    let mut in_backups = BackupTraces::find(cx, subject, !dry_run, &|id| staying.contains(id))?;
    if let Some(spared) = erasure.spared_record(cx)? {
        in_backups.ids.remove(spared.as_str());
    }
    let spared = cx.spared_project()?;
    let mut flagged = files::with_flags_naming(cx, &subject.names)?;
    flagged.retain(|file| Some(&file.project) != spared.as_ref());
    let has_any = erasure.findings.iter().any(|finding| dry_run || finding.is_theirs());
    if asker == Asker::Owner
        && subject.id.is_none()
        && !has_any
        && flagged.is_empty()
        && in_backups.ids.is_empty()
    {
        return Err(errors::no_such_person());
    }
    let reports = subject.id.as_ref().map(|person| office::count_reports_about(cx, person)).transpose()?;
    let mut reply = Erased {
        collected_reports: reports.filter(|count| *count > 0),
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
        return Ok(Erased {
            traces: Some(erasure.findings.into_iter().map(|finding| finding.trace).collect()),
            ..reply
        });
    }

    cx.progress().begin_stage(0.4..0.8)?;
    in_backups.note(cx)?;
    flagged.iter().try_for_each(|file| managed::save(cx.db, file, true))?;
    // While the person's record is still there, since the hashes take in their names.
    plan.execute(cx, Some(Severity::Refuse))?;
    erasure.going().try_for_each(|finding| remove(cx, finding))?;
    remove_labels(cx, subject, spared.as_ref())?;
    firm_requests::reach_manual_backups(cx)?;
    subject.id.iter().try_for_each(|person| office::drop_all_about(cx, person))?;
    erasure.withhold_what_stays(cx)?;
    erasure.remove_record(cx)?;
    receipt.remaining = scans::count_naming(cx.db, &subject.names, spared.as_ref())?;

    // Last, since agents have been reading until now, and from here on they wait.
    cx.complete_log()?;
    let in_part = erasure.going().filter(|finding| finding.trace.holder != Holder::Memory);
    let mut given = plan.ids();
    given.extend(in_part.filter_map(|finding| finding.trace.parent.as_ref().map(MemoryId::new)));
    receipt.recipients = readers::recipients(cx, &given)?.into_iter().map(|reader| reader.agent).collect();
    receipt.exports =
        readers::rows(cx, &given, Action::Export)?.iter().map(|row| from_micros(row.at)).collect();
    receipt.exports.dedup();
    audit::entry(Action::PersonErase).target(&receipt.id).log(cx)?;
    mempane_store::receipts::owe(cx.db, &receipt)?;
    Ok(Erased { receipt: Some(receipt), ..reply })
}

/// Of a session that is about other things too, only what names them goes. A part of a graph's state would be worse
/// than none, so its checkpoints go together.
fn remove_from_session(cx: &WriteContext, finding: &Finding) -> Result<()> {
    let Some(session) = sessions::get(cx.db, &SessionId::new(&finding.trace.id))? else { return Ok(()) };
    let mut removed: Vec<_> = finding.entries.iter().map(|entry| entry.id.clone()).collect();
    if finding.entries.iter().any(|entry| entry.text.is_none()) {
        removed.extend(session_entries::delete_checkpoints(cx.db, &session.id)?);
    }
    for id in tidy_all(removed) {
        session_entries::delete(cx.db, &id)?;
        cx.note_erased(&id)?;
    }
    if finding.trace.whole == Some(true) || session_entries::is_empty(cx.db, &session.id)? {
        return session::remove(cx, &session);
    }
    audit::entry(Action::SessionErase).project(&session.project).session(Some(session.id.clone())).log(cx)
}

/// All but memories, which the plan has.
fn remove(cx: &WriteContext, finding: &Finding) -> Result<()> {
    let id = &finding.trace.id;
    match finding.trace.holder {
        Holder::Memory => Ok(()),
        Holder::Session => remove_from_session(cx, finding),
        Holder::Review => reviews::get(cx.db, id)?.map_or(Ok(()), |item| queue::close(cx, &item)),
        Holder::Revision => {
            if let Some((memory, Ok(revision))) =
                id.split_once('@').map(|(memory, revision)| (memory, revision.parse()))
            {
                memories::delete_revision(cx.db, &MemoryId::new(memory), revision)?;
            }
            cx.note_erased(id)
        }
    }
}

/// The owner's saved questions, and the paths of imports.
fn remove_labels(cx: &WriteContext, subject: &Subject, spared: Option<&ProjectId>) -> Result<()> {
    for id in scans::checks_naming(cx.db, &subject.names, spared)? {
        checks::delete(cx.db, &id)?;
        cx.note_erased(&id)?;
    }
    for id in scans::imports_naming(cx.db, &subject.names, spared)? {
        imports::delete(cx.db, &id)?;
        cx.note_erased(&id)?;
    }
    Ok(())
}
