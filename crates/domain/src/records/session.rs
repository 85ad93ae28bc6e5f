use mempane_protocol::Time;

use crate::{
    ids::{ActorId, PersonId, ProjectId, SessionId},
    time::Day,
};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct SessionContent {
    pub name: String,
}

pub struct SessionRow {
    pub n: i64,
    pub id: SessionId,
    pub name: String,
    pub project: ProjectId,
    pub actor: ActorId,
    pub person: Option<PersonId>,
    pub started_at: Time,
    pub active_at: Time,
    pub closed_at: Option<Time>,
    /// When it was closed, or else last used.
    pub active_day: Day,
    /// For a duty, when its person was erased.
    pub is_kept: bool,
}
