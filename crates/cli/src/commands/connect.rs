use std::process::ExitCode;

use mempane_client::Identity;
use mempane_connect::{CLIENTS, Change, Client, Connector};
use mempane_home::Home;
use mempane_protocol::{AgentCreate, ByProject, Hello, MemoryProfile, Result, Role, method};

use super::agent::GrantOptions;
use crate::{
    context::{self, Context},
    failure, output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Give an MCP client a token, and add Mempane to its configuration
    ///
    /// Without a grant it gets Personal, and the project of whichever folder it runs in.
    Connect {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        grant: GrantOptions,
    },
    /// Revoke a client's token, and take Mempane out of its configuration
    Disconnect(Target),
    /// Print the profile, for a client's start-up hook
    Context {
        /// A project's name or id [default: the current folder's]
        #[arg(long, short)]
        project: Option<String>,
        /// Use this connected client's token
        #[arg(long, value_parser = Client::named)]
        client: Option<&'static Client>,
        #[arg(long)]
        max_tokens: Option<u32>,
    },
    /// Say why an agent cannot connect
    Doctor,
}

#[derive(clap::Args)]
pub struct Target {
    /// claude-code, claude-desktop, cursor, vscode, codex or gemini
    #[arg(value_parser = Client::named)]
    client: &'static Client,
    /// Only show the change
    #[arg(long)]
    dry_run: bool,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
}

fn describe(change: &Change) -> String {
    let lines = change
        .removed
        .iter()
        .map(|line| format!("\n- {line}"))
        .chain(change.added.iter().map(|line| format!("\n+ {line}")));
    let backup = change.backup.as_ref().map(|backup| format!("\nBackup: {}", backup.display()));
    format!("{}{}{}", change.path.display(), lines.collect::<String>(), backup.unwrap_or_default())
}

fn grant_for(context: &mut Context, client: &Client, options: GrantOptions) -> Result<AgentCreate> {
    let mut grant = options.for_agent(client.label.into());
    if grant.projects.as_ref().is_none_or(Vec::is_empty) && grant.folder != Some(true) {
        grant.projects = Some(vec![context.personal_project()?]);
        grant.folder = Some(client.has_folders);
    }
    Ok(grant)
}

fn describe_grant(context: &mut Context, grant: &AgentCreate) -> Result<String> {
    let mut places = Vec::new();
    for project in grant.projects.iter().flatten() {
        places.push(context.call::<method::ProjectGet>(&ByProject { project: Some(project.clone()) })?.name);
    }
    let is_ambiguous =
        grant.folder != Some(true) && places.iter().filter(|name| *name != "Personal").count() > 1;
    let caution =
        "\nIt works in these projects' folders. Anywhere else, add --project to its `mempane mcp` command.";
    places.extend((grant.folder == Some(true)).then(|| "the project of its folder".into()));
    Ok(format!(
        "\nGrant: {} access to {}{}",
        grant.access,
        places.join(", "),
        if is_ambiguous { caution } else { "" }
    ))
}

fn change(context: &mut Context, target: Target, grant: Option<GrantOptions>) -> Result<()> {
    context::require_owner()?;
    let connector = Connector { home: &Home::locate()?, client: target.client };
    let preview = connector.preview(grant.is_some())?;
    let label = target.client.label;
    let grant = grant.map(|options| grant_for(context, target.client, options)).transpose()?;
    let allowed = grant.as_ref().map(|grant| describe_grant(context, grant)).transpose()?.unwrap_or_default();
    if target.dry_run {
        return context.print(&preview, |preview| describe(preview) + &allowed);
    }
    eprintln!("{}", output::visible(&(describe(&preview) + &allowed)));
    context::confirm("Make this change?", target.yes)?;
    let Some(grant) = grant else {
        let change = connector.disconnect(&mut |method, params| context.call_json(method, params))?;
        return context.print(&change, |_| format!("{label} is disconnected. What it wrote is still there."));
    };
    let change = connector.connect(&mut |method, params| context.call_json(method, params), &grant)?;
    context.print(&change, |_| format!("{label} is connected. Restart it to load Mempane."))
}

