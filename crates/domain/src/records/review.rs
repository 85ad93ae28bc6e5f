use mempane_protocol::{Reason, ReasonCode, ReviewGroup, ReviewType, Time};

use super::memory::Content;
use crate::ids::{ActorId, MemoryId, PersonId, ProjectId, SessionId};

/// What an edit changes besides the content.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct EditTerms {
    /// The one that it was made against.
    pub revision: u32,
    pub subjects: Vec<PersonId>,
    /// An earlier end that it asks for.
    pub expires_at: Option<Time>,
}

#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ReviewRow {
    pub n: i64,
    pub id: String,
    pub r#type: ReviewType,
    pub project: ProjectId,
    pub memory: MemoryId,
    pub other: Option<MemoryId>,
    pub replaces: Vec<MemoryId>,
    pub actor: ActorId,
    pub session: Option<SessionId>,
    pub created_at: Time,
    pub reasons: Vec<Reason>,
    pub terms: Option<EditTerms>,
    /// Rows that fall due or are proposed together are offered as one item, with this id.
    pub digest: Option<String>,
    #[serde(skip)]
    pub content: Option<Content>,
}

impl ReviewRow {
    /// The id that callers know it by.
    pub fn item_id(&self) -> &str {
        self.digest.as_deref().unwrap_or(&self.id)
    }

    pub fn is_for(&self, rule: mempane_protocol::Rule) -> bool {
        self.reasons.iter().any(|reason| reason.rule == Some(rule))
    }
    pub fn group(&self) -> ReviewGroup {
        let has = |code| self.reasons.iter().any(|reason| reason.code == code);
        match self.r#type {
            _ if has(ReasonCode::Suspicious) => ReviewGroup::Suspicious,
            _ if self.is_for(mempane_protocol::Rule::Tidied) => ReviewGroup::Other,
            ReviewType::Contradiction => ReviewGroup::Conflicts,
            _ if has(ReasonCode::Conflict) => ReviewGroup::Conflicts,
            _ if has(ReasonCode::Sensitive) || has(ReasonCode::ThirdParty) => ReviewGroup::Sensitive,
            _ if has(ReasonCode::Behaviour) => ReviewGroup::Procedures,
            ReviewType::Forget => ReviewGroup::Forget,
            ReviewType::Due => ReviewGroup::Due,
            _ => ReviewGroup::Other,
        }
    }
}
