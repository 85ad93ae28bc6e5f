//! The access report (GDPR Art. 15 and 20).

use std::collections::HashSet;

use mempane_domain::{
    MemoryId, PersonId, ProjectId, SessionId, Visible, from_micros, source,
    text::{self, View},
    tidy_all,
};
use mempane_protocol::{
    AccessReport, Action, Correction, Excerpt, Holder, Language, Purpose, Reader, Result, SourceType,
    SubjectExport, Whose, errors, json,
};
use mempane_store::{lineage, memories, people, reviews, sessions};

use super::{
    mask::{HIDDEN, Mask},
    records,
    report_page::{self, RIGHTS},
};
use crate::{
    context::{ReadContext, audit},
    methods::session,
    rules::{
        present, readers,
        subject::Subject,
        traces::{self, Finding},
    },
    transactions::Call,
};

pub fn export(call: &Call, params: SubjectExport) -> Result<AccessReport> {
    // The report names every recipient, so it waits for the reads that are not in the log yet.
    call.index_mentions()?;
    call.read(|cx| {
        let subject = Subject::resolve(cx, &params.subject)?
            .counting_as(Whose::Theirs, params.include.iter().flatten().cloned())
            .counting_as(Whose::SomebodyElses, params.exclude.iter().flatten().cloned());
        report(cx, &subject, &subject.found(cx)?, &params)
    })
}

struct Draft<'a> {
    cx: &'a ReadContext<'a>,
    subject: &'a Subject,
    /// Which of a wording's languages.
    language: usize,
    report: AccessReport,
}

