//! Who has answered an officer's request, and for how long the answers are kept.

use mempane_domain::{AnswerRow, ComputerRow, OfficeRequestRow, PersonId};
use mempane_protocol::{Action, AnswerStanding, ComputerAnswer, RequestOutcome, RequestType, Result, Time};
use mempane_store::{office, requests};

use crate::context::{ReadContext, WriteContext, audit};

fn standing(computer: &ComputerRow, answer: Option<&AnswerRow>) -> AnswerStanding {
    match answer.map(|answer| answer.outcome) {
        Some(RequestOutcome::Fulfilled) => AnswerStanding::Fulfilled,
        Some(RequestOutcome::Partly) => AnswerStanding::Partly,
        Some(RequestOutcome::Declined | RequestOutcome::Withdrawn) => AnswerStanding::Declined,
        None if computer.retired_at.is_some() => AnswerStanding::Retired,
        None => AnswerStanding::Silent,
    }
}

pub fn has_searched(answer: &AnswerRow) -> bool {
    matches!(answer.outcome, RequestOutcome::Fulfilled | RequestOutcome::Partly)
}

/// Of each computer that was in use while the request was open. Those that need the officer come first.
pub fn answers(
    cx: &ReadContext,
    asked: &OfficeRequestRow,
    computers: &[ComputerRow],
) -> Result<Vec<ComputerAnswer>> {
    let given = office::answers_to(cx.db, &asked.id)?;
    let closed_at = requests::get(cx.db, &asked.request)?.and_then(|request| request.closed_at);
    let ended_at = closed_at.map_or(asked.kept_until, |closed| closed.max(asked.issued_at));
    let mut answers = Vec::new();
    for computer in computers {
        let answer = given.iter().find(|answer| answer.computer == computer.fingerprint);
        let was_in_use = computer.accepted_at <= ended_at
            && computer.retired_at.is_none_or(|retired| retired > asked.issued_at);
        answers.extend((was_in_use || answer.is_some()).then(|| ComputerAnswer {
            fingerprint: computer.fingerprint.clone(),
            name: computer.content.status.computer.clone(),
            standing: standing(computer, answer),
            answered_at: answer.map(|answer| answer.answered_at),
            found: answer.map_or(0, |answer| answer.found),
            undecided: answer.map_or(0, |answer| answer.undecided),
            personal_left_out: answer.is_some_and(|answer| !answer.includes_personal && has_searched(answer)),
            receipt: None,
        }));
    }
    answers.sort_by_key(|answer| (answer.standing, answer.name.to_lowercase()));
    Ok(answers)
}

pub fn count_unfinished(answers: &[ComputerAnswer]) -> u32 {
    answers.iter().filter(|answer| answer.standing < AnswerStanding::Fulfilled).count() as u32
}

/// For an entry in the register: how many computers have not answered in full what they were last asked for it.
pub fn unfinished_for(cx: &ReadContext, request: &str) -> Result<u32> {
    match office::requests(cx.db)?.iter().find(|asked| asked.request == request) {
        Some(asked) => Ok(count_unfinished(&answers(cx, asked, &office::computers(cx.db)?)?)),
        None => Ok(0),
    }
}

pub fn requests_about(cx: &ReadContext, person: &PersonId) -> Result<Vec<OfficeRequestRow>> {
    let mut theirs = requests::all(cx.db)?;
    theirs.retain(|request| request.person.as_ref() == Some(person));
    let mut asked = office::requests(cx.db)?;
    asked.retain(|asked| theirs.iter().any(|request| request.id == asked.request));
    Ok(asked)
}

pub fn count_reports_about(cx: &ReadContext, person: &PersonId) -> Result<u32> {
    let mut count = 0;
    for asked in requests_about(cx, person)?.iter().filter(|asked| asked.r#type == RequestType::Access) {
        let has_data = |answer: &&AnswerRow| answer.has_content && answer.found > 0;
        count += office::answers_to(cx.db, &asked.id)?.iter().filter(has_data).count() as u32;
    }
    Ok(count)
}

pub fn drop_report(cx: &WriteContext, answer: &AnswerRow) -> Result<()> {
    office::drop_answer_content(cx.db, &answer.id)?;
    cx.note_erased(&answer.id)
}

/// The name, and what the computers reported. Receipts have nothing about the person, and stay.
fn drop_personal_data(cx: &WriteContext, asked: &OfficeRequestRow) -> Result<()> {
    office::drop_request_content(cx.db, &asked.id)?;
    cx.note_erased(&asked.id)?;
    if asked.r#type == RequestType::Access {
        office::answers_to(cx.db, &asked.id)?.iter().try_for_each(|answer| drop_report(cx, answer))?;
    }
    audit::entry(Action::Firm).code("answers_dropped").target(&asked.id).log(cx)
}

/// Also of requests that have ended, since a manual backup may still have those.
pub fn drop_all_about(cx: &WriteContext, person: &PersonId) -> Result<()> {
    requests_about(cx, person)?.iter().try_for_each(|asked| drop_personal_data(cx, asked))
}

pub fn drop_expired(cx: &WriteContext, now: Time) -> Result<()> {
    let requests = office::requests(cx.db)?;
    let mut expired = requests.iter().filter(|asked| asked.content.is_some() && asked.kept_until <= now);
    expired.try_for_each(|asked| drop_personal_data(cx, asked))
}
