use serde_with::rust::double_option;

use crate::{Mention, Reason, Time};

words! {
    pub enum SensitiveCategory {
        Health = "health",
        Religion = "religion",
        Politics = "politics",
        Ethnicity = "ethnicity",
        Union = "union",
        Sexuality = "sexuality",
    }

    /// Data that belongs in a system of record, such as a CRM.
    pub enum RecordData {
        PostalAddress = "postal_address",
        Phone = "phone",
        Email = "email",
        BirthDate = "birth_date",
    }
}

/// In days. Those of a source count from the last use, and end service without erasing.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lifetimes {
    pub record: u32,
    pub user: u32,
    pub import: u32,
    pub inferred: u32,
    pub summary: u32,
    pub external: u32,
    /// The most that an unconfirmed event lasts.
    pub event: u32,
    /// From writing or confirming until it is due for review: at most 365.
    pub review: u32,
    pub procedure_review: u32,
}

impl Default for Lifetimes {
    fn default() -> Self {
        Self {
            record: 365,
            user: 365,
            import: 365,
            inferred: 90,
            summary: 365,
            external: 30,
            event: 90,
            review: 365,
            procedure_review: 180,
        }
    }
}

replies! {
    /// What the gate applies in one project.
    #[serde(default)]
    pub struct Rules {
        pub lifetimes: Lifetimes,
        /// Every memory is erased this long after it was written.
        pub retention_days: Option<u32>,
        pub allowed_sensitive: Vec<SensitiveCategory>,
        pub blocked_words: Vec<String>,
        /// Hosts (with their subdomains) or the start of a reference.
        pub blocked_sources: Vec<String>,
        pub record_data: Vec<RecordData>,
        pub review_all: bool,
        pub categories: Vec<crate::Category>,
        pub forgetting: Vec<crate::ForgettingRule>,
        /// The work is done: rules with the condition `finished` apply.
        pub finished: bool,
    }

    pub struct Project {
        pub id: String,
        pub name: String,
        pub path: Option<String>,
        /// Its folder was moved or renamed; `project.link` gives it the new one.
        pub folder_missing: bool,
        /// The folders of projects that were merged into it.
        pub other_paths: Option<Vec<String>>,
        /// Its repository's address, without scheme or credentials.
        pub remote: Option<String>,
        /// For the owner: a project with the same remote whose folder is gone, or on another computer.
        /// `project.link` with that project and this `path` makes them one.
        pub continues: Option<String>,
        /// Linked git worktrees that share it; `project.create` with one as `path` detaches that one.
        pub worktrees: Vec<String>,
        pub personal: bool,
        pub sample: bool,
        pub paused: bool,
        pub purpose: Option<String>,
        pub legal_basis: Option<String>,
        pub rules: Rules,
        /// For the owner and auditors, if this computer has a policy.
        pub firm_rules: Option<crate::FirmRules>,
        /// In every state for the owner and auditors; what it can be served for an agent.
        pub memories: u32,
        pub created_at: Time,
    }

    pub struct Projects {
        pub items: Vec<Project>,
    }

    pub struct ProjectUpdated {
        pub project: Project,
        /// A rule became stricter: `project.recheck` finds what is stored against it.
        pub tightened: bool,
        /// When the retention period is new or shorter: what is already past it.
        pub past_retention: Option<PastRetention>,
        /// When the project has a purpose and no retention period.
        pub proposed_retention_days: Option<u32>,
    }

    /// These are no longer served, and are erased unless the period is lifted or made longer.
    pub struct PastRetention {
        pub count: u32,
        /// The oldest 20.
        pub memories: Vec<Mention>,
        /// With the project, `memory.list` gives them all.
        pub filter: crate::Filter,
        /// If the service runs every day.
        pub purge_at: Time,
    }

    pub struct Merged {
        /// The one that stays.
        pub project: Project,
        pub moved: u32,
        /// How many of them are no longer served: repeats, keys that have another value, and those past retention.
        pub no_longer_served: u32,
        /// The names of the agents and auditors that were granted `from`, and are not granted `into`.
        pub cut_off: Vec<String>,
    }

    pub struct Finding {
        pub memory: Mention,
        pub reasons: Vec<Reason>,
    }

    pub struct Rechecked {
        pub checked: u32,
        /// Every memory that today's rules would refuse or hold, or that outlasts today's lifetimes.
        pub ids: Vec<String>,
        /// The first 100 of them.
        pub findings: Vec<Finding>,
    }
}

params! {
    pub struct ProjectCreate {
        pub name: String,
        pub path: Option<String>,
        pub purpose: Option<String>,
        pub legal_basis: Option<String>,
    }

    pub struct ByProject {
        pub project: Option<String>,
    }

    /// A field that is left out stays as it is.
    pub struct ProjectUpdate {
        pub project: String,
        pub name: Option<String>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<String>>")]
        #[schemars(with = "Option<String>")]
        pub purpose: Option<Option<String>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<String>>")]
        #[schemars(with = "Option<String>")]
        pub legal_basis: Option<Option<String>>,
        #[ts(type = "Partial<Lifetimes>", optional)]
        #[schemars(with = "Option<Lifetimes>")]
        pub lifetimes: Option<serde_json::Map<String, serde_json::Value>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<u32>>")]
        #[schemars(with = "Option<u32>")]
        pub retention_days: Option<Option<u32>>,
        pub allowed_sensitive: Option<Vec<SensitiveCategory>>,
        pub blocked_words: Option<Vec<String>>,
        pub blocked_sources: Option<Vec<String>>,
        pub record_data: Option<Vec<RecordData>>,
        pub review_all: Option<bool>,
        pub categories: Option<Vec<crate::Category>>,
        pub forgetting: Option<Vec<crate::ForgettingRule>>,
        pub finished: Option<bool>,
        /// Gives the reply, and changes nothing.
        pub dry_run: Option<bool>,
    }

    /// If the folder's project `continues` this one, or is an empty one that Mempane made, the two are merged.
    pub struct ProjectLink {
        pub project: String,
        /// Without it, the project loses its folders and its remote.
        pub path: Option<String>,
    }

    /// `into` gets the memories, sessions, folders and blocks of `from`, and keeps its other rules. It has no undo.
    pub struct ProjectMerge {
        pub from: String,
        pub into: String,
        /// Whoever was granted `from` is granted `into`, with all that is in it.
        pub extend_grants: Option<bool>,
        /// Gives the reply, and changes nothing.
        pub dry_run: Option<bool>,
    }

    pub struct ProjectFind {
        pub path: String,
        /// Creates the folder's project if there is none.
        pub create: Option<bool>,
    }

    pub struct ProjectErase {
        pub project: String,
        /// Those of the preview's `managed_files` whose lines go too. The others are released as they are.
        pub files: Option<Vec<String>>,
        pub dry_run: Option<bool>,
        pub expect: Option<String>,
    }

    pub struct ProjectSample {
        pub language: Option<crate::Language>,
    }

    pub struct ProjectRecheck {
        pub project: String,
        /// Pauses what is found and puts it in review.
        pub apply: Option<bool>,
    }

    pub struct SourceBlock {
        /// Without it, the source is blocked in every project.
        pub project: Option<String>,
        pub source: String,
    }
}
