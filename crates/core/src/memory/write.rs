use std::sync::Arc;

use mempane_protocol::{
    Action, Error, ErrorCode, MemoryWrite, MemoryWriteMany, Outcome, Reason, ReasonCode, Result, ReviewType,
    Rule, Source, SourceType, State, Time, Written, WrittenMany, limits,
};

use super::{repeat, standing, tidy, tidy_all};
use crate::{
    audit,
    gate::{self, Arrival, Cleared, Door, Proposal},
    housekeeping, lifetime,
    op::Op,
    person, review,
    scope::Scope,
    source,
    store::{
        Columns, json, lineage,
        memories::{self, Content, Record},
        new_id,
        projects::ProjectRow,
        reviews::ReviewRow,
        sessions::{self, SessionContent},
    },
};

pub fn write(op: &Op, params: MemoryWrite) -> Result<Written> {
    let project = op.project(params.project.as_deref())?;
    throttle(op, 1)?;
    write_one(op, &project, params)
}

/// One transaction. An item that cannot be written is refused with a reason, and the others go on.
pub fn write_many(op: &Op, params: MemoryWriteMany) -> Result<WrittenMany> {
    if params.items.len() > limits::BATCH {
        return Err(Error::too_large("items", format!("{} in a batch", limits::BATCH)));
    }
    let project = op.project(params.project.as_deref())?;
    throttle(op, params.items.len())?;
    let mut results = Vec::new();
    for (index, item) in params.items.into_iter().enumerate() {
        let project = item.project.as_deref().map_or(Ok(Arc::clone(&project)), |own| op.project(Some(own)));
        results.push(match project.and_then(|project| write_one(op, &project, item)) {
            Ok(written) => written,
            Err(error) if error.code == ErrorCode::TooLarge => {
                return Err(Error::new(error.code, format!("In `items[{index}]`, {}", error.message)));
            }
            Err(error) => refused(vec![as_reason(error)?]),
        });
    }
    Ok(WrittenMany { results })
}

/// An error that concerns one item alone.
pub fn as_reason(error: Error) -> Result<Reason> {
    let code = match error.code {
        ErrorCode::Invalid | ErrorCode::Conflict | ErrorCode::TooLarge => ReasonCode::Invalid,
        ErrorCode::Denied => ReasonCode::Denied,
        ErrorCode::NotFound => ReasonCode::NotFound,
        _ => return Err(error),
    };
    Ok(Reason { code, message: error.message, ..Default::default() })
}

pub fn throttle(op: &Op, writes: usize) -> Result<()> {
    op.require_write_access()?;
    if op.is_owner() {
        Ok(())
    } else {
        op.shared.throttle.borrow_mut().admit(&op.caller.actor, writes, op.now)
    }
}

pub fn refused(reasons: Vec<Reason>) -> Written {
    Written { outcome: Outcome::Refused, reasons, ..Default::default() }
}

pub fn accepted(outcome: Outcome, id: &str) -> Written {
    Written { outcome, id: Some(id.into()), ..Default::default() }
}

/// Runs a write so that a refusal leaves nothing behind but its audit row.
pub fn gated(op: &Op, project: &str, work: impl FnOnce() -> Result<Written>) -> Result<Written> {
    let written = op.keep_if(work, |written| written.outcome != Outcome::Refused)?;
    if written.outcome == Outcome::Refused {
        audit::entry(Action::Refuse).project(project).reasons(&written.reasons).log(op)?;
    }
    Ok(written)
}

fn write_one(op: &Op, project: &Arc<ProjectRow>, params: MemoryWrite) -> Result<Written> {
    let Some(key) = &params.idempotency_key else {
        return gated(op, &project.id, || Draft::new(op, Door::of(op), params)?.store(op, project));
    };
    let person = json(&op.caller.subject);
    let hash = op.db.secret.hash("idempotency key", &[&op.caller.actor, &project.id, &person, key]);
    let request = op.db.secret.hash("request", &[json(&MemoryWrite { project: None, ..params.clone() })]);
    let earlier =
        op.db.one("SELECT request = ?, reply FROM idempotency WHERE hash = ?", (request, hash), |row| {
            Ok((row.get(0)?, row.json(1)?))
        })?;
    match earlier {
        Some((true, reply)) => Ok(reply),
        Some((false, _)) => {
            Err(Error::conflict("This `idempotency_key` was already used for another write."))
        }
        None => {
            let written =
                gated(op, &project.id, || Draft::new(op, Door::of(op), params)?.store(op, project))?;
            if let Some(id) = &written.id {
                op.db.run(
                    "INSERT INTO idempotency VALUES (?, ?, ?, ?)",
                    (hash, request, id, json(&written)),
                )?;
            }
            Ok(written)
        }
    }
}

/// A new memory on its way to the gate.
pub struct Draft {
    door: Door,
    /// Its standing so far. An import adjusts it before storing.
    pub record: Record,
    named: Vec<mempane_protocol::PersonRef>,
    parents: Vec<Record>,
    supersedes: Option<Record>,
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
    pub fn new(op: &Op, door: Door, params: MemoryWrite) -> Result<Self> {
        let default_source = if door == Door::Owner { SourceType::User } else { SourceType::Inferred };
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
            session: op.caller.session.as_ref().map(|session| session.name.clone()),
            observed_at: params.observed_at,
            valid_until: params.valid_until,
            ..Default::default()
        };
        content.session = tidy(params.session).or(content.session);

