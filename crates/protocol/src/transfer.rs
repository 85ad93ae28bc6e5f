//! Import and export.

use crate::{Error, Filter, Outcome, Reason, Selection, Time};

words! {
    pub enum ImportState { Running = "running", Done = "done", Cancelled = "cancelled", Failed = "failed" }

    /// How to read a date such as 01/02/2031.
    pub enum DateOrder { DayFirst = "dmy", MonthFirst = "mdy" }

    pub enum ExportFormat { Json = "json", Csv = "csv", Markdown = "markdown" }

    pub enum FoundKind { ClaudeMemory = "claude_memory",
        /// Of another client than Claude Code.
        Memory = "memory", Instructions = "instructions" }
}

params! {
    /// Returns at once; `import.status` follows it.
    pub struct ImportStart {
        /// A file, a folder or a zip. Either this or `text`.
        pub path: Option<String>,
        pub text: Option<String>,
        /// Either this or `new_project`.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        #[ts(as = "Option<String>")]
        pub project: String,
        /// The import makes this project, and undoing the import removes it. A preview makes nothing.
        pub new_project: Option<NewProject>,
        /// For the owner's own JSON export: keeps pins, confirmations, history, people and project rules.
        pub keep_everything: Option<bool>,
        /// A record that names its own project goes there, and the project is created if need be.
        pub keep_projects: Option<bool>,
        /// A preview: nothing is stored.
        pub dry_run: Option<bool>,
        /// Approves what is held only because it tells agents how to act.
        pub approve_procedures: Option<bool>,
        /// Keeps the path in view, and imports what is added to it.
        pub watch: Option<bool>,
        /// Whose list of memories it is. The report then compares it with the last one.
        pub product: Option<crate::Product>,
        pub date_order: Option<DateOrder>,
    }

    pub struct NewProject {
        pub name: String,
        /// Its folder.
        pub path: Option<String>,
    }

    pub struct ImportUndo {
        pub id: String,
        pub dry_run: Option<bool>,
        pub expect: Option<String>,
    }

    pub struct ImportWatch {
        pub id: String,
        pub watch: bool,
    }

    pub struct ImportDiscover {
        /// Claude Code's folder, if it is not the usual one.
        pub claude_folder: Option<String>,
        /// Clients whose folder is not the usual one.
        pub clients: Option<Vec<crate::ClientFolder>>,
    }

    pub struct ImportSource {
        pub path: String,
    }
}

selecting! {
    pub struct MemoryExport {
        pub format: ExportFormat,
        /// The content comes in `part` notifications before the reply, whose own is then empty.
        pub stream: Option<bool>,
    }
}

replies! {
    pub struct ImportRow {
        pub outcome: Outcome,
        pub file: String,
        pub line: u32,
        /// Its first words. Left out if it is refused.
        pub text: Option<String>,
        pub reasons: Vec<Reason>,
        /// It is stored, and not given to agents.
        pub withheld: Option<crate::Withheld>,
    }

    /// A record or a file that could not be read.
    pub struct ImportProblem {
        pub file: String,
        pub line: u32,
        pub message: String,
        /// The same as `message`, with its key.
        pub error: Error,
    }

    pub struct ImportReport {
        pub id: String,
        pub state: ImportState,
        pub dry_run: bool,
        /// From 0 to 1.
        pub progress: f64,
        /// The format that most records had.
        pub format: String,
        pub stored: u32,
        pub duplicate: u32,
        pub held: u32,
        pub refused: u32,
        /// Those of `stored` that agents are not given: expired, paused, archived, replaced or restricted.
        pub withheld: u32,
        /// Those of `held` that `approve_procedures` would store.
        pub procedures: u32,
        /// Those of `held` with signs of poisoning.
        pub suspicious: u32,
        /// Those of `refused` with a secret or an identifier in them.
        pub secrets: u32,
        /// The first 1,000.
        pub errors: Vec<ImportProblem>,
        /// Files, links and comments that were not read as memories.
        #[serde(default)]
        pub skipped: u32,
        /// The first 200 of them.
        #[serde(default)]
        pub skips: Vec<ImportProblem>,
        /// The first 200 of each outcome.
        pub rows: Vec<ImportRow>,
        pub failure: Option<Error>,
        /// Once it is done, if its `product` gave a list before.
        pub since_last: Option<crate::SinceLastPaste>,
    }

    /// `filter.batch` lists its memories.
    pub struct ImportBatch {
        pub id: String,
        pub project: String,
        /// Missing for pasted text.
        pub path: Option<String>,
        pub product: Option<crate::Product>,
        pub at: Time,
        /// False if it was cancelled or cut short. Importing again brings the rest.
        pub finished: bool,
        pub watched: bool,
        /// How many of its memories are still there.
        pub memories: u32,
    }

    pub struct ImportBatches {
        pub items: Vec<ImportBatch>,
    }

    pub struct Found {
        pub kind: FoundKind,
        /// What to import.
        pub path: String,
        /// The folder that it is about, if that still exists: `project.find` with `create` gives its project.
        pub folder: Option<String>,
        /// The project that it belongs in, if there is one yet.
        pub project: Option<String>,
        /// A name for that project.
        pub name: String,
        pub files: u32,
        pub imported: bool,
    }

    pub struct Discovered {
        pub items: Vec<Found>,
    }

    pub struct SourceFile {
        /// Memories were imported from this file, and it is still there.
        pub imported: bool,
    }
}

impl ImportProblem {
    pub fn new(file: String, line: u32, error: Error) -> Self {
        Self { file, line, message: error.message.clone(), error }
    }
}

/// In an imported memory's reference, it separates the record's place from the source that the record itself names.
pub const NAMED_SOURCE: &str = " ← ";
