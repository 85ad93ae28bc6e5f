//! The officer's requests that wait on this computer.

use std::path::Path;

use mempane_domain::{FirmRequestRow, PersonContent, tidy, tidy_all};
use mempane_firm::{PublicKey, Request, disk, sealed, signed};
use mempane_protocol::{
    Action, FirmOpen, FirmRequest, FirmRequests, RequestType, Result, days, errors, limits,
};
use mempane_store::{firm_requests, new_id};

use crate::{
    context::{Notice, ReadContext, WriteContext, audit},
    rules::own_keys,
    transactions::Call,
};

pub fn present(request: &FirmRequestRow) -> FirmRequest {
    let person = request.content.clone().unwrap_or_default();
    FirmRequest {
        id: request.id.clone(),
        r#type: request.r#type,
        name: person.name,
        identifiers: person.aliases,
        issued_at: request.issued_at,
        due_at: request.due_at,
    }
}

/// A policy that cannot be read may name another officer by now.
fn require_from_office(cx: &ReadContext, signer: &str) -> Result<()> {
    if let Some(trouble) = cx.directory()?.firm.trouble() {
        return Err(trouble.clone());
    }
    let office = own_keys::of_firms_office(cx)?.ok_or_else(errors::request_without_office)?;
    if office.fingerprint() == signer { Ok(()) } else { Err(errors::request_from_other_key()) }
}

fn require_open(cx: &ReadContext, request: &FirmRequestRow) -> Result<()> {
    require_from_office(cx, &request.signer)?;
    match request.answered_at {
        Some(answered) => Err(errors::request_answered(days::of(answered))),
        None if request.expires_at <= cx.now => Err(errors::request_expired(days::of(request.expires_at))),
        None => Ok(()),
    }
}

fn has_work(request: &FirmRequestRow) -> bool {
    request.content.is_some() || request.receipt.is_some()
}

pub fn waiting(cx: &ReadContext, id: &str) -> Result<FirmRequestRow> {
    let request = firm_requests::all(cx.db)?.into_iter().find(|request| request.id == id);
    let request = request.ok_or_else(errors::no_such_request)?;
    require_open(cx, &request)?;
    if has_work(&request) { Ok(request) } else { Err(errors::no_such_request()) }
}

pub fn list(cx: &ReadContext) -> Result<FirmRequests> {
    let mut requests = firm_requests::all(cx.db)?;
    requests.retain(|request| has_work(request) && require_open(cx, request).is_ok());
    requests.sort_by_key(|request| request.r#type);
    Ok(FirmRequests { items: requests.iter().map(present).collect() })
}

/// What is stored beside its text must be free of any.
fn is_well_formed(request: &Request) -> bool {
    let number = request.id.strip_prefix("ask_").unwrap_or_default();
    number.len() == 16
        && number.chars().all(|digit| digit.is_ascii_hexdigit())
        && sealed::is_recipient(&request.reply_to)
        && matches!(request.r#type, RequestType::Access | RequestType::Erasure)
        && (tidy(request.name.clone()).is_some() || !tidy_all(request.identifiers.clone()).is_empty())
        && request.identifiers.len() <= limits::LABELS_PER_FIELD
        && [request.issued_at, request.due_at, request.expires_at].into_iter().all(limits::is_writable)
}

fn take(
    cx: &WriteContext,
    request: &Request,
    signer: &PublicKey,
    again: Option<bool>,
) -> Result<FirmRequest> {
    require_from_office(cx, &signer.fingerprint())?;
    if !is_well_formed(request) {
        return Err(errors::not_a_request());
    }
    let known = firm_requests::all(cx.db)?.into_iter().find(|known| known.asked == request.id);
    let is_waiting = known.as_ref().is_some_and(|known| known.answered_at.is_none() && has_work(known));
    let mut row = known.unwrap_or_else(|| FirmRequestRow {
        id: new_id("frq"),
        asked: request.id.clone(),
        r#type: request.r#type,
        signer: signer.fingerprint(),
        reply_to: request.reply_to.clone(),
        issued_at: request.issued_at,
        due_at: request.due_at,
        expires_at: request.expires_at,
        has_namesake: request.has_namesake,
        ..Default::default()
    });
    row.answered_at.take_if(|_| again == Some(true));
    require_open(cx, &row)?;
    if is_waiting {
        return Ok(present(&row));
    }
    firm_requests::save(cx.db, &row)?;
    if row.receipt.is_none() {
        let (name, aliases) = (tidy(request.name.clone()), tidy_all(request.identifiers.clone()));
        let person = cx.screen(PersonContent { name, aliases, external_id: None })?;
        firm_requests::set_content(cx.db, &row.id, Some(&person))?;
        row.content = Some(person.into_inner());
    }
    // It waits in Review, though in no one project.
    if let Some(personal) = cx.directory()?.projects.iter().find(|project| project.personal) {
        cx.notify(Notice::Review { project: personal.id.clone(), added: 1 });
    }
    audit::entry(Action::Firm).code("request_received").target(&row.asked).log(cx)?;
    Ok(present(&row))
}

pub fn open(call: &Call, params: FirmOpen) -> Result<FirmRequest> {
    let file = disk::open(Path::new(&params.path), limits::POLICY_BYTES)?;
    let (request, signer) = signed::read::<Request>(file, errors::not_a_request)?;
    call.write(|cx| take(cx, &request, &signer, params.again))
}
