use mempane_protocol::{Rules, Time};

use super::FirmContent;
use crate::{ids::ProjectId, labels::is_among, secret::Hash, time::Day};

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct ProjectContent {
    pub name: String,
    pub path: Option<String>,
    /// The folders of projects that were merged into it.
    pub other_paths: Vec<String>,
    /// It is kept, so that the project can be known again once its folder is gone.
    pub remote: Option<String>,
    /// Agents may still call it by these. They are hashed, since a name may have been changed to be rid of it.
    pub former_names: Vec<Hash>,
    pub purpose: Option<String>,
    pub legal_basis: Option<String>,
    pub rules: Rules,
    /// When the retention period was last set or shortened.
    pub retention_set_on: Day,
}

impl ProjectContent {
    pub fn folders(&self) -> impl Iterator<Item = &String> {
        self.path.iter().chain(&self.other_paths)
    }
}

#[derive(Debug)]
pub struct ProjectRow {
    pub n: i64,
    pub id: ProjectId,
    pub personal: bool,
    pub sample: bool,
    pub paused: bool,
    pub created_at: Time,
    pub content: ProjectContent,
    pub imposed: Imposed,
}

#[derive(Debug, Clone, Copy)]
pub struct Retention {
    pub days: u32,
    /// When it was last set or shortened.
    pub set_on: Day,
    /// A policy that cannot be read erases nothing.
    pub erases: bool,
}

/// What the firm's policy adds to a project's own rules. Its blocks are the gate's matter.
#[derive(Debug, Default)]
pub struct Imposed {
    pub retention: Option<Retention>,
    pub purposes: Option<Vec<String>>,
}

impl Imposed {
    pub fn by(firm: &FirmContent, is_personal: bool) -> Self {
        let Some(policy) = firm.policy_for(is_personal) else { return Self::default() };
        let set_on = firm.retention_set_on.max(firm.personal_since.filter(|_| is_personal).unwrap_or(0));
        let retention = |days| Retention { days, set_on, erases: firm.trouble().is_none() };
        Self { retention: policy.retention_days.map(retention), purposes: policy.purposes.clone() }
    }

    pub fn allows(&self, purpose: &str) -> bool {
        self.purposes.as_ref().is_none_or(|allowed| is_among(purpose, allowed))
    }
}

impl ProjectRow {
    /// Its own, and the firm's.
    pub fn retentions(&self) -> impl Iterator<Item = Retention> {
        let own = |days| Retention { days, set_on: self.content.retention_set_on, erases: true };
        self.content.rules.retention_days.map(own).into_iter().chain(self.imposed.retention)
    }

    pub fn retention_days(&self) -> Option<u32> {
        self.retentions().map(|retention| retention.days).min()
    }

    /// What it takes to keep other people's details.
    pub fn has_basis(&self) -> bool {
        self.content.legal_basis.is_some()
            && self.content.purpose.as_ref().is_some_and(|purpose| self.imposed.allows(purpose))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Ordinary,
    Personal,
    Sample,
}
