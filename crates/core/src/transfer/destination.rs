//! The projects, people and authors here that an import's records belong to.

use std::collections::HashMap;

use mempane_formats::{
    Record,
    export::{ExportedPerson, ExportedProject, Heading},
};
use mempane_protocol::{
    Access, ByProject, ErrorCode, Grant, IMPORT, ImportStart, NewProject, OWNER, PersonRef, Result, SYSTEM,
    SubjectRestrict,
};

use crate::{
    gate,
    memory::tidy_all,
    op::Op,
    person, privacy,
    project::{self, settings::check_rules},
    store::{
        agents::{self, AgentContent},
        micros,
        people::{self, PersonContent},
        projects::{Flavour, ProjectContent},
    },
    text,
};

/// By their ids in the file.
#[derive(Default)]
pub struct Destination {
    batch: String,
    is_move: bool,
    keeps_projects: bool,
    /// For records that name none.
    pub project: String,
    projects: HashMap<String, String>,
    people: HashMap<String, String>,
    authors: HashMap<String, String>,
}

impl Destination {
    pub fn new(op: &Op, batch: &str, options: &ImportStart) -> Result<Self> {
        let mut destination = Self {
            batch: batch.into(),
            is_move: options.keep_everything == Some(true),
            keeps_projects: options.keep_projects == Some(true),
            ..Default::default()
        };
        destination.project = match &options.new_project {
            Some(new) => destination.find_or_make(op, new)?,
            None => op.project(Some(&options.project))?.id.clone(),
        };
        Ok(destination)
    }

    fn make(&self, op: &Op, content: ProjectContent) -> Result<String> {
        self.claim(op, project::insert(op, content, Flavour::Ordinary)?)
    }

    fn claim(&self, op: &Op, project: String) -> Result<String> {
        op.db.run("UPDATE projects SET made_by_import = ? WHERE id = ?", [&self.batch, &project])?;
        Ok(project)
    }

    fn find_or_make(&self, op: &Op, new: &NewProject) -> Result<String> {
        if let Some(folder) = &new.path {
            if let Some(existing) = project::for_folder(op, folder, false)? {
                return Ok(existing);
            }
            if let Some(made) = project::for_folder(op, folder, true)? {
                return self.claim(op, made);
            }
        }
        self.named(op, ProjectContent { name: new.name.trim().into(), ..Default::default() })
    }

    fn named(&self, op: &Op, content: ProjectContent) -> Result<String> {
        match op.project(Some(&content.name)) {
            Err(error) if error.code == ErrorCode::NotFound => self.make(op, content),
            found => Ok(found?.id.clone()),
        }
    }

    pub fn project_for(&self, op: &Op, record: &Record) -> Result<String> {
        let original = record.original.as_ref();
        if let Some(moved) = original.and_then(|original| self.projects.get(&original.project)) {
            return Ok(moved.clone());
        }
        let Some(name) = record.project.as_ref().filter(|_| self.keeps_projects) else {
            return Ok(self.project.clone());
        };
        let (purpose, legal_basis) = original.map(|original| original.basis.clone()).unwrap_or_default();
        self.named(
            op,
            ProjectContent { name: name.trim().into(), purpose, legal_basis, ..Default::default() },
        )
    }

    /// Takes in what Mempane's own export says before its memories. Returns the projects that kept their own rules.
    pub fn prepare(&mut self, op: &Op, heading: &Heading) -> Result<Vec<String>> {
        let (mut unchanged, moves_projects) = (Vec::new(), self.is_move && self.keeps_projects);
        for project in heading.projects.iter().filter(|_| moves_projects) {
            if !self.projects.contains_key(&project.id) {
                let id = self.move_project(op, project)?;
                unchanged.extend((!take_rules(op, &id, project)?).then(|| project.name.clone()));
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
                let id = self.enrol(op, person)?;
                self.people.insert(person.id.clone(), id);
            }
        }
        // Once all are there, so that a namesake's memories are known for that.
        for person in heading.people.iter().filter(|person| person.restricted) {
            restrict(op, PersonRef::Known { id: self.people[&person.id].clone() })?;
        }
        Ok(unchanged)
    }

