//! One client of one store: its agent, and what was set up for it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mempane_files::Finder;
use mempane_home::{Home, files};
use mempane_protocol::{ClientFolder, Result, json};

use crate::{
    change,
    clients::{Client, Locations, Options},
    edit, setting,
};

pub struct Connector<'a> {
    pub home: &'a Home,
    pub client: &'static Client,
    pub(crate) locations: Locations,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Setup {
    pub locations: Locations,
    pub options: Options,
    /// Those that have something of Mempane's in them.
    pub files: Vec<PathBuf>,
    /// Those that were not there before, the innermost first.
    pub made_folders: Vec<PathBuf>,
}

#[derive(serde::Serialize)]
pub struct Standing {
    pub client: &'static str,
    pub label: &'static str,
    pub path: PathBuf,
    /// That of its settings.
    pub folder: PathBuf,
    /// Its configuration, or the folder for it, is there.
    pub installed: bool,
    pub connected: bool,
    pub has_folders: bool,
    pub command: Option<String>,
    pub agent: Option<String>,
    pub offers: Options,
    /// For a client that is not connected, all that it offers.
    pub chosen: Options,
}

/// One of Mempane's handlers, as the client's configuration has it.
pub struct InstalledHook {
    pub event: &'static str,
    pub command: String,
    /// The numbers of its group and of itself.
    pub(crate) place: (usize, usize),
}

impl<'a> Connector<'a> {
    /// For the configuration that this process's environment points to.
    pub fn new(home: &'a Home, client: &'static Client) -> Result<Self> {
        Ok(Self { home, client, locations: client.locations()? })
    }

    /// For the configuration that was last connected. The service's environment is that of whoever started it.
    pub fn as_connected(home: &'a Home, client: &'static Client) -> Result<Self> {
        let own = Self::new(home, client)?;
        Ok(Self { locations: own.setup().map_or(own.locations.clone(), |setup| setup.locations), ..own })
    }

    pub fn folder(&self) -> ClientFolder {
        ClientFolder {
            client: self.client.name.into(),
            folder: self.locations.folder.to_string_lossy().into(),
        }
    }

    pub fn finder(&self) -> Finder<'_> {
        Finder { client: self.client.name, settings: &self.locations.folder }
    }

    pub fn is_set_up(&self) -> bool {
        self.setup().is_some()
    }

    pub fn set_up_at(&self) -> Option<std::time::SystemTime> {
        self.setup_file().metadata().and_then(|file| file.modified()).ok()
    }

    pub fn manages_files(&self) -> bool {
        self.setup().is_some_and(|setup| setup.options.files)
    }

    pub fn token_file(&self) -> PathBuf {
        self.home.clients().join(format!("{}.token", self.client.name))
    }

    pub fn token(&self) -> Option<String> {
        Some(fs::read_to_string(self.token_file()).ok()?.trim().to_owned()).filter(|token| !token.is_empty())
    }

    pub(crate) fn agent_file(&self) -> PathBuf {
        self.token_file().with_extension("agent")
    }

    pub(crate) fn agent(&self) -> Option<String> {
        fs::read_to_string(self.agent_file()).ok()
    }

    pub(crate) fn setup_file(&self) -> PathBuf {
        self.token_file().with_extension("json")
    }

    pub(crate) fn setup(&self) -> Option<Setup> {
        files::read_note(&self.setup_file())
    }

    pub(crate) fn save_setup(&self, setup: &Setup) -> Result<()> {
        files::replace_private(&self.setup_file(), json(setup).as_bytes())
    }

    /// Also without a record of it: the data folder may be a new one.
    pub(crate) fn has_set_up(&self, file: &Path) -> bool {
        let marks =
            [format!("{}.token", self.client.name), format!(" hook {} --data-folder ", self.client.name)];
        self.setup().is_some_and(|setup| setup.files.iter().any(|own| own == file))
            || fs::read_to_string(file).is_ok_and(|text| marks.iter().any(|mark| text.contains(mark)))
    }

    /// Mempane's entry among its servers, or `Null`.
    pub(crate) fn configured_server(&self) -> Result<serde_json::Value> {
        let servers = change::parse(&self.locations.servers)?;
        Ok(edit::at(&servers, &[self.client.servers_member(), setting::SERVER]).clone())
    }

    pub fn installed_hooks(&self) -> Result<Vec<InstalledHook>> {
        let mut installed = Vec::new();
        if self.client.offers().hooks {
            let root = change::parse(&self.client.hooks_file(&self.locations))?;
            for (event, _) in self.client.events {
                for (group, handler, command) in setting::hook_commands(&root["hooks"][event]) {
                    installed.push(InstalledHook { event, command: command.into(), place: (group, handler) });
                }
            }
        }
        Ok(installed)
    }

    pub fn standing(&self) -> Standing {
        let Locations { servers, folder } = &self.locations;
        let command =
            self.configured_server().ok().and_then(|server| server["command"].as_str().map(String::from));
        let offers = self.client.offers();
        let chosen = self.setup().map(|setup| setup.options).unwrap_or_default();
        Standing {
            client: self.client.name,
            label: self.client.label,
            path: dunce::canonicalize(servers).unwrap_or(servers.clone()),
            folder: folder.clone(),
            installed: servers.exists() || folder.is_dir(),
            connected: command.is_some(),
            has_folders: self.client.has_folders(),
            agent: self.agent(),
            chosen: if command.is_some() { chosen } else { offers },
            command,
            offers,
        }
    }
}
