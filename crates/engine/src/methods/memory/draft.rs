//! A new memory, from a write to its row.

use std::sync::Arc;

use mempane_domain::{
    Content, Managed, ProjectRow, Record, ReviewRow, SessionContent, Visible, countdown, lifetime, source,
    tidy, tidy_all,
};
use mempane_gate::{Arrival, Proposal, Quoted, Submitter, judge::Cleared};
use mempane_protocol::{
    Action, MemoryWrite, Outcome, PersonRef, Reason, ReasonCode, Result, ReviewType, Rule, Source,
    SourceType, State, Time, Written, errors, limits,
};
use mempane_store::{lineage, memories, new_id, sessions};

use super::repeat;
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{
        admission, filing, orders,
        outcome::{accepted, refused},
        queue, restrictions, schedule, screening, standing,
    },
};

/// A new memory on its way to the gate.
pub struct Draft {
    submitter: Submitter,
    /// Its standing so far. An import adjusts it before storing.
    pub record: Record,
    named: Vec<PersonRef>,
    parents: Vec<Record>,
    supersedes: Vec<Record>,
    /// What an agent says that the user typed.
    quote: Option<String>,
    /// A reason to hold it, whatever the gate says.
    hold: Option<Rule>,
    /// An end of service that it brings along, and that nobody chose.
    pub lapses_at: Option<Time>,
    pub arrival: Option<Arrival>,
}

