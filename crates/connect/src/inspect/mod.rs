//! All that a client's model gets when a session starts in a folder.

mod obstacles;
mod own_files;

use std::path::{Path, PathBuf};

use mempane_home::{files, user_folders};
use mempane_protocol::{
    ContextItem, ContextKind, ErrorCode, Inspection, ManagedFile, ProfilePreview, ProfileShown, Result,
    errors,
};

pub use self::obstacles::Obstacles;
use crate::{
    clients::{Moment, Product},
    connector::Connector,
    tools,
};

fn item(kind: ContextKind, from: impl std::fmt::Display, text: String) -> ContextItem {
    ContextItem {
        kind,
        from: from.to_string(),
        bytes: text.len() as u32,
        text: Some(text),
        ..Default::default()
    }
}

fn folder_from(cwd: Option<&str>) -> Result<PathBuf> {
    let folder =
        cwd.map_or_else(|| user_folders().map(|user| user.home_dir().into()), |cwd| Ok(PathBuf::from(cwd)))?;
    if !folder.is_absolute() || !folder.is_dir() {
        return Err(errors::path_not_a_folder());
    }
    dunce::canonicalize(&folder).map_err(files::failure(&folder))
}

impl Connector<'_> {
    fn offered_by_server(&self) -> Vec<ContextItem> {
        let shown = match self.client.product {
            Product::Codex => tools::INSTRUCTIONS.lines().next().unwrap_or_default(),
            _ => tools::INSTRUCTIONS,
        };
        let mut items = vec![item(ContextKind::Instructions, self.locations.servers.display(), shown.into())];
        for tool in tools::definitions().as_array().into_iter().flatten() {
            let [name, description] =
                ["name", "description"].map(|member| tool[member].as_str().unwrap_or_default());
            let bytes = (name.len() + description.len() + tool["inputSchema"].to_string().len()) as u32;
            items.push(ContextItem { bytes, ..item(ContextKind::Tool, name, description.into()) });
        }
        items
    }

    fn delivered_by_hook(&self, block: String) -> Option<ContextItem> {
        let block = match self.client.product {
            Product::Gemini => block.replace('<', "&lt;").replace('>', "&gt;"),
            _ => block,
        };
        let file = self.client.hooks_file(&self.locations);
        (!block.is_empty()).then(|| item(ContextKind::Profile, file.display(), block))
    }

    /// `None` if it has no agent that works.
    fn profile(
        &self,
        folder: &Path,
        preview: impl FnOnce(ProfilePreview) -> Result<ProfileShown>,
    ) -> Result<Option<ProfileShown>> {
        let Some(agent) = self.agent().filter(|_| self.token().is_some()) else { return Ok(None) };
        let cwd = Some(folder.to_string_lossy().into());
        match preview(ProfilePreview {
            agent: Some(agent),
            project: None,
            client: Some(self.client.name.into()),
            cwd,
        }) {
            Err(error) if error.code == ErrorCode::NotFound || error.key == errors::agent_revoked().key => {
                Ok(None)
            }
            shown => shown.map(Some),
        }
    }

    /// `preview` answers `profile.preview`.
    pub fn inspect(
        &self,
        cwd: Option<&str>,
        managed: &[ManagedFile],
        preview: impl FnOnce(ProfilePreview) -> Result<ProfileShown>,
    ) -> Result<Inspection> {
        let folder = folder_from(cwd)?;
        let (label, name) = (self.client.label, self.client.name);
        let obstacles = self.obstacles(&folder)?;
        let hooks = self.installed_hooks()?;
        let has_hook = |moment| {
            let event = self.client.events.iter().find(|(_, own)| *own == moment);
            event.is_some_and(|(event, _)| hooks.iter().any(|hook| hook.event == *event))
        };
        let mut found =
            Inspection { client: name.into(), folder: folder.to_string_lossy().into(), ..Default::default() };
        let has_server = !self.configured_server()?.is_null();
        let profile = self.profile(&folder, preview)?.filter(|_| has_server || !hooks.is_empty());
        if profile.is_none() || !has_server {
            found.problems.push(errors::client_not_connected(label, name));
        }
        let is_paused = profile.as_ref().is_some_and(|profile| profile.paused);
        if let Some(profile) = profile {
            let is_stopped = obstacles.folder.is_some() || obstacles.hooks.is_some();
            let delivered = self.delivered_by_hook(profile.block);
            if has_hook(Moment::Start) && !is_stopped {
                found.items.extend(delivered);
            } else if self.client.offers().hooks {
                found.blocked.extend(delivered);
            }
            found.with_prompts = has_hook(Moment::Prompt) && !is_stopped && !profile.paused;
            found.left_out = profile.left_out;
            if self.client.offers().hooks && !(has_hook(Moment::Start) && has_hook(Moment::Prompt)) {
                found.problems.push(errors::client_lacks_hooks(label, name));
            }
            found.problems.extend(profile.paused.then(|| errors::client_paused(label)));
            found.problems.extend(obstacles.hooks.filter(|_| !hooks.is_empty()));
        }
        let mut rest = if has_server { self.offered_by_server() } else { vec![] };
        rest.extend(self.own_files(&folder, managed, is_paused));
        if obstacles.folder.is_some() { &mut found.blocked } else { &mut found.items }.extend(rest);
        found.problems.extend(obstacles.folder);
        Ok(found)
    }
}
