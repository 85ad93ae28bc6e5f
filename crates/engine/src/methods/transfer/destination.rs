//! The projects, people and authors here that an import's records belong to.

use std::collections::HashMap;

use mempane_domain::{
    ActorId, AgentContent, Flavour, PersonContent, PersonId, ProjectContent, ProjectId, text, tidy_all,
};
use mempane_formats::{
    Record,
    export::{ExportedPerson, ExportedProject, Heading},
};
use mempane_protocol::{
    Access, ByProject, ErrorCode, Grant, IMPORT, ImportStart, NewProject, OWNER, PersonRef, Result, Rules,
    SYSTEM, SubjectRestrict,
};
use mempane_store::{agents, imports, memories, people};

use crate::{
    context::WriteContext,
    methods::{
        privacy::records,
        project::{self, rule_checks::check_rules},
    },
    rules::person,
};

/// By their ids in the file.
#[derive(Default)]
pub struct Destination {
    batch: String,
    is_move: bool,
    keeps_projects: bool,
    /// For records that name none.
    pub project: ProjectId,
    projects: HashMap<String, ProjectId>,
    people: HashMap<String, PersonId>,
    authors: HashMap<String, ActorId>,
}

impl Destination {
    pub fn new(cx: &WriteContext, batch: &str, options: &ImportStart) -> Result<Self> {
        let mut destination = Self {
            batch: batch.into(),
            is_move: options.keep_everything == Some(true),
            keeps_projects: options.keep_projects == Some(true),
            ..Default::default()
        };
        destination.project = match &options.new_project {
            Some(new) => destination.find_or_make(cx, new)?,
            None => cx.project(Some(&options.project))?.id.clone(),
        };
        Ok(destination)
    }

    fn make(&self, cx: &WriteContext, content: ProjectContent) -> Result<ProjectId> {
        self.claim(cx, project::insert(cx, content, Flavour::Ordinary)?)
    }

    fn claim(&self, cx: &WriteContext, project: ProjectId) -> Result<ProjectId> {
        imports::claim_project(cx.db, &self.batch, &project)?;
        Ok(project)
    }

    fn find_or_make(&self, cx: &WriteContext, new: &NewProject) -> Result<ProjectId> {
        if let Some(folder) = &new.path {
            if let Some(existing) = project::for_folder(cx, folder)? {
                return Ok(existing);
            }
            if let Some(made) = project::find_or_make_for_folder(cx, folder)? {
                return self.claim(cx, made);
            }
        }
        self.named(cx, ProjectContent { name: new.name.trim().into(), ..Default::default() })
    }

    fn named(&self, cx: &WriteContext, content: ProjectContent) -> Result<ProjectId> {
        match cx.project(Some(&content.name)) {
            Err(error) if error.code == ErrorCode::NotFound => self.make(cx, content),
            found => Ok(found?.id.clone()),
        }
    }

    pub fn project_for(&self, cx: &WriteContext, record: &Record) -> Result<ProjectId> {
        let original = record.original.as_ref();
        if let Some(moved) = original.and_then(|original| self.projects.get(&original.project)) {
            return Ok(moved.clone());
        }
        let Some(name) = record.project.as_ref().filter(|_| self.keeps_projects) else {
            return Ok(self.project.clone());
        };
        let (purpose, legal_basis) = original.map(|original| original.basis.clone()).unwrap_or_default();
        let remote = original.and_then(|original| original.remote.clone());
        self.named(
            cx,
            ProjectContent { name: name.trim().into(), purpose, legal_basis, remote, ..Default::default() },
        )
    }

    /// Takes in what Mempane's own export says before its memories. Returns the projects that kept their own rules.
    pub fn prepare(&mut self, cx: &WriteContext, heading: &Heading) -> Result<Vec<String>> {
        let mut unchanged = Vec::new();
        let moves_projects = self.is_move && self.keeps_projects;
        for project in heading.projects.iter().filter(|_| moves_projects) {
            if !self.projects.contains_key(&project.id) {
                let id = self.move_project(cx, project)?;
                unchanged.extend((!take_rules(cx, &id, project)?).then(|| project.name.clone()));
                self.projects.insert(project.id.clone(), id);
            }
        }
        let mut bearers = HashMap::<String, u32>::new();
        let name_of = |person: &ExportedPerson| text::canonical(person.name.as_deref().unwrap_or_default());
        heading.people.iter().for_each(|person| *bearers.entry(name_of(person)).or_default() += 1);
        for person in &heading.people {
            // The others are found by the names that their memories give, as in any import.
            let is_told_apart = self.is_move || person.restricted || bearers[&name_of(person)] > 1;
            if is_told_apart && !self.people.contains_key(&person.id) {
                let id = self.enrol(cx, person)?;
                self.people.insert(person.id.clone(), id);
            }
        }
        // Once all are there, so that a namesake's memories are known for that.
        for person in heading.people.iter().filter(|person| person.restricted) {
            restrict(cx, PersonRef::Known { id: self.people[&person.id].to_string() })?;
        }
        Ok(unchanged)
    }

