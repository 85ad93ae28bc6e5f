use crate::{Memory, Reason, Time};

words! {
    pub enum ReviewType {
        /// A new memory. Approving stores it; rejecting erases it.
        Write = "write",
        /// A new memory that would replace the others listed. Decided like `write`.
        Conflict = "conflict",
        /// An agent's edit. Approving applies it; rejecting keeps the old text.
        Edit = "edit",
        /// An agent's request to forget. Approving erases the memory; rejecting keeps it.
        Forget = "forget",
        /// A stored memory, paused because its source was corrected or a rule was tightened.
        /// Approving resumes it; rejecting erases it.
        Recheck = "recheck",
        /// All of a project's memories that fall due for one reason. Approving confirms them; rejecting erases them.
        /// With the rule `about_others`, approving leaves them as they are.
        Due = "due",
        /// Two active memories, the newer first, that seem to disagree or to say the same.
        /// Approving keeps the newer and supersedes the older; rejecting does the opposite.
        Contradiction = "contradiction",
        /// Orders that were confirmed before there were rules. Approving makes rules of `memories`, or of all but the
        /// `unticked`. The others stay notes, and with rejecting all do.
        Rules = "rules",
        /// An assistant's proposals after tidying, each among its `parts`. Approving applies them; rejecting drops them,
        /// and changes no memory that is in force.
        Batch = "batch",
    }

    /// Each item is in exactly one group: the first that fits.
    pub enum ReviewGroup {
        Suspicious = "suspicious",
        Conflicts = "conflicts",
        Sensitive = "sensitive",
        Procedures = "procedures",
        Forget = "forget",
        Due = "due",
        Other = "other",
    }

    pub enum Decision {
        Reject = "reject",
        Approve = "approve",
        /// For a `contradiction`: both are true.
        KeepBoth = "keep_both",
        /// For `due`, `recheck` and `forget`: it is kept, but no longer served.
        /// For a held summary: approves it, and archives the memories that it stands for.
        Archive = "archive",
    }
}

params! {
    pub struct ReviewList {
        pub project: Option<String>,
        pub group: Option<ReviewGroup>,
        pub limit: Option<u32>,
        pub cursor: Option<String>,
    }

    pub struct ReviewDecide {
        pub ids: Vec<String>,
        pub decision: Decision,
        /// Approves one item with this text in place of the proposed one.
        pub text: Option<String>,
        /// For one `due` item: decides on these of its memories, and leaves the others in it.
        /// For one `rules` item: those that are ticked.
        pub memories: Option<Vec<String>>,
    }
}

replies! {
    /// A changed proposal is a new item, and so is a `due` item that gains a memory.
    pub struct ReviewItem {
        pub id: String,
        pub r#type: ReviewType,
        pub group: ReviewGroup,
        pub project: String,
        /// The memory that it is about, then those that it would replace. For `due` and `rules`, all of them.
        pub memories: Vec<String>,
        /// Their spans point into `proposed`.
        pub reasons: Vec<Reason>,
        /// The memory as it would be served after approval.
        pub proposed: Memory,
        /// What is in force now and would be changed or replaced.
        pub current: Vec<Memory>,
        /// Who proposed it: an agent's id, `owner` or `system`.
        pub actor: String,
        pub actor_name: Option<String>,
        pub session: Option<String>,
        pub created_at: Time,
        /// For `due` and `rules`: the first 200 of `memories`.
        pub members: Option<Vec<Memory>>,
        /// For `rules`: those that are suspicious, or from outside content.
        pub unticked: Option<Vec<String>>,
        /// For `batch`. Each has an id of its own, by which it can be decided alone.
        pub parts: Option<Vec<ReviewItem>>,
        /// Items that have the same one are held for the same reason, and can be decided together. A suspicious one has none.
        pub like: Option<String>,
    }

    pub struct GroupCount {
        pub group: ReviewGroup,
        pub count: u32,
    }

    pub struct ReviewPage {
        pub items: Vec<ReviewItem>,
        pub total: u32,
        pub cursor: Option<String>,
        /// Counted without the `group` filter.
        pub groups: Vec<GroupCount>,
    }

    pub struct Decided {
        pub changed: u32,
        pub not_found: Vec<String>,
        /// Items that stay open because the gate refuses their text.
        pub refused: Vec<String>,
        pub reasons: Vec<Reason>,
        /// `change.undo` takes it. A decision that erased a text has none.
        pub undo: Option<String>,
        pub file_changes: Option<Vec<crate::FileChange>>,
    }
}
