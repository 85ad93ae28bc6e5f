//! The one check that every read passes before anything is ranked.

use std::{ops::Deref, sync::Arc};

use foldhash::HashSet;
use mempane_protocol::{Result, Role, Time, Withheld};

use crate::{
    caller::Caller,
    directory::Directory,
    ids::PersonId,
    labels::is_among,
    lifetime,
    metadata::Metadata,
    reach::Reach,
    records::{AgentRow, ProjectRow, Record},
    time::micros,
};

/// A memory that a `Scope` has admitted. Replies are made from these alone.
///
/// ```
/// # use mempane_domain::{Record, Scope, Visible};
/// fn look(scope: &Scope, record: Record) -> Option<Visible> {
///     scope.admit(record)
/// }
/// ```
///
/// There is no other way to one,
///
/// ```compile_fail
/// # use mempane_domain::{Record, Scope, Visible};
/// fn look(scope: &Scope, record: Record) -> Option<Visible> {
///     Some(Visible(record))
/// }
/// ```
///
/// and what it holds cannot be exchanged.
///
/// ```compile_fail
/// # use mempane_domain::{Record, Visible};
/// fn exchange(visible: &mut Visible, record: Record) {
///     **visible = record;
/// }
/// ```
#[derive(Clone)]
pub struct Visible(Record);

impl Visible {
    pub fn into_record(self) -> Record {
        self.0
    }

    /// Gives it the dates that being read gives it. Returns whether they are new, and have to be stored.
    pub fn renew_by_use(&mut self, directory: &Directory, now: Time) -> bool {
        let is_renewed = lifetime::note_use(&mut self.0, directory.today, now);
        if is_renewed {
            lifetime::work_out_dates(&mut self.0, directory, now);
        }
        is_renewed
    }
}

impl Deref for Visible {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    /// What agents are given: recall, and every read by an agent.
    Serving,
    /// Every state, for the owner and auditors.
    Inspecting,
}

/// What the store knows of a caller, beyond its grant.
#[derive(Default)]
pub struct Purview {
    /// The id of the person that the connection is bound to, once they are known.
    pub bound_person: Option<PersonId>,
    /// The numbers of the memories that this agent asked to forget.
    pub forgotten: HashSet<i64>,
}

pub struct Scope {
    pub projects: Vec<Arc<ProjectRow>>,
    directory: Arc<Directory>,
    agent: Option<Arc<AgentRow>>,
    /// For a connection that is bound to a person: their id, if they are known yet.
    person: Option<Option<PersonId>>,
    stance: Stance,
    heeds_switches: bool,
    /// What this agent asked to forget.
    forgotten: HashSet<i64>,
    pub now: i64,
}

impl Scope {
    /// Projects that the caller does not reach are left out.
    pub fn new(
        directory: Arc<Directory>,
        caller: &Caller,
        purview: Purview,
        mut projects: Vec<Arc<ProjectRow>>,
        stance: Stance,
        now: Time,
    ) -> Result<Self> {
        let reach = Reach { directory: &directory, caller };
        let reachable = reach.projects()?;
        projects.retain(|project| reachable.iter().any(|own| own.n == project.n));
        Ok(Self {
            projects,
            agent: reach.agent()?,
            person: caller.subject.is_some().then_some(purview.bound_person),
            stance: if caller.role == Role::Agent { Stance::Serving } else { stance },
            heeds_switches: true,
            forgotten: purview.forgotten,
            now: micros(now),
            directory,
        })
    }

    pub fn admit(&self, record: Record) -> Option<Visible> {
        self.admits_record(&record).then_some(Visible(record))
    }

    pub fn admit_all(&self, records: impl IntoIterator<Item = Record>) -> Vec<Visible> {
        records.into_iter().filter_map(|record| self.admit(record)).collect()
    }

    /// For the ids in a write, which the gate goes on to refuse with the pause as its reason.
    pub fn ignoring_switches(self) -> Self {
        Self { heeds_switches: false, ..self }
    }

    pub fn is_serving(&self) -> bool {
        self.stance == Stance::Serving
    }

    /// Why the caller does not get this memory, if it does not.
    #[inline]
    pub fn withholds(&self, meta: &Metadata) -> Option<Withheld> {
        let attributes = &*meta.attributes;
        let Some(project) = self.granted_project(meta) else { return Some(Withheld::Grant) };
        if !self.is_serving() {
            return None;
        }
        if self.heeds_switches && self.is_paused(project) {
            return Some(Withheld::AllPaused);
        }
        let is_forgotten = || !self.forgotten.is_empty() && self.forgotten.contains(&meta.n);
        self.directory
            .withholds(meta.n, meta.state_at(self.now), attributes.paused, &attributes.subjects)
            .or(attributes.is_unapproved.then_some(Withheld::Unapproved))
            .or_else(|| is_forgotten().then_some(Withheld::Forgotten))
    }

    #[inline]
    pub fn admits(&self, meta: &Metadata) -> bool {
        self.withholds(meta).is_none()
    }

    /// Within the grant, in whatever state. The gate compares a write with these alone.
    pub fn covers(&self, record: &Record) -> bool {
        self.granted_project(&self.metadata_of(record)).is_some()
    }

    pub fn covers_metadata(&self, meta: &Metadata) -> bool {
        self.granted_project(meta).is_some()
    }

    #[inline]
    fn granted_project(&self, meta: &Metadata) -> Option<&ProjectRow> {
        let attributes = &*meta.attributes;
        let project = self.projects.iter().find(|project| project.n == attributes.project)?;
        let within = |allowed: &Option<Vec<String>>, own: Option<&String>, inherited: &[String]| {
            allowed.as_ref().is_none_or(|allowed| {
                own.is_some() && own.into_iter().chain(inherited).all(|label| is_among(label, allowed))
            })
        };
        let granted = self.agent.as_ref().map(|agent| &agent.content.grant).is_none_or(|grant| {
            let purpose = attributes.purpose.as_ref().or(project.content.purpose.as_ref());
            within(
                &grant.categories,
                attributes.category.as_ref().filter(|_| !attributes.filed),
                &attributes.inherited_categories,
            ) && within(&grant.purposes, purpose, &attributes.inherited_purposes)
        });
        (granted && self.may_hear_of(&attributes.subjects)).then_some(project)
    }

    /// A connection that is bound to a person hears of nobody else.
    #[inline]
    pub fn may_hear_of(&self, people: &[PersonId]) -> bool {
        self.person.as_ref().is_none_or(|bound| people.iter().all(|person| Some(person) == bound.as_ref()))
    }

    #[inline]
    pub fn is_paused(&self, project: &ProjectRow) -> bool {
        self.directory.paused || project.paused || self.agent.as_ref().is_some_and(|agent| agent.paused)
    }

    pub fn metadata_of(&self, record: &Record) -> Metadata {
        Metadata::of(record, self.directory.project(&record.project).map_or(-1, |project| project.n))
    }

    pub fn admits_record(&self, record: &Record) -> bool {
        self.admits(&self.metadata_of(record))
    }
}
