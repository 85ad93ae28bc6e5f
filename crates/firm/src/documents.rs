//! What is signed.

use std::collections::BTreeMap;

use mempane_protocol::{
    AccessReport, ChainMark, FirmReceipt, Receipt, RequestOutcome, RequestType, StatusReport, Time,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Request,
    Answer,
    Status,
    Log,
    Receipt,
    FirmReceipt,
}

impl Kind {
    pub(crate) const ALL: [Self; 6] =
        [Self::Request, Self::Answer, Self::Status, Self::Log, Self::Receipt, Self::FirmReceipt];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Request => "Mempane privacy request",
            Self::Answer => "Mempane answer",
            Self::Status => "Mempane status report",
            Self::Log => "Mempane activity log",
            Self::Receipt => "Mempane receipt",
            Self::FirmReceipt => "Mempane receipt of a firm",
        }
    }

    /// A file's first line.
    pub fn title(self) -> String {
        format!("{}, format 1", self.name())
    }
}

pub trait Document: Serialize + DeserializeOwned {
    const KIND: Kind;
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub id: String,
    pub r#type: RequestType,
    pub name: Option<String>,
    pub identifiers: Vec<String>,
    /// The officer knows of somebody else with this name.
    #[serde(default)]
    pub has_namesake: bool,
    pub issued_at: Time,
    pub due_at: Time,
    pub expires_at: Time,
    /// The `age` recipient of the answer.
    pub reply_to: String,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// The request's id.
    pub request: String,
    pub outcome: RequestOutcome,
    pub found: u32,
    pub undecided: u32,
    pub report: Option<AccessReport>,
    pub receipt: Option<Receipt>,
    pub status: StatusReport,
}

/// The line before a log's rows.
#[derive(Serialize, Deserialize)]
pub struct LogHeader {
    pub computer: String,
    pub made_at: Time,
    /// By the store's own check.
    pub intact: bool,
    pub start: ChainMark,
    /// Of agents and projects, by their ids.
    pub names: BTreeMap<String, String>,
}

impl Document for Request {
    const KIND: Kind = Kind::Request;
}

impl Document for Answer {
    const KIND: Kind = Kind::Answer;
}

impl Document for StatusReport {
    const KIND: Kind = Kind::Status;
}

impl Document for FirmReceipt {
    const KIND: Kind = Kind::FirmReceipt;
}
