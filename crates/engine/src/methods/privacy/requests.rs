//! The register of requests.

use chrono::Months;
use mempane_domain::{PersonId, Scope};
use mempane_protocol::{Action, PrivacyRequest, PrivacyRequests, RequestSave, Result, days, errors};
use mempane_store::{
    new_id,
    requests::{self, RequestRow},
};

use super::records;
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{person, traces::Subject},
};

/// `None` if it is about somebody whom the caller may not hear of.
fn present(cx: &ReadContext, scope: &Scope, request: RequestRow) -> Result<Option<PrivacyRequest>> {
    let is_known = request
        .person
        .as_ref()
        .map(|id| cx.knowledge_of(id))
        .transpose()?
        .is_none_or(|known| known.is_some());
    if !is_known || !scope.may_hear_of(request.person.as_slice()) {
        return Ok(None);
    }
    // A month is counted on this computer's calendar.
    let received = request.received_at.with_timezone(&chrono::Local).naive_local();
    let deadline = days::on_the_clock(received + Months::new(if request.extended { 3 } else { 1 }));
    Ok(Some(PrivacyRequest {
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

pub fn list(cx: &ReadContext) -> Result<PrivacyRequests> {
    let scope = cx.everywhere()?;
    let seen =
        requests::all(cx.db)?.into_iter().filter_map(|request| present(cx, &scope, request).transpose());
    let mut items = seen.collect::<Result<Vec<_>>>()?;
    items.sort_by_key(|request| (request.closed_at.map(std::cmp::Reverse), request.deadline));
    Ok(PrivacyRequests { items })
}

pub fn save(cx: &WriteContext, params: RequestSave) -> Result<PrivacyRequest> {
    let subject = params.subject.as_ref().map(|subject| Subject::resolve(cx, subject)).transpose()?;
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
    requests::save(cx.db, &request)?;
    audit::entry(Action::Request).target(&request.id).log(cx)?;
    get(cx, &request.id)
}
