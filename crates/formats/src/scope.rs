//! Where an instruction file applies. Without that, "Never edit an existing file" would hold for the whole project.

use std::{collections::HashMap, path::Path};

const FOR_THEIR_FOLDER: [&str; 5] =
    ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md"];
const EVERYTHING: [&str; 3] = ["*", "**", "**/*"];

/// From its repository's root, and without a client's own folders.
fn folder_in_repository(file: &Path) -> Option<String> {
    let root = file.ancestors().skip(1).find(|above| above.join(".git").exists())?;
    let folders = file.parent()?.strip_prefix(root).ok()?.iter().map(|name| name.to_string_lossy());
    let own: Vec<_> = folders.take_while(|name| !name.starts_with('.')).collect();
    let is_for_folder =
        FOR_THEIR_FOLDER.iter().any(|name| file.ends_with(name)) || file.extension()? == "mdc";
    (is_for_folder && !own.is_empty()).then(|| own.join("/"))
}

/// As words to put before each of its notes.
pub fn of(matter: &HashMap<String, String>, file: Option<&Path>) -> Vec<String> {
    let is_always = matter.get("alwaysApply").is_some_and(|always| always.eq_ignore_ascii_case("true"));
    let patterns = ["globs", "paths", "applyTo"].iter().find_map(|field| matter.get(*field));
    let patterns = patterns.filter(|patterns| !is_always && !EVERYTHING.contains(&patterns.as_str()));
    let folder = file.and_then(folder_in_repository).map(|folder| format!("In `{folder}/`"));
    let patterns = patterns.map(|patterns| format!("For `{}`", crate::markdown::shortened(patterns)));
    folder.into_iter().chain(patterns).collect()
}
