//! What Mempane puts into each client's configuration.

use std::path::Path;

use serde_json::{Value, json};

use crate::{
    clients::{Moment, Options, Product},
    connector::Connector,
    setting::{Part, SERVER, Setting},
    shell::Shell,
};

/// The hook gives up by itself within a second. This is for a computer that takes longer to start it.
const HOOK_SECONDS: u32 = 5;
/// Codex starts a server with next to no environment. A service that this one starts needs these for the keyring, the
/// user's folders, the policy and the model's download.
const PASSED_ON_BY_CODEX: [&str; 12] = [
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "MEMPANE_POLICY",
    "MEMPANE_MODELS",
    "HTTPS_PROXY",
    "https_proxy",
    "ALL_PROXY",
    "all_proxy",
    "NO_PROXY",
    "no_proxy",
];
const GEMINI_FILE_TOOLS: [&str; 7] =
    ["read_file", "read_many_files", "write_file", "replace", "list_directory", "glob", "grep_search"];

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

impl Connector<'_> {
    fn server(&self, options: Options) -> Value {
        let product = self.client.product;
        let mut entry = json!({});
        if matches!(product, Product::ClaudeCode | Product::Cursor | Product::VsCode) {
            entry["type"] = "stdio".into();
        }
        entry["command"] = text(&mempane_home::executable()).into();
        // Cursor does not start its servers in the open folder.
        entry["args"] = if product == Product::Cursor {
            json!(["mcp", "--cwd", "${workspaceFolder}"])
        } else {
            json!(["mcp"])
        };
        entry["env"] =
            json!({"MEMPANE_HOME": text(self.home.folder()), "MEMPANE_TOKEN_FILE": text(&self.token_file())});
        if product == Product::Codex {
            entry["env_vars"] = json!(PASSED_ON_BY_CODEX);
        }
        // Otherwise the model has to search for the tools before it can call one.
        match product {
            Product::ClaudeCode => entry["alwaysLoad"] = true.into(),
            Product::Codex => entry["omit_tools_from"] = json!(["deferred"]),
            _ => {}
        }
        match product {
            Product::Codex if options.allow_tools => entry["default_tools_approval_mode"] = "approve".into(),
            Product::Gemini if options.allow_tools => entry["trust"] = true.into(),
            _ => {}
        }
        entry
    }

    /// Codex's trust follows this text, so it has nothing that changes.
    fn hook_command(&self) -> String {
        let (program, folder) = (text(&mempane_home::executable()), text(self.home.folder()));
        Shell::of(self.client.product).command(&[
            &program,
            "hook",
            self.client.name,
            "--data-folder",
            &folder,
        ])
    }

    fn hook(&self, moment: Moment) -> Value {
        let command = self.hook_command();
        let mut group = match self.client.product {
            Product::Cursor => json!({"command": command, "timeout": HOOK_SECONDS}),
            Product::Gemini => {
                json!({"hooks": [{"name": SERVER, "type": "command", "command": command, "timeout": HOOK_SECONDS * 1_000}]})
            }
            _ => json!({"hooks": [{"type": "command", "command": command, "timeout": HOOK_SECONDS}]}),
        };
        if moment == Moment::BeforeWrite {
            let is_gemini = self.client.product == Product::Gemini;
            group["matcher"] = if is_gemini { "write_file|replace" } else { "Write|Edit|MultiEdit" }.into();
        }
        group
    }

    fn claude_deny_rules(&self) -> Vec<String> {
        // Two slashes begin an absolute path there, and brackets and stars are patterns.
        let mut folder = text(self.home.folder()).replace('\\', "/");
        // `C:\` is `/c/` there.
        if let Some((drive, rest)) = folder.split_once(":/").filter(|_| cfg!(windows)) {
            folder = format!("{}/{rest}", drive.to_lowercase());
        }
        let escape = |c| if matches!(c, '[' | ']' | '*' | '?') { vec!['\\', c] } else { vec![c] };
        let pattern: String = folder.trim_start_matches('/').chars().flat_map(escape).collect();
        ["Read", "Edit"].map(|tool| format!("{tool}(//{pattern}/**)")).into()
    }

    fn gemini_policy(&self) -> String {
        // It is matched against the arguments as JSON.
        let folder = json!(text(self.home.folder())).to_string();
        let pattern = format!(r#"path":{}["/\\]"#, regex::escape(folder.trim_end_matches('"')));
        let mut rule = toml_edit::Table::new();
        rule["toolName"] = toml_edit::value(toml_edit::Array::from_iter(GEMINI_FILE_TOOLS));
        rule["argsPattern"] = toml_edit::value(pattern);
        rule["decision"] = toml_edit::value("deny");
        rule["priority"] = toml_edit::value(900);
        rule["denyMessage"] = toml_edit::value("That is Mempane's data folder. Use Mempane's tools.");
        format!("# Made by `mempane connect gemini`.\n[[rule]]\n{rule}")
    }

    /// All that this client can have, so that what is no longer wanted can be taken out. With `None`, nothing is wanted.
    pub(crate) fn settings(&self, chosen: Option<Options>) -> Vec<Setting> {
        let options = chosen.unwrap_or_default();
        let mut settings = Vec::new();
        let mut add = |file: &Path, path: &[&'static str], part, is_wanted| {
            // A link into a repository of dotfiles stays a link.
            let file = dunce::canonicalize(file).unwrap_or(file.into());
            settings.push(Setting { file, path: path.into(), part, is_wanted });
        };
        let server = Part::Member(self.server(options));
        add(&self.locations.servers, &[self.client.servers_member(), SERVER], server, chosen.is_some());
        let file = &self.client.hooks_file(&self.locations);
        if self.client.product == Product::Cursor {
            add(file, &["version"], Part::Required(1.into()), options.hooks);
        }
        for (event, moment) in self.client.events {
            let is_wanted = options.hooks && (options.files || *moment != Moment::BeforeWrite);
            add(file, &["hooks", event], Part::Hook(self.hook(*moment)), is_wanted);
        }
        match self.client.product {
            Product::ClaudeCode => {
                add(
                    file,
                    &["permissions", "allow"],
                    Part::Items(vec![format!("mcp__{SERVER}")]),
                    options.allow_tools,
                );
                add(
                    file,
                    &["permissions", "deny"],
                    Part::Items(self.claude_deny_rules()),
                    options.deny_rules,
                );
            }
            Product::Gemini => {
                let policy = self.locations.folder.join("policies").join("mempane.toml");
                add(&policy, &[], Part::Whole(self.gemini_policy()), options.deny_rules);
            }
            _ => {}
        }
        settings
    }
}
