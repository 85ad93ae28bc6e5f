//! The gate's steps in order, for a new memory or an edit.

use std::sync::Arc;

use mempane_protocol::{Error, PersonRef, Reason, ReasonCode, Result, Rule, SourceType, State, limits};

use super::{Fields, Label, Screened, inspect, pause_in_force};
use crate::{
    lifetime,
    memory::{is_among, keys},
    names::Names,
    op::Op,
    person,
    scope::Scope,
    source,
    store::{
        memories::{self, Content, Record},
        people,
        projects::ProjectRow,
        tombstones::{Severity, Statement},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Door {
    /// The owner is the reviewer, so nothing that they type is held.
    Owner,
    Agent,
    Import,
    /// The owner brings their own store. What it had is not judged anew, but for what is never stored.
    Move,
}

/// What the gate needs to know of the import that brings a memory.
#[derive(Default)]
pub struct Arrival {
    /// The full path of its file.
    pub file: Option<String>,
    /// It comes with the restriction of a person whom it is about, so storing it serves nobody.
    pub is_restricted: bool,
    /// It waited for review where it came from.
    pub is_held: bool,
    /// Mempane guesses at its category and at contradictions.
    pub is_compared: bool,
}

impl Door {
    pub fn of(op: &Op) -> Self {
        if op.is_owner() { Self::Owner } else { Self::Agent }
    }
}

pub struct Proposal<'a> {
    pub door: Door,
    pub project: &'a Arc<ProjectRow>,
    pub content: Content,
    pub trust: u8,
    pub named: &'a [PersonRef],
    /// People that it is about without naming them here: those of its sources, or of the memory that it edits.
    pub carried: Vec<String>,
    pub editing: Option<&'a Record>,
    pub supersedes: Option<Record>,
    pub arrival: Option<&'a Arrival>,
}

pub struct Cleared {
    pub content: Screened<Content>,
    pub subjects: Vec<String>,
    /// Empty if it is stored at once.
    pub holds: Vec<Reason>,
    pub replaces: Vec<Record>,
    /// A memory that already says this.
    pub repeats: Option<Record>,
}

/// After a refusal the caller rolls back, since the people that it names may have been created.
pub type Verdict = Result<Cleared, Vec<Reason>>;

pub fn judge(op: &Op, proposal: Proposal) -> Result<Verdict> {
    let Proposal { door, project, content, trust, editing, .. } = &proposal;
    let no_rules = mempane_protocol::Rules::default();
    let rules = if *door == Door::Move { &no_rules } else { &project.content.rules };
    check_claims(op, &proposal)?;

    let owner_corrects = *door == Door::Owner && editing.is_some();
    if let Some(pause) = pause_in_force(op, project)?.filter(|_| !owner_corrects && *door != Door::Move) {
        return Ok(Err(vec![pause.into()]));
    }

    let may_be_restricted = owner_corrects || proposal.arrival.is_some_and(|arrival| arrival.is_restricted);
    let described: Vec<_> = proposal.named.iter().map(person::described).collect();
    let mut fields = Fields::of(content);
    fields.0.extend(described.iter().flat_map(|person| person.fields().0));
    let mut refusals = super::refusals(op, &fields, rules)?;
    // A restricted person's data may still be put right, and their namesake is somebody else.
    let is_restriction = |reason: &Reason| reason.rule == Some(Rule::PersonRestricted);
    if refusals.iter().any(is_restriction) && (may_be_restricted || means_namesakes(op, &fields, &proposal)?)
    {
        refusals.retain(|reason| !is_restriction(reason));
    }
    let file =
        proposal.arrival.map_or_else(|| source::file_in(project, content), |arrival| arrival.file.clone());
    if *door != Door::Move {
        refusals.extend(inspect::source_objections(content, file.as_deref(), rules));
    }
    if !refusals.is_empty() {
        return Ok(Err(refusals));
    }

    let mut subjects = person::enrol_all(op, &project.id, proposal.named)?;
    subjects.extend_from_slice(&proposal.carried);
    subjects.sort();
    subjects.dedup();
    if !may_be_restricted && op.directory()?.restricts(&subjects) {
        return Ok(Err(vec![Rule::PersonRestricted.into()]));
    }

    let scope = Scope::serving(op, vec![Arc::clone(project)])?;
    let written = editing.map_or(op.now, |record| record.created_at);
    let fingerprint = memories::fingerprint(op.db, &project.id, content, &subjects, written);
    let mut twins = memories::with_fingerprint(op.db, fingerprint)?;
    twins.retain(|other| editing.is_none_or(|record| record.n != other.n) && scope.covers(other));
    let (expired_twins, twins): (Vec<_>, Vec<_>) =
        twins.into_iter().partition(|twin| twin.state_at(op.now) == State::Expired);
    let mut repeats = twins.into_iter().next();
    let is_new_text = editing.is_none_or(|record| record.content.text != content.text);
    let statement = Statement { project: &project.id, text: &content.text, subjects: &subjects };
    let buried = if repeats.is_none() && is_new_text { statement.buried(op.db, op.now)? } else { None };
    if buried == Some(Severity::Refuse) {
        return Ok(Err(vec![Rule::ErasedPerson.into()]));
    }

    let mut replaces = keys::holders(op, &project.id, content.key.as_deref(), &subjects)?;
    replaces.retain(|old| {
        editing.is_none_or(|record| record.n != old.n)
            && scope.covers(old)
            && !keys::is_history_to(content, old)
    });
    replaces.extend(proposal.supersedes.clone().filter(|named| replaces.iter().all(|old| old.n != named.n)));

    replaces.retain(|old| repeats.as_ref().is_none_or(|twin| twin.n != old.n));

    let mut holds = Vec::new();
    if *door == Door::Move {
        holds.extend(buried.map(|_| Rule::RejectedBefore.into()));
        if proposal.arrival.is_some_and(|arrival| arrival.is_held) {
            holds.extend(inspect::held(content, &fields, *trust, &project.content.rules));
        }
        // Which of two values keeps a key is settled by their trust, once this one is stored.
        replaces.clear();
    } else if *door != Door::Owner {
        holds.extend(buried.map(|_| Rule::RejectedBefore.into()));
        holds.extend(inspect::held(content, &fields, *trust, rules));
        let grant = op.agent()?.map(|agent| agent.content.grant.clone()).unwrap_or_default();
        if grant.trust_procedures
            && content.source.r#type == SourceType::User
            && *trust == source::trust(SourceType::User)
        {
            holds.retain(|reason| reason.code != ReasonCode::Behaviour);
        }
        let has_basis = project.content.purpose.is_some() && project.content.legal_basis.is_some();
        let changed = || replaces.iter().filter(|old| old.state_at(op.now) == State::Active).chain(*editing);
        let conditions = [
            (Rule::ThirdParty, !subjects.is_empty() && !has_basis),
            (Rule::Confirmed, changed().any(|old| old.confirmed)),
            (Rule::LessTrusted, changed().any(|old| !old.confirmed && old.trust > *trust)),
            // Otherwise a replacement would lift a pause, or empty the profile, without the owner.
            (Rule::OwnerMarked, changed().any(|old| !old.confirmed && (old.paused || old.pinned))),
            (Rule::ForEveryone, op.caller.subject.is_some() && changed().any(|old| old.subjects.is_empty())),
            (Rule::ReviewAll, rules.review_all || grant.review_all),
        ];
        holds.extend(
            conditions.into_iter().filter(|(_, applies)| *applies).map(|(rule, _)| Reason::from(rule)),
        );
    }
    if holds.is_empty() {
        person::learn_names(op, &project.id, proposal.named)?;
    }
    if holds.is_empty() && editing.is_none() && repeats.is_none() {
        repeats = renewed_twin(op, expired_twins, &mut replaces, &project.content.rules)?;
    }
    Ok(Ok(Cleared { content: Screened(proposal.content), subjects, holds, replaces, repeats }))
}

/// An expired memory that writing its text again brings back, unless another has taken its key meanwhile.
fn renewed_twin(
    op: &Op,
    expired: Vec<Record>,
    replaces: &mut Vec<Record>,
    rules: &mempane_protocol::Rules,
) -> Result<Option<Record>> {
    for twin in expired {
        if replaces.iter().all(|old| old.n == twin.n) && lifetime::is_renewed_by_use(op, &twin, rules)? {
            replaces.clear();
            return Ok(Some(twin));
        }
    }
    Ok(None)
}

/// Whether each restricted name in the fields is also the name of a person whom it is said to be about.
fn means_namesakes(op: &Op, fields: &Fields, proposal: &Proposal) -> Result<bool> {
    let mut about = Vec::new();
    for id in proposal.named.iter().filter_map(|named| person::find(op, named).ok().flatten()) {
        about.extend(people::get(op.db, &id)?);
    }
    let (own, directory) = (Names::of(&about), op.directory()?);
    Ok(fields.0.iter().all(|field| {
        let theirs = own.find(field.text);
        directory.restricted_names.find(field.text).iter().all(|mention| theirs.contains(mention))
    }))
}

/// Step 1, and the fields that no outcome could describe.
fn check_claims(op: &Op, proposal: &Proposal) -> Result<()> {
    let content = &proposal.content;
    op.require_write_access()?;
    if crate::text::canonical(&content.text).is_empty() {
        return Err(Error::invalid("`text` is empty."));
    }
    for (field, value) in [("confidence", content.confidence), ("importance", content.importance)] {
        if value.is_some_and(|value| !(0.0..=1.0).contains(&value)) {
            return Err(Error::invalid(format!("`{field}` must be from 0 to 1.")));
        }
    }
    if [content.observed_at, content.valid_until].iter().flatten().any(|time| !limits::is_writable(*time)) {
        return Err(Error::invalid("`observed_at` and `valid_until` must be within the years 1 to 9998."));
    }
    if proposal.named.len() > limits::LABELS_PER_FIELD {
        return Err(Error::too_large("subjects", format!("{} entries", limits::LABELS_PER_FIELD)));
    }
    let claims_record = content.source.r#type == SourceType::Record;
    if let Some(agent) = op.agent()? {
        let grant = &agent.content.grant;
        let purpose = content.purpose.as_ref().or(proposal.project.content.purpose.as_ref());
        for (field, allowed, value) in [
            ("category", &grant.categories, content.category.as_ref()),
            ("purpose", &grant.purposes, purpose),
        ] {
            if let Some(allowed) =
                allowed.as_ref().filter(|allowed| value.is_none_or(|value| !is_among(value, allowed)))
            {
                return Err(Error::denied(format!(
                    "This token may write only with a `{field}` among: {}.",
                    allowed.join(", ")
                )));
            }
        }
        if claims_record && proposal.trust == source::trust(SourceType::Record) && !grant.may_claim_record {
            return Err(Error::denied(
                "This token may not name a system of record as its source. Use `user` or `external`.",
            ));
        }
    }
    if claims_record && content.source.r#ref.is_none() {
        return Err(Error::invalid("`source.ref` is required for a `record`: it says where to check."));
    }
    Ok(())
}
