//! From what is stored to what a reply says.

use mempane_protocol::{Memory, Mention, Result, Role, State, Withheld};

use crate::{
    lifetime::{self, countdown},
    op::Op,
    person,
    scope::Scope,
    store::{lineage, memories::Record},
    text,
};

pub fn memory(op: &Op, record: Record) -> Result<Memory> {
    let directory = op.directory()?;
    let mut derived_from = lineage::parents(op.db, &record.id)?;
    if op.caller.role == Role::Agent && !derived_from.is_empty() {
        let scope = Scope::everywhere(op)?;
        let parents = crate::store::memories::get_all(op.db, &derived_from)?;
        derived_from.retain(|id| parents.iter().all(|parent| parent.id != *id || scope.covers(parent)));
    }
    let (state, purge_at) = (record.state_at(op.now), countdown::purge_at(&directory, &record, op.now));
    let project = directory.project(&record.project);
    let expiry = project.and_then(|project| lifetime::why_it_ends(&record, &project.content.rules, op.now));
    let withheld = withheld(op, &record)?.filter(|_| op.caller.role != Role::Agent);
    let content = record.content;
    Ok(Memory {
        purpose: content.purpose.or_else(|| directory.project(&record.project)?.content.purpose.clone()),
        subjects: record.subjects.iter().map(|id| person::present(op, id)).collect::<Result<_>>()?,
        author_name: directory.agent_name(&record.author),
        overdue: state == State::Active && record.review_at.is_some_and(|due| due <= op.now),
        id: record.id,
        project: record.project,
        text: content.text,
        excerpt: None,
        kind: content.kind,
        state,
        paused: record.paused,
        pinned: record.pinned,
        revision: record.revision,
        source: content.source,
        author: record.author,
        session: content.session,
        confirmed: record.confirmed,
        trust: record.trust,
        confidence: content.confidence,
        importance: content.importance,
        category: content.category,
        filed: content.filed.then_some(true),
        tags: content.tags,
        key: content.key,
        created_at: record.created_at,
        updated_at: record.updated_at,
        observed_at: content.observed_at,
        valid_until: content.valid_until,
        expires_at: record.expires_at,
        expiry,
        chosen_expiry: record.chosen_end,
        withheld,
        review_at: record.review_at,
        retired_at: record.retired_at,
        purge_at,
        derived_from,
        superseded_by: record.superseded_by,
        details: None,
        disputed_by: None,
    })
}

/// Why an agent with a full grant is not given it.
pub fn withheld(op: &Op, record: &Record) -> Result<Option<Withheld>> {
    let directory = op.directory()?;
    let is_switched_off =
        directory.paused || directory.project(&record.project).is_some_and(|own| own.paused);
    let own_reason = directory.withholds(record.state_at(op.now), record.paused, &record.subjects);
    Ok(own_reason.or(is_switched_off.then_some(Withheld::AllPaused)))
}

pub fn memories(op: &Op, records: Vec<Record>) -> Result<Vec<Memory>> {
    records.into_iter().map(|record| memory(op, record)).collect()
}

pub fn mention(record: &Record) -> Mention {
    Mention {
        id: record.id.clone(),
        project: record.project.clone(),
        text: text::first_words(&record.content.text, 160),
    }
}
