//! Recall by meaning, and ways for the owner to see how well recall works.

use crate::{Filter, Mention, Recalled, Score, Time, Withheld};

words! {
    pub enum ModelName { English = "english", Multilingual = "multilingual" }

    pub enum ModelState {
        Off = "off",
        Downloading = "downloading",
        Ready = "ready",
        /// It is missing or damaged, so recall goes by words alone.
        Failed = "failed",
    }
}

params! {
    /// Returns at once; `model.status` follows it.
    pub struct ModelInstall {
        pub model: Option<ModelName>,
        /// In place of a download: a folder with a BERT model's `config.json`, `tokenizer.json` and `model.safetensors`.
        pub folder: Option<String>,
    }

    /// Nothing is logged as read, and nothing counts as use.
    pub struct RecallPreview {
        pub agent: String,
        pub project: String,
        pub query: String,
        pub filter: Option<Filter>,
        pub limit: Option<u32>,
        pub max_tokens: Option<u32>,
    }

    /// "This question should find this memory."
    pub struct CheckAdd {
        pub query: String,
        pub memory: String,
        /// It is asked as this agent, within its grant.
        pub agent: Option<String>,
        /// Where it is asked. Without it, in the memory's own project.
        pub project: Option<String>,
    }
}

replies! {
    pub struct ModelStatus {
        pub state: ModelState,
        /// `english`, `multilingual`, or a folder.
        pub model: Option<String>,
        /// Of the download, from 0 to 1.
        pub progress: Option<f64>,
        pub problem: Option<String>,
        /// The same as `problem`, with its key.
        pub error: Option<crate::Error>,
    }

    pub struct IndexStatus {
        /// Memories that still wait for a vector.
        pub pending: u32,
    }

    pub struct WithheldMatch {
        pub memory: Mention,
        pub reason: Withheld,
    }

    pub struct Previewed {
        pub recalled: Recalled,
        /// An estimate for the block.
        pub tokens: u32,
        /// One for each of `recalled.items`.
        pub scores: Vec<Score>,
        /// The best matches that the agent does not get.
        pub withheld: Vec<WithheldMatch>,
    }

    pub struct Check {
        pub id: String,
        pub query: String,
        pub memory: Mention,
        /// Where it is asked.
pub project: String,
pub agent: Option<String>, pub agent_name: Option<String>,
        /// Where recall serves the memory now, from 1; missing if it does not.
        pub rank: Option<u32>,
        /// What comes first instead.
        pub instead: Option<Mention>,
    }

    pub struct CheckRun {
        pub at: Time,
        pub checks: u32,
        /// The memory was served.
        pub hits: u32,
        /// Another memory came first.
        pub wrong: u32,
    }

    pub struct Checks {
        pub items: Vec<Check>,
        /// Oldest first. Without a project, the runs that had every question.
        pub runs: Vec<CheckRun>,
    }
}
