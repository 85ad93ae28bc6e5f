use std::process::ExitCode;

use mempane_protocol::{Action, AuditExport, AuditFormat, AuditList, Result, Time, method};

use crate::{context::Context, output, when};

#[derive(clap::Subcommand)]
pub enum Command {
    /// The latest entries
    List {
        #[arg(long, short = 'n', default_value_t = 50)]
        limit: u32,
        #[command(flatten)]
        narrowing: Narrowing,
    },
    /// Check that no entry was changed, removed or moved
    Verify,
    /// Print entries for a spreadsheet or a program
    Export {
        /// csv or json
        #[arg(long, default_value = "csv")]
        format: AuditFormat,
        #[command(flatten)]
        narrowing: Narrowing,
    },
}

#[derive(clap::Args)]
pub struct Narrowing {
    #[arg(long, short)]
    project: Option<String>,
    #[arg(long)]
    memory: Option<String>,
    #[arg(long)]
    agent: Option<String>,
    #[arg(long)]
    session: Option<String>,
    /// Such as read, write, hold, refuse, approve or erase
    #[arg(long)]
    action: Option<Action>,
    #[arg(long, value_parser = when::parse, allow_hyphen_values = true)]
    since: Option<Time>,
    #[arg(long, value_parser = when::parse, allow_hyphen_values = true)]
    before: Option<Time>,
}

impl From<Narrowing> for AuditList {
    fn from(Narrowing { project, memory, agent, session, action, since, before }: Narrowing) -> Self {
        Self { project, memory, agent, session, action, after: since, before, ..Default::default() }
    }
}

pub fn run(context: &mut Context, command: Command) -> Result<ExitCode> {
    match command {
        Command::List { limit, narrowing } => {
            let params = AuditList { limit: Some(limit), names: Some(!context.json), ..narrowing.into() };
            context.show::<method::AuditList>(&params, |page| {
                let rows = page.items.iter().map(|entry| {
                    let memories = if entry.memories.len() > 2 {
                        output::memories(entry.memories.len())
                    } else {
                        entry.memories.join(" ")
                    };
                    let who = entry.actor_name.clone().unwrap_or(entry.actor.clone());
                    [output::local(entry.at), who, entry.action.to_string(), memories, entry.codes.join(" ")]
                });
                output::table(["When", "Who", "Did", "Memories", "Why"], rows, "No entries.")
            })?;
        }
        Command::Verify => {
            let verified = context.call::<method::AuditVerify>(&Default::default())?;
            context.print(&verified, |verified| match verified.broken_at {
                Some(entry) => format!("The chain is broken at entry {entry}."),
                None => {
                    format!("The chain of {} is intact.", output::count(verified.entries, "entry", "entries"))
                }
            })?;
            return Ok(output::exit_code(verified.ok));
        }
        Command::Export { format, narrowing } => {
            let format = if context.json { AuditFormat::Json } else { format };
            context.export::<method::AuditExport>(
                &AuditExport { format, filter: Some(narrowing.into()), stream: Some(true) },
                None,
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
