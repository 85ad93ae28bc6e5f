//! Codex and Gemini CLI hand no hook a compaction's summary. It is in their transcripts.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use mempane_connect::Product;
use serde_json::Value;

/// A summary is among the last lines.
const MOST_READ: u64 = 8 << 20;
const SNAPSHOT: &str = "<state_snapshot>";
/// Codex puts a line for its next model before the summary.
const CODEX_PREFACE: &str = "Another language model started";

/// How far which transcript has been read.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Bookmark {
    transcript: String,
    offset: u64,
}

fn summary_in(product: Product, line: &str) -> Option<String> {
    let record = |mark: &str| line.contains(mark).then(|| serde_json::from_str::<Value>(line).ok()).flatten();
    if product == Product::Codex {
        let record = record(r#""compacted""#).filter(|record| record["type"] == "compacted")?;
        let message = record["payload"]["message"].as_str()?;
        let preface = message.split_once('\n').filter(|(first, _)| first.starts_with(CODEX_PREFACE));
        return Some(preface.map_or(message, |(_, rest)| rest).into());
    }
    let record = record(SNAPSHOT).filter(|record| record["type"] == "user")?;
    let (_, rest) = record["content"][0]["text"].as_str()?.split_once(SNAPSHOT)?;
    Some(rest.split_once("</state_snapshot>")?.0.trim().into())
}

impl Bookmark {
    /// The last summary among the lines that are new since the last call.
    pub fn new_summary(&mut self, product: Product, path: &Path) -> io::Result<Option<String>> {
        if !path.metadata()?.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let mut file = File::open(path)?;
        let (length, transcript) =
            (file.metadata()?.len(), mempane_home::digest(path.as_os_str().as_encoded_bytes()));
        let known = if transcript == self.transcript && self.offset <= length { self.offset } else { 0 };
        let start = file.seek(SeekFrom::Start(known.max(length.saturating_sub(MOST_READ))))?;
        let mut new = Vec::new();
        file.take(MOST_READ).read_to_end(&mut new)?;
        let whole_lines = new.iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1);
        *self = Self { transcript, offset: start + whole_lines as u64 };
        Ok(String::from_utf8_lossy(&new[..whole_lines])
            .lines()
            .rev()
            .find_map(|line| summary_in(product, line)))
    }
}
