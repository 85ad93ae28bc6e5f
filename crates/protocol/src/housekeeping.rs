//! Categories, forgetting, summaries and the overview.

use crate::{Facet, Filter, Memory, Time};

words! {
    pub enum Fate { Archive = "archive", Delete = "delete" }

    pub enum Condition {
        /// Not given to an agent for `days`.
        Unused = "unused",
        /// Written more than `days` ago.
        Older = "older",
        /// The project is finished, and it is no summary.
        Finished = "finished",
    }

    pub enum Chore {
        Archive = "archive",
        Delete = "delete",
        /// The date that somebody set, or the project's retention period, has run out.
        Purge = "purge",
        /// It goes to review: a rule asks first, or it is about to expire, overdue or unused.
        Ask = "ask",
        Summarise = "summarise",
    }

    pub enum FigureName {
        Served = "served",
        Expiring = "expiring",
        Overdue = "overdue",
        Paused = "paused",
        Expired = "expired",
        LearnedThisWeek = "learned_this_week",
        ReadThisWeek = "read_this_week",
    }
}

params! {
    pub struct Category {
        pub name: String,
        /// A write that names no category and has one of these words is filed here.
        pub keywords: Vec<String>,
    }

    pub struct CategoryRename {
        pub project: String,
        pub name: String,
        /// If it exists, the two are merged.
        pub new_name: String,
    }

    /// "Archive *ideas* not used for *90 days*." Pinned and confirmed memories are always asked about.
    pub struct ForgettingRule {
        pub fate: Fate,
        /// Without it, every category.
        pub category: Option<String>,
        pub condition: Condition,
        pub days: Option<u32>,
        /// Puts them in review instead of acting.
        pub ask: Option<bool>,
    }

    pub struct RulesRun {
        pub project: String,
        pub dry_run: Option<bool>,
        /// With `dry_run`: previews these rules alone, without saving them.
        pub rules: Option<Vec<ForgettingRule>>,
    }

    pub struct SummaryClusters {
        pub project: Option<String>,
        pub limit: Option<u32>,
    }
}

replies! {
    pub struct ChoreDone {
        pub action: Chore,
        /// The memory, or those that a summary stands for.
        pub memories: Vec<String>,
        /// Its first words, in a dry run.
        pub text: Option<String>,
        /// The position of the forgetting rule behind it.
        pub rule: Option<u32>,
    }

    pub struct CategoryRenamed {
        /// How many memories.
        pub changed: u32,
    }

    pub struct Chores {
        pub actions: Vec<ChoreDone>,
    }

    /// To hand in a summary, write it with the source `summary` and these memories as `derived_from`.
    pub struct Cluster {
        pub memories: Vec<Memory>,
        /// The built-in, extractive summary.
        pub proposal: String,
    }

    pub struct Clusters {
        pub items: Vec<Cluster>,
    }

    /// `memory.list` with the filter gives exactly the rows that were counted.
    pub struct Figure {
        pub name: FigureName,
        pub count: u32,
        pub filter: Filter,
    }

    pub struct Week {
        pub start: Time,
        pub count: u32,
        pub filter: Filter,
    }

    pub struct Overview {
        pub total: u32,
        pub to_review: u32,
        pub figures: Vec<Figure>,
        /// Written in each of the last 12 weeks, oldest first.
        pub growth: Vec<Week>,
        /// Expiring in each of the next 12 weeks.
        pub expiries: Vec<Week>,
        /// Each value is a `source_type` for the filter.
        pub sources: Vec<Facet>,
        pub last_review_at: Option<Time>,
    }
}
