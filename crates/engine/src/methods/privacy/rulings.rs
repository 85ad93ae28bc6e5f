//! A person's traces, and the officer's word on whose each is.

use mempane_domain::{PersonId, ProjectId, SessionId, as_ids};
use mempane_protocol::{
    Action, BySubject, Dossier, Holder, Result, Ruling, SubjectRule, Trace, Whose, errors,
};
use mempane_store::{
    memories,
    rulings::{self, RulingRow},
};

use super::records;
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::session,
    rules::{restrictions, subject::Subject, traces::Finding},
};

pub fn readable(cx: &ReadContext, findings: Vec<Finding>) -> Result<Vec<Trace>> {
    let mut traces: Vec<_> = findings.into_iter().map(|finding| finding.trace).collect();
    // All that an erasure would take can be read first.
    for trace in traces.iter_mut().filter(|trace| trace.whole == Some(true)) {
        trace.notes = Some(session::state::texts(cx, &SessionId::new(&trace.id))?);
    }
    Ok(traces)
}

fn dossier(cx: &ReadContext, subject: Subject) -> Result<Dossier> {
    let traces = readable(cx, subject.found(cx)?)?;
    Ok(Dossier { traces, person: records::record(cx, &subject.id.unwrap_or_default(), subject.content)? })
}

pub fn find(cx: &ReadContext, params: &BySubject) -> Result<Dossier> {
    let dossier = dossier(cx, Subject::resolve(cx, &params.subject)?)?;
    if !cx.is_owner() {
        let ids: Vec<_> = dossier.traces.iter().map(|trace| trace.id.clone()).collect();
        let seen = cx.everywhere()?.admit_all(memories::get_all(cx.db, &as_ids(&ids))?);
        audit::entry(Action::Read).code("subject.find").log_reads(cx, &seen)?;
        for session in dossier.traces.iter().filter(|trace| trace.holder == Holder::Session) {
            let entry =
                audit::entry(Action::Read).code("subject.find").session(Some(SessionId::new(&session.id)));
            entry.project(&ProjectId::new(&session.project)).log_read(cx)?;
        }
    }
    Ok(dossier)
}

pub fn rule(cx: &WriteContext, params: &SubjectRule) -> Result<Dossier> {
    let subject = Subject::resolve(cx, &params.subject)?;
    let person = save(cx, &subject, &params.rulings)?;
    dossier(cx, Subject::new(cx, Some(person), subject.content)?)
}

/// Rulings hang on a record, so somebody without one gets one.
pub fn save(cx: &WriteContext, subject: &Subject, given: &[Ruling]) -> Result<PersonId> {
    let findings = subject.found(cx)?;
    let person = PersonId::new(records::keep(cx, subject.id.as_ref(), subject.content.clone())?.id);
    for ruling in given {
        let finding = findings
            .iter()
            .find(|finding| finding.trace.id == ruling.id)
            .ok_or_else(errors::no_such_trace)?;
        let whose = ruling.whose.or(ruling.left_out.map(|_| Whose::Theirs));
        let row = whose.map(|whose| RulingRow {
            said: rulings::hash_of(cx.db, &finding.said),
            whose,
            left_out: ruling.left_out.filter(|_| whose == Whose::Theirs),
        });
        rulings::save(cx.db, &person, &ruling.id, row)?;
    }
    restrictions::enforce(cx)?;
    audit::entry(Action::PersonUpdate).target(&person).code("subject.rule").log(cx)?;
    Ok(person)
}
