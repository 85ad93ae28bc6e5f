use mempane_protocol::{
    AccessReport, ChainMark, Controller, Error, FirmRules, Policy, Reason, ReasonCode, Receipt,
    RequestOutcome, RequestType, StatusReport, Time, errors,
};

use super::PersonContent;
use crate::{ids::PersonId, time::Day};

/// The policy's file, as it was last read.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct PolicyFile {
    pub path: String,
    pub is_managed: bool,
    /// With `trouble`, the last one that could be read: what it withheld stays so.
    pub policy: Option<Policy>,
    pub trouble: Option<Error>,
    pub troubled_line: Option<u32>,
}

/// This computer's place in a firm.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct FirmContent {
    pub file: Option<PolicyFile>,
    /// When the policy's retention period was last set or shortened.
    pub retention_set_on: Day,
    /// When the employee included Personal.
    pub personal_since: Option<Day>,
    pub computer_name: Option<String>,
}

impl FirmContent {
    pub fn policy(&self) -> Option<&Policy> {
        self.file.as_ref()?.policy.as_ref()
    }

    pub fn trouble(&self) -> Option<&Error> {
        self.file.as_ref()?.trouble.as_ref()
    }

    /// The policy, for those of its rules that leave Personal out.
    pub fn policy_for(&self, is_personal: bool) -> Option<&Policy> {
        self.policy().filter(|_| !is_personal || self.personal_since.is_some())
    }

    pub fn rules_for(&self, is_personal: bool) -> Option<FirmRules> {
        let everywhere = self.policy()?.clone();
        let at_work = self.policy_for(is_personal).cloned().unwrap_or_default();
        Some(FirmRules {
            blocked_words: everywhere.blocked_words,
            blocked_sources: everywhere.blocked_sources,
            blocked_sensitive: at_work.blocked_sensitive,
            retention_days: at_work.retention_days,
            purposes: at_work.purposes,
        })
    }

    pub fn blocks_anything(&self) -> bool {
        self.policy().is_some_and(|policy| {
            !(policy.blocked_words.is_empty()
                && policy.blocked_sources.is_empty()
                && policy.blocked_sensitive.is_empty())
        })
    }

    /// Why nothing new is stored. It does not quote the file, which agents are not to know.
    pub fn stop(&self) -> Option<Reason> {
        let file = self.file.as_ref().filter(|file| file.trouble.is_some())?;
        let error = match file.troubled_line {
            Some(line) => errors::policy_stops_writes_at(&file.path, line),
            None => errors::policy_stops_writes(&file.path),
        };
        Some(Reason::for_error(ReasonCode::Paused, error))
    }

    /// The firm's words, and the owner's where it has none.
    pub fn controller(&self, own: &Controller) -> Controller {
        let (firms, own) =
            (self.policy().map(|policy| policy.controller.clone()).unwrap_or_default(), own.clone());
        Controller {
            name: firms.name.or(own.name),
            contact: firms.contact.or(own.contact),
            transfers: firms.transfers.or(own.transfers),
            automated_decisions: firms.automated_decisions.or(own.automated_decisions),
        }
    }
}

/// An officer's request on an employee's computer.
#[derive(Clone, Default)]
pub struct FirmRequestRow {
    pub id: String,
    /// Its id at the office.
    pub asked: String,
    pub r#type: RequestType,
    /// The fingerprint of the officer's key.
    pub signer: String,
    pub reply_to: String,
    pub issued_at: Time,
    pub due_at: Time,
    pub expires_at: Time,
    /// The officer knows of somebody else with this name.
    pub has_namesake: bool,
    /// The employee's word on who it is about. `Some(None)`: nobody on record.
    pub chosen: Option<Option<PersonId>>,
    pub receipt: Option<String>,
    pub answered_at: Option<Time>,
    /// The name goes with the answer.
    pub content: Option<PersonContent>,
}

#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct ComputerContent {
    pub status: StatusReport,
    /// The rows that its later reports and logs must agree with.
    pub vouched: Vec<ChainMark>,
    /// `status` does not.
    pub departs: bool,
    /// Those of a chain that the officer has given up. Its reports may still lie in the folder.
    pub given_up: Vec<ChainMark>,
}

#[derive(Clone, Default)]
pub struct ComputerRow {
    pub fingerprint: String,
    pub accepted_at: Time,
    pub retired_at: Option<Time>,
    pub content: ComputerContent,
}

/// The signed file, which has the person's name.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct OfficeRequestContent {
    pub file: String,
}

#[derive(Clone)]
pub struct OfficeRequestRow {
    pub id: String,
    /// Its entry in the register.
    pub request: String,
    pub r#type: RequestType,
    pub issued_at: Time,
    pub kept_until: Time,
    pub content: Option<OfficeRequestContent>,
}

#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct AnswerContent {
    pub report: Option<AccessReport>,
    pub receipt: Option<Receipt>,
}

#[derive(Clone)]
pub struct AnswerRow {
    pub id: String,
    pub request: String,
    pub computer: String,
    /// Its row in that computer's log.
    pub seq: i64,
    pub answered_at: Time,
    pub collected_at: Time,
    pub outcome: RequestOutcome,
    pub found: u32,
    pub undecided: u32,
    pub includes_personal: bool,
    /// False once it was dropped.
    pub has_content: bool,
}
