use std::sync::Arc;

use mempane_domain::Caller;
use mempane_firm::signed;
use mempane_protocol::{
    Action, ChainMark, Error, KeepGround, Receipt, Receipts, RequestOutcome, Result, errors, json,
};
use mempane_store::{
    audit_log::{Search, chain, digests},
    files::scrub,
    ledger, receipts,
    requests::{self, RequestRow},
};

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{office, own_keys},
    transactions::Call,
};

fn seal(cx: &ReadContext, receipt: &Receipt) -> String {
    hex::encode(
        cx.db
            .secret
            .hash("receipt", &[json(&Receipt { seal: String::new(), signature: None, ..receipt.clone() })]),
    )
}

/// Brings the backups up to date with the ledger, and issues the receipts that waited for that.
pub fn finish_erasures(call: &Call) -> Result<()> {
    let system = Caller::system();
    let call = Call { caller: &system, progress: &Arc::default(), ..*call };
    let has_work = call.peek(|cx| Ok(scrub::is_behind(cx.db)? || !receipts::owed(cx.db)?.is_empty()))?;
    if !has_work || !call.store.empty_log() {
        return Ok(());
    }
    let _backups = call.store.lock_backups();
    let (owed, last_entry, scrubbed, head) = call.survey(|cx| {
        let owed = receipts::owed(cx.db)?;
        let scrubbed = scrub::scrub_backups(cx.location(), cx.db, !owed.is_empty())?;
        // Following the whole chain takes long, so it is done before the writer is held.
        let last = if owed.is_empty() { 0 } else { i64::MAX };
        let (_, head) = digests::follow(cx.db, digests::start(cx.db)?, last)?;
        Ok((owed, ledger::last_number(cx.db)?, scrubbed, head))
    })?;
    // Another erasure may have come while it waited for the backups.
    if !call.store.empty_log() {
        return Ok(());
    }
    call.write_slice(|cx| {
        scrub::note_scrubbed(cx.db, last_entry)?;
        owed.into_iter()
            .try_for_each(|receipt| issue(cx, Receipt { backups_scrubbed: scrubbed, ..receipt }, &head))
    })
}

fn issue(cx: &WriteContext, owed: Receipt, followed: &ChainMark) -> Result<()> {
    audit::entry(Action::Receipt).target(&owed.id).log(cx)?;
    let (_, own) = digests::follow(cx.db, followed.clone(), cx.complete_log()? as i64)?;
    let mut receipt =
        Receipt { completed_at: cx.now, audit_seq: own.seq, audit_digest: Some(own.digest), ..owed };
    receipt.seal = seal(cx, &receipt);
    receipts::issue(cx.db, &receipt)?;
    let Some(request) = receipt.request.as_ref().map(|id| requests::get(cx.db, id)).transpose()?.flatten()
    else {
        return Ok(());
    };
    if office::unfinished_for(cx, &request.id)? > 0 {
        return requests::save(cx.db, &RequestRow { receipt: Some(receipt.id), ..request });
    }
    let is_all_gone = receipt.kept.iter().all(|kept| kept.ground == KeepGround::OtherPerson)
        && receipt.undecided.unwrap_or(0) == 0;
    let outcome = if is_all_gone { RequestOutcome::Fulfilled } else { RequestOutcome::Partly };
    requests::save(
        cx.db,
        &RequestRow { receipt: Some(receipt.id), outcome: Some(outcome), closed_at: Some(cx.now), ..request },
    )
}

/// An auditor sees those that concern their projects and no other. One that names none takes a grant of all but Personal.
pub fn list(cx: &ReadContext) -> Result<Receipts> {
    let (directory, granted) = (cx.directory()?, cx.project_ids(None)?);
    let is_granted = |id: &str| granted.iter().any(|own| own.as_str() == id);
    let has_all = directory.projects.iter().all(|project| project.personal || is_granted(&project.id));
    let mut items = receipts::issued(cx.db)?;
    items.retain(|receipt| match receipt.projects.as_deref() {
        _ if cx.is_owner() => true,
        _ if cx.caller.subject.is_some() => false,
        None | Some([]) => has_all,
        Some(projects) => projects.iter().all(|id| is_granted(id)),
    });
    let key = own_keys::of_computer(cx)?;
    Ok(Receipts { items: items.into_iter().map(|receipt| signed::sign_receipt(receipt, &key)).collect() })
}

pub fn parse(given: &serde_json::Value) -> Result<Receipt> {
    let receipt: Receipt = serde_json::from_value(given.clone()).map_err(|_| errors::not_a_receipt())?;
    // A field that was added is a change too.
    if serde_json::json!(receipt) == *given { Ok(receipt) } else { Err(errors::receipt_changed()) }
}

/// For one that this store is to have issued.
pub fn problem_with_own(cx: &ReadContext, receipt: &Receipt) -> Result<Option<Error>> {
    if receipt.seal != seal(cx, receipt) {
        return Ok(Some(errors::receipt_changed()));
    }
    if !chain::verify(cx.db)?.ok {
        return Ok(Some(errors::receipt_chain_broken()));
    }
    let was_pruned = (receipt.audit_seq as i64) < chain::first_number(cx.db)?;
    // Not by its number: a receipt that outlived its store is logged again, further on.
    let is_logged =
        Search::default().with_action(Action::Receipt).with_target(&receipt.id).finds_any(cx.db)?;
    Ok((!is_logged && !was_pruned).then(errors::receipt_not_logged))
}
