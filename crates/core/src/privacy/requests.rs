//! The register of requests. It has dates and codes, so it can outlast the person.

use chrono::Months;
use mempane_protocol::{Action, Error, PrivacyRequest, PrivacyRequests, RequestSave, Result, days};

use super::{people, traces::Subject};
use crate::{
    op::Op,
    person,
    store::{Columns, micros, new_id},
};

fn select(op: &Op, id: Option<&str>) -> Result<Vec<PrivacyRequest>> {
    let sql = "SELECT id, type, person, received_at, identity_checked, extended, outcome, closed_at, receipt
               FROM requests WHERE id = coalesce(?, id)";
    let rows = op.db.all(sql, [id], |row| {
        let (received_at, extended, closed_at) = (row.time(3)?, row.get(5)?, row.maybe_time(7)?);
        // A month is counted on this computer's calendar.
        let deadline = days::on_the_clock(
            received_at.with_timezone(&chrono::Local).naive_local()
                + Months::new(if extended { 3 } else { 1 }),
        );
        let request = PrivacyRequest {
            id: row.get(0)?,
            r#type: row.word(1)?,
            subject: None,
            received_at,
            identity_checked: row.get(4)?,
            extended,
            deadline,
            overdue: closed_at.is_none() && days::of(deadline) < days::of(op.now),
            outcome: row.word(6).ok(),
            closed_at,
            receipt: row.get(8)?,
        };
        Ok((request, row.get::<_, Option<String>>(2)?))
    })?;
    let (scope, mut requests) = (crate::scope::Scope::everywhere(op)?, Vec::new());
    for (request, person) in rows {
        let is_known = person
            .as_ref()
            .map(|id| person::knowledge(op, id))
            .transpose()?
            .is_none_or(|known| known.is_some());
        if is_known && scope.may_hear_of(person.as_slice()) {
            requests.push(PrivacyRequest {
                subject: person.map(|id| person::present(op, &id)).transpose()?,
                ..request
            });
        }
    }
    Ok(requests)
}

pub fn get(op: &Op, id: &str) -> Result<PrivacyRequest> {
    select(op, Some(id))?.pop().ok_or_else(|| Error::not_found("request"))
}

pub fn list(op: &Op) -> Result<PrivacyRequests> {
    let mut items = select(op, None)?;
    items.sort_by_key(|request| (request.closed_at.map(std::cmp::Reverse), request.deadline));
    Ok(PrivacyRequests { items })
}

pub fn save(op: &Op, params: RequestSave) -> Result<PrivacyRequest> {
    let subject = params.subject.as_ref().map(|subject| Subject::resolve(op, subject)).transpose()?;
    let person = subject
        .map(|subject| people::keep(op, subject.id.as_deref(), subject.content))
        .transpose()?
        .map(|person| person.id);
    let id = match (params.id, params.r#type.filter(|_| person.is_some())) {
        (Some(id), _) => get(op, &id)?.id,
        (None, Some(r#type)) => {
            let id = new_id("req");
            op.db.run(
                "INSERT INTO requests (id, type, received_at) VALUES (?, ?, ?)",
                (&id, r#type.as_str(), micros(op.now)),
            )?;
            id
        }
        (None, None) => return Err(Error::invalid("A new request needs a `type` and a `subject`.")),
    };
    op.db.run(
        "UPDATE requests SET type = coalesce(?, type), person = coalesce(?, person), received_at = coalesce(?, received_at),
             identity_checked = coalesce(?, identity_checked), extended = coalesce(?, extended) WHERE id = ?",
        (params.r#type.map(|word| word.as_str()), person, params.received_at.map(micros), params.identity_checked, params.extended, &id),
    )?;
    if let Some(outcome) = params.outcome {
        let closing = (outcome.map(|word| word.as_str()), outcome.map(|_| micros(op.now)), &id);
        op.db.run("UPDATE requests SET outcome = ?, closed_at = ? WHERE id = ?", closing)?;
    }
    people::changed(op, &id, Action::Request)?;
    get(op, &id)
}
