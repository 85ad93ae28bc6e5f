use mempane_protocol::{Rules, Time};

use crate::{ids::ProjectId, secret::Hash, time::Day};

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
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Ordinary,
    Personal,
    Sample,
}

impl ProjectContent {
    /// What it takes to keep other people's details.
    pub fn has_basis(&self) -> bool {
        self.purpose.is_some() && self.legal_basis.is_some()
    }
}