        let parent_ids = params.derived_from.unwrap_or_default();
        if parent_ids.len() > limits::BATCH {
            return Err(Error::too_large("derived_from", limits::BATCH));
        }
        let (mut parents, mut supersedes) = (Vec::new(), None);
        if !parent_ids.is_empty() || params.supersedes.is_some() {
            let scope = Scope::everywhere(op)?.ignoring_switches();
            parents = parent_ids.iter().map(|id| scope.get(op, id)).collect::<Result<_>>()?;
            supersedes = params.supersedes.map(|id| scope.get(op, &id)).transpose()?;
        }
        inherit_restrictions(op, &mut content, &parents)?;
        if let Some(agent) = op.agent()? {
            let only = |allowed: &Option<Vec<String>>| {
                allowed.as_ref().filter(|all| all.len() == 1).map(|all| all[0].clone())
            };
            content.category = content.category.or_else(|| only(&agent.content.grant.categories));
            content.purpose = content.purpose.or_else(|| only(&agent.content.grant.purposes));
        }
        let directory = op.directory()?;
        let today = directory.today;
        let record = Record {
            id: new_id("mem"),
            trust: parents
                .iter()
                .map(|parent| parent.trust)
                .fold(source::trust(content.source.r#type), u8::min),
            revision: 1,
            author: op.caller.actor.clone(),
            editor: op.caller.actor.clone(),
            created_at: op.now,
            updated_at: op.now,
            chosen_end: params.expires_at.map(limits::writable),
            end_is_firm: params.expires_at.is_some() && door != Door::Agent,
            used_at: op.now,
            written_day: today,
            used_day: today,
            age_in_doubt: lifetime::countdown::is_clock_set_back(&directory, op.now),
            content,
            ..Default::default()
        };
        // What is built on outside content ends with that.
        let outside = parents.iter().filter(|parent| parent.trust == source::OUTSIDE);
        let lapses_at = outside.filter_map(|parent| parent.expires_at).min();
        let named = params.subjects.unwrap_or_default();
        Ok(Self { door, record, named, parents, supersedes, hold: None, lapses_at, arrival: None })
    }

    pub fn held_for(self, rule: Rule) -> Self {
        Self { hold: Some(rule), ..self }
    }

    pub fn store(self, op: &Op, project: &Arc<ProjectRow>) -> Result<Written> {
        let Self { door, mut record, named, parents, supersedes, hold, lapses_at, arrival } = self;
        let is_compared = arrival.as_ref().is_none_or(|arrival| arrival.is_compared);
        let is_unlimited = op.agent()?.is_none_or(|agent| agent.content.grant.categories.is_none());
        // A memory from Mempane's own export was filed, or left unfiled, where it came from.
        if record.content.category.is_none() && is_unlimited && record.created_at == op.now {
            record.content.category =
                housekeeping::filing::category_for(op, project, &record.content.text, is_compared)?;
            record.content.filed = record.content.category.is_some();
        }
        if supersedes.as_ref().is_some_and(|old| old.project != project.id || old.state != State::Active) {
            return Err(Error::invalid("`supersedes` must be an active memory of the same project."));
        }
        let proposal = Proposal {
            door,
            project,
            content: std::mem::take(&mut record.content),
            trust: record.trust,
            named: &named,
            carried: parents.iter().flat_map(|parent| parent.subjects.clone()).collect(),
            editing: None,
            supersedes,
            arrival: arrival.as_ref(),
        };
        let mut cleared = match gate::judge(op, proposal)? {
            Ok(cleared) => cleared,
            Err(reasons) => return Ok(refused(reasons)),
        };
        cleared.holds.extend(hold.map(Reason::from));
        (record.project, record.subjects) = (project.id.clone(), cleared.subjects.clone());
        if door == Door::Owner {
            standing::confirm(op, &mut record, &cleared.content)?;
        }
        record.content = (*cleared.content).clone();
        if let Some(end) = lapses_at {
            lifetime::lapse_by(&mut record, &project.content.rules.lifetimes, end);
        }
        if let Some(name) = cleared.content.session.clone().filter(|_| arrival.is_none()) {
            let (session, person) = (gate::screen_label(op.db, SessionContent { name })?, person::bound(op)?);
            record.session = Some(sessions::touch(
                op.db,
                &session,
                (&project.id, &op.caller.actor, person.as_deref()),
                op.now,
            )?);
        }
        // History from another store may well say what is true again today.
        let is_history = door == Door::Move && record.retired_at.is_some();
        match cleared.repeats.clone().filter(|_| !is_history) {
            Some(existing) => repeat::settle(op, door, existing, record, cleared),
            None => insert(op, record, cleared, &parents, is_compared),
        }
    }
}

fn inherit_restrictions(op: &Op, content: &mut Content, parents: &[Record]) -> Result<()> {
    let directory = op.directory()?;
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
    op: &Op,
    mut record: Record,
    cleared: Cleared,
    parents: &[Record],
    is_compared: bool,
) -> Result<Written> {
    let Cleared { content, holds, replaces, .. } = cleared;
    if !holds.is_empty() {
        (record.state, record.retired_at) = (State::Pending, None);
    }
    lifetime::schedule(op, &mut record)?;
    memories::insert(op.db, &mut record, content)?;
    for parent in parents {
        lineage::link(op.db, &record.id, &parent.id)?;
    }
    if holds.is_empty() {
        audit::entry(Action::Write).session(record.session.clone()).log_change(op, [&record])?;
        if is_compared {
            standing::take_effect(op, &record, replaces)?;
        } else {
            standing::take_place(op, &record, replaces)?;
        }
        return Ok(accepted(Outcome::Stored, &record.id));
    }
    let is_conflict = holds.iter().any(|reason| reason.code == ReasonCode::Conflict);
    let item = ReviewRow {
        replaces: replaces.into_iter().map(|old| old.id).collect(),
        session: record.session.clone(),
        ..review::item(op, &record, if is_conflict { ReviewType::Conflict } else { ReviewType::Write }, holds)
    };
    review::hold(op, &record, item, None)
}
