//! What a client's file tool is about to write.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use mempane_protocol::limits;

/// JavaScript writes half an emoji when it cuts a text.
pub(super) fn lossy<'de, D: serde::Deserializer<'de>>(text: D) -> Result<Option<String>, D::Error> {
    let bytes: Option<Vec<u8>> = serde_with::As::<Option<serde_with::Bytes>>::deserialize(text)?;
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into()))
}

/// Claude Code and Gemini CLI name these alike.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Writing {
    pub file_path: PathBuf,
    #[serde(deserialize_with = "lossy")]
    content: Option<String>,
    #[serde(deserialize_with = "lossy")]
    old_string: Option<String>,
    #[serde(deserialize_with = "lossy")]
    new_string: Option<String>,
    edits: Vec<Writing>,
}

impl Writing {
    fn applied_to(&self, text: String) -> String {
        let old = self.old_string.as_deref().filter(|old| !old.is_empty() && text.contains(old));
        match (&self.content, &self.new_string, old) {
            (Some(content), ..) => content.clone(),
            (_, Some(new), Some(old)) => text.replace(old, new),
            // The client may find the place more leniently.
            (_, Some(new), None) => format!("{text}\n{new}"),
            _ => self.edits.iter().fold(text, |text, edit| edit.applied_to(text)),
        }
    }

    /// A line that is there already is the owner's to decide on, and must not stop every later note.
    pub fn new_lines(&self, cwd: &Path) -> String {
        let file = cwd.join(&self.file_path);
        let is_readable =
            file.metadata().is_ok_and(|own| own.is_file() && own.len() <= limits::MANAGED_FILE_BYTES);
        let before = is_readable.then(|| std::fs::read_to_string(file).ok()).flatten().unwrap_or_default();
        let known: HashSet<_> = before.lines().map(str::trim).collect();
        let after = self.applied_to(before.clone());
        after.lines().flat_map(|line| [if known.contains(line.trim()) { "" } else { line }, "\n"]).collect()
    }
}
