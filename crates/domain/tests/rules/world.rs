//! One project, one agent that may write to it, and one memory.

use std::sync::Arc;

use chrono::TimeDelta;
use mempane_domain::{
    ActorId, AgentContent, AgentRow, AllowedValues, Caller, Content, Directory, ProjectContent, ProjectId,
    ProjectRow, Record, Secret, source,
};
use mempane_protocol::{Access, Grant, Role, Settings, Source, SourceType, State, Time};

/// The memory is written on day 0.
pub fn day(number: i64) -> Time {
    Time::UNIX_EPOCH + TimeDelta::days(20_000 + number)
}

pub struct World {
    pub directory: Directory,
    pub caller: Caller,
    pub record: Record,
}

/// How a case differs from the usual world.
pub type Setup = fn(&mut World);

impl World {
    pub fn with(setup: Setup) -> Self {
        let project = ProjectRow {
            n: 1,
            id: ProjectId::new("prj_shop"),
            personal: false,
            sample: false,
            paused: false,
            created_at: day(0),
            content: ProjectContent { name: "shop".into(), ..Default::default() },
            imposed: Default::default(),
        };
        let grant =
            Grant { access: Access::Write, projects: vec![project.id.to_string()], ..Default::default() };
        let agent = AgentRow {
            id: ActorId::new("agt_helper"),
            sample: false,
            paused: false,
            created_at: day(0),
            revoked_at: None,
            content: AgentContent { name: "helper".into(), grant },
        };
        let record = Record {
            n: 1,
            project: project.id.clone(),
            state: State::Active,
            created_at: day(0),
            used_at: day(0),
            content: Content { text: "The kiln is electric".into(), ..Default::default() },
            ..Default::default()
        };
        let caller = Caller::new(Role::Agent, &agent.id);
        let directory = Directory {
            projects: vec![Arc::new(project)],
            agents: vec![Arc::new(agent)],
            settings: Settings::default(),
            paused: false,
            today: 0,
            latest_date: None,
            restricted: vec![],
            restricted_hints: vec![],
            doubtful: Default::default(),
            kept_for_duty: Default::default(),
            firm: Default::default(),
            blocked_words: vec![],
            blocked: Default::default(),
            restricted_names: Default::default(),
            allowed_values: AllowedValues { secret: Secret::new(&[]), hashes: Default::default() },
        };
        let mut world = Self { directory, caller, record };
        world.set_source(SourceType::Inferred);
        setup(&mut world);
        world
    }

    pub fn set_source(&mut self, source: SourceType) {
        self.record.content.source = Source { r#type: source, r#ref: None };
        self.record.trust = source::trust(source);
    }

    pub fn project(&mut self) -> &mut ProjectRow {
        Arc::get_mut(&mut self.directory.projects[0]).unwrap()
    }

    pub fn agent(&mut self) -> &mut AgentRow {
        Arc::get_mut(&mut self.directory.agents[0]).unwrap()
    }
}
