//! The user's prompts, as far as they bear on a call.

use mempane_domain::ProjectRow;
use mempane_gate::{Quoted, quote};

use super::read::ReadContext;
use crate::prompts::Prompt;

impl ReadContext<'_> {
    /// Whoever a connection is bound to is not the user.
    pub fn note_typed(&self, project: &ProjectRow, prompt: &str) {
        let caller = self.caller;
        if caller.incognito || caller.subject.is_some() {
            return;
        }
        let prompt = Prompt {
            project: project.id.clone(),
            folder: caller.folder.clone(),
            own_words: quote::own_words(prompt),
            at: self.now,
        };
        self.attempt.resident.prompts.lock().add(&caller.actor, prompt);
    }

    /// What was typed where the agent works also counts for a write to Personal.
    pub fn find_typed(&self, target: &ProjectRow, quote: &str) -> Quoted {
        let here = self.project(None).ok().filter(|here| target.personal || here.id == target.id);
        let counts = |prompt: &&Prompt| {
            let is_same_folder = prompt.folder.is_some() && prompt.folder == self.caller.folder;
            prompt.project == target.id
                || here.as_ref().is_some_and(|here| is_same_folder || prompt.project == here.id)
        };
        let prompts = self.attempt.resident.prompts.lock();
        let typed =
            prompts.of(&self.caller.actor, self.now).filter(counts).map(|prompt| prompt.own_words.as_str());
        quote::widened(quote, typed)
            .filter(|_| self.caller.subject.is_none())
            .map_or(Quoted::NotTyped, Quoted::Typed)
    }
}
