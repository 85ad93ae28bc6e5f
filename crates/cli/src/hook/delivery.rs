//! What a hook event asks of the service.

use std::path::PathBuf;

use mempane_client::{Connection, Identity};
use mempane_connect::{Client, Connector, Moment, Product};
use mempane_home::{
    Home,
    client_processes::{Parent, Session},
};
use mempane_protocol::{
    Delivered, FilesCheck, Hello, HookDeliver, Outcome, Result, SessionUpdate, errors, limits, method,
};

use super::{event::Event, notes::Notes, writing::Writing};
use crate::output;

pub struct Errand {
    pub home: Home,
    pub client: &'static Client,
    pub event: Event,
    pub moment: Moment,
    /// The client's process, if it is a command-line client.
    pub parent: Option<Parent>,
}

fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// Of a long prompt, the start and the end: the question stands before or after what was pasted.
fn both_ends(prompt: &str) -> String {
    let half = limits::QUERY_BYTES / 2 - 1;
    match prompt.len().checked_sub(half).filter(|_| prompt.len() > limits::QUERY_BYTES) {
        Some(end) => format!("{}\n{}", cut(prompt, half), &prompt[prompt.ceil_char_boundary(end)..]),
        None => prompt.into(),
    }
}

/// Claude Code's model thinks aloud before it sums up.
fn without_analysis(answer: &str) -> String {
    let inside = answer.rsplit_once("<summary>").and_then(|(_, rest)| rest.split_once("</summary>"));
    inside.map_or(answer, |(summary, _)| summary).trim().into()
}

impl Errand {
    /// Headless, Gemini CLI puts a start's context before the prompt. A `/command` is then none, and a resumed
    /// session has lost that prompt. So the profile waits for the prompt's own hook.
    pub fn takes_context(&self) -> bool {
        match self.moment {
            Moment::Start => {
                self.client.product != Product::Gemini
                    || !self.parent.as_ref().is_some_and(Parent::is_headless)
            }
            // It drops such a prompt from its history, with what came with it.
            Moment::Prompt if self.client.product == Product::Gemini => {
                !self.event.prompt().is_some_and(|prompt| prompt.trim_start().starts_with(['/', '?']))
            }
            moment => moment == Moment::Prompt,
        }
    }

    /// Cursor's processes cannot be told from its owner's, but it marks its agent's
    /// shell. And no client hands over its event as a file, as a shell that has made way for the hook would.
    fn is_from_user(&self) -> bool {
        let is_file = std::fs::metadata("/dev/stdin").is_ok_and(|input| input.is_file());
        self.event.is_typed()
            && mempane_home::variable("CURSOR_AGENT").is_none()
            && !(self.parent.is_some() && is_file)
    }

    /// Cursor shows the person nothing at a session's start.
    pub fn takes_message(&self) -> bool {
        self.moment == Moment::Prompt || self.client.product != Product::Cursor
    }

    fn token(&self) -> Result<String> {
        let token = Connector::new(&self.home, self.client)?.token();
        token.ok_or_else(|| errors::client_not_connected(self.client.label, self.client.name))
    }

    /// It comes before all that can fail, so that the client's shell is never the owner.
    pub fn note_client(&self) {
        if let (Some(parent), Some(folder)) = (&self.parent, self.event.folder(self.client)) {
            let session = Session { folder, id: self.event.session().map(String::from) };
            parent.note(&self.home, &self.token().unwrap_or_default(), session);
        }
    }