    fn move_project(&self, op: &Op, from: &ExportedProject) -> Result<String> {
        let directory = op.directory()?;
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
                op,
                ProjectContent { name: from.name.clone(), path: from.path.clone(), ..Default::default() },
            ),
        }
    }

    /// Namesakes stay apart: two people of the file are never one person here.
    fn enrol(&self, op: &Op, from: &ExportedPerson) -> Result<String> {
        let key = match (&from.external_id, &from.name) {
            (Some(external_id), _) => people::external_key(op.db, external_id),
            (None, name) => people::name_key(op.db, name.as_deref().unwrap_or_default()),
        };
        let mut candidates = Vec::new();
        for id in people::with_key(op.db, key)? {
            let own = people::get(op.db, &id)?.unwrap_or_default();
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
        let content = gate::screen_label(op.db, content)?;
        let id = match id {
            Some(id) => people::replace(op.db, &id, &content).map(|()| id)?,
            None => people::insert(op.db, &content, op.now)?,
        };
        op.db.run("UPDATE people SET kept = kept OR ? WHERE id = ?", (from.kept && self.is_move, &id))?;
        Ok(id)
    }

    pub fn person(&self, original: &str) -> Option<&String> {
        self.people.get(original)
    }

    /// An agent of another store has a name here, and no token or grant.
    pub fn author(&mut self, op: &Op, original: &str, name: Option<&str>) -> Result<String> {
        if [OWNER, SYSTEM, IMPORT].contains(&original) {
            return Ok(original.into());
        }
        if let Some(known) = self.authors.get(original) {
            return Ok(known.clone());
        }
        let grant = Grant { access: Access::Read, ..Default::default() };
        let content = AgentContent { name: name.unwrap_or(IMPORT).into(), grant };
        let (id, _) = agents::insert(op.db, &gate::screen_label(op.db, content)?, true, op.now)?;
        op.db.run("UPDATE agents SET revoked_at = ? WHERE id = ?", (micros(op.now), &id))?;
        self.authors.insert(original.into(), id.clone());
        Ok(id)
    }
}

/// A restriction always travels: it only ever withholds.
pub fn restrict(op: &Op, subject: PersonRef) -> Result<()> {
    if !op.directory()?.restricts(person::find(op, &subject)?.as_slice()) {
        privacy::people::restrict(op, SubjectRestrict { subject, restricted: true })?;
    }
    Ok(())
}

/// A project that has memories of its own keeps its rules, since the file's could erase them; it gains what they block.
/// False if its rules then differ from the file's.
fn take_rules(op: &Op, id: &str, from: &ExportedProject) -> Result<bool> {
    let mut content = op.project(Some(id))?.content.clone();
    let (own, theirs) = (content.rules.clone(), from.rules.clone().unwrap_or(content.rules.clone()));
    check_rules(&theirs)?;
    content.purpose = content.purpose.or(from.purpose.clone());
    content.legal_basis = content.legal_basis.or(from.legal_basis.clone());
    if !op.db.exists("SELECT 1 FROM memories WHERE project = ?", [id])? {
        (content.rules, content.retention_set_on) = (theirs.clone(), op.directory()?.today);
    }
    content.rules.blocked_words = tidy_all([own.blocked_words, theirs.blocked_words.clone()].concat());
    content.rules.blocked_sources = tidy_all([own.blocked_sources, theirs.blocked_sources.clone()].concat());
    let blocked = (content.rules.blocked_words.clone(), content.rules.blocked_sources.clone());
    let is_as_in_file = content.rules
        == mempane_protocol::Rules { blocked_words: blocked.0, blocked_sources: blocked.1, ..theirs };
    project::replace(op, id, content)?;
    if from.paused {
        project::set_paused(op, ByProject { project: Some(id.into()) }, true)?;
    }
    Ok(is_as_in_file)
}
