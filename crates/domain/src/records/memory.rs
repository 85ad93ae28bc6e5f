//! A memory as it is stored.

use mempane_protocol::{Change, Kind, Source, State, Time};

use super::tombstone::Tombstone;
use crate::{
    ids::{ActorId, MemoryId, PersonId, ProjectId, SessionId},
    labels::is_same_label,
    time::{Day, micros},
};

/// The part of a memory that a revision keeps.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Content {
    pub text: String,
    pub kind: Kind,
    pub source: Source,
    pub category: Option<String>,
    /// Mempane chose the category.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub filed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    pub key: Option<String>,
    pub purpose: Option<String>,
    pub confidence: Option<f64>,
    pub importance: Option<f64>,
    pub session: Option<String>,
    pub observed_at: Option<Time>,
    pub valid_until: Option<Time>,
    /// What the user typed, if that made it a rule.
    pub quote: Option<String>,
    /// Those of the memories that it derives from: a grant must allow them too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited_categories: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited_purposes: Vec<String>,
    /// Its reference was not made by the import that it belongs to, so it names no file of that import.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub carried: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Record {
    pub n: i64,
    pub id: MemoryId,
    pub project: ProjectId,
    /// Never `expired`, which follows from the time: see `state_at`.
    pub state: State,
    pub paused: bool,
    pub pinned: bool,
    /// A standing order of the user's.
    pub rule: bool,
    pub confirmed: bool,
    pub trust: u8,
    pub revision: u32,
    pub change: Change,
    pub author: ActorId,
    /// Who made the current revision.
    pub editor: ActorId,
    pub created_at: Time,
    pub updated_at: Time,
    /// Follows from the fields below and the project's rules: see `lifetime::work_out_dates`.
    pub expires_at: Option<Time>,
    /// A date that somebody set.
    pub chosen_end: Option<Time>,
    /// The owner or a file set that date, so it stands in place of the source's lifetime.
    pub end_is_firm: bool,
    /// When its source's lifetime last started anew.
    pub used_at: Time,
    pub written_day: Day,
    pub used_day: Day,
    /// When its date or its retention period was first seen to be over.
    pub ended_day: Option<Day>,
    /// The clock had just been set far back when it was written.
    pub age_in_doubt: bool,
    pub review_at: Option<Time>,
    pub retired_at: Option<Time>,
    pub superseded_by: Option<MemoryId>,
    pub session: Option<SessionId>,
    /// The import that brought it.
    pub batch: Option<String>,
    pub managed: super::file::Managed,
    pub reads: u32,
    pub last_read_at: Option<Time>,
    /// Sorted.
    pub subjects: Vec<PersonId>,
    pub content: Content,
}

impl Content {
    /// The category, unless Mempane chose it. Grants go by this.
    pub fn chosen_category(&self) -> Option<&String> {
        self.category.as_ref().filter(|_| !self.filed)
    }

    /// Its own category, and those of the memories that it derives from.
    pub fn categories(&self) -> impl Iterator<Item = &String> {
        self.category.iter().chain(&self.inherited_categories)
    }

    pub fn has_category(&self, name: &str) -> bool {
        self.categories().any(|own| is_same_label(own, name))
    }
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let labels =
            [&self.source.r#ref, &self.category, &self.key, &self.purpose, &self.session, &self.quote]
                .into_iter()
                .flatten();
        [&self.text]
            .into_iter()
            .chain(labels)
            .chain(&self.tags)
            .chain(&self.inherited_categories)
            .chain(&self.inherited_purposes)
    }
}

pub fn state_at(stored: State, expires_at: Option<i64>, now: i64) -> State {
    match stored {
        State::Active if expires_at.is_some_and(|end| end <= now) => State::Expired,
        other => other,
    }
}

impl Record {
    pub fn is_managed(&self) -> bool {
        self.managed != super::file::Managed::No
    }

    pub fn is_unapproved(&self) -> bool {
        self.managed == super::file::Managed::Unapproved && !self.confirmed
    }

    /// A rule needs the owner's word: their confirmation, or what they typed.
    pub fn may_be_rule(&self) -> bool {
        self.confirmed || self.content.quote.is_some()
    }

    pub fn state_at(&self, now: Time) -> State {
        state_at(self.state, self.expires_at.map(micros), micros(now))
    }

    /// The import whose file its reference names.
    pub fn source_batch(&self) -> Option<&String> {
        self.batch.as_ref().filter(|_| !self.content.carried)
    }

    pub fn tombstone(&self) -> Tombstone<'_> {
        Tombstone { project: &self.project, text: &self.content.text, subjects: &self.subjects }
    }
}

pub struct Version {
    pub confirmed: bool,
    /// Format 1 did not keep it.
    pub trust: Option<u8>,
    pub revision: u32,
    pub at: Time,
    pub actor: ActorId,
    pub change: Change,
    pub subjects: Vec<PersonId>,
    pub content: Content,
}

/// It began and ended before the other was observed, and so says nothing against that.
pub fn is_history_to(content: &Content, other: &Record) -> bool {
    let since = other.content.observed_at.unwrap_or(other.created_at);
    content.observed_at.is_some() && content.valid_until.is_some_and(|end| end <= since)
}
