//! A managed file is the home of its memories: what the owner decides changes it, and what changes in it reaches Mempane.

use crate::{Error, Reason, errors};

fn any_object(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({"type": "object"})
}

words! {
    pub enum FileKind {
        /// People write it, in git or not. Mempane follows it, and changes it only for the owner.
        Instructions = "instructions",
        /// A client's own memory. A suspicious line that is new moves to review.
        Memory = "memory",
    }

    pub enum FileTrouble {
        Missing = "missing",
        ReadOnly = "read_only",
        NotText = "not_text",
        TooLarge = "too_large",
        /// A link has taken its place.
        Link = "link",
        NoRoom = "no_room",
        Unreadable = "unreadable",
        /// Another program changes it all the time.
        Busy = "busy",
        /// A memory's new text does not fit its place.
        Unfit = "unfit",
    }
}

impl FileTrouble {
    pub fn into_error(self, path: impl std::fmt::Display) -> Error {
        let path = path.to_string();
        match self {
            Self::Missing => errors::managed_file_missing(path),
            Self::ReadOnly => errors::managed_file_read_only(path),
            Self::NotText => errors::managed_file_not_text(path),
            Self::TooLarge => errors::managed_file_too_large(path),
            Self::Link => errors::managed_file_is_link(path),
            Self::NoRoom => errors::no_room_for(path),
            Self::Unreadable => errors::managed_file_unreadable(path),
            Self::Busy => errors::managed_file_busy(path),
            Self::Unfit => errors::managed_text_unfit(path),
        }
    }
}

params! {
    pub struct ClientFolder {
        /// As `mempane connect` names it.
        pub client: String,
        /// That of its settings.
        pub folder: String,
    }

    /// No file changes, but for lines whose imported copies the owner has paused.
    pub struct FilesManage {
        /// A file, or a folder of Markdown files. Without it, all that is found for the clients.
        pub path: Option<String>,
        /// For `path`, in place of the project that it belongs to.
        pub project: Option<String>,
        /// Without it, all clients, where the service's environment has them.
        pub clients: Option<Vec<ClientFolder>>,
        /// Leaves out the files that the owner has released.
        pub unless_released: Option<bool>,
        pub dry_run: Option<bool>,
    }

    /// Paused lines go back into the files. One of the two is needed.
    pub struct FilesRelease {
        /// A file, or a folder with all that is in it.
        pub path: Option<String>,
        /// The files that are managed for this client alone.
        pub client: Option<String>,
    }

    /// What a client's model is about to write into its own memory.
    pub struct FilesCheck {
        pub text: String,
    }

    /// What a call would change in managed files. It takes any command.
    pub struct FilesPreview {
        pub method: String,
        #[schemars(schema_with = "any_object")]
        #[ts(type = "object")]
        pub params: serde_json::Value,
    }

    /// Takes a flagged line out of its file. It cannot be stored, so that cannot be undone.
    pub struct FlagRemove {
        pub id: String,
    }

    /// Appends a rule to a file in its project's folder.
    pub struct MemoryShare {
        pub id: String,
        /// `AGENTS.md` or `CLAUDE.md`. Without it, the first of them that is there, or else a new `AGENTS.md`.
        pub file: Option<String>,
        pub dry_run: Option<bool>,
    }

    pub struct TranscriptsDelete {
        pub paths: Vec<String>,
    }
}

replies! {
    pub struct FoundFile {
        pub path: String,
        pub kind: FileKind,
        pub clients: Vec<String>,
        /// It was managed before this call.
        pub managed: bool,
    }

    pub struct FoundFiles {
        pub items: Vec<FoundFile>,
    }

    /// A line that cannot be stored, such as one with a secret. It stays in its file until the owner removes it.
    pub struct FileFlag {
        pub id: String,
        pub line: u32,
        pub reasons: Vec<Reason>,
    }

    pub struct ManagedFile {
        pub path: String,
        pub project: String,
        pub kind: FileKind,
        /// The clients that read it.
        pub clients: Vec<String>,
        /// Its client writes it anew from a database, which Mempane cannot change. The owner's decisions are applied again.
        pub rebuilt: bool,
        /// Those that are in it.
        pub memories: u32,
        /// Those of them that wait for review.
        pub held: u32,
        /// Those that Mempane has taken out, and can put back.
        pub taken_out: u32,
        pub flags: Vec<FileFlag>,
        pub problem: Option<Error>,
        /// Its project or all memory is paused, and its clients' models still get it.
        pub reaches_despite_pause: bool,
    }

    pub struct ManagedFiles {
        pub items: Vec<ManagedFile>,
    }

    pub struct InFile {
        pub path: String,
        pub kind: FileKind,
        /// Missing while it is not in the file.
        pub line: Option<u32>,
        /// They read the file themselves, whatever Mempane serves.
        pub clients: Vec<String>,
    }

    pub struct FileChange {
        pub path: String,
        pub kind: FileKind,
        /// In the file as it was.
        pub line: u32,
        pub removed: Vec<String>,
        pub added: Vec<String>,
    }

    pub struct FileChanges {
        pub items: Vec<FileChange>,
    }

    pub struct Transcript {
        pub path: String,
        pub client: String,
        /// Its session may still be running, so it is not deleted.
        pub open: bool,
    }
}
