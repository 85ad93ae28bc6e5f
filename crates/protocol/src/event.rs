use crate::Action;

/// The `params` of an `event` notification. Events say what to read again; they carry no text.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// `ids` has at most 1,000 of them.
    Memories {
        project: String,
        action: Action,
        ids: Vec<String>,
    },
    /// `added` is the number of new items.
    Review {
        project: String,
        added: u32,
    },
    Projects,
    Agents,
    /// The switch that pauses all memory, or a setting.
    Status,
    Activity,
    Sessions,
    /// Which files are managed, or their flags or problems.
    Files,
    /// People, requests or receipts.
    People,
    /// The firm's policy, its requests, or the officer's computers and answers.
    Firm,
    /// A text was erased: drop whatever is kept of earlier replies. For the owner and auditors.
    Erased,
    /// A terminal's command has begun or ceased to wait for approval. For connections that said `approves`.
    Terminal,
    /// Events were dropped because the client did not read them in time: read everything again.
    Lagged,
}
