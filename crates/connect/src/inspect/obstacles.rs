//! The client's own settings that keep Mempane from its model.

use std::path::{Path, PathBuf};

use mempane_home::{variable, working_tree};
use mempane_protocol::{Error, Result, errors};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    change::parse,
    clients::Product,
    connector::{Connector, InstalledHook},
    edit,
};

#[derive(Default)]
pub struct Obstacles {
    /// Neither the server nor the hooks run there.
    pub folder: Option<Error>,
    pub hooks: Option<Error>,
}

fn snake_case(event: &str) -> String {
    let words =
        event.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase()));
    words.skip(1).collect()
}

/// Codex trusts a hook by a hash of its definition, with the defaults filled in.
fn codex_hash(hook: &InstalledHook, group: &Value) -> String {
    let mut handler = json!({"async": false, "timeout": 600});
    for (name, value) in group["hooks"][hook.place.1].as_object().into_iter().flatten() {
        handler[name] = value.clone();
    }
    let mut definition = json!({"event_name": snake_case(hook.event), "hooks": [handler]});
    if let Some(matcher) = group.get("matcher") {
        definition["matcher"] = matcher.clone();
    }
    definition.sort_all_objects();
    format!("sha256:{}", hex::encode(Sha256::digest(definition.to_string())))
}

/// The longest path that has a rule decides.
fn gemini_trusts(rules: &Value, folder: &Path) -> bool {
    let covering = rules.as_object().into_iter().flatten().filter(|(path, rule)| {
        let path = Path::new(path);
        let covered = if *rule == "TRUST_PARENT" { path.parent().unwrap_or(path) } else { path };
        folder.starts_with(dunce::canonicalize(covered).unwrap_or(covered.into()))
    });
    covering.max_by_key(|(path, _)| path.len()).is_some_and(|(_, rule)| rule != "DO_NOT_TRUST")
}

impl Connector<'_> {
    /// Of files that come in rising order, the last that has the setting decides.
    fn switched_off(&self, files: &[PathBuf], setting: &[&str], off: bool) -> Option<Error> {
        let value_in = |file: &PathBuf| edit::at(&parse(file).ok()?, setting).as_bool();
        let (file, value) = files.iter().rev().find_map(|file| Some((file, value_in(file)?)))?;
        (value == off).then(|| errors::client_hooks_off(self.client.label, setting.join("."), file.display()))
    }

    fn untrusted_by_codex(&self) -> Result<Option<Error>> {
        let config = parse(&self.locations.servers)?;
        let hooks = parse(&self.client.hooks_file(&self.locations))?;
        let is_trusted = |hook: &InstalledHook| {
            let hash = codex_hash(hook, &hooks["hooks"][hook.event][hook.place.0]);
            let ending = format!("hooks.json:{}:{}:{}", snake_case(hook.event), hook.place.0, hook.place.1);
            let folders =
                [Some(self.locations.folder.clone()), dunce::canonicalize(&self.locations.folder).ok()];
            folders.into_iter().flatten().any(|folder| {
                let state = &config["hooks"]["state"][&*folder.join(&ending).to_string_lossy()];
                state["trusted_hash"] == *hash && state["enabled"] != false
            })
        };
        Ok((!self.installed_hooks()?.iter().all(is_trusted))
            .then(|| errors::client_hook_untrusted(self.client.label)))
    }

    fn untrusted_by_gemini(&self, folder: &Path) -> Result<Option<Error>> {
        let rules = variable("GEMINI_CLI_TRUSTED_FOLDERS_PATH").map(PathBuf::from);
        let is_trusted = parse(&self.locations.servers)?["security"]["folderTrust"]["enabled"] == false
            || variable("GEMINI_CLI_TRUST_WORKSPACE").is_some_and(|word| word == "true")
            || gemini_trusts(
                &parse(&rules.unwrap_or(self.locations.folder.join("trustedFolders.json")))?,
                folder,
            );
        Ok((!is_trusted).then(|| errors::client_folder_untrusted(self.client.label, folder.display())))
    }

    pub fn obstacles(&self, folder: &Path) -> Result<Obstacles> {
        let user_settings = self.locations.folder.join("settings.json");
        Ok(match self.client.product {
            Product::ClaudeCode => {
                let own = working_tree(folder).unwrap_or(folder).join(".claude");
                let files = [user_settings, own.join("settings.json"), own.join("settings.local.json")];
                Obstacles { folder: None, hooks: self.switched_off(&files, &["disableAllHooks"], true) }
            }
            Product::Codex => {
                let files = std::slice::from_ref(&self.locations.servers);
                let off = self.switched_off(files, &["features", "hooks"], false);
                Obstacles { folder: None, hooks: off.or(self.untrusted_by_codex()?) }
            }
            Product::Gemini => {
                let files = [user_settings, folder.join(".gemini").join("settings.json")];
                Obstacles {
                    folder: self.untrusted_by_gemini(folder)?,
                    hooks: self.switched_off(&files, &["hooksConfig", "enabled"], false),
                }
            }
            _ => Obstacles::default(),
        })
    }
}
