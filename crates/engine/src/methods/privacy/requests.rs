//! The register of requests.

use chrono::Months;
use mempane_domain::{PersonId, Scope, described, text, tidy_all};
use mempane_protocol::{
    Action, PersonRef, PrivacyRequest, PrivacyRequests, Reminder, RequestOutcome, RequestSave, RequestType,
    Result, days, errors,
};
use mempane_store::{
    new_id, people,
    requests::{self, RequestRow},
};

use super::{receipts, records};
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{office, person, subject::Subject, traces},
};

/// `None` if it is about somebody whom the caller may not hear of.
fn present(cx: &ReadContext, scope: &Scope, request: RequestRow) -> Result<Option<PrivacyRequest>> {
    let is_known = match &request.person {
        Some(id) => cx.knowledge_of(id)?.is_some(),
        None => {
            cx.is_owner()
                || receipts::list(cx)?.items.iter().any(|own| request.receipt.as_ref() == Some(&own.id))
        }
    };
    if !is_known || !scope.may_hear_of(request.person.as_slice()) {
        return Ok(None);
    }
    // A month is counted on this computer's calendar.
    let received = request.received_at.with_timezone(&chrono::Local).naive_local();
    let deadline = days::on_the_clock(received + Months::new(if request.extended { 3 } else { 1 }));
    let is_open = request.closed_at.is_none();
    let is_restricted = cx.directory()?.restricts(request.person.as_slice());
    let changes_data = matches!(request.r#type, RequestType::Rectification | RequestType::Erasure);
    // Recipients are told of what was done, so that reminder outlasts the request for a while.
    let was_just_done = matches!(request.outcome, Some(RequestOutcome::Fulfilled | RequestOutcome::Partly))
        && request.closed_at.is_some_and(|closed| cx.now < closed + Months::new(1));
    let reminders = [
        (Reminder::AnnounceExtension, is_open && request.extended),
        (Reminder::TellRecipients, (is_open || was_just_done) && (changes_data || is_restricted)),
        (Reminder::TellBeforeLifting, is_restricted),
    ];
    Ok(Some(PrivacyRequest {
        reminders: reminders
            .into_iter()
            .filter_map(|(reminder, applies)| applies.then_some(reminder))
            .collect(),
        announce_by: days::on_the_clock(received + Months::new(1)),
        id: request.id,
        r#type: request.r#type,
        subject: request.person.map(|id| person::present(cx, &id)).transpose()?,
        received_at: request.received_at,
        identity_checked: request.identity_checked,
        extended: request.extended,
        deadline,
        overdue: request.closed_at.is_none() && days::of(deadline) < days::of(cx.now),
        outcome: request.outcome,
        closed_at: request.closed_at,
        receipt: request.receipt,
    }))
}

fn stored(cx: &ReadContext, id: &str) -> Result<RequestRow> {
    requests::get(cx.db, id)?.ok_or_else(errors::no_such_request)
}

pub fn get(cx: &ReadContext, id: &str) -> Result<PrivacyRequest> {
    present(cx, &cx.everywhere()?, stored(cx, id)?)?.ok_or_else(errors::no_such_request)
}

/// The one that is named, if an erasure answers it. Erasing answers no request for access, but their open one for erasure.
pub fn answered_by_erasure(
    cx: &ReadContext,
    person: Option<&PersonId>,
    named: Option<&str>,
) -> Result<Option<RequestRow>> {
    let named = named.map(|id| stored(cx, id)).transpose()?;
    if named.as_ref().is_some_and(|request| request.person.as_ref() != person) {
        return Err(errors::request_of_another());
    }
    let is_waiting = |request: &RequestRow| {
        request.r#type == RequestType::Erasure
            && request.closed_at.is_none()
            && person.is_some()
            && request.person.as_ref() == person
    };
    let named =
        named.filter(|request| matches!(request.r#type, RequestType::Erasure | RequestType::Objection));
    Ok(named.or(requests::all(cx.db)?.into_iter().find(is_waiting)))
}

fn require_all_decided(cx: &ReadContext, person: &PersonId) -> Result<()> {
    let subject = Subject::on_record(cx, person)?;
    match traces::count_undecided(&subject.findings(cx)?) {
        0 => Ok(()),
        count => Err(errors::fulfilled_with_undecided(count)),
    }
}

pub fn list(cx: &ReadContext) -> Result<PrivacyRequests> {
    let scope = cx.everywhere()?;
    let seen =
        requests::all(cx.db)?.into_iter().filter_map(|request| present(cx, &scope, request).transpose());
    let mut items = seen.collect::<Result<Vec<_>>>()?;
    items.sort_by_key(|request| (request.closed_at.map(std::cmp::Reverse), request.deadline));
    Ok(PrivacyRequests { items })
}

/// A name alone does not say that the record of that name is theirs. Otherwise each would get the other's data.
pub fn whom_it_means(cx: &ReadContext, reference: &PersonRef, given: &[String]) -> Result<PersonRef> {
    let said = described(reference);
    if said.name.is_none() || said.external_id.is_some() || given.is_empty() {
        return Ok(reference.clone());
    }
    let (mut fitting, mut others) = (Vec::new(), Vec::new());
    for id in cx.known_people_fitting(reference)? {
        let record = people::get(cx.db, &id)?.unwrap_or_default();
        let known: Vec<_> = record.external_id.into_iter().chain(record.aliases).collect();
        let is_known =
            |own: &String| known.iter().any(|known| text::canonical(known) == text::canonical(own));
        if given.iter().chain(&said.name).any(is_known) { fitting.push(id) } else { others.push((id, known)) }
    }
    match (fitting.as_slice(), others.as_slice()) {
        ([id], _) => Ok(PersonRef::Known { id: id.to_string() }),
        ([], [(id, known)]) if !known.is_empty() => {
            Err(errors::request_may_be_namesakes(id, known.join(", ")))
        }
        _ => Ok(reference.clone()),
    }
}

fn subject_of(cx: &ReadContext, reference: &PersonRef, params: &RequestSave) -> Result<Subject> {
    if params.namesake == Some(true) {
        return Subject::new(cx, None, described(reference));
    }
    Subject::resolve(cx, &whom_it_means(cx, reference, params.identifiers.as_deref().unwrap_or_default())?)
}

pub fn save(cx: &WriteContext, params: RequestSave) -> Result<PrivacyRequest> {
    let subject = params.subject.as_ref().map(|subject| subject_of(cx, subject, &params)).transpose()?;
    let person =
        subject.map(|subject| records::keep(cx, subject.id.as_ref(), subject.content)).transpose()?;
    let old = match params.id {
        Some(id) => stored(cx, &id)?,
        None if params.r#type.is_some() && person.is_some() => {
            RequestRow { id: new_id("req"), received_at: cx.now, ..Default::default() }
        }
        None => return Err(errors::request_incomplete()),
    };
    let request = RequestRow {
        r#type: params.r#type.unwrap_or(old.r#type),
        person: person.map(|person| PersonId::new(person.id)).or(old.person),
        received_at: params.received_at.unwrap_or(old.received_at),
        identity_checked: params.identity_checked.unwrap_or(old.identity_checked),
        extended: params.extended.unwrap_or(old.extended),
        outcome: params.outcome.unwrap_or(old.outcome),
        closed_at: params.outcome.map_or(old.closed_at, |outcome| outcome.map(|_| cx.now)),
        ..old
    };
    if let Some((person, identifiers)) = request.person.as_ref().zip(params.identifiers) {
        let mut content = people::get(cx.db, person)?.unwrap_or_default();
        content.aliases = tidy_all([content.aliases, identifiers].concat());
        records::keep(cx, Some(person), content)?;
    }
    if params.outcome == Some(Some(RequestOutcome::Fulfilled)) {
        request.person.iter().try_for_each(|person| require_all_decided(cx, person))?;
        if let count @ 1.. = office::unfinished_for(cx, &request.id)? {
            return Err(errors::fulfilled_with_unanswered(count));
        }
    }
    requests::save(cx.db, &request)?;
    audit::entry(Action::Request).target(&request.id).log(cx)?;
    get(cx, &request.id)
}
