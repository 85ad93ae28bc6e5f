//! What this computer has about the person in an officer's request.

use mempane_domain::{FirmRequestRow, PersonContent, PersonId, distinct, tidy_all};
use mempane_protocol::{
    AccessReport, Action, Empty, FirmFindings, FirmRule, FirmShow, Keep, RequestType, Result, SubjectErase,
    SubjectExport, errors,
};
use mempane_store::{firm_requests, people};

use super::{requests, status};
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::privacy::{
        access,
        erase::{self, Asker},
        records, rulings,
    },
    rules::{policy, subject::Subject, traces::Finding},
    transactions::Call,
};

/// The preview of an answer that has nothing left to choose.
pub const NOTHING_TO_SHOW: &str = "nothing";

/// The people on record that it may be about, and whether the employee has to choose.
fn candidates(cx: &ReadContext, request: &FirmRequestRow) -> Result<(Vec<PersonId>, bool)> {
    let asked = request.content.as_ref().ok_or_else(errors::request_erased_already)?;
    let with_keys = |person: &PersonContent| {
        let found = people::keys(cx.db, person).into_iter().map(|key| people::with_key(cx.db, key));
        found.collect::<Result<Vec<_>>>().map(|found| found.concat())
    };
    let by_identifier = with_keys(&PersonContent { name: None, ..asked.clone() })?;
    let (mut fitting, mut with_other_id) = (Vec::new(), Vec::new());
    for id in distinct(with_keys(asked)?) {
        let outside_id = people::get(cx.db, &id)?.and_then(|person| person.external_id);
        let may_be_other = request.has_namesake || (outside_id.is_some() && !asked.aliases.is_empty());
        let is_other = may_be_other && !by_identifier.contains(&id);
        if is_other { with_other_id.push(id) } else { fitting.push(id) }
    }
    // The name alone, with an id that the request does not give, may be a namesake's.
    let is_in_doubt = by_identifier.is_empty() && !with_other_id.is_empty();
    fitting.extend(with_other_id.into_iter().filter(|_| is_in_doubt));
    let must_choose = is_in_doubt || fitting.len() > 1;
    Ok((fitting, must_choose))
}

/// Their record here, if they have one, with the names that the request adds.
pub fn subject(cx: &ReadContext, request: &FirmRequestRow) -> Result<Subject> {
    let asked = request.content.clone().ok_or_else(errors::request_erased_already)?;
    let id = match (&request.chosen, candidates(cx, request)?) {
        (Some(chosen), _) => chosen.clone(),
        (None, (ids, true)) => {
            return Err(errors::request_needs_person(
                ids.iter().map(|id| id.as_str()).collect::<Vec<_>>().join(", "),
            ));
        }
        (None, (mut ids, false)) => ids.pop(),
    };
    let mut person = id.as_ref().map(|id| people::get(cx.db, id)).transpose()?.flatten().unwrap_or_default();
    person.name = person.name.or(asked.names().next().cloned());
    let is_new =
        |name: &&String| ![&person.name, &person.external_id].iter().any(|own| own.as_ref() == Some(name));
    person.aliases = tidy_all(person.aliases.iter().chain(asked.names().filter(is_new)).cloned().collect());
    let subject = Subject::new(cx, id, person)?;
    Ok(if request.has_namesake { subject.with_namesake_elsewhere(asked.name) } else { subject })
}

/// `None` if nothing is theirs. Then not even their record is told of, which may be the employee's own.
pub fn report(
    cx: &ReadContext,
    subject: &Subject,
    findings: &[Finding],
    params: &SubjectExport,
) -> Result<Option<AccessReport>> {
    findings.iter().any(Finding::is_theirs).then(|| access::report(cx, subject, findings, params)).transpose()
}

pub fn erasing(keep: Option<Vec<Keep>>) -> SubjectErase {
    SubjectErase { keep, ..Default::default() }
}

pub fn show(call: &Call, params: FirmShow) -> Result<FirmFindings> {
    let caller = policy::on_behalf_of_firm(&call.store.committed().directory, call.caller);
    let call = call.acting_as(&caller);
    call.index_mentions()?;
    let (request, mut found) = call.read(|cx| {
        let request = requests::waiting(cx, &params.id)?;
        let mut found = FirmFindings {
            request: requests::present(&request),
            status: status::of(cx)?,
            ..Default::default()
        };
        if request.content.is_none() {
            return Ok((request, FirmFindings { preview: Some(NOTHING_TO_SHOW.into()), ..found }));
        }
        if let (ids, true) = candidates(cx, &request)? {
            let record = |id: &PersonId| records::record(cx, id, people::get(cx.db, id)?.unwrap_or_default());
            found.candidates = ids.iter().map(record).collect::<Result<_>>()?;
            found.person = request.chosen.clone().map(|chosen| chosen.unwrap_or_default().into());
            if found.person.is_none() {
                return Ok((request, found));
            }
        }
        let subject = subject(cx, &request)?;
        let findings = subject.findings(cx)?;
        let preview = SubjectExport { mask: params.mask.clone(), dry_run: Some(true), ..Default::default() };
        if request.r#type == RequestType::Access {
            found.report = report(cx, &subject, &findings, &preview)?;
        }
        found.preview =
            found.report.as_ref().and_then(|report| report.preview.clone()).or(Some(NOTHING_TO_SHOW.into()));
        found.traces = rulings::readable(cx, findings)?;
        Ok((request, found))
    })?;
    if request.r#type == RequestType::Erasure && request.content.is_some() && found.preview.is_some() {
        let preview = SubjectErase { dry_run: Some(true), ..erasing(params.keep) };
        let _backups = call.store.lock_backups();
        let mut erasure =
            call.rehearse(|cx| erase::erase_traces(cx, subject(cx, &request)?, &preview, Asker::Firm))?;
        erasure.traces = None;
        found.preview.clone_from(&erasure.preview);
        found.erasure = Some(erasure);
    }
    Ok(found)
}

pub fn rule(cx: &WriteContext, params: &FirmRule) -> Result<Empty> {
    let caller = policy::on_behalf_of_firm(&*cx.directory()?, cx.caller);
    let cx = &cx.acting_as(&caller);
    let mut request = requests::waiting(cx, &params.id)?;
    if let Some(person) = &params.person {
        let (ids, _) = candidates(cx, &request)?;
        let chosen = ids.into_iter().find(|id| id.as_str() == person);
        request.chosen =
            Some(if person.is_empty() { None } else { Some(chosen.ok_or_else(errors::no_such_person)?) });
    }
    if let Some(given) = params.rulings.as_ref().filter(|given| !given.is_empty()) {
        request.chosen = Some(Some(rulings::save(cx, &subject(cx, &request)?, given)?));
    }
    firm_requests::save(cx.db, &request)?;
    audit::entry(Action::Firm).code("request_ruled").target(&request.asked).log(cx)?;
    Ok(Empty {})
}
