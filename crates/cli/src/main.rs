//! The `mempane` executable.

mod commands;
mod context;
mod failure;
mod hook;
mod mcp;
mod output;
mod progress;
mod when;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{
    about, agent, audit, backup, clients, connect, doctor, files, jobs, key, memory, office, policy, privacy,
    project, quality, review, rpc, service, transfer,
};
use context::Context;
use mempane_protocol::Result;

/// See and govern what your AI agents remember.
#[derive(Parser)]
#[command(
    name = "mempane",
    version,
    after_help = "MEMPANE_HOME chooses the data folder. With MEMPANE_TOKEN, every command acts as that agent or auditor."
)]
struct Cli {
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// What your assistants know about you, by topic
    About(about::Command),
    #[command(flatten)]
    Memory(memory::Command),
    /// Decide on what the gate held
    Review(review::Review),
    /// Create, change and remove projects
    #[command(subcommand)]
    Project(project::Command),
    /// Tokens for agents and auditors
    #[command(subcommand)]
    Agent(agent::Command),
    #[command(flatten)]
    Connect(connect::Command),
    #[command(flatten)]
    Clients(clients::Command),
    #[command(flatten)]
    Files(files::Command),
    /// Try each connected client's token and hooks in this folder, and say what mends a fault
    Doctor,
    /// Answer a client's hook event on stdin; `connect` sets this up
    Hook(hook::Hook),
    /// Serve MCP on stdio, as the agent whose token is in MEMPANE_TOKEN
    Mcp(mcp::Mcp),
    #[command(flatten)]
    Transfer(transfer::Command),
    #[command(flatten)]
    Quality(quality::Command),
    /// Who read, wrote, approved or erased what
    #[command(subcommand)]
    Audit(audit::Command),
    #[command(flatten)]
    Privacy(privacy::Command),
    /// What your firm has set for this computer, and its status report
    #[command(subcommand)]
    Policy(policy::Command),
    /// For a privacy officer: the firm's computers, and one request across them
    #[command(subcommand)]
    Office(office::Command),
    /// Encrypted copies of the store
    #[command(subcommand)]
    Backup(backup::Command),
    /// Long work that is running, such as an export or a backup
    Jobs(jobs::Jobs),
    /// The store's key
    #[command(subcommand)]
    Key(key::Command),
    #[command(flatten)]
    Service(service::Command),
    /// Say hello, then relay JSON-RPC lines between stdio and the service
    Rpc(rpc::Rpc),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn run(cli: Cli) -> Result<ExitCode> {
    let context = &mut Context::new(cli.json);
    match cli.command {
        Command::Memory(command) => return memory::run(context, command),
        Command::Review(command) => return review::run(context, command),
        Command::About(command) => about::run(context, command),
        Command::Project(command) => project::run(context, command),
        Command::Agent(command) => agent::run(context, command),
        Command::Audit(command) => return audit::run(context, command),
        Command::Connect(command) => connect::run(context, command),
        Command::Clients(command) => clients::run(context, command),
        Command::Files(command) => files::run(context, command),
        Command::Doctor => return doctor::run(context),
        Command::Hook(command) => hook::run(command),
        Command::Mcp(command) => mcp::run(command),
        Command::Transfer(command) => return transfer::run(context, command),
        Command::Privacy(command) => return privacy::run(context, command),
        Command::Policy(command) => return policy::run(context, command),
        Command::Office(command) => office::run(context, command),
        Command::Backup(command) => backup::run(context, command),
        Command::Quality(command) => return quality::run(context, command),
        Command::Jobs(command) => jobs::run(context, command),
        Command::Key(command) => key::run(context, command),
        Command::Service(command) => return service::run(context, command),
        Command::Rpc(command) => rpc::run(context, command),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mempane", &mut script);
            output::raw(&script)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // To a client, the usual status of 2 means that the hook refuses the prompt.
        Err(misuse) if misuse.use_stderr() && std::env::args().nth(1).is_some_and(|word| word == "hook") => {
            let _ = misuse.print();
            return ExitCode::FAILURE;
        }
        Err(misuse) => misuse.exit(),
    };
    let json = cli.json;
    run(cli).map_err(context::worded_for_shell).unwrap_or_else(|error| {
        if json {
            eprintln!("{}", serde_json::json!({"error": error}));
        } else {
            eprintln!("mempane: {}", output::visible(&error.message));
        }
        ExitCode::FAILURE
    })
}
