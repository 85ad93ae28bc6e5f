//! What reaches a client's model without its asking.

use crate::{Error, Mention, WithheldMatch};

words! {
    pub enum ContextKind {
        /// From Mempane's hook, at a session's start.
        Profile = "profile",
        /// From Mempane's MCP server.
        Instructions = "instructions",
        Tool = "tool",
        /// A file of instructions that the client loads itself.
        InstructionFile = "instruction_file",
        /// The client's own memory.
        MemoryFile = "memory_file",
    }
}

params! {
    /// For the project of the connection's folder, and Personal. It renews the memories' service, but not their rank.
    pub struct HookDeliver {
        pub profile: Option<bool>,
        /// Adds the few memories that bear on it.
        pub prompt: Option<String>,
        /// The client says that the user typed the prompt, and it is whole. It counts only from the client's own hook.
        pub typed: Option<bool>,
        /// As `mempane connect` names it. What it loads from its own files is left out.
        pub client: Option<String>,
        /// What earlier replies in this session had as `given`.
        pub given: Option<Vec<String>>,
    }

    /// The profile as a hook delivers it. Nothing is logged as read, and nothing counts as use.
    pub struct ProfilePreview {
        /// Without it, an agent that is granted the project and Personal.
        pub agent: Option<String>,
        pub project: Option<String>,
        /// What this client loads from its own files is left out.
        pub client: Option<String>,
        /// With `agent`, in place of `project`: the folder that it runs in.
        pub cwd: Option<String>,
    }

    pub struct ClientInspect {
        /// As `mempane connect` names it.
        pub client: String,
        /// The folder that it runs in. Without it, the home folder.
        pub cwd: Option<String>,
    }

    pub struct TerminalDecide {
        pub id: String,
        pub approve: bool,
    }
}

replies! {
    pub struct Delivered {
        /// Empty when there is nothing to say.
        pub block: String,
        /// The memories in it, each as `id@revision`.
        pub given: Vec<String>,
        pub paused: bool,
        /// With the profile: the folder seems to continue another project, and the owner has yet to say so.
        pub has_proposal: bool,
    }

    pub struct ProfileShown {
        /// Missing if the agent has no project there, and no Personal.
        pub project: Option<String>,
        pub paused: bool,
        pub block: String,
        /// An estimate for the block.
        pub tokens: u32,
        pub max_tokens: u32,
        pub memories: Vec<Mention>,
        /// Up to 1,000 that belong in it, and are `sensitive` or over the `budget`.
        pub left_out: Vec<WithheldMatch>,
    }

    pub struct ContextItem {
        pub kind: ContextKind,
        /// A file's path, a tool's name, or the file that sets up the hook or the server.
        pub from: String,
        pub bytes: u32,
        /// For what is Mempane's.
        pub text: Option<String>,
        /// For a file: what lies past the client's loading limit, and is not among `bytes`.
        pub unloaded_bytes: Option<u32>,
        /// For a file: whether what the owner decides in Mempane changes it.
        pub managed: Option<bool>,
        /// For a file: what of it the model does not get, and what it gets that one might not expect.
        pub remarks: Option<Vec<Error>>,
    }

    pub struct Inspection {
        pub client: String,
        pub folder: String,
        /// All that the model gets when a session starts there, apart from the client's built-in prompt and tools.
        pub items: Vec<ContextItem>,
        /// What it would get too, but for the `problems`.
        pub blocked: Vec<ContextItem>,
        /// Each with the step that mends it.
        pub problems: Vec<Error>,
        /// A hook adds to each prompt the memories that bear on it.
        pub with_prompts: bool,
        /// What the profile leaves out.
        pub left_out: Vec<WithheldMatch>,
    }

    pub struct TerminalCommand {
        pub id: String,
        /// As the system shows it.
        pub command: String,
    }

    pub struct TerminalCommands {
        pub items: Vec<TerminalCommand>,
    }
}
