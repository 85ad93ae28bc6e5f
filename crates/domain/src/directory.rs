//! Projects, agents and switches: small, and needed by every call, so kept in memory until they change.

use std::sync::Arc;

use mempane_protocol::{Controller, IMPORT, OWNER, SYSTEM, Settings, State, Withheld};

use crate::{
    ids::{ActorId, PersonId, ProjectId},
    metadata::Metadata,
    names::{Hints, Names},
    records::{AgentRow, FirmContent, ProjectRow, Record},
    secret::{Hash, Secret},
    text::View,
    time::Day,
};

pub struct Directory {
    pub projects: Vec<Arc<ProjectRow>>,
    pub agents: Vec<Arc<AgentRow>>,
    pub settings: Settings,
    pub paused: bool,
    pub today: Day,
    pub latest_date: Option<chrono::NaiveDate>,
    /// People whose data is kept but not served. Sorted.
    pub restricted: Vec<PersonId>,
    pub restricted_names: Names,
    pub restricted_hints: Vec<Hints>,
    /// The numbers of the memories that may be about one of them, and are not tagged so.
    pub doubtful: foldhash::HashSet<i64>,
    /// The numbers of those that were kept for a duty when their person was erased.
    pub kept_for_duty: foldhash::HashSet<i64>,
    pub allowed_values: AllowedValues,
    pub firm: FirmContent,
    /// The policy's, folded.
    pub blocked_words: Vec<String>,
    /// The numbers of the memories that the policy blocks.
    pub blocked: foldhash::HashSet<i64>,
}

/// What the owner marked as no secret, by keyed hashes.
pub struct AllowedValues {
    pub secret: Secret,
    pub hashes: std::collections::HashSet<Hash>,
}

impl AllowedValues {
    pub fn hash(secret: &Secret, value: &str) -> Hash {
        secret.hash("allowed value", &[View::plain(value.trim()).text])
    }

    pub fn contains(&self, value: &str) -> bool {
        self.hashes.contains(&Self::hash(&self.secret, value))
    }
}

impl Directory {
    pub fn project(&self, id: &ProjectId) -> Option<&Arc<ProjectRow>> {
        self.projects.iter().find(|project| project.id == id)
    }

    /// What `ProjectContent::former_names` has for a name.
    pub fn name_hash(&self, name: &str) -> Hash {
        self.allowed_values.secret.hash("project name", &[name.trim().to_lowercase()])
    }

    pub fn agent(&self, id: &ActorId) -> Option<&Arc<AgentRow>> {
        self.agents.iter().find(|agent| agent.id == id)
    }

    pub fn agent_name(&self, id: &ActorId) -> Option<String> {
        self.agent(id).map(|agent| agent.content.name.clone())
    }

    /// The actors that an id, an agent's name, `owner` or `system` stands for.
    pub fn actors(&self, reference: &str) -> Vec<ActorId> {
        if [OWNER, SYSTEM, IMPORT].contains(&reference) {
            return vec![ActorId::new(reference)];
        }
        self.agents_called(reference).map(|agent| agent.id.clone()).collect()
    }

    /// By id or name, or else as a command spells that, such as `claude-code`.
    pub fn agents_called(&self, reference: &str) -> impl Iterator<Item = &Arc<AgentRow>> {
        let is_exact = move |agent: &AgentRow| agent.id == reference || agent.content.name == reference;
        let has_exact = self.agents.iter().any(|agent| is_exact(agent));
        let spelt = |name: &str| name.to_lowercase().trim_end_matches(" cli").replace([' ', '-'], "");
        let is_alike = move |agent: &AgentRow| spelt(&agent.content.name) == spelt(reference);
        self.agents.iter().filter(move |agent| if has_exact { is_exact(agent) } else { is_alike(agent) })
    }

    /// No date, rule or retention period erases it.
    pub fn must_keep(&self, record: &Record) -> bool {
        self.kept_for_duty.contains(&record.n) || self.restricts_memory(record.n, &record.subjects)
    }

    /// Why a memory that stands so is given to no agent, the switches for a project and for all memory apart.
    #[inline]
    pub fn withholds(&self, n: i64, state: State, paused: bool, subjects: &[PersonId]) -> Option<Withheld> {
        match state {
            State::Pending => Some(Withheld::Pending),
            State::Archived => Some(Withheld::Archived),
            State::Superseded => Some(Withheld::Superseded),
            State::Expired => Some(Withheld::Expired),
            State::Active if self.blocks(n) => Some(Withheld::Policy),
            State::Active if paused => Some(Withheld::Paused),
            State::Active => self.restricts_memory(n, subjects).then_some(Withheld::Restricted),
        }
    }

    /// Whether an agent with a full grant is given it.
    pub fn serves(&self, meta: &Metadata, now: i64) -> bool {
        let attributes = &*meta.attributes;
        !self.paused
            && self.withholds(meta.n, meta.state_at(now), attributes.paused, &attributes.subjects).is_none()
            && !attributes.is_unapproved
            && !self.projects.iter().any(|project| project.paused && project.n == attributes.project)
    }

    #[inline]
    pub fn restricts_memory(&self, n: i64, subjects: &[PersonId]) -> bool {
        !self.restricted.is_empty() && (self.restricts(subjects) || self.doubtful.contains(&n))
    }

    #[inline]
    pub fn blocks(&self, n: i64) -> bool {
        !self.blocked.is_empty() && self.blocked.contains(&n)
    }

    pub fn controller(&self) -> Controller {
        self.firm.controller(&self.settings.controller)
    }

    /// Whether a text names a restricted person, or may mean one.
    pub fn may_mean_restricted(&self, text: &str) -> bool {
        self.restricted_names.is_in(text) || self.restricted_hints.iter().any(|hints| hints.is_in(text))
    }

    pub fn restricts(&self, subjects: &[PersonId]) -> bool {
        !self.restricted.is_empty()
            && subjects.iter().any(|person| self.restricted.binary_search(person).is_ok())
    }
}
