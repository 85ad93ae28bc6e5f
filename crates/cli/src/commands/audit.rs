use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use mempane_protocol::{
    Action, AuditExport, AuditFormat, AuditList, AuditRecord, EvidenceKind, EvidenceVerified, EvidenceVerify,
    Language, Result, Signer, Time, method,
};

use crate::{
    context::{Context, absolute},
    output, when,
};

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
    Verify {
        /// A signed log, a status report or a receipt, from any computer; without it, this store's log
        file: Option<PathBuf>,
        /// An earlier status report of the same computer, to compare the chain with
        #[arg(long, requires = "file")]
        against: Option<PathBuf>,
    },
    /// The record of processing activities (GDPR Art. 30), as a page to print
    Record {
        /// en or de
        #[arg(long, default_value = "en")]
        html: Language,
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// Print entries for a spreadsheet or a program
    Export {
        /// csv or json
        #[arg(long, default_value = "csv")]
        format: AuditFormat,
        /// The whole log with this computer's signature, for `audit verify` on another
        #[arg(long, conflicts_with = "format")]
        signed: bool,
        #[arg(long, short)]
        output: Option<PathBuf>,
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

pub fn signed_by(signer: &Signer) -> String {
    match &signer.name {
        Some(name) => format!("\nSigned by {name} ({}).", signer.fingerprint),
        None => format!(
            "\nSigned by an unknown key, {}. Compare that with the one that the signer gives you.",
            signer.fingerprint
        ),
    }
}

fn evidence(verified: &EvidenceVerified) -> String {
    let what = match verified.kind {
        Some(EvidenceKind::Log) => {
            format!("log of {}", output::count(verified.entries.unwrap_or(0), "entry", "entries"))
        }
        Some(EvidenceKind::Status) => "status report".into(),
        _ => "receipt".into(),
    };
    let made = verified.made_at.map(output::local).unwrap_or_default();
    let mut text = verified.problem.clone().unwrap_or(format!("This {what}, made {made}, is unchanged."));
    text.extend(verified.signer.as_ref().map(signed_by));
    if verified.ok && verified.kind != Some(EvidenceKind::FirmReceipt) {
        text += match verified.compared {
            0 => "\nThere is no report of that computer here to compare its chain with.",
            _ => "\nIts chain agrees with that computer's reports.",
        };
    }
    text
}

pub fn verify_file(context: &mut Context, file: &Path, against: Option<&Path>) -> Result<ExitCode> {
    let params = EvidenceVerify { path: absolute(file)?, against: against.map(absolute).transpose()? };
    let verified = context.call::<method::EvidenceVerify>(&params)?;
    context.print(&verified, evidence)?;
    Ok(output::exit_code(verified.ok))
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
        Command::Verify { file: Some(file), against } => {
            return verify_file(context, &file, against.as_deref());
        }
        Command::Record { html, output } => {
            let record = context
                .call::<method::AuditRecord>(&AuditRecord { html: (!context.json).then_some(html) })?;
            let content = record.html.clone().unwrap_or_else(|| format!("{}\n", serde_json::json!(record)));
            output::to_file_or_stdout(output.as_deref(), &content)?;
        }
        Command::Verify { file: None, .. } => {
            let verified = context.call::<method::AuditVerify>(&Default::default())?;
            context.print(&verified, |verified| match verified.broken_at {
                Some(entry) => format!("The chain is broken at entry {entry}."),
                None => {
                    format!("The chain of {} is intact.", output::count(verified.entries, "entry", "entries"))
                }
            })?;
            return Ok(output::exit_code(verified.ok));
        }
        Command::Export { format, signed, output, narrowing } => {
            let format = if context.json { AuditFormat::Json } else { format };
            context.export::<method::AuditExport>(
                &AuditExport {
                    format,
                    signed: Some(signed),
                    filter: Some(narrowing.into()),
                    stream: Some(true),
                },
                output.as_deref(),
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
