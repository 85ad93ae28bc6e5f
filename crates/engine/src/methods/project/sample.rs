//! A made-up project to look around in. Its memories take the gate like any others.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use mempane_domain::{AgentContent, Caller, Flavour, ProjectContent};
use mempane_protocol::{
    Access, Created, Grant, Kind, Language, MemoryWrite, PersonRef, ProjectSample, Result, Role, Source,
    SourceType,
};
use mempane_store::agents;

use crate::{context::WriteContext, methods::memory::write};

#[derive(serde::Deserialize)]
struct Wording {
    en: String,
    de: String,
}

#[derive(serde::Deserialize)]
struct Sample {
    name: Wording,
    purpose: Wording,
    legal_basis: Wording,
    agents: BTreeMap<String, Wording>,
    memories: Vec<Entry>,
}

#[derive(serde::Deserialize)]
struct Entry {
    by: String,
    #[serde(flatten)]
    text: Wording,
    source: SourceType,
    r#ref: Option<String>,
    kind: Option<Kind>,
    category: Option<String>,
    key: Option<String>,
    about: Option<String>,
    expires_in_days: Option<i64>,
    /// Positions of earlier entries.
    #[serde(default)]
    from: Vec<usize>,
}

pub fn create(cx: &WriteContext, params: ProjectSample) -> Result<Created> {
    if let Some(existing) = cx.directory()?.projects.iter().find(|project| project.sample) {
        return Ok(Created { id: existing.id.to_string() });
    }
    let sample: Sample = serde_json::from_str(include_str!("sample.json")).expect("the sample is valid");
    let word =
        |wording: Wording| if params.language == Some(Language::German) { wording.de } else { wording.en };
    let content = ProjectContent {
        name: word(sample.name),
        purpose: Some(word(sample.purpose)),
        legal_basis: Some(word(sample.legal_basis)),
        ..Default::default()
    };
    let project = super::insert(cx, content, Flavour::Sample)?;
    let mut authors = BTreeMap::new();
    for (role, name) in sample.agents {
        let grant = Grant {
            access: Access::Write,
            projects: vec![project.to_string()],
            may_claim_record: true,
            ..Default::default()
        };
        let (id, _) =
            agents::insert(cx.db, &cx.screen(AgentContent { name: word(name), grant })?, true, cx.now)?;
        authors.insert(role, Caller::new(Role::Agent, &id));
    }
    let mut ids: Vec<Option<String>> = Vec::new();
    for entry in sample.memories {
        let params = MemoryWrite {
            project: Some(project.to_string()),
            text: word(entry.text),
            kind: entry.kind,
            source: Some(Source { r#type: entry.source, r#ref: entry.r#ref }),
            category: entry.category,
            key: entry.key,
            subjects: entry.about.map(|name| vec![PersonRef::IdOrName(name)]),
            expires_at: entry.expires_in_days.map(|days| cx.now + TimeDelta::days(days)),
            derived_from: Some(entry.from.iter().filter_map(|position| ids[*position].clone()).collect()),
            ..Default::default()
        };
        ids.push(write::write(&cx.acting_as(authors.get(&entry.by).unwrap_or(cx.caller)), params)?.id);
    }
    Ok(Created { id: project.into() })
}
