//! With a passphrase, the unlocked window can approve a terminal's command in its place.

use std::time::{Duration, Instant};

use mempane_home::processes::Process;
use mempane_protocol::{Empty, Event, Keystore, Result, TerminalCommands, TerminalDecide, errors};

use crate::service::Service;

const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);

/// `None` if the time is over, or the window or the command has gone.
fn await_decision(service: &Service, id: &str, process: u32) -> Option<bool> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let decision = service.terminals.lock().decision(id);
        let is_hopeless = Instant::now() > deadline
            || !service.peers.lock().has_window()
            || Process::with_id(process).is_none();
        if decision.is_some() || is_hopeless {
            return decision;
        }
        std::thread::sleep(POLL);
    }
}

/// Returns once the owner has approved this process. That holds for its further connections while one is open.
pub fn await_approval(service: &Service, process: Option<u32>) -> Result<()> {
    if *service.keystore.lock() != Keystore::Passphrase {
        return Err(errors::no_passphrase());
    }
    service.key()?;
    let process = process.and_then(Process::with_id).ok_or_else(errors::passphrase_needed)?;
    if service.peers.lock().is_approved(process.id) {
        return Ok(());
    }
    let id = service.terminals.lock().add(&process).ok_or_else(errors::passphrase_needed)?;
    service.peers.lock().tell_windows(&Event::Terminal);
    let decision = await_decision(service, &id, process.id);
    service.terminals.lock().remove(&id);
    service.peers.lock().tell_windows(&Event::Terminal);
    match decision {
        Some(true) => service.with_engine(|engine| engine.log_key_use("terminal.approve")),
        Some(false) => Err(errors::terminal_declined()),
        None => Err(errors::passphrase_needed()),
    }
}

pub fn list(service: &Service) -> TerminalCommands {
    TerminalCommands {
        items: service.terminals.lock().undecided().map(|command| command.shown.clone()).collect(),
    }
}

pub fn decide(service: &Service, params: TerminalDecide) -> Result<Empty> {
    let mut terminals = service.terminals.lock();
    let command = terminals.undecided().find(|command| command.shown.id == params.id);
    command.ok_or_else(errors::no_such_terminal_command)?.is_approved = Some(params.approve);
    Ok(Empty {})
}
