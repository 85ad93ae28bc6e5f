use mempane_protocol::Time;

use crate::ids::ProjectId;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct BatchContent {
    pub path: Option<String>,
    pub keep_projects: bool,
    pub product: Option<mempane_protocol::Product>,
    pub date_order: Option<mempane_protocol::DateOrder>,
}

pub struct BatchRow {
    pub id: String,
    pub project: ProjectId,
    pub at: Time,
    pub finished: bool,
    pub watched: bool,
    pub content: BatchContent,
}
