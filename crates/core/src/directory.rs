//! Projects, agents and switches: small, and needed by every call, so kept in memory until they change.

use std::sync::Arc;

use mempane_protocol::{IMPORT, OWNER, Result, SYSTEM, Settings, State, Withheld};

use crate::{
    catalog::Card,
    names::Names,
    store::{
        Db,
        agents::{self, AgentRow},
        people,
        projects::{self, ProjectRow},
        running_days::{self, Day},
        settings,
    },
};

pub struct Directory {
    pub projects: Vec<Arc<ProjectRow>>,
    pub agents: Vec<Arc<AgentRow>>,
    pub settings: Settings,
    pub paused: bool,
    pub today: Day,
    pub latest_date: Option<chrono::NaiveDate>,
    /// People whose data is kept but not served. Sorted.
    pub restricted: Vec<String>,
    pub restricted_names: Names,
}

impl Directory {
    pub fn load(db: &Db) -> Result<Self> {
        let (settings, paused) = settings::load(db)?;
        let restricted: Vec<String> = db.column("SELECT person FROM restrictions ORDER BY person", [])?;
        let people =
            restricted.iter().filter_map(|id| people::get(db, id).transpose()).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            projects: projects::all(db)?.into_iter().map(Arc::new).collect(),
            agents: agents::all(db)?.into_iter().map(Arc::new).collect(),
            settings,
            paused,
            today: running_days::today(db)?,
            latest_date: running_days::latest_date(db)?,
            restricted,
            restricted_names: Names::of(&people).apart_from(db)?,
        })
    }

    pub fn project(&self, id: &str) -> Option<&Arc<ProjectRow>> {
        self.projects.iter().find(|project| project.id == id)
    }

    pub fn agent(&self, id: &str) -> Option<&Arc<AgentRow>> {
        self.agents.iter().find(|agent| agent.id == id)
    }

    pub fn agent_name(&self, id: &str) -> Option<String> {
        self.agent(id).map(|agent| agent.content.name.clone())
    }

    /// The actors that an id, an agent's name, `owner` or `system` stands for.
    pub fn actors(&self, reference: &str) -> Vec<String> {
        if [OWNER, SYSTEM, IMPORT].contains(&reference) {
            return vec![reference.into()];
        }
        let named =
            self.agents.iter().filter(|agent| agent.id == reference || agent.content.name == reference);
        named.map(|agent| agent.id.clone()).collect()
    }

    /// Why a memory that stands so is given to no agent, the switches for a project and for all memory apart.
    #[inline]
    pub fn withholds(&self, state: State, paused: bool, subjects: &[String]) -> Option<Withheld> {
        match state {
            State::Pending => Some(Withheld::Pending),
            State::Archived => Some(Withheld::Archived),
            State::Superseded => Some(Withheld::Superseded),
            State::Expired => Some(Withheld::Expired),
            State::Active if paused => Some(Withheld::Paused),
            State::Active => self.restricts(subjects).then_some(Withheld::Restricted),
        }
    }

    /// Whether an agent with a full grant is given it.
    pub fn serves(&self, card: &Card, now: i64) -> bool {
        let traits = &*card.traits;
        !self.paused
            && self.withholds(card.state_at(now), traits.paused, &traits.subjects).is_none()
            && !self.projects.iter().any(|project| project.paused && project.n == traits.project)
    }

    pub fn restricts(&self, subjects: &[String]) -> bool {
        !self.restricted.is_empty()
            && subjects.iter().any(|person| self.restricted.binary_search(person).is_ok())
    }
}
