//! The connected model does the housekeeping that takes understanding. All its answers wait for the owner.

use crate::{Cluster, Memory, Written};

params! {
    pub struct Filing {
        pub id: String,
        pub category: String,
    }

    pub struct Outdated {
        pub id: String,
        /// The memory that holds now.
        pub by: String,
    }

    pub struct Summary {
        pub text: String,
        /// The memories that it stands for.
        pub of: Vec<String>,
    }

    /// Up to 200 in all. They pass the gate, and wait in review as one `batch`.
    pub struct TidyPropose {
        pub project: Option<String>,
        pub categories: Option<Vec<Filing>>,
        pub outdated: Option<Vec<Outdated>>,
        pub summaries: Option<Vec<Summary>>,
    }
}

replies! {
    pub struct Pair {
        pub newer: Memory,
        pub older: Memory,
    }

    pub struct TidyWork {
        pub paused: bool,
        /// The project's.
        pub categories: Vec<String>,
        pub uncategorised: Vec<Memory>,
        /// They may disagree, but not so plainly that Mempane asks.
        pub pairs: Vec<Pair>,
        pub clusters: Vec<Cluster>,
        /// All of it, for a model.
        pub block: String,
    }

    pub struct TidyProposed {
        /// The review item, unless nothing is held.
        pub review: Option<String>,
        /// For the categories, what is outdated and the summaries, in that order.
        pub results: Vec<Written>,
    }
}