    /// Follows what became of the model's context. Returns a compaction's summary, if there is a new one.
    pub fn follow_context(&self, notes: &mut Notes) -> Option<String> {
        let (event, product) = (&self.event, self.client.product);
        let mut from_transcript =
            || notes.bookmark.new_summary(product, event.transcript_path.as_ref()?).ok();
        let (is_lost, summary) = match (self.moment, product) {
            (Moment::Start, Product::Codex) if event.follows_compaction() => {
                (true, from_transcript().flatten())
            }
            (Moment::Start, _) => (!event.resumes(), None),
            (Moment::Prompt, Product::Gemini) => {
                let summary = from_transcript().flatten();
                (summary.is_some(), summary)
            }
            (Moment::Prompt | Moment::BeforeWrite, _) => (false, None),
            // Gemini CLI says this before every turn. Its transcript tells whether anything came of it.
            (Moment::BeforeCompaction, Product::Gemini) if event.is_automatic() => {
                (!event.transcript_path.as_ref().is_some_and(|path| path.is_file()), None)
            }
            (Moment::BeforeCompaction, _) => (true, None),
            (Moment::AfterCompaction, _) => (false, event.compact_summary.as_deref().map(without_analysis)),
        };
        if is_lost {
            notes.lose_context();
        }
        if self.moment == Moment::Start {
            notes.has_profile_of = None;
        }
        summary.filter(|summary| !summary.trim().is_empty())
    }

    /// Starting a client in just any folder makes no project of it.
    fn sign_in(&self, will_write: bool) -> Result<(Connection, String)> {
        let cwd = self.event.folder(self.client);
        let is_in_repository =
            cwd.as_ref().is_some_and(|cwd| mempane_home::working_tree(cwd.as_ref()).is_some());
        let hello = Hello {
            cwd,
            create: Some(is_in_repository || will_write),
            session: self.event.session().map(String::from),
            incognito: Some(self.event.mempane_trial),
            ..Default::default()
        };
        let (connection, welcome) =
            mempane_client::sign_in(&self.home, &Identity::Token(self.token()?), hello)?;
        Ok((connection, welcome.project.unwrap_or_default()))
    }

    pub fn try_out(&self) -> Result<()> {
        self.sign_in(false)?.0.call::<method::HookDeliver>(&Default::default()).map(drop)
    }

    /// Why the write is to be stopped, if it goes into the client's own memory and the gate objects.
    pub fn objection(&self) -> Result<Option<String>> {
        let cwd = PathBuf::from(self.event.folder(self.client).unwrap_or_default());
        let connector = Connector::as_connected(&self.home, self.client)?;
        let is_note = |writing: &&Writing| connector.finder().takes_notes_in(&writing.file_path, &cwd);
        let Some(writing) = self.event.tool_input.as_ref().filter(is_note) else { return Ok(None) };
        let verdict = self
            .sign_in(false)?
            .0
            .call::<method::FilesCheck>(&FilesCheck { text: writing.new_lines(&cwd) })?;
        let advice =
            "Nothing was written. Leave that part out, do not reword it, and tell the user if it matters.";
        Ok((verdict.outcome == Outcome::Refused).then(|| {
            format!("Mempane keeps this out of your memory:{}\n{advice}", output::reasons(&verdict.reasons))
        }))
    }

    /// Before the client reads its files.
    pub fn sync_files(&self) -> Result<()> {
        self.sign_in(false)?.0.call::<method::FilesSync>(&Default::default()).map(drop)
    }

    /// Notes what it delivers.
    pub fn deliver(&self, notes: &mut Notes) -> Result<Delivered> {
        let (mut connection, project) = self.sign_in(false)?;
        let lacks_profile = notes.has_profile_of.as_ref() != Some(&project);
        // Codex alone keeps a start's context when the session is resumed.
        let has_all_given = self.moment == Moment::Prompt || self.client.product == Product::Codex;
        let prompt = self.event.prompt().filter(|_| self.moment == Moment::Prompt);
        let delivered = connection.call::<method::HookDeliver>(&HookDeliver {
            profile: Some(lacks_profile),
            prompt: prompt.map(both_ends),
            typed: prompt.map(|prompt| prompt.len() <= limits::QUERY_BYTES && self.is_from_user()),
            client: Some(self.client.name.into()),
            given: has_all_given.then(|| notes.given.clone()),
        })?;
        if !delivered.paused {
            notes.has_profile_of = Some(project);
            notes.add_given(delivered.given.clone());
        }
        Ok(delivered)
    }

    /// The gate may refuse it, which the log then shows.
    pub fn save_summary(&self, summary: &str) -> Result<()> {
        let update =
            SessionUpdate { summary: Some(cut(summary, limits::TEXT_BYTES).into()), ..Default::default() };
        self.sign_in(true)?.0.call::<method::SessionUpdate>(&update).map(drop)
    }
}
