//! Connecting and disconnecting. The token stays in the data folder; the configuration only names its file.

use std::{fs, path::PathBuf};

use mempane_home::files;
use mempane_protocol::{
    Agent, AgentCreate, AgentCreated, AgentUpdate, Agents, ErrorCode, FoundFile, FoundFiles, ManagedFile,
    ManagedFiles, Result, errors,
};
use serde_json::{Value, json};

use crate::{
    change::{Change, FileChange, Versions, backup_of},
    clients::Options,
    connector::{Connector, Setup},
    setting::Setting,
    switches::Paused,
};

/// A call to the service as the owner.
pub type Call<'a> = &'a mut dyn FnMut(&str, &Value) -> Result<Value>;

fn ask<T: serde::de::DeserializeOwned>(call: Call, method: &str, params: Value) -> Result<T> {
    serde_json::from_value(call(method, &params)?).map_err(errors::reply_unreadable)
}

fn revoke(call: Call, agent: Option<String>) -> Result<()> {
    match agent.map(|id| call("agent.revoke", &json!({"id": id}))) {
        Some(Err(error)) if error.code != ErrorCode::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// The name stays: the owner may have given it.
fn as_update(id: String, grant: AgentCreate) -> AgentUpdate {
    let flag = |given: Option<bool>| given.or(Some(false));
    AgentUpdate {
        id,
        name: None,
        projects: grant.projects.or(Some(vec![])),
        folder: flag(grant.folder),
        access: Some(grant.access),
        categories: Some(grant.categories),
        purposes: Some(grant.purposes),
        may_claim_record: flag(grant.may_claim_record),
        trust_procedures: flag(grant.trust_procedures),
        review_all: flag(grant.review_all),
        hook_sensitive: flag(grant.hook_sensitive),
    }
}

fn files_of<'a>(settings: impl Iterator<Item = &'a Setting>) -> Vec<PathBuf> {
    let mut files: Vec<_> = settings.map(|setting| setting.file.clone()).collect();
    files.dedup();
    files
}

impl Connector<'_> {
    /// What connecting with these options would change, or with `None` disconnecting.
    pub fn preview(&self, call: Call, options: Option<Options>) -> Result<Change> {
        let managed = match options.map(|options| options.within(self.client.offers())) {
            Some(options) if options.files => self.manage_files(call, true)?,
            Some(_) => vec![],
            None => self.managed_alone(call)?,
        };
        Ok(Change { managed, ..self.change_for(options)? })
    }

    fn manage_files(&self, call: Call, dry_run: bool) -> Result<Vec<FoundFile>> {
        let params = json!({"clients": [self.folder()], "unless_released": true, "dry_run": dry_run});
        ask(call, "files.manage", params).map(|found: FoundFiles| found.items)
    }

    /// For no other client.
    fn managed_alone(&self, call: Call) -> Result<Vec<FoundFile>> {
        let all: ManagedFiles = ask(call, "files.list", json!({}))?;
        let own = all.items.into_iter().filter(|file| file.clients == [self.client.name]);
        Ok(own
            .map(|ManagedFile { path, kind, clients, .. }| FoundFile { path, kind, clients, managed: true })
            .collect())
    }

    fn release_files(&self, call: Call) -> Result<()> {
        call("files.release", &json!({"client": self.client.name})).map(drop)
    }

    /// To its configuration alone.
    pub fn change_for(&self, options: Option<Options>) -> Result<Change> {
        let wanted = self.settings(options.map(|options| options.within(self.client.offers())));
        let present = self.settings(Some(self.setup().map(|setup| setup.options).unwrap_or_default()));
        let none = self.settings(None);
        let mut files = Vec::new();
        for file in files_of(wanted.iter()) {
            let [wanted, present, none] = [&wanted, &present, &none]
                .map(|all| all.iter().filter(|setting| setting.file == file).collect());
            files.extend(FileChange::plan(
                &file,
                &Versions { wanted, present, none },
                self.has_set_up(&file),
            )?);
        }
        Ok(Change { files, managed: vec![] })
    }

    /// The one from an earlier connection, unless its token is revoked or lost.
    pub fn present_agent(&self, call: Call) -> Result<Option<Agent>> {
        let Some(id) = self.agent().filter(|_| self.token().is_some()) else { return Ok(None) };
        let agents: Agents = ask(call, "agent.list", json!({}))?;
        Ok(agents.items.into_iter().find(|agent| agent.id == id && agent.revoked_at.is_none()))
    }

    fn set_up(&self, change: &Change, options: Options) -> Result<()> {
        let earlier = self.setup();
        let mut made_folders = change.new_folders();
        made_folders.extend(earlier.iter().flat_map(|setup| setup.made_folders.clone()));
        change.apply()?;
        let options = options.within(self.client.offers());
        let settings = self.settings(Some(options));
        let files = files_of(settings.iter().filter(|setting| setting.is_wanted));
        let released = change.files.iter().filter(|file| !files.contains(&file.path));
        released
            .map(|file| backup_of(&file.path))
            .try_for_each(|backup| files::remove_if_present(&backup))?;
        self.save_setup(&Setup { locations: self.locations.clone(), options, files, made_folders })
    }

    /// A client that is connected already keeps its agent, with its sessions and its pause, and gets this grant.
    pub fn connect(&self, call: Call, grant: &AgentCreate, options: Options) -> Result<Change> {
        let had_files = self.manages_files();
        // The backups of its settings are to be without a pause's switch, which the service then sets again.
        self.switch(&Paused::default())?;
        let mut change = self.connect_agent(call, grant, options)?;
        if self.manages_files() {
            change.managed = self.manage_files(call, false)?;
        } else if had_files {
            self.release_files(call)?;
        }
        Ok(change)
    }

    fn connect_agent(&self, call: Call, grant: &AgentCreate, options: Options) -> Result<Change> {
        let change = self.change_for(Some(options))?;
        files::create_private_folder(&self.home.clients())?;
        if let Some(agent) = self.present_agent(call)? {
            call("agent.update", &json!(as_update(agent.id, grant.clone())))?;
            return self.set_up(&change, options).map(|()| change);
        }
        let earlier = self.agent();
        let created: AgentCreated = ask(call, "agent.create", json!(grant))?;
        let written = self.set_up(&change, options).and_then(|()| {
            files::replace_private(&self.token_file(), created.token.as_bytes())?;
            files::replace_private(&self.agent_file(), created.id.as_bytes())
        });
        revoke(call, if written.is_ok() { earlier } else { Some(created.id) })?;
        written.map(|()| change)
    }

    pub fn disconnect(&self, call: Call) -> Result<Change> {
        self.switch(&Paused::default())?;
        let change = self.preview(call, None)?;
        revoke(call, self.agent())?;
        change.apply()?;
        let backups = change.files.iter().map(|file| backup_of(&file.path));
        let made_folders = self.setup().map(|setup| setup.made_folders).unwrap_or_default();
        for file in backups.chain([self.token_file(), self.agent_file(), self.setup_file()]) {
            files::remove_if_present(&file)?;
        }
        // One that the client has filled meanwhile stays.
        made_folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
        self.release_files(call).map(|()| change)
    }
}
