//! The running command-line clients that have run this store's hook or bridge. What descends from one acts as its agent.
//!
//! This stops an agent that is helpful or misled. One that means to get round it can, unless the store has a passphrase.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{Home, files, processes::Process};

/// Each program's name, with the client's name in `mempane connect`.
const PROGRAMS: [(&str, &str); 3] = [("claude", "claude-code"), ("codex", "codex"), ("gemini", "gemini")];
const INTERPRETERS: [&str; 3] = ["node", "nodejs", "bun"];
const SHELLS: [&str; 10] = ["sh", "bash", "dash", "zsh", "fish", "ksh", "env", "cmd", "powershell", "pwsh"];
/// The system's start is known to the second, and read anew each time.
const START_TOLERANCE: u64 = 2;
const MOST_SESSIONS: usize = 32;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Session {
    pub folder: String,
    /// The client's own id for it. A bridge does not know that.
    pub id: Option<String>,
}

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ClientProcess {
    pub client: String,
    pub token: String,
    /// The last active one last. An editor or an app runs many in one process.
    sessions: Vec<Session>,
    started: u64,
}

/// The client that has started this hook or bridge.
pub struct Parent {
    pub client: &'static str,
    process: Process,
}

fn stem(word: &str) -> &str {
    Path::new(word).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

fn is_shell(process: &Process) -> bool {
    SHELLS.contains(&stem(&process.name))
}

fn client_running_as(process: &Process) -> Option<&'static str> {
    let mut words = process.command_line.iter().filter(|word| !word.starts_with('-'));
    let program = words.next().map_or("", |word| stem(word));
    let script = words.next().filter(|_| INTERPRETERS.contains(&program)).map(Path::new);
    let is_run = |name: &str| {
        let packages = [format!("{name}-code"), format!("{name}-cli")];
        let is_its_script = |script: &Path| {
            script.file_stem().is_some_and(|stem| stem == name)
                || script.iter().any(|part| packages.iter().any(|package| part == package.as_str()))
        };
        // Codex's releases are named after their platform.
        let is_its_release = [format!("{name}-x86_64"), format!("{name}-aarch64")]
            .iter()
            .any(|start| program.starts_with(start));
        program == name || stem(&process.name) == name || is_its_release || script.is_some_and(is_its_script)
    };
    PROGRAMS.iter().find(|(program, _)| is_run(program)).map(|(_, client)| *client)
}

fn folder(home: &Home) -> PathBuf {
    home.clients().join("running")
}

/// An id may have gone to another process since.
fn noted(home: &Home, process: &Process) -> Option<ClientProcess> {
    files::read_note(&folder(home).join(process.id.to_string())).filter(|note: &ClientProcess| {
        note.started.abs_diff(process.started) <= START_TOLERANCE
            && client_running_as(process) == Some(&note.client)
    })
}

/// The ids of the sessions that this client's running processes have had.
pub fn running_sessions(home: &Home, client: &str) -> Vec<String> {
    let ids = fs::read_dir(folder(home))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let running =
        ids.filter_map(|id| noted(home, &Process::with_id(id)?)).filter(|note| note.client == client);
    running.flat_map(|note| note.sessions).filter_map(|session| session.id).collect()
}

fn forget_ended(home: &Home) {
    for entry in fs::read_dir(folder(home)).into_iter().flatten().flatten() {
        let Some(id) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else { continue };
        if Process::with_id(id).and_then(|process| noted(home, &process)).is_none() {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Parent {
    /// `None` for any other program. An editor that runs the hook also runs its owner's terminals.
    pub fn find() -> Option<Self> {
        let process = Process::ancestors_of(std::process::id()).find(|process| !is_shell(process))?;
        Some(Self { client: client_running_as(&process)?, process })
    }

    /// It answers one prompt from its command line.
    pub fn is_headless(&self) -> bool {
        self.process
            .command_line
            .iter()
            .any(|word| word == "-p" || word.split('=').next() == Some("--prompt"))
    }

    pub fn noted(&self, home: &Home) -> Option<ClientProcess> {
        noted(home, &self.process)
    }

    /// A failure is passed over: memory must reach the client on a full disk too.
    pub fn note(&self, home: &Home, token: &str, session: Session) {
        let before = self.noted(home);
        if before.is_none() {
            forget_ended(home);
        }
        let mut sessions = before.iter().flat_map(|note| note.sessions.clone()).collect::<Vec<_>>();
        // What a bridge knows is a stand-in until a hook has run.
        if session.id.is_some() || sessions.is_empty() {
            sessions.retain(|known| known.id.is_some() && known.id != session.id);
            sessions.push(session);
        }
        sessions.drain(..sessions.len().saturating_sub(MOST_SESSIONS));
        let note = ClientProcess {
            client: self.client.into(),
            token: token.into(),
            sessions,
            started: self.process.started,
        };
        if before.as_ref() != Some(&note) {
            let _ = files::save_note(&folder(home).join(self.process.id.to_string()), &note);
        }
    }
}

/// Whether a shell's script is this command and nothing more: no pipe, no file as input, nothing before or after.
fn runs_just(shell: &Process, command: &Process) -> bool {
    let script =
        shell.command_line.last().map_or("", |script| script.trim_end_matches(" || true")).to_owned();
    let rest = command.command_line.iter().fold(script, |rest, word| rest.replacen(word.as_str(), "", 1));
    // PowerShell needs an `&` before a quoted program.
    rest.trim_start_matches('&').chars().all(|c| c.is_whitespace() || "'\"".contains(c))
}

/// Whether a process may say what the user typed. Below a client, that is the hook as the client itself starts it,
/// and not below a client that another one's shell has started.
pub fn may_speak_for_user(home: &Home, process: u32) -> bool {
    if fs::read_dir(folder(home)).map_or(true, |mut notes| notes.next().is_none()) {
        return true;
    }
    let ancestors: Vec<_> = Process::ancestors_of(process).collect();
    let clients: Vec<_> = (0..ancestors.len()).filter(|at| noted(home, &ancestors[*at]).is_some()).collect();
    match (&clients[..], Process::with_id(process)) {
        ([], _) => true,
        ([client], Some(hook)) => {
            hook.command_line.get(1).is_some_and(|word| word == "hook")
                && ancestors[..*client].iter().all(|shell| is_shell(shell) && runs_just(shell, &hook))
        }
        _ => false,
    }
}

impl ClientProcess {
    /// The nearest one that this process descends from.
    pub fn above(home: &Home, process: u32) -> Option<Self> {
        fs::read_dir(folder(home)).ok()?.next()?.ok()?;
        Process::ancestors_of(process).find_map(|ancestor| noted(home, &ancestor))
    }

    /// The one that works in this folder, or else the last active one: `cd` opens no other project.
    pub fn session_at(&self, folder: Option<&str>) -> Option<&Session> {
        let is_there =
            |session: &&Session| folder.is_some_and(|folder| Path::new(folder).starts_with(&session.folder));
        self.sessions.iter().rfind(is_there).or(self.sessions.last())
    }

    pub fn session_named(&self, id: &str) -> Option<&Session> {
        self.sessions.iter().find(|session| session.id.as_deref() == Some(id))
    }

    /// Turns a greeting from its shell into its own.
    pub fn speak_for(&self, hello: &mut mempane_protocol::Hello) {
        let session = self.session_at(hello.cwd.as_deref());
        (hello.token, hello.passphrase, hello.ask_window) = (Some(self.token.clone()), None, None);
        hello.session = hello.session.take().or_else(|| session?.id.clone());
        hello.cwd = session.map(|session| session.folder.clone());
    }
}
