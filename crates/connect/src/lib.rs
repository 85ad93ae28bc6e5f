//! Adds Mempane to an MCP client's configuration, and takes it out again.
//! The token stays in the data folder; the configuration only names its file.

mod clients;
mod edit;

use std::{fs, io, path::PathBuf};

use mempane_home::{Home, files};
use mempane_protocol::{AgentCreate, AgentCreated, ErrorCode, Result, errors};
use serde_json::{Value, json};

pub use clients::{CLIENTS, Client};

/// A call to the service as the owner.
pub type Call<'a> = &'a mut dyn FnMut(&str, &Value) -> Result<Value>;

#[derive(serde::Serialize)]
pub struct Standing {
    pub client: &'static str,
    pub label: &'static str,
    pub path: PathBuf,
    /// Its configuration, or the folder for it, is there.
    pub installed: bool,
    pub connected: bool,
    pub has_folders: bool,
    pub command: Option<String>,
    pub agent: Option<String>,
}

/// The entry that comes or goes. The rest of such a file may hold other servers' secrets, and is not shown.
#[derive(serde::Serialize)]
pub struct Change {
    pub path: PathBuf,
    pub removed: Vec<String>,
    pub added: Vec<String>,
    pub backup: Option<PathBuf>,
    #[serde(skip)]
    texts: (Option<String>, String),
}

pub struct Connector<'a> {
    pub home: &'a Home,
    pub client: &'static Client,
}

impl Connector<'_> {
    pub fn token_file(&self) -> PathBuf {
        self.home.folder().join("clients").join(format!("{}.token", self.client.name))
    }

    fn agent_file(&self) -> PathBuf {
        self.token_file().with_extension("agent")
    }

    fn read(&self) -> Result<Option<String>> {
        let path = self.client.file()?;
        match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(files::failure(&path)),
        }
    }

    pub fn standing(&self) -> Result<Standing> {
        let path = self.client.file()?;
        let text = self.read().unwrap_or_default();
        let command = text.as_ref().and_then(|text| edit::command(self.client, text));
        let has_own_folder = path
            .parent()
            .is_some_and(|folder| folder.is_dir() && Some(folder) != std::env::home_dir().as_deref());
        Ok(Standing {
            client: self.client.name,
            label: self.client.label,
            installed: text.is_some() || has_own_folder,
            connected: command.is_some(),
            has_folders: self.client.has_folders,
            agent: fs::read_to_string(self.agent_file()).ok(),
            command,
            path,
        })
    }

    fn server(&self) -> edit::Server {
        let text = |path: &std::path::Path| path.to_string_lossy().into_owned();
        let folder = self.client.folder_variable.into_iter().flat_map(|variable| ["--cwd", variable]);
        edit::Server {
            command: text(&mempane_client::executable()),
            args: ["mcp"].into_iter().chain(folder).map(String::from).collect(),
            env: vec![
                ("MEMPANE_HOME".into(), text(self.home.folder())),
                ("MEMPANE_TOKEN_FILE".into(), text(&self.token_file())),
            ],
        }
    }

    /// What connecting, or disconnecting, would change.
    pub fn preview(&self, connecting: bool) -> Result<Change> {
        let path = self.client.file()?;
        let before = self.read()?;
        let old = before.as_deref().unwrap_or_default();
        let edited = |text: &str, server| {
            let problem = |problem| errors::configuration_unreadable(path.display(), problem);
            edit::set(self.client, text, server).map_err(problem)
        };
        let server = self.server();
        let backup = PathBuf::from(format!("{}.before-mempane", path.display()));
        let token_name = format!("{}.token", self.client.name);
        let is_ours = |text: &str| edit::command(self.client, text).is_some() && text.contains(&token_name);
        let after = match fs::read_to_string(&backup) {
            // If nothing else has changed since, the file goes back to the very bytes that it had.
            Ok(original)
                if !connecting
                    && edited(&original, Some(&server)).is_ok_and(|connected| connected == old)
                    && !is_ours(&original) =>
            {
                original
            }
            _ => edited(old, connecting.then_some(&server))?,
        };
        // Shown as it would stand in an empty file, since a changed line may have more on it than this entry.
        let entry: Vec<String> = edited("", Some(&server))?.lines().map(String::from).collect();
        let removed = match edit::command(self.client, old) {
            Some(command) if !is_ours(old) => vec![format!("mempane: {command}")],
            _ if !connecting && after != old => entry.clone(),
            _ => vec![],
        };
        let added = if connecting { entry } else { vec![] };
        let is_first = connecting && before.is_some() && !is_ours(old);
        Ok(Change { removed, added, backup: is_first.then_some(backup), path, texts: (before, after) })
    }

    /// Makes a token with this grant. One from an earlier connection is revoked.
    pub fn connect(&self, call: Call, grant: &AgentCreate) -> Result<Change> {
        let change = self.preview(true)?;
        let earlier = fs::read_to_string(self.agent_file()).ok();
        let created: AgentCreated =
            serde_json::from_value(call("agent.create", &json!(grant))?).map_err(errors::reply_unreadable)?;
        let written = change.apply().and_then(|()| {
            files::create_private_folder(&self.home.folder().join("clients"))?;
            files::replace_private(&self.token_file(), created.token.as_bytes())?;
            files::replace_private(&self.agent_file(), created.id.as_bytes())
        });
        revoke(call, if written.is_ok() { earlier } else { Some(created.id) })?;
        written.map(|()| change)
    }

    pub fn disconnect(&self, call: Call) -> Result<Change> {
        let change = self.preview(false)?;
        revoke(call, fs::read_to_string(self.agent_file()).ok())?;
        change.apply()?;
        [self.token_file(), self.agent_file()].iter().try_for_each(|file| files::remove_if_present(file))?;
        Ok(change)
    }
}

fn revoke(call: Call, agent: Option<String>) -> Result<()> {
    match agent.map(|id| call("agent.revoke", &json!({"id": id}))) {
        Some(Err(error)) if error.code != ErrorCode::NotFound => Err(error),
        _ => Ok(()),
    }
}

impl Change {
    fn apply(&self) -> Result<()> {
        let (before, after) = &self.texts;
        if before.as_deref().unwrap_or_default() == after {
            return Ok(());
        }
        self.path.parent().map_or(Ok(()), files::create_private_folder)?;
        if let Some((backup, before)) = self.backup.as_ref().zip(before.as_ref()) {
            files::replace_private(backup, before.as_bytes())?;
        }
        let permissions = fs::metadata(&self.path).map(|file| file.permissions());
        files::replace_private(&self.path, after.as_bytes())?;
        permissions
            .map_or(Ok(()), |kept| fs::set_permissions(&self.path, kept))
            .map_err(files::failure(&self.path))
    }
}
