//! A client's records of its sessions. They are searched and may be deleted, and are never rewritten.

use std::{fs::File, path::PathBuf};

use aho_corasick::AhoCorasick;
use walkdir::WalkDir;

use crate::Finder;

/// Anything shorter is found by chance.
const SHORTEST_PHRASE: usize = 12;
const LONGEST_PHRASE: usize = 120;

impl Finder<'_> {
    /// Links are not followed.
    pub fn transcripts(self) -> Vec<PathBuf> {
        let (folders, within): (&[&str], _) = match self.client {
            "claude-code" => (&["projects"], None),
            "codex" => (&["sessions", "archived_sessions"], None),
            "gemini" => (&["tmp"], Some("chats")),
            _ => (&[], None),
        };
        let entries =
            folders.iter().flat_map(|folder| WalkDir::new(self.settings.join(folder)).sort_by_file_name());
        let files =
            entries.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
        let is_transcript = |path: &PathBuf| {
            let inside = path.strip_prefix(self.settings).unwrap_or(path);
            let (ending, third) =
                (path.extension().unwrap_or_default(), inside.iter().nth(2).unwrap_or_default());
            within.map_or(ending == "jsonl" && third != "memory", |within| third == within)
        };
        files.filter(is_transcript).collect()
    }
}

/// What of a memory's text a transcript would have as it is: without the heading that Mempane put before it, and
/// without a character that JSON or a hook writes in another way.
pub fn phrase_of(text: &str) -> Option<&str> {
    let stretches = text.split(['\n', '\t', '"', '\\', '<', '>', '›']).flat_map(|part| part.split(": "));
    let longest =
        stretches.map(|stretch| stretch.trim().trim_end_matches('.')).max_by_key(|stretch| stretch.len())?;
    (longest.len() >= SHORTEST_PHRASE).then(|| &longest[..longest.floor_char_boundary(LONGEST_PHRASE)])
}

/// Those of the files that have one of the phrases.
pub fn holding(mut files: Vec<PathBuf>, phrases: &[String]) -> Vec<PathBuf> {
    let finder = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .build(phrases)
        .ok()
        .filter(|_| !phrases.is_empty());
    let holds =
        |path: &PathBuf| Some(finder.as_ref()?.stream_find_iter(File::open(path).ok()?).next()?.is_ok());
    files.retain(|path| holds(path) == Some(true));
    files
}
