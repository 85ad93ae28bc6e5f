//! A person's traces, and the officer's word on whose each is.

use mempane_domain::{PersonId, SessionId, as_ids};
use mempane_protocol::{Action, BySubject, Dossier, Result, SubjectRule, Whose, errors};
use mempane_store::{
    memories,
    rulings::{self, RulingRow},
};

use super::records;
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::session,
    rules::{restrictions, subject::Subject},
};

fn dossier(cx: &ReadContext, subject: Subject) -> Result<Dossier> {
    let mut traces: Vec<_> = subject.found(cx)?.into_iter().map(|finding| finding.trace).collect();
    // All that an erasure would take can be read first.
    for trace in traces.iter_mut().filter(|trace| trace.whole == Some(true)) {
        trace.notes = Some(session::state::texts(cx, &SessionId::new(&trace.id))?);
    }
    Ok(Dossier { traces, person: records::record(cx, &subject.id.unwrap_or_default(), subject.content)? })
}

pub fn find(cx: &ReadContext, params: &BySubject) -> Result<Dossier> {
    let dossier = dossier(cx, Subject::resolve(cx, &params.subject)?)?;
    if !cx.is_owner() {
        let ids: Vec<_> = dossier.traces.iter().map(|trace| trace.id.clone()).collect();
        let seen = cx.everywhere()?.admit_all(memories::get_all(cx.db, &as_ids(&ids))?);
        audit::entry(Action::Read).code("subject.find").log_reads(cx, &seen)?;
    }
    Ok(dossier)
}

pub fn rule(cx: &WriteContext, params: &SubjectRule) -> Result<Dossier> {
    let subject = Subject::resolve(cx, &params.subject)?;
    let findings = subject.found(cx)?;
    let person = PersonId::new(records::keep(cx, subject.id.as_ref(), subject.content.clone())?.id);
    for ruling in &params.rulings {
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
    dossier(cx, Subject::new(cx, Some(person), subject.content)?)
}
