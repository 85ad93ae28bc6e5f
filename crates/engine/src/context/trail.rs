//! What a call leaves behind, besides its changes.

use mempane_domain::{Metadata, SessionContent};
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
        project: String,
        action: Action,
        id: String,
        meta: Metadata,
    },
    Review {
        project: String,
        added: u32,
    },
    Activity {
        project: Option<String>,
    },
    Project(String),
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
        id: String,
        at: Time,
    },
    Session {
        name: Screened<SessionContent>,
        project: String,
        actor: String,
        person: Option<String>,
        at: Time,
    },
    Hello {
        agent: String,
        at: Time,
    },
}

impl Trail {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.notices.is_empty() && self.visits.is_empty()
    }
}
