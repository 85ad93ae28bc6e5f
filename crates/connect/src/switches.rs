//! A client's own off switch for its memory, which a pause turns and its end turns back.

use std::path::{Path, PathBuf};

use mempane_home::files;
use mempane_protocol::{Result, errors, json};

use crate::{
    change,
    clients::Product,
    connector::Connector,
    edit,
    setting::{Part, Setting},
};

#[derive(Default)]
pub struct Paused {
    pub all: bool,
    pub personal: bool,
    pub folders: Vec<ProjectFolder>,
}

pub struct ProjectFolder {
    pub project: String,
    pub path: PathBuf,
    pub is_paused: bool,
}

impl ProjectFolder {
    fn settings(&self) -> Option<PathBuf> {
        let file = self.path.join(".claude").join("settings.local.json");
        // A repository's link must not lead the write out of it.
        let has_link = file.ancestors().take(2).any(|part| part.is_symlink());
        (self.path.is_dir() && !has_link).then_some(file)
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Turned {
    file: PathBuf,
    /// `None` is no file.
    before: Option<String>,
    after: String,
    has_made_folder: bool,
    project: Option<String>,
}

impl Turned {
    fn has_lost_its_folder(&self) -> bool {
        self.project.is_some() && self.file.ancestors().nth(2).is_some_and(|folder| !folder.is_dir())
    }

    /// A folder that is renamed takes the file along.
    fn follow(&mut self, paused: &Paused) {
        let its_own = paused.folders.iter().filter(|folder| self.project.as_ref() == Some(&folder.project));
        let moved = its_own.filter_map(ProjectFolder::settings).find(|file| file.is_file());
        if let Some(file) = moved.filter(|_| self.has_lost_its_folder()) {
            self.file = file;
        }
    }

    /// Its project may yet be told where its folder went.
    fn waits_for_its_folder(&self, paused: &Paused) -> bool {
        let is_lost = |folder: &ProjectFolder| {
            self.project.as_ref() == Some(&folder.project) && self.file.starts_with(&folder.path)
        };
        self.has_lost_its_folder() && paused.folders.iter().any(is_lost)
    }
}

impl Connector<'_> {
    fn switch_path(&self) -> Option<Vec<&'static str>> {
        match self.client.product {
            Product::ClaudeCode => Some(vec!["autoMemoryEnabled"]),
            Product::Codex => Some(vec!["memories", "use_memories"]),
            Product::VsCode => Some(vec!["github.copilot.chat.tools.memory.enabled"]),
            _ => None,
        }
    }

    /// Codex and Copilot have one memory for the user, and Claude Code one for each project.
    fn files_to_turn(&self, paused: &Paused) -> Vec<PathBuf> {
        let product = self.client.product;
        let users = if product == Product::Codex {
            self.locations.servers.clone()
        } else {
            self.locations.folder.join("settings.json")
        };
        let is_off = paused.all || (paused.personal && product != Product::ClaudeCode);
        let projects =
            paused.folders.iter().filter(|folder| folder.is_paused && product == Product::ClaudeCode);
        let projects = projects.filter_map(ProjectFolder::settings);
        is_off.then(|| dunce::canonicalize(&users).unwrap_or(users)).into_iter().chain(projects).collect()
    }

    fn edited(&self, file: &Path, text: &str, original: &str, is_off: bool) -> Result<String> {
        let path = self.switch_path().unwrap_or_default();
        let setting =
            Setting { file: file.into(), path, part: Part::Member(false.into()), is_wanted: is_off };
        edit::apply(text, &[&setting], original)
            .map_err(|problem| errors::configuration_unreadable(file.display(), problem))
    }

    fn turn_back(&self, turned: &Turned) -> Result<()> {
        let Turned { file, before, after, has_made_folder, .. } = turned;
        match change::read(file)? {
            Some(now) if now == *after => change::write(file, before.as_deref())?,
            Some(now) => change::write(
                file,
                Some(&self.edited(file, &now, before.as_deref().unwrap_or_default(), false)?),
            )?,
            None => {}
        }
        if let Some(folder) = file.parent().filter(|_| *has_made_folder) {
            let _ = std::fs::remove_dir(folder);
        }
        Ok(())
    }

    /// Returns whether it has a switch. What is turned is noted first, so that a crash cannot leave it off for good.
    pub fn switch(&self, paused: &Paused) -> Result<bool> {
        let has_switch = self.switch_path().is_some() && self.manages_files();
        let wanted = if has_switch { self.files_to_turn(paused) } else { vec![] };
        let note = self.token_file().with_extension("switches");
        let mut turned: Vec<Turned> = files::read_note(&note).unwrap_or_default();
        let save = |turned: &[Turned]| match turned {
            [] => files::remove_if_present(&note),
            _ => files::replace_private(&note, json(&turned).as_bytes()),
        };
        if turned.iter().any(Turned::has_lost_its_folder) {
            turned.iter_mut().for_each(|own| own.follow(paused));
            save(&turned)?;
        }
        let is_over = |own: &Turned| !wanted.contains(&own.file) && !own.waits_for_its_folder(paused);
        while let Some(at) = turned.iter().position(is_over) {
            self.turn_back(&turned.remove(at))?;
            save(&turned)?;
        }
        for file in wanted {
            let before = change::read(&file)?;
            let after = self.edited(&file, before.as_deref().unwrap_or_default(), "", true)?;
            if before.as_ref() == Some(&after) {
                continue;
            }
            if turned.iter().all(|own| own.file != file) {
                let has_made_folder = file.parent().is_some_and(|folder| !folder.exists());
                let folder = paused.folders.iter().find(|folder| folder.settings().as_ref() == Some(&file));
                let project = folder.map(|folder| folder.project.clone());
                turned.push(Turned {
                    file: file.clone(),
                    before,
                    after: after.clone(),
                    has_made_folder,
                    project,
                });
                save(&turned)?;
            }
            change::write(&file, Some(&after))?;
        }
        Ok(has_switch)
    }
}
