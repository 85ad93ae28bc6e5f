//! The privacy officer's side: the firm's computers, requests to all of them, and evidence.

use crate::{
    AccessReport, Error, Language, NamedFile, Person, PersonRef, Receipt, RequestType, Ruling, Signer,
    StatusReport, Time,
};

words! {
    pub enum PolicyStanding {
        /// It has this office's key, and says the same as the policy on the officer's computer, if that has one.
        Follows = "follows",
        Differs = "differs",
        Unreadable = "unreadable",
        Missing = "missing",
    }

    pub enum ChainStanding {
        Intact = "intact",
        /// By the computer's own check.
        Broken = "broken",
        /// From an earlier report, as after a backup has taken the store's place.
        Departs = "departs",
    }

    pub enum AnswerStanding {
        Silent = "silent",
        Declined = "declined",
        /// Something is undecided, or was kept.
        Partly = "partly",
        Fulfilled = "fulfilled",
        /// It is out of use, and did not answer.
        Retired = "retired",
    }

    pub enum EvidenceKind { Log = "log", Status = "status", Receipt = "receipt", FirmReceipt = "firm_receipt" }
}

params! {
    /// It takes `request`, or `type` and `subject`. Those go to the person's open request of that type, or to a new one.
    pub struct OfficeAsk {
        /// An entry in the register.
        pub request: Option<String>,
        /// `access` or `erasure`.
        pub r#type: Option<RequestType>,
        pub subject: Option<PersonRef>,
        pub identifiers: Option<Vec<String>>,
        /// As in `request.save`.
        pub namesake: Option<bool>,
        /// For how long it can be answered, and its answers are kept: 180 unless it is given.
        pub keep_days: Option<u32>,
    }

    pub struct OfficeCollect {
        /// With reports and answers. One such file will do too.
        pub folder: String,
        /// Accepts every computer that is not known yet.
        pub accept_new: Option<bool>,
        /// Accepts those with these fingerprints.
        pub accept: Option<Vec<String>>,
    }

    pub struct OfficeUpdate {
        /// Its fingerprint, or its name.
        pub computer: String,
        /// Nobody waits for its answers, and its files are refused.
        pub retired: Option<bool>,
        /// Takes its last report's chain as the one that later ones must continue.
        pub accept_chain: Option<bool>,
    }

    pub struct OfficeReport {
        pub id: String,
        /// More words to mask.
        pub mask: Option<Vec<String>>,
        /// Memories that are not to be in it, each with `left_out`.
        pub leave_out: Option<Vec<Ruling>>,
        /// A dry run's `preview`: the call is a `conflict` if the report would say anything else.
        pub expect: Option<String>,
        pub dry_run: Option<bool>,
        pub html: Option<Language>,
    }

    pub struct OfficeReceipt {
        pub id: String,
        /// Adds the receipt as a printable page in this language.
        pub html: Option<Language>,
    }

    pub struct EvidenceVerify {
        /// A signed log, a status report or a receipt.
        pub path: String,
        /// An earlier status report of the same computer, besides those that were collected here.
        pub against: Option<String>,
    }
}

replies! {
    pub struct OfficeKey {
        /// Public. It is the policy's `office_key`.
        pub key: String,
    }

    pub struct Computer {
        pub fingerprint: String,
        pub name: String,
        pub accepted_at: Time,
        pub retired: bool,
        pub policy: PolicyStanding,
        pub chain: ChainStanding,
        /// Its last one.
        pub status: StatusReport,
    }

    pub struct ComputerAnswer {
        pub fingerprint: String,
        pub name: String,
        pub standing: AnswerStanding,
        pub answered_at: Option<Time>,
        /// How many traces it reported or erased.
        pub found: u32,
        pub undecided: u32,
        /// It searched all but its user's project Personal.
        pub personal_left_out: bool,
        /// In `office.receipt`: its own, with its signature.
        pub receipt: Option<Receipt>,
    }

    pub struct OfficeRequest {
        pub id: String,
        /// Its entry in the register.
        pub request: String,
        pub r#type: RequestType,
        /// Missing once they are erased here.
        pub subject: Option<Person>,
        pub issued_at: Time,
        pub kept_until: Time,
        /// For the computers. Missing once the person is erased here, or `kept_until` has passed.
        pub file: Option<NamedFile>,
        /// Whether `office.report` has anything of what the computers sent.
        pub has_report: bool,
        pub answered: u32,
        pub silent: u32,
        /// Those that need the officer come first.
        pub computers: Vec<ComputerAnswer>,
    }

    pub struct Office {
        /// Missing until `office.init`.
        pub key: Option<String>,
        /// A `policy.toml` to start from.
        pub sample_policy: Option<NamedFile>,
        pub computers: Vec<Computer>,
        /// Newest first.
        pub requests: Vec<OfficeRequest>,
    }

    pub struct RefusedFile {
        pub path: String,
        pub error: Error,
    }

    pub struct Collected {
        /// How many computers have answered `request`.
        pub answered: u32,
        /// The newest that got an answer just now, or else the newest.
        pub request: Option<OfficeRequest>,
        /// How many were new.
        pub reports: u32,
        pub answers: u32,
        pub accepted: Vec<Signer>,
        /// Their files were passed over. Their names are their own word.
        pub unknown: Vec<Signer>,
        pub refused: Vec<RefusedFile>,
    }

    pub struct OfficeReported {
        pub report: AccessReport,
        pub request: OfficeRequest,
    }

    /// It names each computer, and has nothing about the person.
    pub struct FirmReceipt {
        /// The entry in the register.
        pub request: String,
        pub issued_at: Time,
        pub made_at: Time,
        /// Every computer in use has erased all that it found.
        pub complete: bool,
        pub memories: u32,
        pub sessions: u32,
        pub undecided: u32,
        pub computers: Vec<ComputerAnswer>,
    }

    pub struct OfficeReceipted {
        pub receipt: FirmReceipt,
        /// Signed with the office's key.
        pub file: NamedFile,
        pub html: Option<String>,
    }

    pub struct EvidenceVerified {
        pub ok: bool,
        pub kind: Option<EvidenceKind>,
        /// Missing if the signature does not hold.
        pub signer: Option<Signer>,
        pub made_at: Option<Time>,
        /// A log's rows.
        pub entries: Option<u64>,
        /// How many rows of earlier reports its chain was found to agree with.
        pub compared: u32,
        pub problem: Option<String>,
        /// The same as `problem`, with its key.
        pub error: Option<Error>,
    }
}