#[derive(serde::Serialize)]
struct Check {
    check: String,
    ok: bool,
    detail: String,
}

/// Does what an agent with this token would do, from this folder.
fn try_token(home: &Home, identity: &Identity) -> Result<String> {
    let (mut connection, welcome) = mempane_client::sign_in(
        home,
        identity,
        Hello { incognito: Some(true), cwd: context::working_folder(), ..Default::default() },
    )?;
    if welcome.role != Role::Agent {
        return Err(failure::denied("The token is not an agent's."));
    }
    if welcome.project.is_none() {
        return Ok("The token works. This folder has none of its projects yet: one is made on first use if its grant covers folders; otherwise pass --project.".into());
    }
    let project = connection.call::<method::ProjectGet>(&Default::default())?;
    if connection.call::<method::MemoryRecall>(&Default::default())?.paused {
        return Err(failure::denied(format!(
            "It connects, but all memory, the project {} or the agent is paused.",
            project.name
        )));
    }
    Ok(format!("It connects to the project {}.", project.name))
}

fn doctor(context: &Context) -> Result<ExitCode> {
    let mut checks = Vec::new();
    let mut check = |check: &str, result: Result<String>| {
        checks.push(Check {
            check: check.into(),
            ok: result.is_ok(),
            detail: result.unwrap_or_else(|error| error.message),
        });
    };
    let home = Home::locate()?;
    check(
        "Service",
        mempane_client::start(&home).map(|()| format!("It runs for {}.", home.folder().display())),
    );
    let from_environment = Identity::from_environment();
    from_environment.iter().for_each(|identity| check("MEMPANE_TOKEN", try_token(&home, identity)));
    let mut has_client = from_environment.is_some();
    for client in CLIENTS {
        let connector = Connector { home: &home, client };
        let Some(command) = connector.standing()?.command else {
            connector
                .preview(true)
                .err()
                .into_iter()
                .for_each(|unreadable| check(client.label, Err(unreadable)));
            continue;
        };
        has_client = true;
        let again = |problem: &str| {
            failure::invalid(format!("{problem} Run `mempane connect {}` again.", client.name))
        };
        check(
            client.label,
            match Identity::from_file(&connector.token_file()) {
                _ if std::path::Path::new(&command).is_absolute()
                    && !std::path::Path::new(&command).is_file() =>
                {
                    Err(again(&format!("Its command {command} is gone.")))
                }
                Identity::Token(token) if token.is_empty() => Err(again("Its token file is missing.")),
                identity => try_token(&home, &identity).map_err(|error| {
                    if error.code == mempane_protocol::ErrorCode::Unauthenticated {
                        again(&error.message)
                    } else {
                        error
                    }
                }),
            },
        );
    }
    if !has_client {
        check(
            "Clients",
            Ok("None is connected, and MEMPANE_TOKEN is not set. `mempane connect` adds one.".into()),
        );
    }
    let line = |check: &Check| {
        format!("{} {}: {}", if check.ok { "ok     " } else { "PROBLEM" }, check.check, check.detail)
    };
    context.print(&checks, |checks| checks.iter().map(line).collect::<Vec<_>>().join("\n"))?;
    Ok(output::exit_code(checks.iter().all(|check| check.ok)))
}

pub fn run(context: &mut Context, command: Command) -> Result<ExitCode> {
    match command {
        Command::Connect { target, grant } => change(context, target, Some(grant)),
        Command::Disconnect(target) => change(context, target, None),
        Command::Doctor => return doctor(context),
        Command::Context { project, client, max_tokens } => {
            if let Some(client) = client {
                context::require_owner()?;
                let token_file = Connector { home: &Home::locate()?, client }.token_file();
                if !token_file.exists() {
                    return Err(failure::invalid(format!(
                        "{} is not connected. Run `mempane connect {}`.",
                        client.label, client.name
                    )));
                }
                context.identity = Some(Identity::from_file(&token_file));
            }
            let params = MemoryProfile { project: context.project(project)?, max_tokens };
            context.show::<method::MemoryProfile>(&params, |profile| profile.block.clone())
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
