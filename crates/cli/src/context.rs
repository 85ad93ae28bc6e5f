//! What every command needs: the data folder, a connection, and a way to ask the user.

use std::{
    io::{self, BufRead, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use mempane_client::{Connection, Identity};
use mempane_home::Home;
use mempane_protocol::{
    Error, ErrorCode, Hello, Keystore, Method, Project, ProjectFind, Result, Role, Welcome, errors, method,
};

use crate::{failure, output, progress};

/// With no window open, the service answers sooner than this.
const WINDOW_IS_ASKED_AFTER: Duration = Duration::from_millis(300);

pub struct Context {
    pub json: bool,
    /// In place of the one that the environment gives.
    pub identity: Option<Identity>,
    signed_in: Option<SignedIn>,
}

struct SignedIn {
    connection: Connection,
    welcome: Welcome,
    home: Home,
    identity: Identity,
}

pub fn working_folder() -> Option<String> {
    Some(std::env::current_dir().ok()?.to_string_lossy().into())
}

pub fn absolute(path: &std::path::Path) -> Result<String> {
    Ok(std::path::absolute(path).map_err(mempane_home::files::failure(path))?.to_string_lossy().into())
}

/// For commands that reach the key or the process without asking the service.
pub fn require_owner() -> Result<()> {
    match Identity::of_agent(&Home::locate()?) {
        Some(Identity::Shell(_)) => Err(errors::owner_in_agents_shell()),
        Some(_) => Err(failure::denied("This command is the owner's, and MEMPANE_TOKEN is set.")),
        None => Ok(()),
    }
}

/// With no token set, only an agent's shell is refused an owner's method. The refusal then says what to do.
pub fn worded_for_shell(error: Error) -> Error {
    let is_owners = [errors::method_not_open("", "").key, errors::owner_only().key].contains(&error.key);
    if is_owners && Identity::from_environment().is_none() { errors::owner_in_agents_shell() } else { error }
}

/// From the terminal without echo, or else a line of stdin.
pub fn ask_secret(prompt: &str) -> Result<String> {
    let answer =
        if io::stdin().is_terminal() { rpassword::prompt_password(prompt).ok() } else { read_line() };
    answer
        .filter(|answer| !answer.is_empty())
        .ok_or_else(|| failure::invalid(format!("{prompt}nothing was entered.")))
}

fn read_line() -> Option<String> {
    io::stdin().lock().lines().next()?.ok()
}

/// `None` at the end of input.
pub fn ask(prompt: &str) -> Option<String> {
    eprint!("{prompt} ");
    let _ = io::stderr().flush();
    read_line().map(|answer| answer.trim().to_owned())
}

/// A script must say `--yes`: it is never taken to agree.
/// Whichever command has changed a managed file says how. An erasure's preview words that itself.
fn changes_made(reply: &impl serde::Serialize) -> String {
    let reply = serde_json::to_value(reply).unwrap_or_default();
    let changes = reply.get("file_changes").filter(|_| reply.get("preview").is_none());
    let changes: Option<Vec<_>> = changes.and_then(|changes| serde_json::from_value(changes.clone()).ok());
    output::file_changes(&changes.unwrap_or_default())
}

/// For a path that the service is to see the links in, and that need not be there.
pub fn absolute_with_links(path: &std::path::Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(|error| errors::cannot_read(path.display(), error))?;
    Ok(absolute.to_string_lossy().into())
}

pub fn confirm(question: &str, yes: bool) -> Result<()> {
    if yes
        || (io::stdin().is_terminal()
            && ask(&format!("{question} [y/N]")).is_some_and(|answer| answer.starts_with(['y', 'Y'])))
    {
        return Ok(());
    }
    Err(failure::denied("Nothing was changed. Add --yes to go ahead without being asked."))
}

pub fn passphrase(home: &Home) -> Result<Option<String>> {
    if home.vault().keystore() != Ok(Keystore::Passphrase) {
        return Ok(None);
    }
    match mempane_home::variable("MEMPANE_PASSPHRASE") {
        Some(passphrase) => Ok(Some(passphrase.to_string_lossy().into())),
        None => io::stdin().is_terminal().then(|| ask_secret("Passphrase: ")).transpose(),
    }
}

fn ask_window(home: &Home, hello: Hello) -> Result<(Connection, Welcome)> {
    mempane_client::start(home)?;
    let (_waiting, has_ended) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if has_ended.recv_timeout(WINDOW_IS_ASKED_AFTER) == Err(RecvTimeoutError::Timeout) {
            eprintln!("Approve this command in the Mempane window.");
        }
    });
    mempane_client::sign_in(home, &Identity::AskWindow, hello)
}

