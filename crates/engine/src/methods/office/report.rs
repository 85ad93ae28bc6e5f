//! One access report from all the computers' answers. It does not tell the person which computer had what.

use mempane_domain::distinct;
use mempane_protocol::{
    AccessReport, Action, AnswerStanding, Language, OfficeReport, OfficeReported, RequestType, Result,
    Ruling, errors,
};
use mempane_store::office;

use super::requests;
use crate::{
    context::{ReadContext, audit},
    methods::privacy::{access, records, report_page},
    rules::subject::Subject,
};

fn add_distinct<T: PartialEq>(to: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !to.contains(&item) {
            to.push(item);
        }
    }
}

fn add(report: &mut AccessReport, part: AccessReport) {
    let own = &mut report.person;
    let names = part.person.name.into_iter().chain(part.person.aliases).chain(part.person.external_id);
    let is_new =
        |name: &String| ![&own.name, &own.external_id].iter().any(|known| known.as_ref() == Some(name));
    own.aliases = distinct(own.aliases.iter().cloned().chain(names.filter(is_new)));
    report.memories.extend(part.memories);
    report.inferences.extend(part.inferences);
    report.corrections.extend(part.corrections);
    report.other.extend(part.other);
    add_distinct(&mut report.purposes, part.purposes);
    report.categories.extend(part.categories);
    report.recipients.extend(part.recipients);
    report.exports.extend(part.exports);
    report.retained_until = report.retained_until.max(part.retained_until);
    report.sources.extend(part.sources);
    report.masked = report.masked.saturating_add(part.masked);
    report.left_out.extend(part.left_out);
}

fn leave_out(report: &mut AccessReport, ruling: &Ruling) -> Result<()> {
    let place = report.memories.iter().position(|memory| memory.id == ruling.id);
    report.memories.remove(place.ok_or_else(errors::no_such_trace)?);
    report.inferences.retain(|id| *id != ruling.id);
    report.corrections.retain(|correction| correction.memory != ruling.id);
    report.left_out.push(ruling.left_out.ok_or_else(|| errors::field_required("leave_out.left_out"))?);
    Ok(())
}

pub fn report(cx: &ReadContext, params: &OfficeReport) -> Result<OfficeReported> {
    let asked = requests::stored(cx, &params.id)?;
    if asked.r#type != RequestType::Access {
        return Err(errors::office_report_of_erasure());
    }
    let answers = office::answers_to(cx.db, &asked.id)?;
    // A report that lacked some would seem whole.
    let is_kept = asked.content.is_some() && answers.iter().all(|answer| answer.has_content);
    let person =
        requests::person_of(cx, &asked)?.filter(|_| is_kept).ok_or_else(errors::office_answers_gone)?;
    let subject = Subject::on_record(cx, &person)?;
    let request = requests::present(cx, &asked, &office::computers(cx.db)?)?;
    let is_missing = |standing| matches!(standing, AnswerStanding::Silent | AnswerStanding::Declined);
    let mut report = AccessReport {
        person: records::record(cx, &person, subject.content.clone())?,
        generated_at: cx.now,
        rights: report_page::RIGHTS.iter().map(|[english, _]| (*english).into()).collect(),
        controller: cx.directory()?.controller(),
        undecided: answers.iter().fold(0, |sum, answer| answer.undecided.saturating_add(sum)),
        unanswered: Some(
            request.computers.iter().filter(|computer| is_missing(computer.standing)).count() as u32
        ),
        personal_left_out: Some(request.computers.iter().filter(|own| own.personal_left_out).count() as u32),
        ..Default::default()
    };
    report.person.told_apart_by = None;
    for answer in &answers {
        office::answer_content(cx.db, &answer.id)?.report.into_iter().for_each(|part| add(&mut report, part));
    }
    params.leave_out.iter().flatten().try_for_each(|ruling| leave_out(&mut report, ruling))?;
    report.memories.sort_by_key(|memory| memory.created_at);
    report.exports.sort();
    report.person.memories = report.memories.len() as u32;
    if params.html == Some(Language::German) {
        report_page::into_german(&mut report);
    }
    access::mask(cx, &mut report, &subject, &[], params.mask.as_deref().unwrap_or_default())?;

    let preview = access::digest(cx, &report);
    if params.expect.as_ref().is_some_and(|expected| *expected != preview) {
        return Err(errors::preview_outdated());
    }
    let is_preview = params.dry_run == Some(true);
    audit::entry(if is_preview { Action::Read } else { Action::Export })
        .code("office.report")
        .target(&asked.id)
        .log_read(cx)?;
    report.preview = is_preview.then_some(preview);
    report.html = params.html.filter(|_| !is_preview).map(|language| report_page::render(&report, language));
    Ok(OfficeReported { report, request })
}
