use serde_with::rust::double_option;

use crate::{Reason, Time};

words! {
    pub enum Kind { Semantic = "semantic", Episodic = "episodic", Procedural = "procedural" }

    pub enum State {
        Active = "active",
        Pending = "pending",
        Archived = "archived",
        Superseded = "superseded",
        Expired = "expired",
    }

    pub enum SourceType {
        Inferred = "inferred",
        User = "user",
        Record = "record",
        Import = "import",
        Summary = "summary",
        External = "external",
    }

    pub enum Outcome { Stored = "stored", Duplicate = "duplicate", Held = "held", Refused = "refused" }

    /// What ends a memory's service at its `expires_at`.
    pub enum Expiry {
        /// Its source's lifetime, which each use starts anew. Nothing is erased.
        Unused = "unused",
        /// The lifetime of outside content, which use does not renew. Nothing is erased.
        Outside = "outside",
        /// A date that somebody set.
        Chosen = "chosen",
        /// The project's retention period.
        Retention = "retention",
    }

    /// What made a revision.
    pub enum Change {
        Written = "written",
        Corrected = "corrected",
        Restored = "restored",
        /// The same text arrived again from a better source.
        Upgraded = "upgraded",
    }
}

/// A person: an id or an unambiguous name, or the id that a business system knows them by.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
#[serde(untagged)]
pub enum PersonRef {
    IdOrName(String),
    /// A person as a reply gave them.
    Known {
        id: String,
    },
    External {
        external_id: String,
        #[ts(optional)]
        name: Option<String>,
    },
}

impl Default for PersonRef {
    fn default() -> Self {
        Self::IdOrName(String::new())
    }
}

params! {
    pub struct Source {
        pub r#type: SourceType,
        pub r#ref: Option<String>,
    }

    pub struct MemoryWrite {
        pub project: Option<String>,
        pub text: String,
        pub kind: Option<Kind>,
        pub source: Option<Source>,
        pub category: Option<String>,
        pub tags: Option<Vec<String>>,
        /// Names the one thing that the memory states; a later write with the same key replaces it.
        pub key: Option<String>,
        pub subjects: Option<Vec<PersonRef>>,
        pub purpose: Option<String>,
        /// From 0 to 1.
        pub confidence: Option<f64>,
        /// From 0 to 1.
        pub importance: Option<f64>,
        pub session: Option<String>,
        pub observed_at: Option<Time>,
        pub valid_until: Option<Time>,
        pub expires_at: Option<Time>,
        pub derived_from: Option<Vec<String>>,
        pub supersedes: Option<String>,
        /// Like `supersedes`, for several.
        pub replaces: Option<Vec<String>>,
        /// For a standing order: the user's own words. If a hook saw the user type them, it is a rule without review.
        pub quote: Option<String>,
        pub idempotency_key: Option<String>,
    }

    pub struct MemoryWriteMany {
        pub project: Option<String>,
        pub items: Vec<MemoryWrite>,
    }

    /// A field that is left out stays as it is; `null` clears it.
    pub struct MemoryCorrect {
        pub id: String,
        pub revision: u32,
        pub text: Option<String>,
        pub kind: Option<Kind>,
        pub source: Option<Source>,
        pub tags: Option<Vec<String>>,
        pub subjects: Option<Vec<PersonRef>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<String>>")]
        #[schemars(with = "Option<String>")]
        pub category: Option<Option<String>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<String>>")]
        #[schemars(with = "Option<String>")]
        pub key: Option<Option<String>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<String>>")]
        #[schemars(with = "Option<String>")]
        pub purpose: Option<Option<String>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<f64>>")]
        #[schemars(with = "Option<f64>")]
        pub confidence: Option<Option<f64>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<f64>>")]
        #[schemars(with = "Option<f64>")]
        pub importance: Option<Option<f64>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<Time>>")]
        #[schemars(with = "Option<Time>")]
        pub observed_at: Option<Option<Time>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<Time>>")]
        #[schemars(with = "Option<Time>")]
        pub valid_until: Option<Option<Time>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<Time>>")]
        #[schemars(with = "Option<Time>")]
        pub expires_at: Option<Option<Time>>,
    }

    pub struct MemoryRestore {
        pub id: String,
        /// The current revision.
        pub revision: u32,
        /// The earlier revision whose content comes back.
        pub to: u32,
    }

    pub struct ById {
        pub id: String,
    }
}