/// As the agent that this process is, or else as the owner. An unlocked window saves them typing the passphrase.
pub fn sign_in(
    home: &Home,
    identity: Option<Identity>,
    hello: Hello,
) -> Result<(Connection, Welcome, Identity)> {
    let has_passphrase = || home.vault().keystore() == Ok(Keystore::Passphrase);
    let identity = match identity.or_else(|| Identity::of_agent(home)) {
        Some(identity) => identity,
        None if has_passphrase() && mempane_home::variable("MEMPANE_PASSPHRASE").is_none() => {
            match ask_window(home, hello.clone()) {
                Ok((connection, welcome)) => return Ok((connection, welcome, Identity::AskWindow)),
                Err(error) if error.code != ErrorCode::Locked => return Err(error),
                Err(unanswered) => Identity::Owner { passphrase: Some(passphrase(home)?.ok_or(unanswered)?) },
            }
        }
        None => Identity::Owner { passphrase: passphrase(home)? },
    };
    let cwd = working_folder().filter(|_| !identity.is_owner());
    let (connection, welcome) = mempane_client::sign_in(home, &identity, Hello { cwd, ..hello })?;
    Ok((connection, welcome, identity))
}

/// The repository that this command runs in. One that is the home folder holds settings, and is no workplace.
pub fn repository() -> Option<std::path::PathBuf> {
    let root = mempane_home::working_tree(&std::env::current_dir().ok()?)?.to_owned();
    (Some(&root) != std::env::home_dir().and_then(|home| dunce::canonicalize(&home).ok()).as_ref())
        .then_some(root)
}

impl Context {
    pub fn new(json: bool) -> Self {
        Self { json, identity: None, signed_in: None }
    }

    fn sign_in(&mut self) -> Result<&mut SignedIn> {
        if self.signed_in.is_none() {
            let home = Home::locate()?;
            let (connection, welcome, identity) = sign_in(&home, self.identity.take(), Hello::default())?;
            self.signed_in = Some(SignedIn { connection, welcome, home, identity });
        }
        Ok(self.signed_in.as_mut().expect("just signed in"))
    }

    pub fn call<M: Method>(&mut self, params: &M::Params) -> Result<M::Reply> {
        if M::KIND == "Job" {
            return self.watching(|connection| connection.call::<M>(params));
        }
        self.sign_in()?.connection.call::<M>(params)
    }

    fn watching<T>(&mut self, job: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let SignedIn { connection, welcome, home, identity } = self.sign_in()?;
        let connect = || mempane_client::sign_in(home, identity, Hello::default()).map(|(second, _)| second);
        progress::watching(welcome.connection, connect, || job(connection))
    }

    /// `params` ask for a stream. Each part is written as it comes.
    pub fn export<M: Method>(&mut self, params: &M::Params, file: Option<&std::path::Path>) -> Result<()> {
        let params = serde_json::json!(params);
        output::in_parts(file, |append| {
            self.watching(|connection| {
                connection.call_streaming(M::NAME, &params, |part| append(part.as_bytes()))
            })
            .map(drop)
        })
    }

    pub fn call_json(&mut self, method: &str, params: &serde_json::Value) -> Result<serde_json::Value> {
        self.sign_in()?.connection.call_json(method, params)
    }

    pub fn personal_project(&mut self) -> Result<String> {
        let projects = self.call::<method::ProjectList>(&Default::default())?.items;
        projects
            .into_iter()
            .find(|project| project.personal)
            .map(|project| project.id)
            .ok_or_else(errors::no_such_project)
    }

    pub fn role(&mut self) -> Result<Role> {
        Ok(self.sign_in()?.welcome.role)
    }

    /// The current folder's. With `create`, a repository that has none gets one.
    pub fn folder_project(&mut self, create: bool) -> Result<Option<Project>> {
        let create = Some(create && repository().is_some());
        match self
            .call::<method::ProjectFind>(&ProjectFind { path: working_folder().unwrap_or_default(), create })
        {
            Err(error) if matches!(error.code, ErrorCode::NotFound | ErrorCode::Invalid) => Ok(None),
            found => found.map(Some),
        }
    }

    fn implied_project(&mut self, named: Option<String>, create: bool) -> Result<Option<String>> {
        if named.is_some() || self.role()? != Role::Owner {
            return Ok(named);
        }
        match self.folder_project(create)? {
            Some(project) => {
                if project.continues.is_some() && !self.json {
                    eprintln!("{}", output::PROPOSAL);
                }
                Ok(Some(project.id))
            }
            None => {
                if !self.json {
                    eprintln!(
                        "This folder has no project, so this is about Personal. Choose another with --project."
                    );
                }
                self.personal_project().map(Some)
            }
        }
    }

    /// The one that was named, or else the current folder's, or else Personal.
    pub fn project(&mut self, named: Option<String>) -> Result<Option<String>> {
        self.implied_project(named, false)
    }

    /// What is written in a repository gets a project, since Personal is served in every other one.
    pub fn project_to_write(&mut self, named: Option<String>) -> Result<Option<String>> {
        self.implied_project(named, true)
    }

    /// The reply as it is with `--json`, or else in words.
    pub fn print<T: serde::Serialize>(&self, reply: &T, in_words: impl FnOnce(&T) -> String) -> Result<()> {
        let text = if self.json {
            serde_json::to_string(reply).expect("replies are plain data")
        } else {
            output::visible(&(in_words(reply) + &changes_made(reply)))
        };
        output::raw(format!("{text}\n").as_bytes())
    }

    pub fn show<M: Method>(
        &mut self,
        params: &M::Params,
        in_words: impl FnOnce(&M::Reply) -> String,
    ) -> Result<()> {
        let reply = self.call::<M>(params)?;
        self.print(&reply, in_words)
    }
}
