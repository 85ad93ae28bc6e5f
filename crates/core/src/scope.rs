//! The one check that every read passes before anything is ranked.

use std::sync::Arc;

use foldhash::HashSet;
use mempane_protocol::{Error, Result, Role, Withheld};

use crate::{
    catalog::Card,
    directory::Directory,
    op::Op,
    person,
    store::{
        agents::AgentRow,
        memories::{self, Record},
        micros,
        projects::ProjectRow,
    },
};

pub struct Scope {
    pub projects: Vec<Arc<ProjectRow>>,
    directory: Arc<Directory>,
    agent: Option<Arc<AgentRow>>,
    /// For a connection that is bound to a person: their id, if they are known yet.
    person: Option<Option<String>>,
    /// The owner and auditors inspect every state. Recall, and every read by an agent, is served.
    serving: bool,
    heeds_switches: bool,
    /// What this agent asked to forget.
    forgotten: HashSet<i64>,
    pub now: i64,
}

impl Scope {
    pub fn reading(op: &Op, projects: Vec<Arc<ProjectRow>>) -> Result<Self> {
        Self::new(op, projects, op.caller.role == Role::Agent)
    }

    pub fn serving(op: &Op, projects: Vec<Arc<ProjectRow>>) -> Result<Self> {
        Self::new(op, projects, true)
    }

    /// For reads by id, which may be in any project that the caller reaches.
    pub fn everywhere(op: &Op) -> Result<Self> {
        Self::reading(op, op.projects()?)
    }

    fn new(op: &Op, projects: Vec<Arc<ProjectRow>>, serving: bool) -> Result<Self> {
        let forgotten = "SELECT m.n FROM reviews r JOIN memories m ON m.id = r.memory WHERE actor = ? AND type = 'forget'";
        Ok(Self {
            projects,
            directory: op.directory()?,
            agent: op.agent()?,
            person: op.caller.subject.as_ref().map(|_| person::bound(op)).transpose()?,
            serving,
            heeds_switches: true,
            forgotten: op.db.column::<i64>(forgotten, [&op.caller.actor])?.into_iter().collect(),
            now: micros(op.now),
        })
    }

    /// For the ids in a write, which the gate goes on to refuse with the pause as its reason.
    pub fn ignoring_switches(self) -> Self {
        Self { heeds_switches: false, ..self }
    }

    pub fn is_serving(&self) -> bool {
        self.serving
    }

    /// Why the caller does not get this memory, if it does not.
    #[inline]
    pub fn withholds(&self, card: &Card) -> Option<Withheld> {
        let traits = &*card.traits;
        let Some(project) = self.granted_project(card) else { return Some(Withheld::Grant) };
        if !self.serving {
            return None;
        }
        if self.heeds_switches && self.is_paused(project) {
            return Some(Withheld::AllPaused);
        }
        let is_forgotten = || !self.forgotten.is_empty() && self.forgotten.contains(&card.n);
        self.directory
            .withholds(card.state_at(self.now), traits.paused, &traits.subjects)
            .or_else(|| is_forgotten().then_some(Withheld::Forgotten))
    }

    #[inline]
    pub fn admits(&self, card: &Card) -> bool {
        self.withholds(card).is_none()
    }

    /// Within the grant, in whatever state. The gate compares a write with these alone.
    pub fn covers(&self, record: &Record) -> bool {
        self.granted_project(&self.card_of(record)).is_some()
    }

    pub fn covers_card(&self, card: &Card) -> bool {
        self.granted_project(card).is_some()
    }

    #[inline]
    fn granted_project(&self, card: &Card) -> Option<&ProjectRow> {
        let traits = &*card.traits;
        let project = self.projects.iter().find(|project| project.n == traits.project)?;
        let within = |allowed: &Option<Vec<String>>, own: Option<&String>, inherited: &[String]| {
            allowed.as_ref().is_none_or(|allowed| {
                own.is_some()
                    && own.into_iter().chain(inherited).all(|label| crate::memory::is_among(label, allowed))
            })
        };
        let granted = self.agent.as_ref().map(|agent| &agent.content.grant).is_none_or(|grant| {
            let purpose = traits.purpose.as_ref().or(project.content.purpose.as_ref());
            within(
                &grant.categories,
                traits.category.as_ref().filter(|_| !traits.filed),
                &traits.inherited_categories,
            ) && within(&grant.purposes, purpose, &traits.inherited_purposes)
        });
        (granted && self.may_hear_of(&traits.subjects)).then_some(project)
    }

    /// A connection that is bound to a person hears of nobody else.
    #[inline]
    pub fn may_hear_of(&self, people: &[String]) -> bool {
        self.person.as_ref().is_none_or(|bound| people.iter().all(|person| Some(person) == bound.as_ref()))
    }

    #[inline]
    pub fn is_paused(&self, project: &ProjectRow) -> bool {
        self.directory.paused || project.paused || self.agent.as_ref().is_some_and(|agent| agent.paused)
    }

    pub fn card_of(&self, record: &Record) -> Card {
        Card::of(record, self.directory.project(&record.project).map_or(-1, |project| project.n))
    }

    pub fn admits_record(&self, record: &Record) -> bool {
        self.admits(&self.card_of(record))
    }

    pub fn find(&self, op: &Op, id: &str) -> Result<Option<Record>> {
        Ok(memories::get(op.db, id)?.filter(|record| self.admits_record(record)))
    }

    /// A memory that the caller may not see is exactly like one that does not exist.
    pub fn get(&self, op: &Op, id: &str) -> Result<Record> {
        self.find(op, id)?.ok_or_else(|| Error::not_found("memory"))
    }
}
