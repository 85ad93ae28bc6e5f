use crate::{Kind, Memory, Mention, PersonRef, Reader, SourceType, State, Time};

words! {
    pub enum Sort {
        /// The default without a query.
        Newest = "newest",
        Oldest = "oldest",
        /// By the earlier of expiry and review date.
        EndingSoonest = "ending_soonest",
        RecentlyChanged = "recently_changed",
        /// The default with a query.
        Relevance = "relevance",
    }

    /// Why an agent is not given a memory.
    pub enum Withheld {
        Grant = "grant",
        /// All memory, the project or the agent is paused.
        AllPaused = "all_paused",
        Paused = "paused",
        Pending = "pending",
        Archived = "archived",
        Superseded = "superseded",
        Expired = "expired",
        Restricted = "restricted",
        /// The firm's policy blocks a word, the source or the sensitive category that it has.
        Policy = "policy",
        /// It is in a managed file, and reaches other clients than that file's once the owner confirms it.
        Unapproved = "unapproved",
        /// The agent asked to forget it.
        Forgotten = "forgotten",
        /// It did not fit the budget.
        Budget = "budget",
        /// It is sensitive, and the grant does not let hooks deliver such memories.
        Sensitive = "sensitive",
    }

    pub enum Relation { Source = "source", Agent = "agent", Session = "session" }
}

/// A borrowed view of the fields that all `selecting!` parameters share.
#[derive(Debug, Clone, Copy, Default)]
pub struct Selection<'a> {
    pub ids: Option<&'a [String]>,
    pub project: Option<&'a str>,
    pub all_projects: bool,
    pub filter: Option<&'a Filter>,
    pub query: Option<&'a str>,
    pub fuzzy: bool,
}

selecting! {
    pub struct Select {}

    pub struct MemoryList {
        pub sort: Option<Sort>,
        pub limit: Option<u32>,
        pub cursor: Option<String>,
        /// Rows to skip, for jumping into a long list.
        pub offset: Option<u32>,
    }

    pub struct MemorySetExpiry {
        /// Without it, the memories are confirmed and get a review date instead.
        pub expires_at: Option<Time>,
    }

    /// The earlier values that they replaced go with them.
    pub struct MemoryMove {
        /// A project.
        pub to: String,
    }

    pub struct MemoryErase {
        /// Also the earlier values that they superseded. For an agent, those of them that are its own work.
        pub with_replaced: Option<bool>,
        pub dry_run: Option<bool>,
        /// A dry run's `preview`: the call is a `conflict` if the set has changed since.
        pub expect: Option<String>,
    }
}

params! {
    /// All that is given must hold. A range includes its `after` and excludes its `before`.
    pub struct Filter {
        pub state: Option<State>,
        /// Whether an agent with a full grant is given it just now.
        pub served: Option<bool>,
        /// By the firm's policy.
        pub blocked: Option<bool>,
        pub paused: Option<bool>,
        pub pinned: Option<bool>,
        pub confirmed: Option<bool>,
        pub rule: Option<bool>,
        pub kind: Option<Kind>,
        pub source_type: Option<SourceType>,
        pub source_ref: Option<String>,
        /// A host, a file's full path or an import's id; for any other reference, the reference.
        pub source_origin: Option<String>,
        /// Who wrote it or last changed it: an agent's id or name, or `owner`.
        pub agent: Option<String>,
        pub session: Option<String>,
        pub category: Option<String>,
        pub tag: Option<String>,
        pub key: Option<String>,
        pub key_prefix: Option<String>,
        /// The import that brought it.
        pub batch: Option<String>,
        pub purpose: Option<String>,
        pub subject: Option<PersonRef>,
        pub created_after: Option<Time>,
        pub created_before: Option<Time>,
        /// By when it was observed, or else written.
        pub happened_after: Option<Time>,
        pub happened_before: Option<Time>,
        pub expires_before: Option<Time>,
        pub expires_after: Option<Time>,
        pub review_before: Option<Time>,
        /// Last recalled at or after this time.
        pub used_after: Option<Time>,
        /// What was in force at that time. The owner and auditors get the text as it was then.
        pub as_of: Option<Time>,
    }

    pub struct MemoryRecall {
        pub project: Option<String>,
        /// If it is empty, a `filter` gives the latest that match.
        pub query: String,
        pub filter: Option<Filter>,
        pub limit: Option<u32>,
        pub max_tokens: Option<u32>,
        /// Looks in the likely category first, and wider only if that gives too little;
        /// and serves a summary in place of its details.
        pub staged: Option<bool>,
    }

    /// Serves the memories that a summary stands for, as far as they are still active.
    pub struct MemoryExpand {
        pub id: String,
        pub max_tokens: Option<u32>,
    }

    pub struct MemoryProfile {
        pub project: Option<String>,
        pub max_tokens: Option<u32>,
    }
}

