use mempane_protocol::{Rules, Time};

use crate::{ids::ProjectId, time::Day};

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct ProjectContent {
    pub name: String,
    pub path: Option<String>,
    pub purpose: Option<String>,
    pub legal_basis: Option<String>,
    pub rules: Rules,
    /// When the retention period was last set or shortened.
    pub retention_set_on: Day,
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
