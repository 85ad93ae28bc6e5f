//! An officer's request, as an employee's computer gets and answers it.

use crate::{
    AccessReport, Erased, Keep, NamedFile, PersonRecord, Receipt, RequestOutcome, RequestType, Ruling,
    StatusReport, Time, Trace,
};

params! {
    pub struct FirmOpen {
        /// The request's file.
        pub path: String,
        /// Takes one that was answered, for an answer that got lost. Nothing is erased a second time.
        pub again: Option<bool>,
    }

    pub struct FirmShow {
        pub id: String,
        /// For access: more words to mask.
        pub mask: Option<Vec<String>>,
        /// For erasure.
        pub keep: Option<Vec<Keep>>,
    }

    pub struct FirmRule {
        pub id: String,
        /// Which of the `candidates` it is about. An empty one says that it is none of them.
        pub person: Option<String>,
        pub rulings: Option<Vec<Ruling>>,
    }

    /// It takes either `expect` or `decline`.
    pub struct FirmAnswer {
        pub id: String,
        /// The `preview` that `firm.show` gave with the same `mask` and `keep`.
        pub expect: Option<String>,
        pub mask: Option<Vec<String>>,
        pub keep: Option<Vec<Keep>>,
        /// Nothing is disclosed or erased, and the officer is told so.
        pub decline: Option<bool>,
        /// The service fills it in: how many of the connected clients' transcripts name the person.
        #[serde(skip)]
        pub transcripts: Option<u32>,
    }
}

replies! {
    pub struct FirmRequest {
        pub id: String,
        pub r#type: RequestType,
        /// Missing once the person is erased here, and the answer has yet to be saved.
        pub name: Option<String>,
        pub identifiers: Vec<String>,
        pub issued_at: Time,
        /// The officer's own deadline.
        pub due_at: Time,
    }

    pub struct FirmRequests {
        /// Those that wait for an answer. Requests for access come first, since an erasure leaves nothing to report.
        pub items: Vec<FirmRequest>,
    }

    /// All that an answer would send or erase.
    pub struct FirmFindings {
        pub request: FirmRequest,
        /// The people on record that it may be about, if that is in doubt.
        pub candidates: Vec<PersonRecord>,
        /// The one that was chosen; empty for none of them.
        pub person: Option<String>,
        pub traces: Vec<Trace>,
        /// For access, if anything is theirs.
        pub report: Option<AccessReport>,
        pub erasure: Option<Erased>,
        /// It goes with the answer.
        pub status: StatusReport,
        /// Missing until one of the `candidates` is chosen.
        pub preview: Option<String>,
    }

    pub struct FirmAnswered {
        pub outcome: RequestOutcome,
        pub found: u32,
        pub undecided: u32,
        pub receipt: Option<Receipt>,
        /// Signed, and encrypted to the officer.
        pub file: NamedFile,
    }
}
