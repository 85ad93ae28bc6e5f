//! What the user has lately typed to each agent, for checking a write's `quote`. It is never stored.

use std::collections::{HashMap, VecDeque};

use chrono::TimeDelta;
use mempane_domain::{ActorId, ProjectId};
use mempane_protocol::Time;

const PER_AGENT: usize = 100;
const KEPT_FOR: TimeDelta = TimeDelta::hours(12);

pub struct Prompt {
    pub project: ProjectId,
    /// It may get its own project only with the write.
    pub folder: Option<String>,
    /// Without what was quoted or pasted.
    pub own_words: String,
    pub at: Time,
}

#[derive(Default)]
pub struct Prompts(HashMap<ActorId, VecDeque<Prompt>>);

impl Prompts {
    pub fn add(&mut self, agent: &ActorId, prompt: Prompt) {
        let recent = self.0.entry(agent.clone()).or_default();
        recent.push_front(prompt);
        recent.truncate(PER_AGENT);
    }

    /// The newest first.
    pub fn of(&self, agent: &ActorId, now: Time) -> impl Iterator<Item = &Prompt> {
        self.0.get(agent).into_iter().flatten().filter(move |prompt| now - prompt.at < KEPT_FOR)
    }

    pub fn drop_old(&mut self, now: Time) {
        self.0.values_mut().for_each(|recent| recent.retain(|prompt| now - prompt.at < KEPT_FOR));
    }

    pub fn drop_all(&mut self) {
        self.0.clear();
    }
}
