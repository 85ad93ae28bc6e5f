//! Finds or starts the service and talks to it. It opens no database.

mod connection;
mod process;

pub use connection::Connection;
use mempane_home::{Home, client_processes::ClientProcess};
use mempane_protocol::{ErrorCode, Hello, PROTOCOL_VERSION, Result, Welcome, errors, method};

pub use process::{running, start, stop};

/// Who a client says that it is.
#[derive(Clone)]
pub enum Identity {
    /// The passphrase is needed only if the store has one.
    Owner {
        passphrase: Option<String>,
    },
    /// The owner of a store with a passphrase, if they approve this program in the unlocked window.
    AskWindow,
    Token(String),
    /// A program that an agent has started from its shell.
    Shell(ClientProcess),
}

impl Identity {
    /// `MEMPANE_TOKEN` or `MEMPANE_TOKEN_FILE`, if one is set. An empty one is a wrong token, and never means the owner.
    pub fn from_environment() -> Option<Self> {
        let token =
            std::env::var_os("MEMPANE_TOKEN").map(|token| Self::Token(token.to_string_lossy().trim().into()));
        token.or_else(|| Some(Self::from_file(std::env::var_os("MEMPANE_TOKEN_FILE")?.as_ref())))
    }

    /// Who this process is, unless it is the owner's.
    pub fn of_agent(home: &Home) -> Option<Self> {
        Self::from_environment().or_else(|| ClientProcess::above(home, std::process::id()).map(Self::Shell))
    }

    pub fn is_owner(&self) -> bool {
        matches!(self, Self::Owner { .. } | Self::AskWindow)
    }

    pub fn from_file(path: &std::path::Path) -> Self {
        Self::Token(std::fs::read_to_string(path).unwrap_or_default().trim().into())
    }
}

/// Starts the service if need be, connects and says `hello`.
pub fn sign_in(home: &Home, identity: &Identity, mut hello: Hello) -> Result<(Connection, Welcome)> {
    hello.protocol = Some(PROTOCOL_VERSION);
    match identity {
        Identity::Token(token) => hello.token = Some(token.clone()),
        Identity::Shell(client) => client.speak_for(&mut hello),
        Identity::AskWindow => hello.ask_window = Some(true),
        Identity::Owner { passphrase: Some(passphrase) } => hello.passphrase = Some(passphrase.clone()),
        Identity::Owner { passphrase: None } => {
            // The service creates a new store's key.
            start(home)?;
            hello.token = Some(home.vault().load(None)?.current.owner_token())
        }
    }
    let (connection, welcome) = process::first_call::<method::Hello>(home, &hello)?;
    let welcome = welcome.map_err(|error| match identity {
        Identity::Owner { passphrase: None } if error.code == ErrorCode::Unauthenticated => {
            errors::kept_key_is_wrong()
        }
        _ => error,
    })?;
    Ok((connection, welcome))
}
