use mempane_protocol::{Access, Agent, AgentCreate, ById, Filter, MemoryErase, Project, Result, method};

use super::{Consent, given};
use crate::{context::Context, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List agents and auditors
    List,
    /// Make a token; it is shown once
    Create {
        name: String,
        #[command(flatten)]
        grant: GrantOptions,
    },
    /// Serve it nothing, and store nothing from it
    Pause { agent: String },
    /// Lift the pause
    Resume { agent: String },
    /// End a token for good, and cut its connections
    Revoke {
        agent: String,
        /// Also erase what it wrote
        #[arg(long)]
        erase: bool,
        /// Do not ask before erasing
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(clap::Args)]
#[command(next_help_heading = "Grant")]
pub struct GrantOptions {
    /// A project that it may use
    #[arg(long = "project", short)]
    projects: Vec<String>,
    /// Also the project of whichever folder it runs in
    #[arg(long)]
    folder: bool,
    /// read, write or audit [default: write]
    #[arg(long)]
    pub access: Option<Access>,
    /// Only memories of this category
    #[arg(long = "category")]
    categories: Vec<String>,
    /// Only memories for this purpose
    #[arg(long = "purpose")]
    purposes: Vec<String>,
    /// It may name a system of record as its source
    #[arg(long)]
    may_claim_record: bool,
    /// Store orders that it says you gave as notes, without a quote and without asking you
    #[arg(long)]
    trust_procedures: bool,
    /// Hold everything that it writes
    #[arg(long)]
    review_all: bool,
}

impl GrantOptions {
    pub fn for_agent(self, name: String) -> AgentCreate {
        AgentCreate {
            name,
            projects: Some(self.projects),
            folder: Some(self.folder),
            access: self.access.unwrap_or(Access::Write),
            categories: given(self.categories),
            purposes: given(self.purposes),
            may_claim_record: Some(self.may_claim_record),
            trust_procedures: Some(self.trust_procedures),
            review_all: Some(self.review_all),
            hook_sensitive: None,
        }
    }
}

fn row(agent: &Agent, projects: &[Project]) -> [String; 5] {
    let named = projects
        .iter()
        .filter(|project| agent.grant.projects.contains(&project.id))
        .map(|project| project.name.as_str());
    let reach: Vec<_> = named.chain(agent.grant.folder.then_some("its folder's")).collect();
    let standing = match (agent.revoked_at, agent.last_seen_at) {
        (Some(_), _) => "revoked".into(),
        _ if agent.paused => "paused".into(),
        _ if agent.connections > 0 => "connected".into(),
        (_, Some(seen)) => format!("last seen {}", output::local(seen)),
        _ => "never connected".into(),
    };
    let unknown =
        agent.unknown_categories.as_ref().map(|names| format!(" (no category {} yet)", names.join(", ")));
    [
        agent.id.clone(),
        agent.name.clone(),
        agent.grant.access.to_string(),
        reach.join(", ") + &unknown.unwrap_or_default(),
        standing,
    ]
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    match command {
        Command::List => {
            let projects = context.call::<method::ProjectList>(&Default::default())?.items;
            context.show::<method::AgentList>(&Default::default(), |agents| {
                let rows = agents.items.iter().map(|agent| row(agent, &projects));
                output::table(
                    ["Id", "Name", "Access", "Projects", "Standing"],
                    rows,
                    "No agents. `mempane connect` adds one.",
                )
            })
        }
        Command::Create { name, grant } => {
            context.show::<method::AgentCreate>(&grant.for_agent(name), |created| {
                eprintln!(
                    "Created {}. Give it this token as MEMPANE_TOKEN; it is not shown again.",
                    created.id
                );
                created.token.clone()
            })
        }
        Command::Pause { agent } => {
            context.show::<method::AgentPause>(&ById { id: agent }, |_| "Paused.".into())
        }
        Command::Resume { agent } => {
            context.show::<method::AgentResume>(&ById { id: agent }, |_| "Resumed.".into())
        }
        Command::Revoke { agent, erase: false, .. } => context
            .show::<method::AgentRevoke>(&ById { id: agent }, |_| {
                "Revoked. What it wrote is still there; --erase removes that too.".into()
            }),
        Command::Revoke { agent, yes, .. } => {
            context.call::<method::AgentRevoke>(&ById { id: agent.clone() })?;
            let filter = Some(Filter { agent: Some(agent), ..Default::default() });
            let written = MemoryErase { all_projects: Some(true), filter, ..Default::default() };
            let erase = |context: &mut Context, dry_run, expect| {
                context.call::<method::MemoryErase>(&MemoryErase { dry_run, expect, ..written.clone() })
            };
            Consent { dry_run: false, yes, with_transcripts: false }.erase(context, erase).map(drop)
        }
    }
}