impl Draft<'_> {
    fn add_purpose(&mut self, project: &ProjectId, own_purpose: Option<String>) -> Result<()> {
        let project =
            self.cx.directory()?.project(project).map(|own| own.content.clone()).unwrap_or_default();
        let purpose = Purpose {
            project: project.name,
            purpose: own_purpose.or(project.purpose),
            legal_basis: project.legal_basis,
        };
        self.report.purposes.extend(Some(purpose).filter(|purpose| !self.report.purposes.contains(purpose)));
        Ok(())
    }

    /// Of what is built on other memories too: the sentences that name the person, or that come from one of theirs.
    fn their_part(&self, record: &Visible, theirs: &HashSet<MemoryId>) -> Result<Option<String>> {
        let parents = memories::get_all(self.cx.db, &lineage::parents(self.cx.db, &record.id)?)?;
        let (own, foreign): (Vec<_>, Vec<_>) = parents.iter().partition(|parent| theirs.contains(&parent.id));
        if foreign.is_empty() {
            return Ok(None);
        }
        let sources: Vec<_> = own.iter().map(|parent| text::canonical(&parent.content.text)).collect();
        let view = View::plain(&record.content.text);
        let shown = |sentence: &str| {
            let said = text::canonical(sentence.trim_end_matches('.'));
            let is_named =
                self.subject.tie(&[sentence], &[]).is_some_and(|tie| tie.whose != Whose::SomebodyElses);
            let is_foreign = foreign
                .iter()
                .any(|parent| said.contains(text::canonical(&parent.content.text).trim_end_matches('.')));
            let is_theirs = (is_named || sources.iter().any(|source| source.contains(&said))) && !is_foreign;
            if is_theirs { sentence.to_owned() } else { HIDDEN.into() }
        };
        Ok(Some(Vec::from_iter(view.sentences().into_iter().map(|place| shown(&view.text[place]))).join(" ")))
    }

    fn add_memory(&mut self, record: &Visible, theirs: &HashSet<MemoryId>) -> Result<()> {
        let cx = self.cx;
        let mut memory = present::as_stored(cx, record.clone())?;
        memory.subjects.retain(|person| Some(person.id.as_str()) == self.subject.id.as_deref());
        memory.derived_from.retain(|id| theirs.contains(&MemoryId::new(id)));
        // An earlier version may have been about somebody else altogether.
        let is_theirs = |people: &[PersonId], said: &str| {
            people.is_empty()
                || self.subject.id.as_ref().is_some_and(|id| people.contains(id))
                || self.subject.names.is_in(said)
        };
        let versions = memories::versions(cx.db, record)?.into_iter();
        let earlier = versions
            .filter(|own| own.content.text != memory.text && is_theirs(&own.subjects, &own.content.text));
        let mut earlier = tidy_all(earlier.map(|version| version.content.text).collect());
        if let Some(part) = self.their_part(record, theirs)? {
            memory.text = part;
            earlier.clear();
        }
        self.add_purpose(&record.project, memory.purpose.clone())?;
        let report = &mut self.report;
        if !earlier.is_empty() {
            let recipients = readers::had_earlier_text(cx, record)?;
            report.corrections.push(Correction {
                memory: memory.id.clone(),
                at: record.updated_at,
                earlier,
                recipients,
            });
        }
        let proposed = reviews::about(cx.db, &record.id)?.into_iter().filter_map(|item| item.content);
        report.other.extend(proposed.map(|content| Excerpt { holder: Holder::Review, text: content.text }));
        report.inferences.extend(
            matches!(memory.source.r#type, SourceType::Inferred | SourceType::Summary)
                .then(|| memory.id.clone()),
        );
        report.categories.extend(memory.category.clone());
        let origin =
            memory.source.r#ref.as_deref().map(|reference| format!(": {}", source::origin(reference)));
        report.sources.push(
            report_page::source(memory.source.r#type)[self.language].to_owned() + &origin.unwrap_or_default(),
        );
        report.retained_until = report.retained_until.max(memory.purge_at.or(memory.review_at));
        report.memories.push(memory);
        Ok(())
    }

    /// Its agent is both a source and a recipient.
    fn add_session(&mut self, finding: &Finding) -> Result<Vec<String>> {
        let (cx, id) = (self.cx, SessionId::new(&finding.trace.id));
        if let Some(stored) = sessions::get(cx.db, &id)? {
            let recipients = &mut self.report.recipients;
            if recipients.iter().all(|known| known.agent != stored.actor.as_str()) {
                let agent_name = cx.directory()?.agent_name(&stored.actor);
                recipients.push(Reader {
                    agent: stored.actor.to_string(),
                    agent_name,
                    reads: 0,
                    last_at: stored.active_at,
                });
            }
            self.report.retained_until =
                self.report.retained_until.max(Some(session::present(cx, stored)?.expires_at));
        }
        self.report.sources.push(report_page::SESSION[self.language].into());
        let mut texts = match finding.trace.whole {
            Some(true) => [vec![finding.trace.text.clone()], session::state::texts(cx, &id)?].concat(),
            _ => finding.trace.notes.clone().unwrap_or_default(),
        };
        let has_checkpoint = finding.entries.iter().any(|entry| entry.text.is_none());
        texts.extend(has_checkpoint.then(|| report_page::CHECKPOINT[self.language].into()));
        Ok(texts)
    }

    fn add_other(&mut self, finding: &Finding) -> Result<()> {
        let holder = finding.trace.holder;
        self.add_purpose(&ProjectId::new(&finding.trace.project), None)?;
        let texts = if holder == Holder::Session {
            self.add_session(finding)?
        } else {
            self.report.sources.push(report_page::OTHER_VERSION[self.language].into());
            vec![finding.said.clone()]
        };
        self.report.other.extend(texts.into_iter().map(|text| Excerpt { holder, text }));
        Ok(())
    }
}

/// Every text that somebody may have put another person's name into.
fn texts_of(report: &mut AccessReport) -> Vec<&mut String> {
    let mut texts = Vec::new();
    for own in &mut report.memories {
        let labels = [
            &mut own.source.r#ref,
            &mut own.category,
            &mut own.key,
            &mut own.session,
            &mut own.purpose,
            &mut own.quote,
            &mut own.author_name,
        ];
        texts.extend(labels.into_iter().flatten().chain(&mut own.tags).chain([&mut own.text]));
    }
    for correction in &mut report.corrections {
        texts.extend(
            correction
                .earlier
                .iter_mut()
                .chain(correction.recipients.iter_mut().flat_map(|own| &mut own.agent_name)),
        );
    }
    for purpose in &mut report.purposes {
        texts.extend(purpose.purpose.iter_mut().chain([&mut purpose.project]));
    }
    texts.extend(report.other.iter_mut().map(|other| &mut other.text));
    texts.extend(report.recipients.iter_mut().flat_map(|own| &mut own.agent_name));
    texts.extend(report.categories.iter_mut().chain(&mut report.sources));
    texts
}

/// Also for a report that is made of several computers', with the people who are on record here.
pub fn mask(
    cx: &ReadContext,
    report: &mut AccessReport,
    subject: &Subject,
    records: &[Visible],
    chosen: &[String],
) -> Result<()> {
    let sharing: HashSet<_> = records.iter().flat_map(|record| &record.subjects).collect();
    let everybody = people::all(cx.db)?;
    let others = everybody.iter().filter(|(id, _)| Some(id) != subject.id.as_ref());
    let texts = texts_of(report);
    let mut mask = Mask::new(
        &subject.content,
        others.map(|(id, person)| (person, sharing.contains(id))),
        &Vec::from_iter(texts.iter().map(|text| text.as_str())),
        chosen,
    );
    texts.into_iter().for_each(|text| *text = mask.apply(text));
    report.masked += mask.count;
    report.categories = tidy_all(std::mem::take(&mut report.categories));
    report.sources = tidy_all(std::mem::take(&mut report.sources));
    Ok(())
}

/// Of what it discloses. Dates move with each use, and the language may be chosen after the preview.
pub fn digest(cx: &ReadContext, report: &AccessReport) -> String {
    let mut disclosed = report.clone();
    disclosed.sources.clear();
    disclosed.other.retain(|other| !report_page::CHECKPOINT.contains(&other.text.as_str()));
    let person = &report.person;
    let about =
        json(&(&person.name, &person.aliases, &person.external_id, &report.controller, &report.left_out));
    hex::encode(cx.db.secret.hash("report preview", &[about, json(&texts_of(&mut disclosed))]))
}

pub fn report(
    cx: &ReadContext,
    subject: &Subject,
    findings: &[Finding],
    params: &SubjectExport,
) -> Result<AccessReport> {
    let (shown, left_out): (Vec<_>, Vec<_>) = findings
        .iter()
        .filter(|finding| finding.is_theirs())
        .partition(|finding| finding.trace.left_out.is_none());
    let (of_memories, others): (Vec<&Finding>, Vec<_>) =
        shown.into_iter().partition(|finding| finding.trace.holder == Holder::Memory);
    let ids: Vec<_> = of_memories.iter().map(|finding| MemoryId::new(&finding.trace.id)).collect();
    let records = cx.everywhere()?.admit_all(memories::get_all(cx.db, &ids)?);
    let with_parents: Vec<_> = ids
        .iter()
        .cloned()
        .chain(others.iter().filter_map(|own| own.trace.parent.as_ref().map(MemoryId::new)))
        .collect();

    let language = usize::from(params.html == Some(Language::German));
    let mut report = AccessReport {
        person: records::record(cx, &subject.id.clone().unwrap_or_default(), subject.content.clone())?,
        generated_at: cx.now,
        recipients: readers::recipients(cx, &with_parents)?,
        exports: readers::rows(cx, &with_parents, Action::Export)?
            .iter()
            .map(|row| from_micros(row.at))
            .collect(),
        rights: RIGHTS.iter().map(|right| right[language].into()).collect(),
        controller: cx.directory()?.controller(),
        left_out: left_out.iter().filter_map(|finding| finding.trace.left_out).collect(),
        undecided: traces::count_undecided(findings),
        ..Default::default()
    };
    report.exports.dedup();
    report.person.told_apart_by = None;
    let mut draft = Draft { cx, subject, language, report };
    let theirs = HashSet::from_iter(ids);
    records.iter().try_for_each(|record| draft.add_memory(record, &theirs))?;
    others.iter().try_for_each(|finding| draft.add_other(finding))?;
    let mut report = draft.report;
    mask(cx, &mut report, subject, &records, params.mask.as_deref().unwrap_or_default())?;

    let preview = digest(cx, &report);
    if params.expect.as_ref().is_some_and(|expected| *expected != preview) {
        return Err(errors::preview_outdated());
    }
    let is_preview = params.dry_run == Some(true);
    audit::entry(if is_preview { Action::Read } else { Action::Export })
        .code("subject.export")
        .log_reads(cx, &records)?;
    report.preview = is_preview.then_some(preview);
    report.html = params.html.filter(|_| !is_preview).map(|language| report_page::render(&report, language));
    Ok(report)
}