replies! {
    pub struct Person {
        pub id: String,
        pub name: Option<String>,
        pub external_id: Option<String>,
    }

    pub struct Memory {
        pub id: String,
        pub project: String,
        /// Left out only by recall, when it serves an `excerpt` instead.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        #[ts(type = "string", optional = false)]
        pub text: String,
        pub excerpt: Option<String>,
        pub kind: Kind,
        pub state: State,
        pub paused: bool,
        pub pinned: bool,
        /// A standing order of the user's, which the profile has in a block of its own. Any other memory is a note.
        #[serde(default)]
        pub rule: bool,
        /// For the owner and auditors: the managed file that is its home.
        pub file: Option<crate::InFile>,
        /// For the owner and auditors: whose list it was pasted from.
        pub product: Option<crate::Product>,
        /// The user's words that made it a rule.
        pub quote: Option<String>,
        pub revision: u32,
        /// For an agent's write, this is the agent's claim.
        pub source: Source,
        /// `owner`, or an agent's id.
        pub author: String,
        /// The agent's name.
        pub author_name: Option<String>,
        pub session: Option<String>,
        pub confirmed: bool,
        /// From 1 (outside content) to 5 (confirmed).
        pub trust: u8,
        pub confidence: Option<f64>,
        pub importance: Option<f64>,
        pub category: Option<String>,
        /// Mempane chose the category. That is a guess, so it opens the memory to no grant by category.
        pub filed: Option<bool>,
        pub tags: Vec<String>,
        pub key: Option<String>,
        pub subjects: Vec<Person>,
        /// Its own purpose, or else the project's.
        pub purpose: Option<String>,
        pub created_at: Time,
        pub updated_at: Time,
        pub observed_at: Option<Time>,
        /// As it was given, or else the end of a plan or a period in its text.
        pub valid_until: Option<Time>,
        /// That time is over. It is still served, marked so.
        pub passed: Option<bool>,
        /// Paths in its text that its project's folder does not have.
        pub missing_paths: Option<Vec<String>>,
        pub expires_at: Option<Time>,
        pub expiry: Option<Expiry>,
        /// The date that somebody set. `expires_at` is earlier if a lifetime or the retention period ends sooner.
        pub chosen_expiry: Option<Time>,
        pub review_at: Option<Time>,
        /// For the owner and auditors: why no agent is given it just now.
        pub withheld: Option<crate::Withheld>,
        /// Its review date has passed. It is still served.
        pub overdue: bool,
        /// When it was superseded or archived.
        pub retired_at: Option<Time>,
        /// When a date that somebody set, or the retention period, erases it, if the service runs every day.
        pub purge_at: Option<Time>,
        pub derived_from: Vec<String>,
        pub superseded_by: Option<String>,
        /// In recall: how many memories a summary stands for. `memory.expand` serves them.
        pub details: Option<u32>,
        /// In recall: served memories that seem to disagree with it.
        pub disputed_by: Option<Vec<String>>,
    }

    pub struct Written {
        pub outcome: Outcome,
        pub id: Option<String>,
        /// The review item, when the write is held.
        pub review: Option<String>,
        pub reasons: Vec<Reason>,
        /// When it is held: where the owner decides, in English.
        pub notice: Option<String>,
        /// It is a rule by its `quote`.
        pub rule: Option<bool>,
        pub file_changes: Option<Vec<crate::FileChange>>,
        /// For the owner's correction: `change.undo` takes it.
        pub undo: Option<String>,
    }

    pub struct WrittenMany {
        pub results: Vec<Written>,
    }

    pub struct Revision {
        pub revision: u32,
        pub at: Time,
        pub actor: String,
        pub actor_name: Option<String>,
        pub change: Change,
        pub text: String,
        /// The fields that differ from the revision before.
        pub fields: Vec<String>,
    }

    /// A memory by its first words, for links and previews.
    pub struct Mention {
        pub id: String,
        pub project: String,
        pub text: String,
    }

    pub struct Reading {
        pub at: Time,
        pub agent: String,
        pub agent_name: Option<String>,
        pub session: Option<String>,
    }

    pub struct Reader {
        pub agent: String,
        pub agent_name: Option<String>,
        pub reads: u32,
        pub last_at: Time,
    }

    pub struct MemoryDetails {
        pub memory: Memory,
        /// Newest first, starting with the current one.
        pub revisions: Vec<Revision>,
        /// What it derives from.
        pub sources: Vec<Mention>,
        /// What derives from it, directly or not, and would be erased with it.
        pub derived: Vec<Mention>,
        pub replaces: Vec<Mention>,
        pub replaced_by: Option<Mention>,
        /// Every agent that was given it.
        pub readers: Vec<Reader>,
        /// The last few times that it was given to an agent.
        pub recent_reads: Vec<Reading>,
        /// Reads in each of the last 30 periods of 24 hours, oldest first.
        pub reads_by_day: Vec<u32>,
        /// Open review items about it.
        pub reviews: Vec<String>,
        /// The agents that were given an earlier text.
        pub had_earlier_text: Vec<Reader>,
        /// The file that it was imported from. Mempane never changes that file.
        pub source_file: Option<String>,
    }
}
