//! From what is stored to what a reply says.

use mempane_domain::{Record, Scope, Visible, as_strings, countdown, lifetime, text};
use mempane_protocol::{Memory, Mention, Product, Result, Role, State, Withheld};
use mempane_store::{imports, lineage, memories};

use super::{files, person, staleness};
use crate::context::ReadContext;

pub fn memory(cx: &ReadContext, visible: Visible) -> Result<Memory> {
    let valid_until = staleness::valid_until(cx, &visible)?;
    Ok(Memory {
        valid_until,
        passed: valid_until.filter(|end| *end <= cx.now).map(|_| true),
        missing_paths: staleness::missing_paths(cx, &visible)?,
        file: if cx.caller.role == Role::Agent { None } else { files::home_of(cx, &visible)? },
        product: product(cx, &visible)?,
        ..as_stored(cx, visible)?
    })
}

pub fn product(cx: &ReadContext, record: &Record) -> Result<Option<Product>> {
    let batch = record.source_batch().filter(|_| cx.caller.role != Role::Agent);
    Ok(batch.map(|id| imports::get(cx.db, id)).transpose()?.flatten().and_then(|batch| batch.content.product))
}

/// Without what follows from its text, which another store works out for itself.
pub fn as_stored(cx: &ReadContext, visible: Visible) -> Result<Memory> {
    let record = visible.into_record();
    let directory = cx.directory()?;
    let mut derived_from = lineage::parents(cx.db, &record.id)?;
    if cx.caller.role == Role::Agent && !derived_from.is_empty() {
        let scope = cx.everywhere()?;
        let parents = memories::get_all(cx.db, &derived_from)?;
        derived_from.retain(|id| parents.iter().all(|parent| parent.id != *id || scope.covers(parent)));
    }
    let state = record.state_at(cx.now);
    let purge_at = match countdown::purge_at(&directory, &record, cx.now) {
        Some(_) if files::stays_in_instructions(cx, &record)? => None,
        day => day,
    };
    let project = directory.project(&record.project);
    let expiry = project.and_then(|project| lifetime::why_it_ends(&record, project, cx.now));
    let withheld = withheld(cx, &record)?.filter(|_| cx.caller.role != Role::Agent);
    let content = record.content;
    Ok(Memory {
        purpose: content.purpose.or_else(|| directory.project(&record.project)?.content.purpose.clone()),
        subjects: record.subjects.iter().map(|id| person::present(cx, id)).collect::<Result<_>>()?,
        author_name: directory.agent_name(&record.author),
        overdue: state == State::Active && record.review_at.is_some_and(|due| due <= cx.now),
        id: record.id.into(),
        project: record.project.into(),
        text: content.text,
        excerpt: None,
        kind: content.kind,
        state,
        paused: record.paused,
        pinned: record.pinned,
        rule: record.rule,
        quote: content.quote,
        revision: record.revision,
        source: content.source,
        author: record.author.into(),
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
        passed: None,
        missing_paths: None,
        file: None,
        product: None,
        expires_at: record.expires_at,
        expiry,
        chosen_expiry: record.chosen_end,
        withheld,
        review_at: record.review_at,
        retired_at: record.retired_at,
        purge_at,
        derived_from: as_strings(&derived_from),
        superseded_by: record.superseded_by.map(String::from),
        details: None,
        disputed_by: None,
    })
}

/// Why an agent with a full grant is not given it.
pub fn withheld(cx: &ReadContext, record: &Record) -> Result<Option<Withheld>> {
    let directory = cx.directory()?;
    let is_switched_off =
        directory.paused || directory.project(&record.project).is_some_and(|own| own.paused);
    let own_reason = directory.withholds(record.n, record.state_at(cx.now), record.paused, &record.subjects);
    let own_reason = own_reason.or(record.is_unapproved().then_some(Withheld::Unapproved));
    Ok(own_reason.or(is_switched_off.then_some(Withheld::AllPaused)))
}

pub fn memories(cx: &ReadContext, records: Vec<Visible>) -> Result<Vec<Memory>> {
    records.into_iter().map(|record| memory(cx, record)).collect()
}

/// Of those that the scope admits.
pub fn mentions(scope: &Scope, records: impl IntoIterator<Item = Record>) -> Vec<Mention> {
    scope.admit_all(records).iter().map(mention).collect()
}

pub fn mention(record: &Visible) -> Mention {
    Mention {
        id: record.id.to_string(),
        project: record.project.to_string(),
        text: text::first_words(&record.content.text, 160),
    }
}