    fn move_project(&self, cx: &WriteContext, from: &ExportedProject) -> Result<ProjectId> {
        let directory = cx.directory()?;
        let mut free =
            directory.projects.iter().filter(|own| !self.projects.values().any(|taken| *taken == own.id));
        let same_folder = free.clone().find(|own| {
            (own.personal && from.personal) || (from.path.is_some() && own.content.path == from.path)
        });
        let same_name = || {
            free.find(|own| {
                own.content.name == from.name && (own.content.path.is_none() || from.path.is_none())
            })
        };
        match same_folder.or_else(same_name) {
            Some(own) => Ok(own.id.clone()),
            None => self.make(
                cx,
                ProjectContent { name: from.name.clone(), path: from.path.clone(), ..Default::default() },
            ),
        }
    }

    /// Namesakes stay apart: two people of the file are never one person here.
    fn enrol(&self, cx: &WriteContext, from: &ExportedPerson) -> Result<PersonId> {
        let key = match (&from.external_id, &from.name) {
            (Some(external_id), _) => people::external_key(cx.db, external_id),
            (None, name) => people::name_key(cx.db, name.as_deref().unwrap_or_default()),
        };
        let mut candidates = Vec::new();
        for id in people::with_key(cx.db, key)? {
            let own = people::get(cx.db, &id)?.unwrap_or_default();
            let is_free = !self.people.values().any(|taken| *taken == id);
            candidates.extend(is_free.then_some((id, own)));
        }
        let (id, own) =
            candidates.into_iter().min_by_key(|(_, own)| own.external_id != from.external_id).unzip();
        let own = own.unwrap_or_default();
        // An alias widens what an erasure takes, so an ordinary file gives none but those that a restriction needs.
        let aliases = if self.is_move || from.restricted { from.aliases.clone() } else { vec![] };
        let content = PersonContent {
            name: own.name.or(from.name.clone()),
            external_id: own.external_id.or(from.external_id.clone()),
            aliases: tidy_all([own.aliases, aliases].concat()),
        };
        let content = cx.screen(content)?;
        let id = match id {
            Some(id) => people::replace(cx.db, &id, &content).map(|()| id)?,
            None => people::insert(cx.db, &content, cx.now)?,
        };
        if from.kept && self.is_move {
            people::keep(cx.db, &id)?;
        }
        Ok(id)
    }

    pub fn person(&self, original: &str) -> Option<&PersonId> {
        self.people.get(original)
    }

    /// An agent of another store has a name here, and no token or grant.
    pub fn author(&mut self, cx: &WriteContext, original: &str, name: Option<&str>) -> Result<ActorId> {
        if [OWNER, SYSTEM, IMPORT].contains(&original) {
            return Ok(ActorId::new(original));
        }
        if let Some(known) = self.authors.get(original) {
            return Ok(known.clone());
        }
        let grant = Grant { access: Access::Read, ..Default::default() };
        let content = AgentContent { name: name.unwrap_or(IMPORT).into(), grant };
        let (id, _) = agents::insert(cx.db, &cx.screen(content)?, true, cx.now)?;
        agents::revoke(cx.db, &id, cx.now)?;
        self.authors.insert(original.into(), id.clone());
        Ok(id)
    }
}

/// A restriction always travels: it only ever withholds.
pub fn restrict(cx: &WriteContext, subject: PersonRef) -> Result<()> {
    if !cx.directory()?.restricts(person::find(cx, &subject)?.as_slice()) {
        records::restrict(cx, SubjectRestrict { subject, restricted: true })?;
    }
    Ok(())
}

/// A project that has memories of its own keeps its rules, since the file's could erase them; it gains what they block.
/// False if its rules then differ from the file's.
fn take_rules(cx: &WriteContext, id: &ProjectId, from: &ExportedProject) -> Result<bool> {
    let mut content = cx.project(Some(id))?.content.clone();
    let own = content.rules.clone();
    let theirs = from.rules.clone().unwrap_or(content.rules.clone());
    check_rules(&theirs)?;
    content.remote = content.remote.or(from.remote.clone());
    content.purpose = content.purpose.or(from.purpose.clone());
    content.legal_basis = content.legal_basis.or(from.legal_basis.clone());
    if !memories::has_more_than(cx.db, id, 0)? {
        content.rules = theirs.clone();
        content.retention_set_on = cx.directory()?.today;
    }
    content.rules.blocked_words = tidy_all([own.blocked_words, theirs.blocked_words.clone()].concat());
    content.rules.blocked_sources = tidy_all([own.blocked_sources, theirs.blocked_sources.clone()].concat());
    let blocked = (content.rules.blocked_words.clone(), content.rules.blocked_sources.clone());
    let is_as_in_file =
        content.rules == Rules { blocked_words: blocked.0, blocked_sources: blocked.1, ..theirs };
    project::replace(cx, id, content)?;
    if from.paused {
        project::set_paused(cx, ByProject { project: Some(id.to_string()) }, true)?;
    }
    Ok(is_as_in_file)
}
