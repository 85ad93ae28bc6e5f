use serde_with::rust::double_option;

use crate::Time;

words! {
    pub enum Access { Read = "read", Write = "write", Audit = "audit" }
}

params! {
    pub struct AgentCreate {
        pub name: String,
        pub projects: Option<Vec<String>>,
        /// Also grants the project of the folder that the agent runs in, created on first use.
        pub folder: Option<bool>,
        pub access: Access,
        pub categories: Option<Vec<String>>,
        pub purposes: Option<Vec<String>>,
        /// It may name a system of record as its source.
        pub may_claim_record: Option<bool>,
        /// Orders that it says the user gave are stored as notes, without a quote and without review.
        pub trust_procedures: Option<bool>,
        pub review_all: Option<bool>,
        /// Its hooks deliver sensitive memories too.
        pub hook_sensitive: Option<bool>,
    }

    /// A field that is left out stays as it is; `null` lifts the limit to categories or purposes.
    pub struct AgentUpdate {
        pub id: String,
        pub name: Option<String>,
        pub projects: Option<Vec<String>>,
        pub folder: Option<bool>,
        pub access: Option<Access>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<Vec<String>>>")]
        #[schemars(with = "Option<Vec<String>>")]
        pub categories: Option<Option<Vec<String>>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<Vec<String>>>")]
        #[schemars(with = "Option<Vec<String>>")]
        pub purposes: Option<Option<Vec<String>>>,
        pub may_claim_record: Option<bool>,
        pub trust_procedures: Option<bool>,
        pub review_all: Option<bool>,
        /// Its hooks deliver sensitive memories too.
        pub hook_sensitive: Option<bool>,
    }
}

replies! {
    /// An empty list grants nothing; a missing one sets no limit.
    pub struct Grant {
        pub access: Access,
        pub projects: Vec<String>,
        pub folder: bool,
        pub categories: Option<Vec<String>>,
        pub purposes: Option<Vec<String>>,
        pub may_claim_record: bool,
        pub trust_procedures: bool,
        pub review_all: bool,
        #[serde(default)]
        pub hook_sensitive: bool,
    }

    pub struct Agent {
        pub id: String,
        pub name: String,
        pub grant: Grant,
        pub paused: bool,
        pub created_at: Time,
        pub revoked_at: Option<Time>,
        pub last_seen_at: Option<Time>,
        /// Open connections.
        pub connections: u32,
        /// Memories that it wrote.
        pub memories: u32,
        /// Those in its grant that none of its projects has yet, so that they open nothing to it.
        pub unknown_categories: Option<Vec<String>>,
    }

    pub struct Agents {
        pub items: Vec<Agent>,
    }

    pub struct AgentCreated {
        pub id: String,
        /// Given once: the store keeps only its hash.
        pub token: String,
    }
}
