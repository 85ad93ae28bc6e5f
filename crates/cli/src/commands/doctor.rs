//! Does what each connected client would do in this folder, and says what stands in its way.

use std::{
    io::Write,
    path::Path,
    process::{Command, ExitCode, Stdio},
};

use mempane_client::Identity;
use mempane_connect::{CLIENTS, Client, Connector, InstalledHook};
use mempane_home::Home;
use mempane_protocol::{Error, ErrorCode, Hello, Result, Role, errors, method};

use crate::{
    context::{self, Context},
    failure, hook, output,
};

#[derive(serde::Serialize)]
struct Check {
    check: String,
    ok: bool,
    detail: String,
}

fn check(name: impl Into<String>, result: Result<String>) -> Check {
    Check { check: name.into(), ok: result.is_ok(), detail: result.unwrap_or_else(|error| error.message) }
}

fn connect_again(client: &Client, problem: &str) -> Error {
    failure::invalid(format!("{problem} Run `mempane connect {}` again.", client.name))
}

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

fn try_server(connector: &Connector, command: &str) -> Result<String> {
    let again = |problem: &str| connect_again(connector.client, problem);
    if Path::new(command).is_absolute() && !Path::new(command).is_file() {
        return Err(again(&format!("Its command {command} is gone.")));
    }
    let token = connector.token().ok_or_else(|| again("Its token file is missing."))?;
    try_token(connector.home, &Identity::Token(token))
        .map_err(|error| if error.code == ErrorCode::Unauthenticated { again(&error.message) } else { error })
}

/// Through a shell, as the client does. On Windows, which of them a client has is not known.
fn try_hook(client: &Client, installed: &InstalledHook) -> Result<()> {
    let words = match cfg!(windows) {
        true => mempane_connect::shell::words(&installed.command),
        false => vec!["sh".into(), "-c".into(), installed.command.clone()],
    };
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let finished = command.spawn().and_then(|mut child| {
        // A command that is gone reads nothing, and its complaint is what counts.
        let _ = child
            .stdin
            .take()
            .map(|mut stdin| stdin.write_all(hook::trial_event(installed.event).as_bytes()));
        child.wait_with_output()
    });
    let finished = finished.map_err(failure::unavailable)?;
    serde_json::from_slice(&finished.stdout).unwrap_or_else(|_| {
        let said = String::from_utf8_lossy(&finished.stderr);
        Err(connect_again(
            client,
            &format!("Its hook for {} does not run: {}.", installed.event, output::short(&said)),
        ))
    })
}

fn try_hooks(connector: &Connector, are_chosen: bool, obstacle: Option<Error>) -> Result<String> {
    let client = connector.client;
    let installed = connector.installed_hooks()?;
    let lacking = errors::client_lacks_hooks(client.label, client.name);
    match installed.as_slice() {
        [] if are_chosen => return Err(lacking),
        [] => return Ok(lacking.message),
        _ => installed.iter().try_for_each(|hook| try_hook(client, hook))?,
    }
    if let Some((missing, _)) =
        client.events.iter().find(|(event, _)| installed.iter().all(|hook| hook.event != *event))
    {
        return Err(connect_again(client, &format!("It has no hook for {missing}.")));
    }
    let events: Vec<_> = installed.iter().map(|hook| hook.event).collect();
    obstacle.map_or_else(|| Ok(format!("They answer {}.", events.join(", "))), Err)
}

/// None for a client that is not connected, unless its configuration cannot be read.
fn check_client(connector: &Connector) -> Vec<Check> {
    let (label, standing) = (connector.client.label, connector.standing());
    let Some(command) = standing.command else {
        return Vec::from_iter(
            connector.change_for(Some(standing.offers)).err().map(|unreadable| check(label, Err(unreadable))),
        );
    };
    let obstacles = match connector.obstacles(&std::env::current_dir().unwrap_or_default()) {
        Ok(obstacles) => obstacles,
        Err(unreadable) => return vec![check(label, Err(unreadable))],
    };
    let server = try_server(connector, &command).and_then(|works| obstacles.folder.map_or(Ok(works), Err));
    let hooks = (server.is_ok() && standing.offers.hooks).then(|| {
        check(format!("{label}'s hooks"), try_hooks(connector, standing.chosen.hooks, obstacles.hooks))
    });
    [check(label, server)].into_iter().chain(hooks).collect()
}

pub fn run(context: &Context) -> Result<ExitCode> {
    let home = Home::locate()?;
    let started = mempane_client::start(&home).map(|()| format!("It runs for {}.", home.folder().display()));
    let mut checks = vec![check("Service", started)];
    let policy = mempane_home::policy_places().into_iter().find(|place| place.exists());
    let policy = policy.map(|path| {
        let read = mempane_firm::policy::read(&path).map_err(|trouble| trouble.error);
        check("Policy", read.map(|_| format!("{} can be read.", path.display())))
    });
    checks.extend(
        Identity::from_environment().map(|identity| check("MEMPANE_TOKEN", try_token(&home, &identity))),
    );
    for client in CLIENTS {
        checks.extend(check_client(&Connector::new(&home, client)?));
    }
    if checks.len() == 1 {
        checks.push(check(
            "Clients",
            Ok("None is connected, and MEMPANE_TOKEN is not set. `mempane connect` adds one.".into()),
        ));
    }
    checks.extend(policy);
    let line = |check: &Check| {
        format!("{} {}: {}", if check.ok { "ok     " } else { "PROBLEM" }, check.check, check.detail)
    };
    context.print(&checks, |checks| checks.iter().map(line).collect::<Vec<_>>().join("\n"))?;
    Ok(output::exit_code(checks.iter().all(|check| check.ok)))
}