pub fn tidy_source(source: Source) -> Source {
    Source { r#ref: tidy(source.r#ref), ..source }
}

impl Draft {
    pub fn new(cx: &ReadContext, submitter: Submitter, params: MemoryWrite) -> Result<Self> {
        let default_source = if submitter == Submitter::Owner || params.quote.is_some() {
            SourceType::User
        } else {
            SourceType::Inferred
        };
        let mut content = Content {
            text: params.text,
            kind: params.kind.unwrap_or_default(),
            source: params.source.map_or(Source { r#type: default_source, r#ref: None }, tidy_source),
            category: tidy(params.category),
            tags: tidy_all(params.tags.unwrap_or_default()),
            key: tidy(params.key),
            purpose: tidy(params.purpose),
            confidence: params.confidence,
            importance: params.importance,
            session: cx.caller.session.clone(),
            observed_at: params.observed_at,
            valid_until: params.valid_until,
            ..Default::default()
        };
        content.session = tidy(params.session).or(content.session);

        let parent_ids = params.derived_from.unwrap_or_default();
        if parent_ids.len() > limits::BATCH {
            return Err(errors::over_limit("derived_from", limits::BATCH));
        }
        let replaced_ids: Vec<_> =
            params.supersedes.into_iter().chain(params.replaces.unwrap_or_default()).collect();
        if replaced_ids.len() > limits::BATCH {
            return Err(errors::over_limit("replaces", limits::BATCH));
        }
        let mut parents = Vec::new();
        let mut supersedes = Vec::new();
        if !parent_ids.is_empty() || !replaced_ids.is_empty() {
            let scope = cx.everywhere()?.ignoring_switches();
            let known = |id: &String| cx.memory(&scope, id).map(Visible::into_record);
            parents = parent_ids.iter().map(known).collect::<Result<_>>()?;
            supersedes = replaced_ids.iter().map(known).collect::<Result<_>>()?;
        }
        inherit_restrictions(cx, &mut content, &parents)?;
        if let Some(agent) = cx.agent()? {
            let only = |allowed: &Option<Vec<String>>| {
                allowed.as_ref().filter(|all| all.len() == 1).map(|all| all[0].clone())
            };
            content.category = content.category.or_else(|| only(&agent.content.grant.categories));
            content.purpose = content.purpose.or_else(|| only(&agent.content.grant.purposes));
        }
        let directory = cx.directory()?;
        let today = directory.today;
        let record = Record {
            id: new_id("mem"),
            trust: parents
                .iter()
                .map(|parent| parent.trust)
                .fold(source::trust(content.source.r#type), u8::min),
            revision: 1,
            author: cx.caller.actor.clone(),
            editor: cx.caller.actor.clone(),
            created_at: cx.now,
            updated_at: cx.now,
            chosen_end: params.expires_at.map(limits::writable),
            end_is_firm: params.expires_at.is_some() && submitter != Submitter::Agent,
            used_at: cx.now,
            written_day: today,
            used_day: today,
            age_in_doubt: countdown::is_clock_set_back(&directory, cx.now),
            content,
            ..Default::default()
        };
        // What is built on outside content ends with that.
        let outside = parents.iter().filter(|parent| parent.trust == source::OUTSIDE);
        let lapses_at = outside.filter_map(|parent| parent.expires_at).min();
        let named = params.subjects.unwrap_or_default();
        let quote = tidy(params.quote).filter(|_| submitter == Submitter::Agent);
        if quote.as_ref().is_some_and(|quote| quote.len() > limits::QUERY_BYTES) {
            return Err(errors::over_limit("quote", "8 KiB"));
        }
        Ok(Self {
            submitter,
            record,
            named,
            parents,
            supersedes,
            quote,
            hold: None,
            lapses_at,
            arrival: None,
        })
    }

    pub fn held_for(self, rule: Rule) -> Self {
        Self { hold: Some(rule), ..self }
    }

    pub fn store(self, cx: &WriteContext, project: &Arc<ProjectRow>) -> Result<Written> {
        let Self { submitter, mut record, named, parents, supersedes, quote, hold, lapses_at, arrival } =
            self;
        let is_compared = arrival.as_ref().is_none_or(|arrival| arrival.is_compared);
        let is_unlimited = cx.agent()?.is_none_or(|agent| agent.content.grant.categories.is_none());
        // A memory from Mempane's own export was filed, or left unfiled, where it came from.
        if record.content.category.is_none() && is_unlimited && record.created_at == cx.now {
            record.content.category = filing::category_for(cx, project, &record.content.text, is_compared)?;
            record.content.filed = record.content.category.is_some();
        }
        if supersedes.iter().any(|old| old.project != project.id || old.state != State::Active) {
            return Err(errors::supersedes_inactive());
        }
        let proposal = Proposal {
            submitter,
            project,
            content: std::mem::take(&mut record.content),
            trust: record.trust,
            named: &named,
            carried: parents.iter().flat_map(|parent| parent.subjects.clone()).collect(),
            editing: None,
            supersedes,
            quoted: quote.map_or(Quoted::Nothing, |quote| cx.find_typed(project, &quote)),
            arrival: arrival.as_ref(),
        };
        let mut cleared = match screening::judge(cx, proposal)? {
            Ok(cleared) => cleared,
            Err(reasons) => return Ok(refused(reasons)),
        };
        cleared.holds.extend(hold.map(Reason::from));
        if record.is_managed() {
            spare_review(&mut record, &mut cleared.holds);
        }
        record.project = project.id.clone();
        record.subjects = cleared.subjects.clone();
        if submitter == Submitter::Owner {
            standing::confirm(cx, &mut record, &cleared.content)?;
            record.rule = orders::is_order(&cleared.content, &record.subjects);
        }
        record.content = (*cleared.content).clone();
        record.rule |=
            submitter == Submitter::Agent && record.content.quote.is_some() && cleared.holds.is_empty();
        if let Some(end) = lapses_at {
            lifetime::lapse_by(&mut record, &project.content.rules.lifetimes, end);
        }
        if let Some(name) = cleared.content.session.clone().filter(|_| arrival.is_none()) {
            let session = cx.screen(SessionContent { name })?;
            let person = cx.bound_person()?;
            record.session = Some(sessions::touch(
                cx.db,
                &session,
                (&project.id, &cx.caller.actor, person.as_ref()),
                cx.now,
            )?);
        }
        // History from another store may well say what is true again today.
        let is_history = submitter == Submitter::Move && record.retired_at.is_some();
        match cleared.repeats.clone().filter(|_| !is_history) {
            Some(existing) => repeat::settle(cx, submitter, existing, record, cleared),
            None => insert(cx, record, cleared, &parents, is_compared),
        }
    }
}

/// A line of a managed file reaches its own client anyway. Only danger is worth the owner's attention at once: for any
/// lesser reason, it is kept from other clients until the owner confirms it.
fn spare_review(record: &mut Record, holds: &mut Vec<Reason>) {
    let is_alarming =
        |reason: &Reason| matches!(reason.code, ReasonCode::Suspicious | ReasonCode::RejectedBefore);
    if !holds.is_empty() && !holds.iter().any(is_alarming) {
        record.managed = Managed::Unapproved;
        holds.clear();
    }
}

fn inherit_restrictions(cx: &ReadContext, content: &mut Content, parents: &[Record]) -> Result<()> {
    let directory = cx.directory()?;
    for parent in parents {
        let of_project =
            directory.project(&parent.project).and_then(|project| project.content.purpose.as_ref());
        let from = &parent.content;
        let category = from.category.as_ref().filter(|_| !from.filed);
        content.inherited_categories.extend(category.into_iter().chain(&from.inherited_categories).cloned());
        content
            .inherited_purposes
            .extend(from.purpose.iter().chain(of_project).take(1).chain(&from.inherited_purposes).cloned());
        content.category = content.category.take().or_else(|| category.cloned());
        content.purpose = content.purpose.take().or_else(|| from.purpose.clone());
    }
    content.inherited_categories = tidy_all(std::mem::take(&mut content.inherited_categories));
    content.inherited_purposes = tidy_all(std::mem::take(&mut content.inherited_purposes));
    Ok(())
}

fn insert(
    cx: &WriteContext,
    mut record: Record,
    cleared: Cleared,
    parents: &[Record],
    is_compared: bool,
) -> Result<Written> {
    let Cleared { content, holds, replaces, .. } = cleared;
    if !holds.is_empty() {
        record.state = State::Pending;
        record.retired_at = None;
    }
    schedule::work_out(cx, &mut record)?;
    memories::insert(cx.db, &mut record, content)?;
    for parent in parents {
        lineage::link(cx.db, &record.id, &parent.id)?;
    }
    restrictions::withhold_if_doubtful(cx, &record, parents)?;
    if holds.is_empty() {
        audit::entry(Action::Write).session(record.session.clone()).log_change(cx, [&record])?;
        if is_compared {
            admission::take_effect(cx, &record, replaces)?;
        } else {
            admission::take_place(cx, &record, replaces)?;
        }
        let is_by_quote = record.rule && !record.confirmed && !cx.is_owner();
        if is_by_quote {
            audit::entry(Action::MakeRule).code("quote").log_change(cx, [&record])?;
        }
        return Ok(Written { rule: is_by_quote.then_some(true), ..accepted(Outcome::Stored, &record.id) });
    }
    let is_conflict = holds.iter().any(|reason| reason.code == ReasonCode::Conflict);
    let item = ReviewRow {
        replaces: replaces.into_iter().map(|old| old.id).collect(),
        session: record.session.clone(),
        ..queue::item(cx, &record, if is_conflict { ReviewType::Conflict } else { ReviewType::Write }, holds)
    };
    queue::hold(cx, &record, item, None)
}
