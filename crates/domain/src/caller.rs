//! Who is calling. It comes from the connection, never from a request's fields.

use mempane_protocol::{OWNER, PersonRef, Role, SYSTEM};

use crate::ids::{ActorId, ProjectId};

#[derive(Clone)]
pub struct Caller {
    pub role: Role,
    /// An agent's id, `owner` or `system`.
    pub actor: ActorId,
    /// The connection reaches this project alone, and Personal where that is granted.
    pub bound_project: Option<ProjectId>,
    /// The project of the folder that the agent runs in, where its grant covers that.
    pub folder_project: Option<ProjectId>,
    /// The one that the agent runs in, whether or not it has a project.
    pub folder: Option<String>,
    pub session: Option<String>,
    pub subject: Option<PersonRef>,
    pub incognito: bool,
    /// It acts for the firm, and the employee has not included Personal.
    pub leaves_out_personal: bool,
}

impl Caller {
    pub fn new(role: Role, actor: &str) -> Self {
        Self {
            role,
            actor: ActorId::new(actor),
            bound_project: None,
            folder_project: None,
            folder: None,
            session: None,
            subject: None,
            incognito: false,
            leaves_out_personal: false,
        }
    }

    /// For work that the owner started and that outlasts the call, such as an import.
    pub fn owner() -> Self {
        Self::new(Role::Owner, OWNER)
    }

    pub fn is_owner(&self) -> bool {
        self.role == Role::Owner
    }

    pub fn system() -> Self {
        Self::new(Role::Owner, SYSTEM)
    }
}
