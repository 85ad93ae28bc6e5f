//! A managed file, and the lines that tie memories to it.

use mempane_protocol::{FileKind, FileTrouble, Reason};
use serde::{Deserialize, Serialize};

use crate::ids::{MemoryId, ProjectId};

/// A keyed hash of a text, by which it is known again without being kept.
pub type Mark = i64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Managed {
    #[default]
    No,
    Served,
    /// It stays in its file, and Mempane gives it to nobody until the owner confirms it.
    Unapproved,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FileContent {
    pub path: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FileReader {
    pub client: String,
    /// It puts the file before its model unasked.
    pub loads: bool,
    /// In lines and bytes.
    pub limit: Option<(usize, usize)>,
    /// How many lines that makes just now.
    pub loaded_lines: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    /// Of the line, or of the passage if no one line is to blame.
    pub mark: Mark,
    pub line: u32,
    pub reasons: Vec<Reason>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The lines that it had when managing began have yet to be read.
    #[default]
    New,
    Managed,
    /// It is let go once it has the owner's last changes. `for_good`: finding it again does not make it managed.
    Releasing {
        for_good: bool,
    },
}

/// Codes, numbers and marks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileState {
    pub kind: FileKind,
    pub phase: Phase,
    pub readers: Vec<FileReader>,
    /// The owner named it, so it stays managed when its clients are disconnected.
    pub is_named: bool,
    pub is_rebuilt: bool,
    pub is_foreign: bool,
    /// Its client made it after the owner had agreed, so none of its lines was there when managing began.
    pub came_later: bool,
    /// All of it is one memory, as a short topic file is. Once it is not, it never becomes so.
    pub is_whole: bool,
    /// Its size and time when it was last read.
    pub stamp: Option<(u64, u64)>,
    /// Of each line then.
    pub outline: Vec<Mark>,
    /// Passages and lines that the owner has erased.
    pub withdrawn: Vec<Mark>,
    pub flags: Vec<Flag>,
    pub trouble: Option<FileTrouble>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FileRow {
    pub id: String,
    pub project: ProjectId,
    pub state: FileState,
    pub content: FileContent,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whereabouts {
    #[default]
    In,
    /// Mempane took it out.
    Out,
    /// Somebody else did.
    Gone,
}

/// What a write that is under way makes of a line. It is committed first, so that a crash leaves no doubt.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Leaving,
    Becoming { body: Mark, said: Mark },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LineState {
    pub whereabouts: Whereabouts,
    /// How many of the file's lines come before it, and how many it has.
    pub start: usize,
    pub length: usize,
    /// Its place among all of the file's memories, also those that are out. It orders those with the same `start`.
    pub rank: usize,
    /// Its own words, and those with the headings above it.
    pub body: Mark,
    pub reading: Mark,
    /// The length and mark of the headings that the memory's text started with.
    pub heading: (usize, Mark),
    /// The memory's text when the two last agreed. After a restore there is none, and the file decides.
    pub said: Option<Mark>,
    /// Its own words before the owner first corrected it.
    pub original: Option<Mark>,
    /// Whether the memory called for being in the file when the two last agreed. Only a change of that moves it.
    pub is_wanted: bool,
    /// It stays in the file while it waits for review.
    pub stays: bool,
    /// It is an index's line for a topic file, and goes with that one's memory.
    pub follows: bool,
    /// It is a heading, a comment or the like. An item with the same words is another line.
    pub is_bare: bool,
    pub goal: Option<Goal>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct LineRow {
    /// 0 until it is stored.
    pub n: i64,
    pub file: String,
    pub memory: MemoryId,
    pub state: LineState,
    /// Its lines exactly as they were, while they are out of the file.
    pub parked: Option<String>,
}

impl FileState {
    pub fn is_being_released(&self) -> bool {
        matches!(self.phase, Phase::Releasing { .. })
    }
    /// Whether this client's model gets that line from the file itself.
    pub fn gives(&self, client: &str, line: &LineState) -> bool {
        let loads = |reader: &FileReader| {
            reader.client == client
                && reader.loads
                && reader.loaded_lines.is_none_or(|lines| line.start < lines)
        };
        line.whereabouts == Whereabouts::In && !line.follows && self.readers.iter().any(loads)
    }

    pub fn clients(&self) -> Vec<String> {
        self.readers.iter().map(|reader| reader.client.clone()).collect()
    }
}
