//! What a computer tells its officer about itself.

use std::collections::BTreeMap;

use mempane_domain::tidy_all;
use mempane_firm::signed;
use mempane_protocol::{
    Access, Action, AuditFindings, Chain, ConcernCount, NamedFile, PolicyInForce, PolicyReport, Result,
    StatusReport, StatusReported,
};
use mempane_store::{
    audit_log::{chain, digests},
    firm,
};

use crate::{
    context::{ReadContext, audit},
    methods::privacy::{findings, processing},
    rules::{own_keys, policy},
    transactions::Call,
};

/// Without its chain.
pub fn of(cx: &ReadContext) -> Result<StatusReport> {
    let directory = cx.directory()?;
    let caller = policy::on_behalf_of_firm(&directory, cx.caller);
    let cx = &cx.acting_as(&caller);
    let is_sample = |id: &str| directory.projects.iter().any(|project| project.sample && project.id == id);
    let mut counts = BTreeMap::new();
    for found in findings::findings(cx, &AuditFindings::default())?.items {
        *counts.entry(found.concern).or_insert(0) += if is_sample(&found.project) { 0 } else { found.count };
    }
    counts.retain(|_, count| *count > 0);
    let assistants = directory.agents.iter().filter(|agent| {
        !agent.sample && agent.revoked_at.is_none() && agent.content.grant.access != Access::Audit
    });
    Ok(StatusReport {
        computer: own_keys::computer_name(cx)?,
        made_at: cx.now,
        version: env!("CARGO_PKG_VERSION").into(),
        policy: directory.firm.file.as_ref().map(|file| PolicyInForce {
            digest: file.policy.as_ref().map(mempane_firm::policy::digest),
            office_key: file.policy.as_ref().and_then(|policy| policy.office_key.clone()),
            readable: file.trouble.is_none(),
            managed: file.is_managed,
        }),
        includes_personal: !caller.leaves_out_personal,
        assistants: tidy_all(assistants.map(|agent| agent.content.name.clone()).collect()),
        findings: counts.into_iter().map(|(concern, count)| ConcernCount { concern, count }).collect(),
        blocked: firm::count_blocked(cx.db, &cx.project_ids(None)?)?,
        processing: processing::here(cx)?,
        chain: Chain::default(),
    })
}

/// With the chain up to this row of the log.
pub fn with_chain(cx: &ReadContext, last: u64) -> Result<StatusReport> {
    let start = digests::start(cx.db)?;
    let (earlier, head) = digests::follow(cx.db, start.clone(), last as i64)?;
    Ok(StatusReport { chain: Chain { intact: chain::verify(cx.db)?.ok, start, earlier, head }, ..of(cx)? })
}

/// Computers can have one name, and their files one folder.
pub fn file_name(cx: &ReadContext, what: &str, ending: &str) -> Result<String> {
    let plain =
        |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "-").chars().take(40).collect::<String>();
    let key = own_keys::of_computer(cx)?.public().fingerprint();
    let key: String =
        key.trim_start_matches("SHA256:").chars().filter(char::is_ascii_alphanumeric).take(8).collect();
    Ok(format!("{what}-{}-{key}.{ending}", plain(&own_keys::computer_name(cx)?)))
}

pub fn report(call: &Call, params: PolicyReport) -> Result<StatusReported> {
    if params.dry_run == Some(true) {
        let status = call.survey(|cx| with_chain(cx, chain::last_number(cx.db)? as u64))?;
        return Ok(StatusReported { status, file: None });
    }
    let row = call.write(|cx| {
        audit::entry(Action::Firm).code(digests::REPORTED).log(cx).and_then(|()| cx.complete_log())
    })?;
    call.survey(|cx| {
        let status = with_chain(cx, row)?;
        let content = signed::write(&status, &own_keys::of_computer(cx)?);
        Ok(StatusReported {
            status,
            file: Some(NamedFile { name: file_name(cx, "status", "txt")?, content }),
        })
    })
}
