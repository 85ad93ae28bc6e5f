//! A client's hook event, and the answer in that client's format.

use std::path::{Path, PathBuf};

use mempane_connect::{Client, Moment, Product};
use serde_json::{Value, json};

use super::writing::{Writing, lossy};

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Event {
    hook_event_name: String,
    session_id: Option<String>,
    /// Cursor's name for the session.
    conversation_id: Option<String>,
    /// Inside a subagent, which has a context of its own.
    pub agent_id: Option<String>,
    cwd: Option<String>,
    workspace_roots: Option<Vec<String>>,
    cursor_version: Option<String>,
    source: Option<String>,
    trigger: Option<String>,
    #[serde(deserialize_with = "lossy")]
    prompt: Option<String>,
    #[serde(deserialize_with = "lossy")]
    pub compact_summary: Option<String>,
    pub transcript_path: Option<PathBuf>,
    pub tool_input: Option<Writing>,
    /// From `mempane doctor`: nothing is read or kept, and the answer is whether it would work.
    pub mempane_trial: bool,
}

impl Event {
    /// `None` for an event that Mempane has nothing to do for.
    pub fn moment(&self, client: &Client) -> Option<Moment> {
        client.events.iter().find(|(name, _)| *name == self.hook_event_name).map(|(_, moment)| *moment)
    }

    /// Cursor can run Claude Code's hooks too. It has its own, with its own grant.
    pub fn is_meant_for(&self, client: &Client) -> bool {
        client.product == Product::Cursor || self.cursor_version.is_none()
    }

    pub fn session(&self) -> Option<&str> {
        self.conversation_id.as_deref().or(self.session_id.as_deref()).filter(|id| !id.is_empty())
    }

    /// Cursor runs a user's hooks in its own settings folder.
    pub fn folder(&self, client: &Client) -> Option<String> {
        let folder = match client.product {
            Product::Cursor => self
                .workspace_roots
                .iter()
                .flatten()
                .next()
                .cloned()
                .or(std::env::var("CURSOR_PROJECT_DIR").ok()),
            _ => self.cwd.clone().or_else(|| Some(std::env::current_dir().ok()?.to_string_lossy().into())),
        };
        folder.filter(|folder| Path::new(folder).is_absolute() && Path::new(folder).is_dir())
    }

    /// Without a terminal, Gemini CLI puts the start hook's context before it.
    pub fn prompt(&self) -> Option<&str> {
        let prompt = self.prompt.as_deref()?;
        let after_context =
            prompt.strip_prefix("<hook_context>").and_then(|rest| rest.split_once("</hook_context>"));
        Some(after_context.map_or(prompt, |(_, typed)| typed))
    }

    /// Claude Code also sends prompts of its own, and a subagent's is a model's.
    pub fn is_typed(&self) -> bool {
        self.agent_id.is_none() && matches!(self.source.as_deref(), None | Some("user" | "sdk"))
    }

    pub fn follows_compaction(&self) -> bool {
        self.source.as_deref() == Some("compact")
    }

    /// The model still has what it was given before.
    pub fn resumes(&self) -> bool {
        self.source.as_deref() == Some("resume")
    }

    pub fn is_automatic(&self) -> bool {
        self.trigger.as_deref() == Some("auto")
    }

    /// The tool call is not made, and the model gets the reason.
    pub fn denial(&self, client: &Client, reason: String) -> Value {
        match client.product {
            Product::Gemini => json!({"decision": "deny", "reason": reason}),
            _ => json!({"hookSpecificOutput": {
                "hookEventName": self.hook_event_name,
                "permissionDecision": "deny",
                "permissionDecisionReason": reason,
            }}),
        }
    }

    /// `context` is for the model, and `message` for the person. Codex takes no member that it does not know.
    pub fn answer(&self, client: &Client, context: Option<String>, message: Option<String>) -> Option<Value> {
        let mut answer = match client.product {
            Product::Cursor => json!({
                "continue": (self.moment(client) == Some(Moment::Prompt)).then_some(true),
                "additional_context": context,
                "user_message": message,
            }),
            _ => json!({
                "hookSpecificOutput": context.map(|text| json!({"hookEventName": self.hook_event_name, "additionalContext": text})),
                "systemMessage": message,
            }),
        };
        let members = answer.as_object_mut()?;
        members.retain(|_, value| !value.is_null());
        (!members.is_empty() || client.product == Product::Cursor).then_some(answer)
    }
}
