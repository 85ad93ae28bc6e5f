//! What a call leaves behind, besides its changes.

use mempane_domain::{ActorId, MemoryId, Metadata, PersonId, ProjectId, SessionContent};
use mempane_gate::judge::Screened;
use mempane_protocol::{Action, Event, Time};
use mempane_store::audit_log::chain::AuditRow;

#[derive(Default)]
pub struct Trail {
    pub rows: Vec<AuditRow>,
    pub notices: Vec<Notice>,
    pub visits: Vec<Visit>,
}

/// What subscribers may hear of.
#[derive(Clone)]
pub enum Notice {
    Memory {
        project: ProjectId,
        action: Action,
        id: MemoryId,
        meta: Metadata,
    },
    Review {
        project: ProjectId,
        added: u32,
    },
    Activity {
        project: Option<ProjectId>,
    },
    Project(ProjectId),
    /// For the owner and auditors.
    Inspectors(Event),
    Status,
    Erased(Eraser),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Eraser {
    /// A running import, taking back what it or an earlier one brought.
    Import,
    Other,
}

/// What the writer is to note of a query.
pub enum Visit {
    /// Being handed out starts a memory's lifetime anew.
    Memory {
        id: MemoryId,
        at: Time,
    },
    Session {
        name: Screened<SessionContent>,
        project: ProjectId,
        actor: ActorId,
        person: Option<PersonId>,
        at: Time,
    },
    Hello {
        agent: ActorId,
        at: Time,
    },
}

impl Trail {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.notices.is_empty() && self.visits.is_empty()
    }
}
