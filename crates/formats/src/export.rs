//! Mempane's own files: written here, and the JSON read back.

use std::collections::HashSet;

use mempane_protocol::{
    Change, Expiry, Kind, Memory, MemoryWrite, Person, PersonRef, Result, Revision, Rules, Source, Time,
    decode, errors,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::{Record, json_members::Members};

/// Fields are only ever added, which readers of this version pass over.
pub(crate) const VERSION: u32 = 1;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportedProject {
    pub id: String,
    pub name: String,
    pub purpose: Option<String>,
    pub legal_basis: Option<String>,
    pub path: Option<String>,
    pub remote: Option<String>,
    pub personal: bool,
    pub paused: bool,
    pub rules: Option<Rules>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportedPerson {
    pub id: String,
    pub name: Option<String>,
    pub aliases: Vec<String>,
    pub external_id: Option<String>,
    pub restricted: bool,
    /// The owner has worked on their record.
    pub kept: bool,
}

/// An earlier revision, apart from its text.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Earlier {
    pub kind: Kind,
    pub source: Source,
    pub category: Option<String>,
    pub filed: bool,
    pub tags: Vec<String>,
    pub key: Option<String>,
    pub purpose: Option<String>,
    pub subjects: Vec<String>,
    pub confirmed: bool,
    pub trust: Option<u8>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ExportedRevision {
    #[serde(flatten)]
    pub revision: Revision,
    pub was: Option<Earlier>,
}

/// What a move needs, and no reply has.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The earlier ones, newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<ExportedRevision>,
    pub used_at: Option<Time>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub end_is_firm: bool,
    pub editor: Option<String>,
    pub editor_name: Option<String>,
    pub change: Option<Change>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited_categories: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited_purposes: Vec<String>,
}

#[derive(Serialize)]
pub struct ExportedMemory {
    #[serde(flatten)]
    pub memory: Memory,
    #[serde(flatten)]
    pub details: Details,
}

/// What a write cannot say, and an import of Mempane's own export keeps.
#[derive(Debug, Clone)]
pub struct Original {
    pub id: String,
    pub project: String,
    pub trust: u8,
    pub created_at: Time,
    pub review_at: Option<Time>,
    pub retired_at: Option<Time>,
    pub superseded_by: Option<String>,
    pub derived_from: Vec<String>,
    /// The id of each of the write's `subjects`.
    pub subjects: Vec<String>,
    /// One of them is restricted.
    pub is_restricted: bool,

    /// Its project's purpose and legal basis.
    pub basis: (Option<String>, Option<String>),
    /// Its project's repository.
    pub remote: Option<String>,
    pub kept: Kept,
}

/// What is taken from a file only by the owner's explicit choice.
#[derive(Debug, Clone)]
pub struct Kept {
    pub confirmed: bool,
    pub pinned: bool,
    pub rule: bool,
    pub quote: Option<String>,
    pub author: String,
    pub author_name: Option<String>,
    pub revision: u32,
    pub updated_at: Time,
    pub details: Details,
}

/// What the JSON export says before its memories.
#[derive(Debug, Clone)]
pub struct Heading {
    pub file: String,
    pub projects: Vec<ExportedProject>,
    pub people: Vec<ExportedPerson>,
    restricted: HashSet<String>,
}

fn reference(person: &Person) -> Option<PersonRef> {
    match person.external_id.clone() {
        Some(external_id) => Some(PersonRef::External { external_id, name: person.name.clone() }),
        None => person.name.clone().map(PersonRef::IdOrName),
    }
}

/// The date that somebody set, and the end of a lifetime, which must not come back as a date that erases.
fn ends(memory: &Memory) -> (Option<Time>, Option<Time>) {
    // An export that does not say which it is shows a lifetime by its length: whole days from a write.
    let is_lifetime = |end: Time| {
        let is_whole_days = |since: &Time| (end - *since).num_milliseconds() % 86_400_000 == 0;
        memory.trust == 1 || [memory.created_at, memory.updated_at].iter().any(is_whole_days)
    };
    match (memory.expiry, memory.expires_at) {
        (Some(Expiry::Chosen), _) => (memory.chosen_expiry, None),
        (None, Some(end)) if !is_lifetime(end) => (Some(end), None),
        (_, end) => (memory.chosen_expiry, end),
    }
}

fn list<T: serde::de::DeserializeOwned>(json: Option<&RawValue>) -> Option<Vec<T>> {
    let json = json.map_or("[]", RawValue::get);
    if crate::salvage::has_too_many_values(json) { None } else { serde_json::from_str(json).ok() }
}

impl Heading {
    /// `None` if the file is another tool's.
    pub(crate) fn read(file: &str, members: &Members) -> Result<Option<Self>> {
        if members.format.map(RawValue::get) != Some("\"mempane\"") {
            return Ok(None);
        }
        let version = members.version.and_then(|version| version.get().trim_matches('"').parse::<f64>().ok());
        if version.ok_or_else(errors::export_has_no_version)? > f64::from(VERSION) {
            return Err(errors::export_too_new(VERSION));
        }
        let mut people: Vec<ExportedPerson> =
            list(members.people).ok_or_else(errors::export_people_unreadable)?;

        let restricted =
            people.iter().filter(|person| person.restricted).map(|person| person.id.clone()).collect();
        // An entry that has lost its name still restricts the person whom the memories name by its id.
        people.retain(|person| person.name.is_some() || person.external_id.is_some());
        Ok(Some(Self {
            file: file.into(),
            projects: list(members.projects).unwrap_or_default(),
            people,
            restricted,
        }))
    }

    pub(crate) fn record(&self, item: Value) -> Result<Record> {
        let memory: Memory = decode(item.clone())?;
        let details: Details = decode(item)?;
        let project = self.projects.iter().find(|project| project.id == memory.project);
        let (subjects, named): (Vec<_>, Vec<_>) =
            memory.subjects.iter().filter_map(|person| Some((person.id.clone(), reference(person)?))).unzip();
        let (chosen_end, lapses_at) = ends(&memory);
        let is_unlisted = |person: &&Person| {
            self.restricted.contains(&person.id) && self.people.iter().all(|listed| listed.id != person.id)
        };
        let restricted = memory.subjects.iter().filter(is_unlisted).filter_map(reference).collect();
        let original = Original {
            id: memory.id,
            project: memory.project,
            trust: memory.trust,
            created_at: memory.created_at,
            review_at: memory.review_at,
            retired_at: memory.retired_at,
            superseded_by: memory.superseded_by,
            derived_from: memory.derived_from,
            is_restricted: subjects.iter().any(|id| self.restricted.contains(id)),
            subjects,

            basis: project
                .map(|project| (project.purpose.clone(), project.legal_basis.clone()))
                .unwrap_or_default(),
            remote: project.and_then(|project| project.remote.clone()),
            kept: Kept {
                rule: memory.rule,
                quote: memory.quote,
                confirmed: memory.confirmed,
                pinned: memory.pinned,
                author: memory.author,
                author_name: memory.author_name,
                revision: memory.revision,
                updated_at: memory.updated_at,
                details,
            },
        };
        Ok(Record {
            project: project.map(|project| project.name.clone()),
            state: memory.state,
            paused: memory.paused,
            filed: memory.filed == Some(true),
            lapses_at,
            restricted,
            original: Some(original),
            write: MemoryWrite {
                text: memory.text,
                kind: Some(memory.kind),
                source: Some(memory.source),
                category: memory.category,
                tags: Some(memory.tags),
                key: memory.key,
                subjects: Some(named),
                purpose: memory.purpose,
                confidence: memory.confidence,
                importance: memory.importance,
                session: memory.session,
                observed_at: memory.observed_at,
                valid_until: memory.valid_until,
                expires_at: chosen_end,
                ..Default::default()
            },
            ..Record::new("mempane", "")
        })
    }
}
