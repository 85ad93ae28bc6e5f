//! The owner's handles on the gate: trying a text, allowing a value, and checking what is already stored.

use mempane_protocol::{
    Action, Empty, Error, Finding, GateAllow, GateCheck, GateVerdict, Outcome, ProjectRecheck, Reason,
    ReasonCode, Rechecked, Result, ReviewType, Rule, State,
};

use super::{Door, Fields, Proposal, View, checks::secrets, inspect, judge};
use crate::{
    audit,
    memory::present,
    op::Op,
    review, source,
    store::{
        memories::{self, Content, Record},
        projects::ProjectRow,
    },
};

const FINDINGS_SHOWN: usize = 100;

pub fn check(op: &Op, params: GateCheck) -> Result<GateVerdict> {
    let project = op.project(Some(&params.project))?;
    let source = params.source.unwrap_or_default();
    let proposal = Proposal {
        door: Door::Agent,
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
        supersedes: None,
        arrival: None,
    };
    let (outcome, reasons) = match op.rehearse(|| judge(op, proposal))? {
        Err(reasons) => (Outcome::Refused, reasons),
        Ok(cleared) if cleared.repeats.is_some() => (Outcome::Duplicate, vec![]),
        Ok(cleared) if cleared.holds.is_empty() => (Outcome::Stored, vec![]),
        Ok(cleared) => (Outcome::Held, cleared.holds),
    };
    Ok(GateVerdict { outcome, reasons })
}

pub fn allow(op: &Op, params: GateAllow) -> Result<Empty> {
    if params.value.trim().is_empty() {
        return Err(Error::invalid("`value` is empty."));
    }
    let sql = match params.allowed {
        Some(false) => "DELETE FROM allowed_values WHERE hash = ?",
        _ => "INSERT OR IGNORE INTO allowed_values VALUES (?)",
    };
    op.db.run(sql, [inspect::allowed_value_hash(op.db, &params.value)])?;
    audit::entry(Action::Settings).code("gate.allow").log(op)?;
    Ok(Empty {})
}

/// Each with its line. Passwords are left out: in a file's own markup, too much looks like one.
pub fn credentials_in(file_text: &str) -> Vec<(u32, Reason)> {
    let in_line = |(number, line): (u32, &str)| {
        let hit = secrets::find(&View::plain(line)).into_iter().find(|hit| hit.rule != Rule::Password)?;
        Some((number, hit.rule.into()))
    };
    (1..).zip(file_text.lines()).filter_map(in_line).collect()
}

pub fn is_never_stored(op: &Op, text: &str) -> Result<bool> {
    let content = Content { text: text.into(), ..Default::default() };
    Ok(!inspect::never_stored(op.db, &Fields::of(&content), None)?.is_empty())
}

pub fn gives_orders(text: &str) -> bool {
    !super::checks::behaviour::orders(&View::folded(text)).is_empty()
}

/// The sensitive categories that a stored memory touches, whether or not the project allows them.
pub fn sensitive_reasons(content: &Content) -> Vec<Reason> {
    inspect::sensitive(&Fields::of(content), &[])
}

/// What today's rules say against a stored memory. What the owner confirmed is judged as their own typing.
fn objections(op: &Op, project: &ProjectRow, record: &Record) -> Result<Vec<Reason>> {
    let (rules, content, fields) = (&project.content.rules, &record.content, Fields::of(&record.content));
    let mut reasons = inspect::never_stored(op.db, &fields, Some(rules))?;
    let file = if rules.blocked_sources.is_empty() {
        None
    } else {
        source::of(op, record)?.map(|origin| origin.name)
    };
    reasons.extend(
        inspect::source_objections(content, file.as_deref(), rules)
            .into_iter()
            .filter(|reason| reason.code == ReasonCode::Blocked),
    );
    if !record.confirmed {
        reasons.extend(inspect::sensitive(&fields, &rules.allowed_sensitive));
        if !record.subjects.is_empty()
            && (project.content.purpose.is_none() || project.content.legal_basis.is_none())
        {
            reasons.push(Rule::ThirdParty.into());
        }
    }
    Ok(reasons)
}

pub fn recheck(op: &Op, params: ProjectRecheck) -> Result<Rechecked> {
    let project = op.project(Some(&params.project))?;
    let (mut checked, mut found) = (0, Vec::new());
    memories::each_in(op.db, &project.id, |record| {
        if matches!(record.state, State::Active | State::Archived) {
            checked += 1;
            let reasons = objections(op, &project, &record)?;
            if !reasons.is_empty() {
                found.push((record, reasons));
            }
        }
        Ok(())
    })?;
    if params.apply == Some(true) {
        for (record, reasons) in &mut found {
            review::pause_for(op, record, ReviewType::Recheck, reasons.clone())?;
        }
    }
    let shown = found.iter().take(FINDINGS_SHOWN);
    Ok(Rechecked {
        checked,
        findings: shown
            .map(|(record, reasons)| Finding { memory: present::mention(record), reasons: reasons.clone() })
            .collect(),
        ids: found.into_iter().map(|(record, _)| record.id).collect(),
    })
}
