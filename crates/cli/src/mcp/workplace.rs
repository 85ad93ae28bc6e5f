//! Where the client works, and in which of its sessions. Clients say that in several ways, and it can change.

use std::path::Path;

use mempane_client::Identity;
use mempane_connect::Client;
use mempane_home::{
    Home,
    client_processes::{Parent, Session},
};

use crate::context;

const DEFAULT_TASK: &str = "current task";

pub struct Workplace {
    /// From `--cwd` and `--session`.
    fixed_folder: Option<String>,
    fixed_session: Option<String>,
    /// The command-line client that started the bridge. Its hook notes its folder and session.
    parent: Option<(Home, Parent)>,
    started: String,
    /// The folders that the client has open, once it has been asked.
    pub roots: Option<Vec<String>>,
    /// The session that the client has named in its last call.
    pub thread: Option<String>,
    /// The one whose progress the model has last saved, and the client's session at that time.
    task: Option<(String, Option<String>)>,
}

/// Claude's desktop app has Claude Code's name, and terminals that are the owner's.
fn has_other_clients_token(parent: &Parent) -> bool {
    let file = mempane_home::variable("MEMPANE_TOKEN_FILE").unwrap_or_default();
    let client = Path::new(&file).file_stem().and_then(|name| Client::named(name.to_str()?).ok());
    client.is_some_and(|client| client.name != parent.client)
}

impl Workplace {
    pub fn new(fixed_folder: Option<String>, fixed_session: Option<String>) -> Self {
        let parent =
            Home::locate().ok().zip(Parent::find().filter(|parent| !has_other_clients_token(parent)));
        if let (Some((home, parent)), Some(Identity::Token(own))) = (&parent, Identity::from_environment())
            && let Some(folder) = fixed_folder.clone().or_else(context::working_folder)
        {
            // The hook's token is that of `connect`, where a server may have been added by hand.
            let token = parent.noted(home).map_or(own, |noted| noted.token);
            parent.note(home, &token, Session { folder, id: None });
        }
        let started = chrono::Local::now().format("MCP, %Y-%m-%d %H:%M:%S").to_string();
        Self { fixed_folder, fixed_session, parent, started, roots: None, thread: None, task: None }
    }

    pub fn needs_roots(&self) -> bool {
        self.roots.is_none() && self.fixed_folder.is_none() && self.parent.is_none()
    }

    fn hooked_session(&self) -> Option<Session> {
        let (home, parent) = self.parent.as_ref()?;
        let noted = parent.noted(home)?;
        match &self.thread {
            Some(thread) => noted.session_named(thread),
            None => noted.session_at(None),
        }
        .cloned()
    }

    fn clients_session(&self) -> Option<String> {
        self.thread.clone().or_else(|| self.hooked_session()?.id)
    }

    pub fn folder(&self) -> Option<String> {
        let own = context::working_folder();
        let roots = self.roots.as_deref().unwrap_or_default();
        let is_in_a_root =
            own.as_ref().is_some_and(|own| roots.iter().any(|root| Path::new(own).starts_with(root)));
        let root = || roots.first().filter(|_| !is_in_a_root).cloned();
        self.fixed_folder.clone().or_else(|| Some(self.hooked_session()?.folder)).or_else(root).or(own)
    }

    /// What the model writes from now on belongs to this task, until the client begins another session.
    pub fn work_on(&mut self, task: Option<String>) {
        self.task = task.map(|task| (task, self.clients_session()));
    }

    /// What the log and the memories name.
    pub fn session(&self) -> String {
        let clients = self.clients_session();
        let task = self.task.clone().filter(|(_, begun_in)| *begun_in == clients).map(|(task, _)| task);
        self.fixed_session.clone().or(task).or(clients).unwrap_or(self.started.clone())
    }

    /// Where progress goes unless the model names a task. Without a session of the client's, it is the same after a crash.
    pub fn default_task(&self) -> String {
        let in_worktree = || {
            let folder = self.folder()?;
            let tree =
                mempane_home::working_tree(folder.as_ref()).filter(|tree| tree.join(".git").is_file())?;
            Some(format!("{DEFAULT_TASK} in {}", tree.display()))
        };
        self.clients_session().or_else(in_worktree).unwrap_or(DEFAULT_TASK.into())
    }
}
