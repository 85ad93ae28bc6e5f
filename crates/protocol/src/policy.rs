//! What a firm has set for a computer, and what the computer reports back.

use serde_with::rust::double_option;

use crate::{Concern, Controller, Error, Language, PastRetention, SensitiveCategory, Time};

params! {
    pub struct PolicyUpdate {
        /// The firm's retention period, sensitive categories, purposes and requests then reach Personal too.
        pub include_personal: Option<bool>,
        /// What the officer sees. `null` goes back to the system's name for the computer.
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<String>>")]
        #[schemars(with = "Option<String>")]
        pub computer_name: Option<Option<String>>,
        /// Gives the reply, and changes nothing.
        pub dry_run: Option<bool>,
    }

    pub struct PolicyReport {
        /// Gives what it would say, and no file.
        pub dry_run: Option<bool>,
    }

    pub struct AuditRecord {
        /// Adds the record as a printable page in this language.
        pub html: Option<Language>,
    }
}

replies! {
    /// What `policy.toml` says.
    #[serde(default)]
    pub struct Policy {
        /// The officer's public key. Requests that it has not signed are refused.
        pub office_key: Option<String>,
        pub blocked_words: Vec<String>,
        pub blocked_sources: Vec<String>,
        pub blocked_sensitive: Vec<SensitiveCategory>,
        pub retention_days: Option<u32>,
        /// The purposes that a project may state.
        pub purposes: Option<Vec<String>>,
        /// Each field that it has takes the place of the owner's.
        pub controller: Controller,
        /// Requests that turn up there go to Review.
        pub requests_folder: Option<String>,
    }

    pub struct PolicyState {
        /// Missing if this computer has no policy.
        pub path: Option<String>,
        /// Where one is looked for, in that order.
        pub places: Vec<String>,
        /// It is in the system's place for managed settings, and not merely named by `MEMPANE_POLICY`.
        pub managed: bool,
        /// With `trouble`, the last one that could be read.
        pub policy: Option<Policy>,
        /// The same on every computer whose policy says the same.
        pub digest: Option<String>,
        /// Why it cannot be read. Until it can, nothing new is stored, and its retention period erases nothing.
        pub trouble: Option<Error>,
        pub includes_personal: bool,
        /// How many stored memories it withholds. The filter `blocked` lists them.
        pub blocked: u32,
        pub past_retention: Option<PastRetention>,
        pub computer: Signer,
    }

    /// What of the policy holds in one project, besides the project's own rules.
    pub struct FirmRules {
        pub blocked_words: Vec<String>,
        pub blocked_sources: Vec<String>,
        pub blocked_sensitive: Vec<SensitiveCategory>,
        pub retention_days: Option<u32>,
        pub purposes: Option<Vec<String>>,
    }

    pub struct Signer {
        /// Of its public key, as OpenSSH writes it.
        pub fingerprint: String,
        /// Missing if it is not known here.
        pub name: Option<String>,
    }

    /// A row of the log, by a digest that covers it and all rows before it.
    pub struct ChainMark {
        pub seq: u64,
        pub digest: String,
    }

    pub struct Chain {
        /// By the store's own check.
        pub intact: bool,
        /// The last row that the log's retention has dropped.
        pub start: ChainMark,
        /// The rows of earlier reports, answers and receipts.
        pub earlier: Vec<ChainMark>,
        pub head: ChainMark,
    }

    pub struct PolicyInForce {
        pub digest: Option<String>,
        pub office_key: Option<String>,
        pub readable: bool,
        pub managed: bool,
    }

    pub struct ConcernCount {
        pub concern: Concern,
        pub count: u32,
    }

    /// The projects that share a purpose and a legal basis.
    pub struct Processing {
        pub purpose: Option<String>,
        pub legal_basis: Option<String>,
        pub projects: u32,
        pub memories: u32,
        /// Of those, the ones that are tagged with a person.
        pub about_people: u32,
        /// The projects' own categories that those are filed under.
        pub categories: Vec<String>,
        pub sensitive: Vec<SensitiveCategory>,
        /// The longest. Missing if a project has none.
        pub retention_days: Option<u32>,
        /// The agents that are granted them.
        pub recipients: Vec<String>,
    }

    /// It has no memory's text, and counts Personal only if that is included.
    pub struct StatusReport {
        pub computer: String,
        pub made_at: Time,
        pub version: String,
        pub policy: Option<PolicyInForce>,
        pub includes_personal: bool,
        pub assistants: Vec<String>,
        pub findings: Vec<ConcernCount>,
        /// Stored memories that the policy withholds.
        pub blocked: u32,
        pub processing: Vec<Processing>,
        pub chain: Chain,
    }

    /// For the caller to save.
    pub struct NamedFile {
        pub name: String,
        pub content: String,
    }

    pub struct StatusReported {
        pub status: StatusReport,
        pub file: Option<NamedFile>,
    }

    /// GDPR Art. 30: this store's projects, and for an officer those of the computers' last reports.
    pub struct ProcessingRecord {
        pub made_at: Time,
        pub controller: Controller,
        pub computers: u32,
        pub processing: Vec<Processing>,
        pub html: Option<String>,
    }
}
