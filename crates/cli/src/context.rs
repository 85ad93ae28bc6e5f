//! What every command needs: the data folder, a connection, and a way to ask the user.

use std::io::{self, BufRead, IsTerminal, Write};

use mempane_client::{Connection, Identity};
use mempane_home::Home;
use mempane_protocol::{
    ErrorCode, Hello, Keystore, Method, ProjectFind, Result, Role, Welcome, errors, method,
};

use crate::{failure, output, progress};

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
    match Identity::from_environment() {
        Some(_) => Err(failure::denied("This command is the owner's, and MEMPANE_TOKEN is set.")),
        None => Ok(()),
    }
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

pub fn identity(home: &Home) -> Result<Identity> {
    Identity::from_environment().map_or_else(|| Ok(Identity::Owner { passphrase: passphrase(home)? }), Ok)
}

impl Context {
    pub fn new(json: bool) -> Self {
        Self { json, identity: None, signed_in: None }
    }

    fn sign_in(&mut self) -> Result<&mut SignedIn> {
        if self.signed_in.is_none() {
            let home = Home::locate()?;
            let identity = self.identity.take().map_or_else(|| identity(&home), Ok)?;
            let cwd = working_folder().filter(|_| matches!(identity, Identity::Token(_)));
            let (connection, welcome) =
                mempane_client::sign_in(&home, &identity, Hello { cwd, ..Default::default() })?;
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

    /// The one that was named, or else the current folder's, or else Personal.
    pub fn project(&mut self, named: Option<String>) -> Result<Option<String>> {
        if named.is_some() || self.role()? != Role::Owner {
            return Ok(named);
        }
        match self.call::<method::ProjectFind>(&ProjectFind {
            path: working_folder().unwrap_or_default(),
            create: None,
        }) {
            Ok(project) => Ok(Some(project.id)),
            Err(error) if matches!(error.code, ErrorCode::NotFound | ErrorCode::Invalid) => {
                if !self.json {
                    eprintln!(
                        "This folder has no project, so this is about Personal. Choose another with --project."
                    );
                }
                self.personal_project().map(Some)
            }
            Err(error) => Err(error),
        }
    }

    /// The reply as it is with `--json`, or else in words.
    pub fn print<T: serde::Serialize>(&self, reply: &T, in_words: impl FnOnce(&T) -> String) -> Result<()> {
        let text = if self.json {
            serde_json::to_string(reply).expect("replies are plain data")
        } else {
            output::visible(&in_words(reply))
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
