//! One of Mempane's entries in a configuration file.

use std::path::PathBuf;

use serde_json::Value;

pub const SERVER: &str = "mempane";

pub enum Part {
    Member(Value),
    /// A member that the file must have. Any value that is there stays.
    Required(Value),
    /// Strings in a list.
    Items(Vec<String>),
    /// A handler, or a group with one, in an event's list. It takes the place of any other that runs Mempane's hook.
    Hook(Value),
    /// The file is Mempane's own.
    Whole(String),
}

pub struct Setting {
    pub file: PathBuf,
    /// The members that lead to it.
    pub path: Vec<&'static str>,
    pub part: Part,
    pub is_wanted: bool,
}

pub fn runs_hook(handler: &Value) -> bool {
    let words = handler["command"].as_str().map(crate::shell::words).unwrap_or_default();
    matches!(words.as_slice(), [program, command, ..] if command == "hook" && program.contains(SERVER))
}

/// The command of each of Mempane's handlers in an event's list, with the numbers of its group and of itself.
pub fn hook_commands(list: &Value) -> Vec<(usize, usize, &str)> {
    let mut found = Vec::new();
    for (group, entry) in list.as_array().into_iter().flatten().enumerate() {
        let handlers = entry["hooks"].as_array().map_or(std::slice::from_ref(entry), Vec::as_slice);
        for (place, handler) in handlers.iter().enumerate().filter(|(_, handler)| runs_hook(handler)) {
            found.extend(handler["command"].as_str().map(|command| (group, place, command)));
        }
    }
    found
}
