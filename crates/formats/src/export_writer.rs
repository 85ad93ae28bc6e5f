//! Writes an export a memory at a time.

use std::{collections::HashSet, rc::Rc};

use chrono::SecondsFormat;
use mempane_protocol::{ExportFormat, Memory, Person, Time, json};

use crate::{
    export::{ExportedMemory, ExportedPerson, ExportedProject, VERSION},
    page, spreadsheet,
};

/// A clone goes on from the same place.
#[derive(Clone)]
pub struct ExportWriter {
    format: ExportFormat,
    projects: Rc<[ExportedProject]>,
    people: Rc<[ExportedPerson]>,
    restricted: Rc<HashSet<String>>,
    written: u32,
    /// In Markdown: the project and the category whose headings were written last.
    section: Option<(String, Option<String>)>,
}

impl ExportWriter {
    pub fn new(format: ExportFormat, projects: Vec<ExportedProject>, people: Vec<ExportedPerson>) -> Self {
        let restricted = people.iter().filter(|person| person.restricted).map(|person| person.id.clone());
        let restricted = Rc::new(restricted.collect());
        Self {
            format,
            projects: projects.into(),
            people: people.into(),
            restricted,
            written: 0,
            section: None,
        }
    }

    pub fn written(&self) -> u32 {
        self.written
    }

    pub fn opening(&self, now: Time) -> String {
        match self.format {
            ExportFormat::Json => {
                let projects = json(&&*self.projects);
                let people = json(&&*self.people);
                let version =
                    format!("\"format\":\"mempane\",\"version\":{VERSION},\"exported_at\":{}", json(&now));
                format!("{{{version},\"projects\":{projects},\"people\":{people},\"memories\":[\n")
            }
            ExportFormat::Csv => spreadsheet::header(COLUMNS),
            ExportFormat::Markdown => String::new(),
        }
    }

    /// For Markdown, memories come by project and category.
    pub fn memory(&mut self, exported: &ExportedMemory) -> String {
        let memory = &exported.memory;
        let project = self.projects.iter().find(|project| project.id == memory.project);
        let project = project.map(|project| project.name.clone());
        let restricted = names(memory.subjects.iter().filter(|person| self.restricted.contains(&person.id)));
        self.written += 1;
        match self.format {
            // A memory to a line, so that a problem has a line and a change is a short diff.
            ExportFormat::Json => format!("{}{}", if self.written > 1 { ",\n" } else { "" }, json(exported)),
            ExportFormat::Csv => spreadsheet::rows([row(memory, project, restricted)]),
            ExportFormat::Markdown => {
                self.headings(memory, &project.unwrap_or_default()) + &page::line(memory, &restricted)
            }
        }
    }

    fn headings(&mut self, memory: &Memory, project: &str) -> String {
        let category = || page::category_heading(memory.category.as_deref());
        match self.section.replace((memory.project.clone(), memory.category.clone())) {
            Some((last, last_category)) if last == memory.project && last_category == memory.category => {
                String::new()
            }
            Some((last, _)) if last == memory.project => category(),
            Some(_) => format!("\n{}{}", page::project_heading(project), category()),
            None => page::project_heading(project) + &category(),
        }
    }

    pub fn closing(&self) -> String {
        match self.format {
            ExportFormat::Json => "\n]}\n".into(),
            ExportFormat::Markdown if self.written == 0 => {
                self.projects.iter().map(|project| page::project_heading(&project.name)).collect()
            }
            ExportFormat::Csv | ExportFormat::Markdown => String::new(),
        }
    }
}

fn names<'a>(people: impl Iterator<Item = &'a Person>) -> String {
    people
        .filter_map(|person| person.name.clone().or(person.external_id.clone()))
        .collect::<Vec<_>>()
        .join("; ")
}

const COLUMNS: [&str; 20] = [
    "text",
    "project",
    "kind",
    "state",
    "paused",
    "confirmed",
    "source",
    "source_ref",
    "author",
    "category",
    "tags",
    "key",
    "people",
    "created_at",
    "observed_at",
    "expires_at",
    "review_at",
    "id",
    "expires_because",
    "restricted",
];

fn row(memory: &Memory, project: Option<String>, restricted: String) -> [String; COLUMNS.len()] {
    let time = |time: Option<Time>| time.map(|time| time.to_rfc3339_opts(SecondsFormat::AutoSi, true));
    let cells = [
        Some(memory.text.clone()),
        project,
        Some(memory.kind.to_string()),
        Some(memory.state.to_string()),
        Some(memory.paused.to_string()),
        Some(memory.confirmed.to_string()),
        Some(memory.source.r#type.to_string()),
        memory.source.r#ref.clone(),
        memory.author_name.clone().or(Some(memory.author.clone())),
        memory.category.clone().filter(|_| memory.filed.is_none()),
        Some(memory.tags.join(", ")),
        memory.key.clone(),
        Some(names(memory.subjects.iter())),
        time(Some(memory.created_at)),
        time(memory.observed_at),
        time(memory.expires_at),
        time(memory.review_at),
        Some(memory.id.clone()),
        memory.expiry.map(|why| why.to_string()),
        Some(restricted),
    ];
    cells.map(Option::unwrap_or_default)
}
