//! The options that choose memories.

use mempane_protocol::{Filter, Kind, PersonRef, Result, Select, SourceType, State, Time};

use crate::{context::Context, when};

#[derive(clap::Args)]
#[command(next_help_heading = "Which memories")]
pub struct Narrowing {
    /// A project's name or id [default: the current folder's]
    #[arg(long, short)]
    pub project: Option<String>,
    /// Look in every project
    #[arg(long, conflicts_with = "project")]
    pub all_projects: bool,
    /// active, pending, archived, superseded or expired
    #[arg(long)]
    state: Option<State>,
    /// Only those that are paused
    #[arg(long)]
    paused: bool,
    /// Only those that the firm's policy blocks
    #[arg(long)]
    blocked: bool,
    /// Only rules
    #[arg(long)]
    rules: bool,
    /// semantic, episodic or procedural
    #[arg(long)]
    kind: Option<Kind>,
    /// user, inferred, record, import, summary or external
    #[arg(long)]
    source: Option<SourceType>,
    /// A host or file that they came from
    #[arg(long)]
    origin: Option<String>,
    /// Who wrote them
    #[arg(long)]
    agent: Option<String>,
    #[arg(long)]
    session: Option<String>,
    #[arg(long)]
    category: Option<String>,
    #[arg(long)]
    tag: Option<String>,
    /// A person that they are about
    #[arg(long)]
    about: Option<String>,
    /// Written on or after this day
    #[arg(long, value_parser = when::parse, allow_hyphen_values = true)]
    since: Option<Time>,
    /// Written before this day
    #[arg(long, value_parser = when::parse, allow_hyphen_values = true)]
    before: Option<Time>,
    /// As the project was at this time
    #[arg(long, value_parser = when::parse, allow_hyphen_values = true)]
    as_of: Option<Time>,
}

impl Narrowing {
    /// By ids if there are any, and otherwise by project and filter.
    pub fn select(self, context: &mut Context, ids: Vec<String>) -> Result<Select> {
        let filter = Filter {
            state: self.state,
            paused: self.paused.then_some(true),
            blocked: self.blocked.then_some(true),
            rule: self.rules.then_some(true),
            kind: self.kind,
            source_type: self.source,
            source_origin: self.origin,
            agent: self.agent,
            session: self.session,
            category: self.category,
            tag: self.tag,
            subject: self.about.map(PersonRef::IdOrName),
            created_after: self.since,
            created_before: self.before,
            as_of: self.as_of,
            ..Default::default()
        };
        Ok(Select {
            project: if self.all_projects || !ids.is_empty() {
                self.project
            } else {
                context.project(self.project)?
            },
            all_projects: self.all_projects.then_some(true),
            ids: super::given(ids),
            filter: (filter != Filter::default()).then_some(filter),
            ..Default::default()
        })
    }
}