replies! {
    pub struct MemoryPage {
        pub items: Vec<Memory>,
        pub total: u32,
        pub cursor: Option<String>,
        /// For an agent: memory is paused, so an empty list does not mean that there is nothing.
        pub paused: Option<bool>,
        /// The words that a fuzzy search used in place of misspelt ones.
        pub corrections: Option<Vec<String>>,
    }

    pub struct Facet {
        pub value: String,
        /// The name of an agent or a person.
        pub label: Option<String>,
        pub count: u32,
    }

    pub struct Facets {
        pub total: u32,
        /// What an agent with a full grant is given just now.
        pub served: u32,
        pub paused: u32,
        pub pinned: u32,
        pub rules: u32,
        /// Active, with an expiry in the next 14 days.
        pub expiring: u32,
        pub states: Vec<Facet>,
        pub sources: Vec<Facet>,
        pub kinds: Vec<Facet>,
        pub agents: Vec<Facet>,
        pub categories: Vec<Facet>,
        pub people: Vec<Facet>,
    }

    pub struct Recalled {
        pub items: Vec<Memory>,
        /// Matches that did not fit the budget.
        pub omitted: u32,
        pub paused: bool,
        /// The items as text for a prompt; empty when there is nothing to say.
        pub block: String,
        /// Why recall went by words alone, although a model is turned on.
        pub notice: Option<String>,
    }

    /// Why a memory ranked where it did: the first three are added, and the others multiply that.
    pub struct Score {
        pub words: f32,
        pub meaning: f32,
        /// From the events around it in its session.
        pub context: f32,
        pub person: f32,
        pub date: f32,
        pub recency: f32,
        pub importance: f32,
        pub trust: f32,
        pub r#use: f32,
    }

    pub struct Changed {
        pub changed: u32,
        pub ids: Vec<String>,
        pub not_found: Vec<String>,
        /// Asked to come back, and still not served: another value has the key, or the retention period is over.
        pub still_out: Option<Vec<String>>,
        /// `change.undo` takes it.
        pub undo: Option<String>,
        pub file_changes: Option<Vec<crate::FileChange>>,
    }

    pub struct Erased {
        /// Counts derived memories too. In a dry run: what would go.
        pub erased: u32,
        pub ids: Vec<String>,
        /// The sessions that go too.
        pub sessions: Option<u32>,
        /// For a person or a project: how many memories and sessions only backups still have.
        pub in_backups: Option<u32>,
        /// For a person: how many of the firm's computers have sent data for their access report, which goes too.
        pub collected_reports: Option<u32>,
        /// In undoing an import: how many of its memories stay, because somebody else gave them too.
        pub kept: Option<u32>,
        /// In undoing an import: the names of the projects that it made, which go too.
        pub projects: Option<Vec<String>>,
        /// An agent's requests to forget that went to review.
        pub held: Vec<String>,
        pub not_found: Vec<String>,
        pub preview: Option<String>,
        /// In a dry run by the owner.
        pub details: Option<ErasureDetails>,
        /// For the owner: imported files that still have the text.
        pub files: Option<Vec<String>>,
        /// For the owner: the managed files that have the text. They change, but for a project's, which must be named.
        pub managed_files: Option<Vec<String>>,
        pub file_changes: Option<Vec<crate::FileChange>>,
        /// In the owner's dry run: the connected clients' transcripts that hold the text or the person.
        pub transcripts: Option<Vec<crate::Transcript>>,
        /// In a dry run for a person: all that was found.
        pub traces: Option<Vec<crate::Trace>>,
        /// For a person, once the log and every backup are clean too. Until then, `receipt.list` does not have it.
        pub receipt: Option<crate::Receipt>,
    }

    pub struct ErasureDetails {
        /// The first 20 that were asked for.
        pub selected: Vec<Mention>,
        /// The first 20 that go because they derive from those.
        pub derived: Vec<Mention>,
        pub derived_count: u32,
        /// In `memory.erase`: how many more memories `with_replaced` selects.
        pub replaced_count: u32,
        pub revisions: u32,
        pub review_items: u32,
    }

    /// Memories in any project that share something with one memory.
    pub struct RelatedGroup {
        pub relation: Relation,
        /// The source's origin, the agent's name or the session's name.
        pub label: String,
        /// With `all_projects`, selects the group for listing, pausing or erasing.
        pub filter: Filter,
        pub total: u32,
        pub served: u32,
        /// Memories outside the group that derive from it.
        pub derived: u32,
        pub readers: Vec<Reader>,
        /// What `gate.block_source` takes to block just this source. Pasted text has none.
        pub block: Option<String>,
    }

    pub struct Related {
        pub groups: Vec<RelatedGroup>,
    }
}

impl Score {
    pub fn total(&self) -> f32 {
        let standing = self.recency * self.importance * self.trust * self.r#use;
        (self.words + self.meaning + self.context) * self.person * self.date * standing
    }
}
