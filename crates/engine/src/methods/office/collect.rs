//! Takes in a folder of status reports and answers, in any order and as often as it is asked to.

use std::{collections::BTreeSet, path::Path};

use mempane_domain::{AnswerContent, AnswerRow, ComputerContent, ComputerRow, OfficeRequestRow};
use mempane_firm::{Answer, Kind, PublicKey, disk, sealed, signed};
use mempane_protocol::{
    Action, Collected, ErrorCode, OfficeCollect, RefusedFile, RequestOutcome, RequestType, Result, Signer,
    StatusReport, errors, limits,
};
use mempane_store::{new_id, office};

use super::{computers, requests};
use crate::{
    context::{WriteContext, audit},
    methods::privacy::receipts,
    rules::{
        office::{drop_report, requests_about},
        own_keys,
    },
    transactions::Call,
};

/// A file whose signature holds.
struct Delivery {
    key: PublicKey,
    status: StatusReport,
    answer: Option<Answer>,
}

/// `None` for a request, which may share the folder.
fn read(path: &Path, identity: &sealed::Identity) -> Result<Option<Delivery>> {
    let file = disk::read(path, limits::ANSWER_BYTES)?;
    if sealed::is_sealed(&file) {
        let (answer, key) = signed::read::<Answer>(&identity.open(&file)?[..], errors::not_report_or_answer)?;
        return Ok(Some(Delivery { key, status: answer.status.clone(), answer: Some(answer) }));
    }
    let reader =
        signed::Reader::open(&file[..], &[Kind::Status, Kind::Request], errors::not_report_or_answer)?;
    let report = (reader.kind == Kind::Status).then(|| reader.document()).transpose()?;
    Ok(report.map(|(status, key)| Delivery { key, status, answer: None }))
}

#[derive(Default)]
struct Taken {
    is_unknown: bool,
    is_accepted_now: bool,
    has_new_status: bool,
    /// The request that has a new answer.
    answered: Option<String>,
}

/// An erasure on a computer takes with it what that computer had reported before the officer asked for the erasure. What
/// came in since may not have been seen yet.
fn drop_earlier_reports(cx: &WriteContext, erasure: &OfficeRequestRow, computer: &str) -> Result<()> {
    let Some(person) = requests::person_of(cx, erasure)? else { return Ok(()) };
    for access in requests_about(cx, &person)?.iter().filter(|asked| asked.r#type == RequestType::Access) {
        let mut answers = office::answers_to(cx.db, &access.id)?;
        answers.retain(|own| {
            own.computer == computer && own.has_content && own.collected_at <= erasure.issued_at
        });
        answers.iter().try_for_each(|answer| drop_report(cx, answer))?;
    }
    Ok(())
}

/// Returns whether it was new.
fn take_answer(cx: &WriteContext, computer: &str, answer: &Answer) -> Result<bool> {
    let asked = office::requests(cx.db)?.into_iter().find(|asked| asked.id == answer.request);
    let asked = asked.ok_or_else(errors::answer_to_unknown_request)?;
    let earlier =
        office::answers_to(cx.db, &asked.id)?.into_iter().find(|earlier| earlier.computer == computer);
    let (seq, answered_at) = (answer.status.chain.head.seq as i64, answer.status.made_at);
    // Either tells that it is later: a clock can go back, and so can a store.
    if earlier.as_ref().is_some_and(|earlier| seq <= earlier.seq && answered_at <= earlier.answered_at) {
        return Ok(false);
    }
    let is_access = asked.r#type == RequestType::Access;
    if is_access && (asked.content.is_none() || asked.kept_until <= cx.now) {
        return Err(errors::answer_too_late());
    }
    let is_own = |receipt| signed::signer_of(receipt).is_ok_and(|key| key.fingerprint() == computer);
    let has_erased = !is_access && answer.outcome != RequestOutcome::Declined;
    if has_erased && !answer.receipt.as_ref().is_some_and(is_own) {
        return Err(errors::answer_with_false_receipt());
    }
    let row = AnswerRow {
        id: earlier.map_or_else(|| new_id("ans"), |earlier| earlier.id),
        request: asked.id.clone(),
        computer: computer.into(),
        seq,
        answered_at,
        collected_at: cx.now,
        outcome: answer.outcome,
        found: answer.found,
        undecided: answer.undecided,
        includes_personal: answer.status.includes_personal,
        has_content: true,
    };
    let content = AnswerContent {
        report: answer.report.clone().filter(|_| is_access),
        receipt: answer.receipt.clone().filter(|_| has_erased),
    };
    office::save_answer(cx.db, &row, &cx.screen(content)?)?;
    if has_erased {
        drop_earlier_reports(cx, &asked, computer)?;
    }
    audit::entry(Action::Firm).code("answer_collected").target(&asked.id).log(cx)?;
    Ok(true)
}

