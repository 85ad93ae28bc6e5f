//! What is kept in memory about each memory: enough to decide who may see it, to filter and to rank.

use std::{hash::BuildHasher, sync::Arc};

use mempane_protocol::{Kind, SourceType, State};

use crate::{
    ids::{ActorId, PersonId},
    records::{Record, state_at},
    source::{self, Named},
    time::micros,
};

pub const NEVER: i64 = i64::MAX;

/// What many memories have in common. It is stored once, which keeps a scan of all metadata short.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Attributes {
    pub project: i64,
    pub state: State,
    pub paused: bool,
    pub pinned: bool,
    pub rule: bool,
    pub confirmed: bool,
    pub is_managed: bool,
    pub is_unapproved: bool,
    pub trust: u8,
    pub kind: Kind,
    pub source_type: SourceType,
    pub author: ActorId,
    pub editor: ActorId,
    pub batch: Option<String>,
    pub category: Option<String>,
    pub filed: bool,
    pub purpose: Option<String>,
    pub inherited_categories: Vec<String>,
    pub inherited_purposes: Vec<String>,
    pub subjects: Vec<PersonId>,
}

/// What a file's relative path starts from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Base {
    Import,
    Project,
}

/// What few memories have, or few filters ask for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Labels {
    pub source_ref: Option<u64>,
    pub source_origin: Option<u64>,
    pub origin_within: Option<Base>,
    pub key: Option<String>,
    pub tags: Vec<u64>,
}

#[derive(Debug, Clone)]
pub struct Metadata {
    pub attributes: Arc<Attributes>,
    pub expires_at: i64,
    pub n: i64,
    pub created_at: i64,
    pub updated_at: i64,
    /// When it was observed, or else written.
    pub happened_at: i64,
    pub review_at: i64,
    pub retired_at: i64,
    pub last_read_at: i64,
    /// The digest of its session's name, or 0.
    pub session: u64,
    pub importance: f32,
    pub reads: u32,
    pub labels: Option<Box<Labels>>,
}

/// Stands for a string that is only ever compared.
pub fn digest(text: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(text)
}

impl Attributes {
    pub fn of(record: &Record, project: i64) -> Self {
        let content = &record.content;
        Self {
            project,
            state: record.state,
            paused: record.paused,
            pinned: record.pinned,
            rule: record.rule,
            confirmed: record.confirmed,
            is_managed: record.is_managed(),
            is_unapproved: record.is_unapproved(),
            trust: record.trust,
            kind: content.kind,
            source_type: content.source.r#type,
            author: record.author.clone(),
            editor: record.editor.clone(),
            batch: record.batch.clone(),
            category: content.category.clone(),
            filed: content.filed,
            purpose: content.purpose.clone(),
            inherited_categories: content.inherited_categories.clone(),
            inherited_purposes: content.inherited_purposes.clone(),
            subjects: record.subjects.clone(),
        }
    }
}

impl Metadata {
    pub fn of(record: &Record, project: i64) -> Self {
        Self::sharing(record, Arc::new(Attributes::of(record, project)))
    }

    /// `attributes` are equal to the record's.
    pub fn sharing(record: &Record, attributes: Arc<Attributes>) -> Self {
        let content = &record.content;
        let reference = content.source.r#ref.as_deref();
        let origin = source::named_by(record);
        let labels = Labels {
            source_ref: reference.map(digest),
            origin_within: matches!(origin, Some(Named::Relative(_)))
                .then(|| if record.source_batch().is_some() { Base::Import } else { Base::Project }),
            source_origin: origin.map(|(Named::Anywhere(name) | Named::Relative(name))| digest(&name)),
            key: content.key.clone(),
            tags: content.tags.iter().map(|tag| digest(tag)).collect(),
        };
        Self {
            attributes,
            expires_at: record.expires_at.map_or(NEVER, micros),
            n: record.n,
            created_at: micros(record.created_at),
            updated_at: micros(record.updated_at),
            happened_at: micros(content.observed_at.unwrap_or(record.created_at)),
            review_at: record.review_at.map_or(NEVER, micros),
            retired_at: record.retired_at.map_or(NEVER, micros),
            last_read_at: record.last_read_at.map_or(0, micros),
            session: content.session.as_deref().map_or(0, digest),
            importance: content.importance.unwrap_or(0.5) as f32,
            reads: record.reads,
            labels: (labels != Labels::default()).then(|| Box::new(labels)),
        }
    }

    pub fn state_at(&self, now: i64) -> State {
        state_at(self.attributes.state, Some(self.expires_at), now)
    }
}
