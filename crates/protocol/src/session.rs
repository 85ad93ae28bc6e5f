//! The state of one task. It is kept apart from long-term memory, and served to its own agent alone.
//! An agent's session is known by its project, its name and the person that the connection is bound to.

use crate::{MemoryWrite, Person, Time, Written};

params! {
    /// An agent gives `session`, or leaves it to the one named in `hello`. The owner and auditors give `id`.
    pub struct BySession {
        pub id: Option<String>,
        pub project: Option<String>,
        pub session: Option<String>,
    }

    pub struct SessionList {
        pub project: Option<String>,
        pub limit: Option<u32>,
        pub cursor: Option<String>,
    }

    /// All of it is stored, or none. It is never held. Writing to a closed session opens it again.
    pub struct SessionUpdate {
        pub project: Option<String>,
        pub session: Option<String>,
        /// A step that is done.
        pub step: Option<String>,
        pub note: Option<String>,
        /// Replaces the rolling summary.
        pub summary: Option<String>,
        /// Something that now waits for a person's approval.
        pub approval: Option<String>,
        /// The id or text of an approval that is no longer open.
        pub resolve: Option<String>,
    }

    /// The summary takes the place of the notes. The facts take the whole gate, by default with the source `summary`.
    pub struct SessionCompact {
        pub project: Option<String>,
        pub session: Option<String>,
        pub summary: String,
        pub facts: Option<Vec<MemoryWrite>>,
    }

    pub struct CheckpointWrite {
        pub key: String,
        /// Base64. The gate looks for credentials in what is readable of it.
        pub data: String,
        /// Leaves it as it is if the key is already there.
        pub keep_existing: Option<bool>,
    }

    /// One transaction.
    pub struct CheckpointPut {
        pub project: Option<String>,
        pub session: Option<String>,
        pub items: Vec<CheckpointWrite>,
    }

    /// Ordered by the bytes of the key. All conditions that are given must hold.
    pub struct CheckpointList {
        pub project: Option<String>,
        pub session: Option<String>,
        pub keys: Option<Vec<String>>,
        pub prefix: Option<String>,
        /// Keys that sort after this one.
        pub after: Option<String>,
        /// Keys that sort before this one.
        pub before: Option<String>,
        pub reverse: Option<bool>,
        pub limit: Option<u32>,
        /// `false` lists the keys alone.
        pub data: Option<bool>,
    }

    pub struct CheckpointDelete {
        pub project: Option<String>,
        pub session: Option<String>,
        pub keys: Vec<String>,
    }
}

replies! {
    pub struct Session {
        pub id: String,
        pub name: String,
        pub project: String,
        pub agent: String,
        pub agent_name: Option<String>,
        pub subject: Option<Person>,
        pub started_at: Time,
        pub active_at: Time,
        pub closed_at: Option<Time>,
        pub expires_at: Time,
        pub open_approvals: u32,
        pub checkpoints: u32,
    }

    pub struct SessionEntry {
        pub id: String,
        pub at: Time,
        pub text: String,
    }

    /// `audit.list` with the session's id gives what it read and wrote.
    pub struct SessionState {
        /// Missing if nothing is stored under that name.
        pub session: Option<Session>,
        pub paused: bool,
        pub summary: Option<String>,
        pub steps: Vec<SessionEntry>,
        pub notes: Vec<SessionEntry>,
        pub approvals: Vec<SessionEntry>,
    }

    pub struct SessionPage {
        /// The last active first.
        pub items: Vec<Session>,
        pub total: u32,
        pub cursor: Option<String>,
    }

    pub struct Compacted {
        pub summary: Written,
        /// One for each fact.
        pub results: Vec<Written>,
    }

    pub struct Checkpoint {
        pub key: String,
        pub data: Option<String>,
    }

    pub struct CheckpointPage {
        pub items: Vec<Checkpoint>,
        /// More match than the limit or 8 MiB allowed: ask again with `after`, or `before` in reverse.
        pub more: bool,
        /// Nothing is served. This is not the same as there being nothing.
        pub paused: bool,
    }

    pub struct Counted {
        pub changed: u32,
    }
}
