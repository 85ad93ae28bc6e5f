//! The clients that Mempane knows, and where each keeps the configuration that holds for the whole user.

use std::path::{Path, PathBuf};

use mempane_home::{user_folders, variable};
use mempane_protocol::{Result, errors};

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    VsCode,
    Codex,
    Gemini,
}

/// What a hook is run for.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    /// Of a session or a subagent.
    Start,
    Prompt,
    /// The context may be about to shrink, and no start will follow.
    BeforeCompaction,
    /// It brings the summary.
    AfterCompaction,
    /// A file tool is about to write, perhaps into the client's own memory.
    BeforeWrite,
}

pub struct Client {
    pub product: Product,
    pub name: &'static str,
    pub label: &'static str,
    /// The events that Mempane's hook is set up for, by the client's names.
    pub events: &'static [(&'static str, Moment)],
}

pub const CLIENTS: &[Client] = &[
    Client {
        product: Product::ClaudeCode,
        name: "claude-code",
        label: "Claude Code",
        events: &[
            ("SessionStart", Moment::Start),
            ("UserPromptSubmit", Moment::Prompt),
            ("SubagentStart", Moment::Start),
            ("PostCompact", Moment::AfterCompaction),
            ("PreToolUse", Moment::BeforeWrite),
        ],
    },
    Client { product: Product::ClaudeDesktop, name: "claude-desktop", label: "Claude Desktop", events: &[] },
    Client {
        product: Product::Cursor,
        name: "cursor",
        label: "Cursor",
        events: &[
            ("sessionStart", Moment::Start),
            ("beforeSubmitPrompt", Moment::Prompt),
            ("preCompact", Moment::BeforeCompaction),
        ],
    },
    Client { product: Product::VsCode, name: "vscode", label: "VS Code", events: &[] },
    Client {
        product: Product::Codex,
        name: "codex",
        label: "Codex",
        events: &[
            ("SessionStart", Moment::Start),
            ("UserPromptSubmit", Moment::Prompt),
            ("SubagentStart", Moment::Start),
        ],
    },
    Client {
        product: Product::Gemini,
        name: "gemini",
        label: "Gemini CLI",
        events: &[
            ("SessionStart", Moment::Start),
            ("BeforeAgent", Moment::Prompt),
            ("PreCompress", Moment::BeforeCompaction),
            ("BeforeTool", Moment::BeforeWrite),
        ],
    },
];

/// What `connect` sets up besides the server.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Options {
    pub hooks: bool,
    /// Mempane's tools run without a prompt.
    pub allow_tools: bool,
    /// The client's file tools keep out of the data folder.
    pub deny_rules: bool,
    /// Its own memory and instruction files are managed, also those that turn up later.
    pub files: bool,
}

impl Options {
    pub const ALL: Self = Self { hooks: true, allow_tools: true, deny_rules: true, files: true };

    pub(crate) fn within(self, other: Self) -> Self {
        Self {
            hooks: self.hooks && other.hooks,
            allow_tools: self.allow_tools && other.allow_tools,
            deny_rules: self.deny_rules && other.deny_rules,
            files: self.files && other.files,
        }
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Locations {
    /// The file that lists MCP servers.
    pub servers: PathBuf,
    /// The folder of its other settings.
    pub folder: PathBuf,
}

/// On Windows, Claude Desktop from the Store reads a copy of its folder inside its package, once that is there.
fn packaged_claude(local_data: &Path) -> Option<PathBuf> {
    let packages = local_data.join("Packages").read_dir().ok().filter(|_| cfg!(windows))?.flatten();
    let of_claude = packages.filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"));
    of_claude.map(|package| package.path().join(r"LocalCache\Roaming\Claude")).find(|folder| folder.is_dir())
}

impl Client {
    pub fn named(name: &str) -> Result<&'static Self> {
        CLIENTS.iter().find(|client| client.name == name).ok_or_else(|| {
            errors::expected_one_of(CLIENTS.iter().map(|client| client.name).collect::<Vec<_>>().join(", "))
        })
    }

    /// It works in folders, so a folder's project is the natural grant.
    pub fn has_folders(&self) -> bool {
        self.product != Product::ClaudeDesktop
    }

    pub fn offers(&self) -> Options {
        Options {
            hooks: !self.events.is_empty(),
            allow_tools: matches!(self.product, Product::ClaudeCode | Product::Codex | Product::Gemini),
            deny_rules: matches!(self.product, Product::ClaudeCode | Product::Gemini),
            files: self.has_folders(),
        }
    }

    /// What the user still has to do after connecting.
    pub fn next_steps(&self, options: Options) -> &'static str {
        match self.product {
            Product::Codex if options.hooks => "Restart it, and trust Mempane's hooks under /hooks.",
            Product::Gemini => "Restart it. It uses Mempane in the folders that you trust.",
            _ => "Restart it to load Mempane.",
        }
    }

    /// By this process's environment.
    pub(crate) fn locations(&self) -> Result<Locations> {
        let folders = user_folders()?;
        let (home, config) = (folders.home_dir(), folders.config_dir());
        let moved_by = |name, usual: PathBuf| variable(name).map_or(usual, PathBuf::from);
        let in_folder = |folder: PathBuf, servers| Locations { servers: folder.join(servers), folder };
        Ok(match self.product {
            Product::ClaudeCode => Locations {
                servers: moved_by("CLAUDE_CONFIG_DIR", home.into()).join(".claude.json"),
                folder: moved_by("CLAUDE_CONFIG_DIR", home.join(".claude")),
            },
            Product::ClaudeDesktop => {
                let folder = packaged_claude(folders.data_local_dir()).unwrap_or(config.join("Claude"));
                in_folder(folder, "claude_desktop_config.json")
            }
            Product::Cursor => in_folder(home.join(".cursor"), "mcp.json"),
            Product::VsCode => in_folder(config.join("Code").join("User"), "mcp.json"),
            Product::Codex => in_folder(moved_by("CODEX_HOME", home.join(".codex")), "config.toml"),
            Product::Gemini => {
                in_folder(moved_by("GEMINI_CLI_HOME", home.into()).join(".gemini"), "settings.json")
            }
        })
    }

    pub(crate) fn servers_member(&self) -> &'static str {
        match self.product {
            Product::VsCode => "servers",
            Product::Codex => "mcp_servers",
            _ => "mcpServers",
        }
    }

    pub(crate) fn hooks_file(&self, locations: &Locations) -> PathBuf {
        let has_own_file = matches!(self.product, Product::Codex | Product::Cursor);
        locations.folder.join(if has_own_file { "hooks.json" } else { "settings.json" })
    }
}
