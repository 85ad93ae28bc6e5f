use mempane_protocol::{Grant, Time};

use crate::ids::ActorId;

#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct AgentContent {
    pub name: String,
    pub grant: Grant,
}

#[derive(Debug)]
pub struct AgentRow {
    pub id: ActorId,
    /// It wrote the sample project, and nobody has its token.
    pub sample: bool,
    pub paused: bool,
    pub created_at: Time,
    pub revoked_at: Option<Time>,
    pub content: AgentContent,
}
