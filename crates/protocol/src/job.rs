//! Calls that may take long, while they run.

use crate::Time;

replies! {
    pub struct RunningJob {
        pub id: String,
        /// The nightly review goes by `rules.run`.
        pub method: String,
        /// An agent's id, `owner` or `system`.
        pub actor: String,
        /// The one that waits for it, as `hello` numbered it.
        pub connection: Option<u64>,
        pub started_at: Time,
        /// From 0 to 1.
        pub progress: f64,
    }

    pub struct Jobs {
        /// Oldest first. An auditor gets its own alone.
        pub items: Vec<RunningJob>,
    }

    /// The `params` of a `part` notification: the next piece of an export that was asked to `stream`.
    pub struct Part {
        pub content: String,
    }
}
