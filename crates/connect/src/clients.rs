//! Where each client keeps the configuration that holds for the whole user.

use std::path::PathBuf;

use mempane_home::{user_folders, variable};
use mempane_protocol::{Result, errors};

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Json,
    Toml,
}

pub struct Client {
    pub name: &'static str,
    pub label: &'static str,
    pub(crate) syntax: Syntax,
    /// The member that lists MCP servers.
    pub(crate) servers: &'static str,
    /// It wants `"type": "stdio"`.
    pub(crate) is_typed: bool,
    /// How it says which folder is open, if it does not start servers there.
    pub(crate) folder_variable: Option<&'static str>,
    /// It works in folders, so a folder's project is the natural grant.
    pub has_folders: bool,
}

const USUAL: Client = Client {
    name: "",
    label: "",
    syntax: Syntax::Json,
    servers: "mcpServers",
    is_typed: false,
    folder_variable: None,
    has_folders: true,
};

pub const CLIENTS: &[Client] = &[
    Client { name: "claude-code", label: "Claude Code", is_typed: true, ..USUAL },
    Client { name: "claude-desktop", label: "Claude Desktop", has_folders: false, ..USUAL },
    Client {
        name: "cursor",
        label: "Cursor",
        is_typed: true,
        folder_variable: Some("${workspaceFolder}"),
        ..USUAL
    },
    Client { name: "vscode", label: "VS Code", servers: "servers", is_typed: true, ..USUAL },
    Client { name: "codex", label: "Codex", syntax: Syntax::Toml, servers: "mcp_servers", ..USUAL },
    Client { name: "gemini", label: "Gemini CLI", ..USUAL },
];

impl Client {
    pub fn named(name: &str) -> Result<&'static Self> {
        CLIENTS.iter().find(|client| client.name == name).ok_or_else(|| {
            errors::expected_one_of(CLIENTS.iter().map(|client| client.name).collect::<Vec<_>>().join(", "))
        })
    }

    pub fn file(&self) -> Result<PathBuf> {
        let folders = user_folders()?;
        let home = folders.home_dir();
        let config = folders.config_dir();
        let moved_by = |name, usual: PathBuf| variable(name).map_or(usual, PathBuf::from);
        let file = match self.name {
            "claude-code" => moved_by("CLAUDE_CONFIG_DIR", home.into()).join(".claude.json"),
            "claude-desktop" => config.join("Claude").join("claude_desktop_config.json"),
            "cursor" => home.join(".cursor").join("mcp.json"),
            "vscode" => config.join("Code").join("User").join("mcp.json"),
            "codex" => moved_by("CODEX_HOME", home.join(".codex")).join("config.toml"),
            _ => moved_by("GEMINI_CLI_HOME", home.into()).join(".gemini").join("settings.json"),
        };
        // A link into a repository of dotfiles stays a link.
        Ok(file.canonicalize().unwrap_or(file))
    }
}
