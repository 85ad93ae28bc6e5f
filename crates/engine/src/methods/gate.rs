//! The owner's handles on the gate: trying a text, allowing a value, and checking what is already stored.

use std::sync::Arc;

use mempane_domain::{Content, ProjectRow, Record, as_ids, source};
use mempane_gate::{Fields, Proposal, Quoted, Submitter, inspect};
use mempane_protocol::{
    Action, Empty, Finding, GateAllow, GateCheck, GateVerdict, Outcome, ProjectRecheck, Reason, ReasonCode,
    Rechecked, Result, ReviewType, State, errors,
};
use mempane_store::{memories, people};

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{present, queue, screening, sources, user},
    transactions::Call,
};

const FINDINGS_SHOWN: usize = 100;

pub fn check(cx: &WriteContext, params: GateCheck) -> Result<GateVerdict> {
    let project = cx.project(Some(&params.project))?;
    let source = params.source.unwrap_or_default();
    let proposal = Proposal {
        submitter: Submitter::Agent,
        project: &project,
        trust: source::trust(source.r#type),
        content: Content {
            text: params.text,
            kind: params.kind.unwrap_or_default(),
            source,
            ..Default::default()
        },
        named: params.subjects.as_deref().unwrap_or_default(),
        carried: vec![],
        editing: None,
        supersedes: vec![],
        quoted: Quoted::Nothing,
        arrival: None,
    };
    let (outcome, reasons) = match cx.rehearse(|| screening::judge(cx, proposal))? {
        Err(reasons) => (Outcome::Refused, reasons),
        Ok(cleared) if cleared.repeats.is_some() => (Outcome::Duplicate, vec![]),
        Ok(cleared) if cleared.holds.is_empty() => (Outcome::Stored, vec![]),
        Ok(cleared) => (Outcome::Held, cleared.holds),
    };
    Ok(GateVerdict { outcome, reasons })
}

pub fn allow(cx: &WriteContext, params: GateAllow) -> Result<Empty> {
    if params.value.trim().is_empty() {
        return Err(errors::value_empty());
    }
    mempane_store::settings::set_allowed(cx.db, &params.value, params.allowed != Some(false))?;
    audit::entry(Action::Settings).code("gate.allow").log(cx)?;
    Ok(Empty {})
}

/// What today's rules say against a stored memory. What the owner confirmed is judged as their own typing.
fn objections(cx: &ReadContext, project: &Arc<ProjectRow>, record: &Record) -> Result<Vec<Reason>> {
    if !matches!(record.state, State::Active | State::Archived) {
        return Ok(vec![]);
    }
    let rules = &project.content.rules;
    let fields = Fields::of(&record.content);
    let mut reasons = inspect::never_stored(&fields, Some(rules), &cx.directory()?.allowed_values);
    let origin = if rules.blocked_sources.is_empty() { None } else { sources::of(cx, record)? };
    let about_source =
        inspect::source_objections(&record.content, origin.as_ref().map(|origin| &*origin.name), rules);
    reasons.extend(about_source.into_iter().filter(|reason| reason.code == ReasonCode::Blocked));
    if !record.confirmed {
        reasons.extend(inspect::sensitive(&fields, &rules.allowed_sensitive));
        if !project.has_basis() && !user::is_all_of(cx, project, &record.content.text, &record.subjects)? {
            let people =
                record.subjects.iter().map(|id| people::get(cx.db, id)).collect::<Result<Vec<_>>>()?;
            let is_of_business = people.iter().flatten().any(|person| person.external_id.is_some());
            reasons.extend(inspect::about_others(&fields, !people.is_empty(), is_of_business));
        }
    }
    Ok(reasons)
}

/// It searches a snapshot, and keeps the writer only for what it found.
pub fn recheck(call: &Call, params: ProjectRecheck) -> Result<Rechecked> {
    let rechecked = call.read(|cx| find_objectionable(cx, &params.project))?;
    if params.apply == Some(true) {
        call.write(|cx| {
            let project = cx.project(Some(&params.project))?;
            for mut record in memories::get_all(cx.db, &as_ids(&rechecked.ids))? {
                cx.progress().check()?;
                let reasons = objections(cx, &project, &record)?;
                if !reasons.is_empty() {
                    queue::pause_for(cx, &mut record, ReviewType::Recheck, reasons)?;
                }
            }
            Ok(())
        })?;
    }
    Ok(rechecked)
}

fn find_objectionable(cx: &ReadContext, project: &str) -> Result<Rechecked> {
    let project = cx.project(Some(project))?;
    let scope = cx.for_previews()?;
    let mut rechecked = Rechecked::default();
    cx.each_memory(&project.id, |record| {
        rechecked.checked += u32::from(matches!(record.state, State::Active | State::Archived));
        let reasons = objections(cx, &project, &record)?;
        if let Some(memory) = scope.admit(record).filter(|_| !reasons.is_empty()) {
            rechecked.ids.push(memory.id.to_string());
            if rechecked.findings.len() < FINDINGS_SHOWN {
                rechecked.findings.push(Finding { memory: present::mention(&memory), reasons });
            }
        }
        Ok(())
    })?;
    Ok(rechecked)
}
