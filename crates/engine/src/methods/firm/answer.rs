//! Answering an officer's request. Nothing leaves or is erased that the employee's preview did not have.

use mempane_domain::FirmRequestRow;
use mempane_firm::{Answer, disk, sealed, signed};
use mempane_protocol::{
    Action, FirmAnswer, FirmAnswered, KeepGround, NamedFile, RequestOutcome, RequestType, Result,
    SubjectErase, SubjectExport, errors, limits,
};
use mempane_store::{audit_log::digests, firm_requests as stored};

use super::{findings, requests, status};
use crate::{
    context::{WriteContext, audit},
    methods::privacy::{
        erase::{self, Asker},
        receipts,
    },
    rules::{firm_requests, own_keys, policy, traces},
    transactions::Call,
};

/// Its status comes last, with the row that logs it.
fn bare(request: &FirmRequestRow, outcome: RequestOutcome) -> Answer {
    Answer {
        request: request.asked.clone(),
        outcome,
        found: 0,
        undecided: 0,
        report: None,
        receipt: None,
        status: Default::default(),
    }
}

fn outcome(is_whole: bool) -> RequestOutcome {
    if is_whole { RequestOutcome::Fulfilled } else { RequestOutcome::Partly }
}

fn disclose(call: &Call, request: &FirmRequestRow, params: &FirmAnswer) -> Result<Answer> {
    let export =
        SubjectExport { mask: params.mask.clone(), expect: params.expect.clone(), ..Default::default() };
    call.read(|cx| {
        let subject = findings::subject(cx, request)?;
        let found = subject.findings(cx)?;
        let report = findings::report(cx, &subject, &found, &export)?;
        if report.is_none() && params.expect.as_deref() != Some(findings::NOTHING_TO_SHOW) {
            return Err(errors::preview_outdated());
        }
        // Encrypted and as text, it grows by a third.
        if format!("{:#}", serde_json::json!(report)).len() as u64 > limits::ANSWER_BYTES / 2 {
            return Err(errors::over_limit("report", disk::in_words(limits::ANSWER_BYTES / 2)));
        }
        let undecided = traces::count_undecided(&found);
        let found = found.iter().filter(|finding| finding.is_theirs()).count() as u32;
        Ok(Answer { found, undecided, report, ..bare(request, outcome(undecided == 0)) })
    })
}

/// Returns the id of its receipt.
fn erase_once(cx: &WriteContext, params: &FirmAnswer) -> Result<String> {
    let mut request = requests::waiting(cx, &params.id)?;
    if request.receipt.is_none() {
        let subject = findings::subject(cx, &request)?;
        // First, so that the receipt does not find the name there.
        firm_requests::drop_name(cx, &request.id)?;
        let erasing = SubjectErase {
            expect: params.expect.clone(),
            transcripts: params.transcripts,
            ..findings::erasing(params.keep.clone())
        };
        request.receipt =
            erase::erase_traces(cx, subject, &erasing, Asker::Firm)?.receipt.map(|owed| owed.id);
        request.chosen = None;
        stored::save(cx.db, &request)?;
    }
    request.receipt.ok_or_else(errors::fault)
}

fn erase(call: &Call, request: &FirmRequestRow, params: &FirmAnswer) -> Result<Answer> {
    let backups = call.store.lock_backups();
    let id = call.write(|cx| erase_once(cx, params))?;
    drop(backups);
    let _ = receipts::finish_erasures(call);
    let receipt = call.peek(receipts::list)?.items.into_iter().find(|issued| issued.id == id);
    let receipt = receipt.ok_or_else(errors::receipt_delayed)?;
    let undecided = receipt.undecided.unwrap_or(0);
    let is_all_gone =
        undecided == 0 && receipt.kept.iter().all(|kept| kept.ground == KeepGround::OtherPerson);
    let found = receipt.memories + receipt.sessions;
    Ok(Answer { found, undecided, receipt: Some(receipt), ..bare(request, outcome(is_all_gone)) })
}

/// Returns its row in the log.
fn note_answered(cx: &WriteContext, id: &str) -> Result<u64> {
    let request = requests::waiting(cx, id)?;
    stored::save(cx.db, &FirmRequestRow { answered_at: Some(cx.now), ..request.clone() })?;
    if request.content.is_some() {
        firm_requests::drop_name(cx, id)?;
    }
    audit::entry(Action::Firm).code(digests::ANSWERED).target(&request.asked).log(cx)?;
    cx.complete_log()
}

pub fn answer(call: &Call, params: FirmAnswer) -> Result<FirmAnswered> {
    let caller = policy::on_behalf_of_firm(&call.store.committed().directory, call.caller);
    let call = &call.acting_as(&caller);
    call.index_mentions()?;
    let request = call.peek(|cx| requests::waiting(cx, &params.id))?;
    let mut answer = match request.r#type {
        // What is erased already cannot be declined.
        _ if params.decline == Some(true) && request.receipt.is_none() => {
            bare(&request, RequestOutcome::Declined)
        }
        _ if params.expect.is_none() && request.receipt.is_none() => {
            return Err(errors::answer_needs_preview());
        }
        RequestType::Erasure => erase(call, &request, &params)?,
        _ => disclose(call, &request, &params)?,
    };
    // From here on it is not cancelled: the request would count as answered, and the answer be lost.
    let call = Call { progress: &Default::default(), ..*call };
    let row = call.write(|cx| note_answered(cx, &params.id))?;
    let file = call.survey(|cx| {
        answer.status = status::with_chain(cx, row)?;
        let content = sealed::seal(&signed::write(&answer, &own_keys::of_computer(cx)?), &request.reply_to)?;
        Ok(NamedFile { name: status::file_name(cx, &format!("answer-{}", request.asked), "age")?, content })
    })?;
    let Answer { outcome, found, undecided, receipt, .. } = answer;
    Ok(FirmAnswered { outcome, found, undecided, receipt, file })
}
