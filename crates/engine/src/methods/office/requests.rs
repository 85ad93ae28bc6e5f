//! One request to all of the firm's computers.

use chrono::TimeDelta;
use mempane_domain::{ComputerRow, OfficeRequestContent, OfficeRequestRow, PersonId};
use mempane_firm::{Request, signed};
use mempane_protocol::{
    Action, AnswerStanding, NamedFile, OfficeAsk, OfficeRequest, PrivacyRequest, RequestSave, RequestType,
    Result, errors, limits,
};
use mempane_store::{new_id, office, requests};

use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::privacy::requests as register,
    rules::{
        office::{answers, has_searched},
        own_keys, person,
        subject::Subject,
    },
};

/// A deadline that is extended is three months, and a complaint may follow.
const KEPT_DAYS: u32 = 180;

pub fn stored(cx: &ReadContext, id: &str) -> Result<OfficeRequestRow> {
    let asked = office::requests(cx.db)?.into_iter().find(|asked| asked.id == id || asked.request == id);
    asked.ok_or_else(errors::no_such_request)
}

pub fn person_of(cx: &ReadContext, asked: &OfficeRequestRow) -> Result<Option<PersonId>> {
    Ok(requests::get(cx.db, &asked.request)?.and_then(|request| request.person))
}

pub fn present(
    cx: &ReadContext,
    asked: &OfficeRequestRow,
    computers: &[ComputerRow],
) -> Result<OfficeRequest> {
    let computers = answers(cx, asked, computers)?;
    let file = |content: &OfficeRequestContent| NamedFile {
        name: format!("request-{}-{}.txt", asked.r#type, asked.id),
        content: content.file.clone(),
    };
    Ok(OfficeRequest {
        id: asked.id.clone(),
        request: asked.request.clone(),
        r#type: asked.r#type,
        subject: person_of(cx, asked)?.map(|id| person::present(cx, &id)).transpose()?,
        issued_at: asked.issued_at,
        kept_until: asked.kept_until,
        file: asked.content.as_ref().map(file),
        has_report: asked.r#type == RequestType::Access
            && office::answers_to(cx.db, &asked.id)?
                .iter()
                .any(|answer| answer.has_content && has_searched(answer)),
        answered: computers.iter().filter(|computer| computer.answered_at.is_some()).count() as u32,
        silent: computers.iter().filter(|computer| computer.standing == AnswerStanding::Silent).count()
            as u32,
        computers,
    })
}

/// The one that is named, the person's open one of that type, or a new one.
fn enter(cx: &WriteContext, params: OfficeAsk) -> Result<PrivacyRequest> {
    let on_record = params.subject.as_ref().filter(|_| params.namesake != Some(true));
    let given = params.identifiers.as_deref().unwrap_or_default();
    let meant = on_record.map(|subject| register::whom_it_means(cx, subject, given)).transpose()?;
    let known = meant.map(|subject| person::find(cx, &subject)).transpose()?.flatten();
    let open = requests::all(cx.db)?.into_iter().find(|request| {
        known.is_some()
            && request.person == known
            && Some(request.r#type) == params.r#type
            && request.closed_at.is_none()
    });
    let OfficeAsk { r#type, subject, identifiers, namesake, .. } = params;
    match params.request.or(open.map(|request| request.id)) {
        Some(id) => register::save(cx, RequestSave { id: Some(id), identifiers, ..Default::default() }),
        None => {
            register::save(cx, RequestSave { r#type, subject, identifiers, namesake, ..Default::default() })
        }
    }
}

pub fn ask(cx: &WriteContext, params: OfficeAsk) -> Result<OfficeRequest> {
    let keys = own_keys::of_office(cx)?;
    let days = params.keep_days.unwrap_or(KEPT_DAYS);
    if !(1..=limits::LONGEST_DAYS).contains(&days) {
        return Err(errors::keep_days_out_of_range(limits::LONGEST_DAYS));
    }
    let entry = enter(cx, params)?;
    let r#type = match entry.r#type {
        RequestType::Access | RequestType::Portability => RequestType::Access,
        RequestType::Erasure | RequestType::Objection => RequestType::Erasure,
        RequestType::Rectification | RequestType::Restriction => {
            return Err(errors::request_not_for_computers());
        }
    };
    let person = entry.subject.ok_or_else(errors::request_needs_name)?;
    let subject = Subject::on_record(cx, &PersonId::new(person.id))?;
    let (has_namesake, person) = (subject.has_namesake(), subject.content);
    let request = Request {
        has_namesake,
        id: new_id("ask"),
        r#type,
        name: person.name,
        identifiers: person.aliases.into_iter().chain(person.external_id).collect(),
        issued_at: cx.now,
        due_at: entry.deadline,
        expires_at: cx.now + TimeDelta::days(days.into()),
        reply_to: keys.identity.recipient(),
    };
    let content = cx.screen(OfficeRequestContent { file: signed::write(&request, &keys.signing) })?;
    let asked = OfficeRequestRow {
        id: request.id,
        request: entry.id,
        r#type,
        issued_at: cx.now,
        kept_until: request.expires_at,
        content: Some((*content).clone()),
    };
    office::insert_request(cx.db, &asked, &content)?;
    audit::entry(Action::Firm).code("request_issued").target(&asked.id).log(cx)?;
    present(cx, &asked, &office::computers(cx.db)?)
}
