use std::{path::PathBuf, process::ExitCode};

use mempane_protocol::{Policy, PolicyReport, PolicyState, PolicyUpdate, Result, StatusReport, days, method};

use super::clearable;
use crate::{context::Context, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// What the firm has set for this computer
    Show,
    /// Your own part in it
    Set {
        /// Whether the firm's retention period, sensitive categories, purposes and requests reach Personal too
        #[arg(long, value_name = "true|false")]
        include_personal: Option<bool>,
        /// What the officer sees; an empty one goes back to the system's
        #[arg(long)]
        computer_name: Option<String>,
        /// Only show what would follow
        #[arg(long)]
        dry_run: bool,
    },
    /// A signed status report for the officer; it has no memory's text
    Report {
        /// A file or a folder; without it, the report is only shown
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// Read a policy file as the computers will, before you hand it out
    Check { file: PathBuf },
}

fn rules(policy: &Policy) -> String {
    let sensitive: Vec<_> = policy.blocked_sensitive.iter().map(|category| category.as_str()).collect();
    output::fields([
        ("Digest", Some(mempane_firm::policy::digest(policy))),
        ("Firm", policy.controller.name.clone()),
        ("Contact", policy.controller.contact.clone()),
        ("Officer", policy.office_key.clone()),
        ("Words", Some(policy.blocked_words.join(", "))),
        ("Sources", Some(policy.blocked_sources.join(", "))),
        ("Sensitive", Some(sensitive.join(", "))),
        ("Retention", policy.retention_days.map(|days| output::count(days, "day", "days"))),
        (
            "Purposes",
            policy.purposes.as_ref().map(|all| if all.is_empty() { "none".into() } else { all.join(", ") }),
        ),
        ("Requests in", policy.requests_folder.clone()),
    ])
}

fn describe(state: &PolicyState) -> String {
    let computer = &state.computer;
    let personal =
        if state.includes_personal { "included" } else { "left out, but for blocked words and sources" };
    let none = || format!("none; looked for {}", state.places.join(" and "));
    let mut text = output::fields([
        (
            "Computer",
            Some(format!("{} ({})", computer.name.as_deref().unwrap_or_default(), computer.fingerprint)),
        ),
        ("Policy", Some(state.path.clone().unwrap_or_else(none))),
        ("Personal", state.path.as_ref().map(|_| personal.into())),
    ]);
    text.extend(state.policy.iter().map(|policy| format!("\n{}", rules(policy))));
    text.extend(
        state
            .trouble
            .iter()
            .map(|trouble| format!("\n\n{trouble} Nothing new is stored until that is mended.")),
    );
    if state.blocked > 0 {
        text += &format!(
            "\n\nIt withholds {}. `mempane list --all-projects --blocked` shows them.",
            output::memories(state.blocked)
        );
    }
    if let Some(past) = state.past_retention.as_ref().filter(|_| state.trouble.is_none()) {
        let (count, day) = (output::memories(past.count), days::of(past.purge_at));
        text += &format!(
            "\n\nPast its retention period: {count}. No longer served, and erased on {day} at the earliest."
        );
        text.extend(past.memories.iter().map(|memory| format!("\n  {}  {}", memory.id, memory.text)));
    }
    text
}

pub fn status(status: &StatusReport) -> String {
    let findings = status
        .findings
        .iter()
        .map(|found| format!("{} {}", found.count, found.concern.as_str().replace('_', " ")));
    let purposes = status.processing.iter().map(|own| {
        format!("{} ({})", own.purpose.as_deref().unwrap_or("not stated"), output::memories(own.memories))
    });
    let policy = match &status.policy {
        None => "none".into(),
        Some(policy) if !policy.readable => "cannot be read".into(),
        Some(policy) => policy.digest.clone().unwrap_or_default(),
    };
    output::fields([
        ("Computer", Some(status.computer.clone())),
        ("Policy", Some(policy)),
        ("Personal", Some(if status.includes_personal { "counted" } else { "not counted" }.into())),
        ("Assistants", Some(status.assistants.join(", "))),
        ("Purposes", Some(purposes.collect::<Vec<_>>().join(", "))),
        ("Findings", Some(findings.collect::<Vec<_>>().join(", "))),
        ("Blocked", (status.blocked > 0).then(|| output::memories(status.blocked))),
        (
            "Log",
            (status.chain.head.seq > 0).then(|| output::count(status.chain.head.seq, "entry", "entries")),
        ),
    ])
}

pub fn run(context: &mut Context, command: Command) -> Result<ExitCode> {
    match command {
        Command::Show => {
            let state = context.call::<method::PolicyGet>(&Default::default())?;
            context.print(&state, describe)?;
            return Ok(output::exit_code(state.trouble.is_none()));
        }
        Command::Set { include_personal, computer_name, dry_run } => {
            let params = PolicyUpdate {
                include_personal,
                computer_name: clearable(computer_name),
                dry_run: Some(dry_run),
            };
            let preview = if dry_run { "Nothing was changed. It would be:\n" } else { "" };
            context.show::<method::PolicyUpdate>(&params, |state| format!("{preview}{}", describe(state)))
        }
        Command::Report { output } => {
            let mut reported =
                context.call::<method::PolicyReport>(&PolicyReport { dry_run: Some(output.is_none()) })?;
            let saved = output
                .zip(reported.file.take())
                .map(|(place, file)| output::save(&place, &file))
                .transpose()?;
            let end = saved.map_or("With --output, it is signed and saved.".into(), |path| {
                format!("Saved as {}.", path.display())
            });
            context.print(&reported, |reported| format!("{}\n\n{end}", status(&reported.status)))
        }
        Command::Check { file } => {
            context.print(&mempane_firm::policy::read(&file).map_err(|trouble| trouble.error)?, rules)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
