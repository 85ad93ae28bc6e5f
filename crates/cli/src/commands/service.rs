use crate::failure;
use mempane_client::Identity;
use mempane_home::Home;
use mempane_protocol::{Error, Keystore, Result, Status, method};
use serde_json::json;

use crate::{
    context::{self, Context},
    output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start the service if need be, and say where it is
    Status,
    /// Run the service in the foreground
    Serve {
        /// Started by a client, which reads one line to learn whether that worked
        #[arg(long, hide = true)]
        on_demand: bool,
    },
    /// Stop the service, and wait until it is gone
    Stop,
    /// Open a store that has a passphrase, so that agents can work
    Unlock,
    /// Close it again
    Lock,
    /// Check the database, the index and the audit chain
    Verify,
}

pub fn key_place(keystore: Keystore) -> &'static str {
    match keystore {
        Keystore::Keyring => "The key is in the system keyring.",
        Keystore::File => {
            "The key is in a file beside the store, not in a keyring: whoever can read that folder can read the store."
        }
        Keystore::Passphrase => "The key is wrapped with a passphrase.",
    }
}

/// Needs no passphrase: it says no more than the data folder does.
fn status(context: &Context, home: &Home) -> Result<()> {
    let identity = Identity::of_agent(home).unwrap_or(Identity::Owner { passphrase: None });
    mempane_client::start(home)?;
    let asked = mempane_client::sign_in(home, &identity, Default::default())
        .and_then(|(mut connection, _)| connection.call::<method::ServiceStatus>(&Default::default()));
    let status = asked.or_else(|_| {
        let running = mempane_client::running(home)
            .ok_or_else(|| failure::unavailable("The service has just stopped."))?;
        Ok::<_, Error>(Status {
            socket: mempane_home::socket::path(home)?.to_string_lossy().into(),
            pid: running.pid,
            version: running.version,
            keystore: home.vault().keystore()?,
            home: home.folder().to_string_lossy().into(),
            paused: false,
        })
    })?;
    context.print(&status, |status| {
        output::fields([
            ("Service", Some(format!("version {}, process {}", status.version, status.pid))),
            ("Data", Some(status.home.clone())),
            ("Socket", Some(status.socket.clone())),
            ("Key", Some(key_place(status.keystore).into())),
            (
                "Paused",
                status.paused.then(|| "All memory is paused. `mempane resume --all` lifts that.".into()),
            ),
        ])
    })
}

pub fn run(context: &mut Context, command: Command) -> Result<std::process::ExitCode> {
    let home = Home::locate()?;
    match command {
        Command::Status => status(context, &home),
        Command::Serve { on_demand: false } => {
            mempane_service::serve(&home, |socket| eprintln!("Listening on {}", socket.display()))
        }
        Command::Serve { on_demand: true } => {
            let report = |result: Result<()>| drop(output::raw(format!("{}\n", json!(result)).as_bytes()));
            mempane_service::detach();
            // If another service won the race, that one will do.
            let is_failure = |error: &&Error| error.code != mempane_protocol::ErrorCode::Conflict;
            let result = mempane_service::serve(&home, |_| report(Ok(())));
            report(result.as_ref().err().filter(is_failure).map_or(Ok(()), |error| Err(error.clone())));
            result
        }
        Command::Unlock => {
            context::require_owner()?;
            let passphrase =
                context::passphrase(&home)?.map_or_else(|| context::ask_secret("Passphrase: "), Ok)?;
            context.identity = Some(Identity::Owner { passphrase: Some(passphrase) });
            context.show::<method::ServiceStatus>(&Default::default(), |_| {
                "Unlocked, until the service stops.".into()
            })
        }
        Command::Lock => context.show::<method::ServiceLock>(&Default::default(), |_| "Locked.".into()),
        Command::Verify => {
            let verified = context.call::<method::StoreVerify>(&Default::default())?;
            context.print(&verified, |verified| {
                let or_sound = |problems: &[String]| {
                    Some(if problems.is_empty() { "sound".into() } else { problems.join("\n") })
                };
                let audit = if verified.audit.ok {
                    "sound".into()
                } else {
                    format!("broken at entry {}", verified.audit.broken_at.unwrap_or(1))
                };
                output::fields([
                    ("Database", or_sound(&verified.database)),
                    ("Index", or_sound(&verified.index)),
                    ("Audit chain", Some(audit)),
                ])
            })?;
            return Ok(output::exit_code(verified.ok));
        }
        Command::Stop => {
            context::require_owner()?;
            let stopped = mempane_client::stop(&home)?;
            context.print(&json!({"stopped": stopped}), |_| {
                if stopped { "Stopped." } else { "No service was running." }.into()
            })
        }
    }?;
    Ok(std::process::ExitCode::SUCCESS)
}
