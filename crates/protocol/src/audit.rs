use crate::Time;

words! {
    pub enum Action {
        Read = "read",
        Write = "write",
        Duplicate = "duplicate",
        Hold = "hold",
        Refuse = "refuse",
        /// A call that the caller's role or grant does not allow.
        Deny = "deny",
        Correct = "correct",
        Supersede = "supersede",
        Pause = "pause",
        Resume = "resume",
        Pin = "pin",
        Unpin = "unpin",
        Archive = "archive",
        Unarchive = "unarchive",
        Confirm = "confirm",
        Unconfirm = "unconfirm",
        SetExpiry = "set_expiry",
        Renew = "renew",
        MakeRule = "make_rule",
        MakeNote = "make_note",
        /// It has a row in each of the two projects. The target is the one that it went to.
        Move = "move",
        /// A file was managed, changed or released, or a transcript deleted. Its code says which.
        File = "file",
        /// In events alone: nobody did it, so the log has no row for it.
        Expire = "expire",
        Undo = "undo",
        Approve = "approve",
        Reject = "reject",
        Erase = "erase",
        Purge = "purge",
        Export = "export",
        ProjectCreate = "project_create",
        ProjectUpdate = "project_update",
        ProjectPause = "project_pause",
        ProjectResume = "project_resume",
        ProjectDelete = "project_delete",
        ProjectMerge = "project_merge",
        AgentCreate = "agent_create",
        AgentUpdate = "agent_update",
        AgentPause = "agent_pause",
        AgentResume = "agent_resume",
        AgentRevoke = "agent_revoke",
        PauseAll = "pause_all",
        ResumeAll = "resume_all",
        Import = "import",
        SessionWrite = "session_write",
        SessionClose = "session_close",
        SessionErase = "session_erase",
        PersonUpdate = "person_update",
        Restrict = "restrict",
        Unrestrict = "unrestrict",
        PersonErase = "person_erase",
        Request = "request",
        Receipt = "receipt",
        Backup = "backup",
        Restore = "restore",
        Key = "key",
        Settings = "settings",
        /// The firm's policy came into force, changed, could not be read or was lifted. Its code says which.
        Policy = "policy",
        /// A report, a request or an answer that passes between the firm's computers. Its code says which.
        Firm = "firm",
        /// A change that has no action of its own. Its code is the method.
        Change = "change",
        /// The row was tampered with.
        Unknown = "unknown",
    }

    pub enum AuditFormat { Json = "json", Csv = "csv" }
}

params! {
    pub struct AuditList {
        pub memory: Option<String>,
        /// An agent's id or name, `owner` or `system`.
        pub agent: Option<String>,
        /// A session's id or name.
        pub session: Option<String>,
        pub project: Option<String>,
        pub action: Option<Action>,
        pub after: Option<Time>,
        pub before: Option<Time>,
        /// Looks up the names of agents and sessions, which the log itself does not hold.
        pub names: Option<bool>,
        pub limit: Option<u32>,
        pub cursor: Option<String>,
    }

    pub struct AuditGet {
        pub seq: u64,
        pub names: Option<bool>,
    }

    pub struct AuditExport {
        pub format: AuditFormat,
        /// For the owner: the whole log, with this computer's signature, in place of `format`.
        pub signed: Option<bool>,
        /// As for `audit.list`, without `limit` and `cursor`.
        pub filter: Option<AuditList>,
        /// The content comes in `part` notifications before the reply, whose own is then empty.
        pub stream: Option<bool>,
    }
}

replies! {
    /// The log holds ids and codes. Names are looked up when it is read, and are gone once erased.
    pub struct AuditEntry {
        pub seq: u64,
        pub at: Time,
        pub actor: String,
        pub actor_name: Option<String>,
        pub action: Action,
        pub project: Option<String>,
        pub session: Option<String>,
        pub session_name: Option<String>,
        pub project_name: Option<String>,
        /// For a read, in the order served.
        pub memories: Vec<String>,
        /// The revision of each of `memories`.
        pub revisions: Vec<u32>,
        /// The method of a read or denial, or the gate's reason codes.
        pub codes: Vec<String>,
        /// The agent or review item that was acted on.
        pub target: Option<String>,
    }

    pub struct AuditPage {
        /// Newest first.
        pub items: Vec<AuditEntry>,
        pub cursor: Option<String>,
    }

    pub struct AuditedMemory {
        pub id: String,
        pub revision: u32,
        /// The text at that revision; missing once the memory is erased.
        pub text: Option<String>,
        pub project: Option<String>,
        pub current_revision: Option<u32>,
    }

    pub struct AuditDetails {
        pub entry: AuditEntry,
        /// The first 200.
        pub memories: Vec<AuditedMemory>,
    }

    pub struct AuditVerified {
        pub ok: bool,
        pub entries: u64,
        /// The first row that is changed, missing or out of place.
        pub broken_at: Option<u64>,
    }

    pub struct Exported {
        pub content: String,
        pub entries: u32,
    }
}