fn take(cx: &WriteContext, delivery: &Delivery, params: &OfficeCollect) -> Result<Taken> {
    let (fingerprint, status) = (delivery.key.fingerprint(), &delivery.status);
    if !limits::is_writable(status.made_at) {
        return Err(errors::not_report_or_answer());
    }
    let mut taken = Taken::default();
    match office::computer(cx.db, &fingerprint)? {
        Some(computer) if computer.retired_at.is_some() => return Err(errors::computer_retired()),
        Some(computer) => {
            if let Some(content) = computers::with_report(&computer.content, status) {
                computers::save(cx, &ComputerRow { content, ..computer }, "status_collected")?;
                taken.has_new_status = true;
            }
        }
        None if params.accept_new == Some(true)
            || params.accept.iter().flatten().any(|own| *own == fingerprint) =>
        {
            let content = ComputerContent {
                vouched: computers::marks(&status.chain),
                status: status.clone(),
                ..Default::default()
            };
            let computer = ComputerRow {
                fingerprint: fingerprint.clone(),
                accepted_at: cx.now,
                retired_at: None,
                content,
            };
            computers::save(cx, &computer, "computer_accepted")?;
            (taken.is_accepted_now, taken.has_new_status) = (true, true);
        }
        None => return Ok(Taken { is_unknown: true, ..taken }),
    }
    if let Some(answer) = &delivery.answer {
        taken.answered = take_answer(cx, &fingerprint, answer)?.then(|| answer.request.clone());
    }
    Ok(taken)
}

pub fn collect(call: &Call, params: OfficeCollect) -> Result<Collected> {
    let identity = call.peek(own_keys::of_office)?.identity;
    let files = disk::files_in(Path::new(&params.folder))?;
    let mut collected = Collected::default();
    let mut answered = BTreeSet::new();
    for (done, path) in files.iter().enumerate() {
        call.progress.advance(done, files.len())?;
        let mut take_file = || {
            let Some(delivery) = read(path, &identity)? else { return Ok(()) };
            let taken = call.write(|cx| take(cx, &delivery, &params))?;
            let signer =
                Signer { fingerprint: delivery.key.fingerprint(), name: Some(delivery.status.computer) };
            if taken.is_accepted_now {
                collected.accepted.push(signer);
            } else if taken.is_unknown
                && collected.unknown.iter().all(|own| own.fingerprint != signer.fingerprint)
            {
                collected.unknown.push(signer);
            }
            collected.reports += u32::from(taken.has_new_status && delivery.answer.is_none());
            collected.answers += u32::from(taken.answered.is_some());
            answered.extend(taken.answered);
            Ok::<_, mempane_protocol::Error>(())
        };
        match take_file() {
            Err(error) if matches!(error.code, ErrorCode::Invalid | ErrorCode::TooLarge) => {
                collected.refused.push(RefusedFile { path: path.to_string_lossy().into(), error })
            }
            other => other?,
        }
    }
    // The service does it too, a little later.
    let _ = receipts::finish_erasures(call);
    call.read(|cx| {
        let all = office::requests(cx.db)?;
        let asked = all.iter().find(|asked| answered.contains(&asked.id)).or(all.first());
        let request =
            asked.map(|asked| requests::present(cx, asked, &office::computers(cx.db)?)).transpose()?;
        Ok(Collected {
            answered: request.as_ref().map_or(0, |request| request.answered),
            request,
            ..collected.clone()
        })
    })
}
