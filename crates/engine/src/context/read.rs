//! A call's view of the store: its connection, its caller and its instant.

use std::sync::Arc;

use mempane_domain::{
    ActorId, AgentRow, Caller, Directory, MemoryId, ProjectId, ProjectRow, Purview, Reach, Record, Scope,
    Stance, Visible,
};
use mempane_gate::{
    Label,
    judge::{self, Screened},
};
use mempane_protocol::{Event, Result, Role, Rule, Time, errors};
use mempane_store::{ReadDb, audit_log::mentions, directory, files::Location, memories, reviews};

use super::{
    attempt::{Attempt, Committed, Host, Meaning, Prerequisite, Restart, Seat},
    trail::{Notice, Visit},
};
use crate::{
    indexes::{self, Fit, Indexed},
    progress::Progress,
};

/// Building an index of more memories than this would keep the writer for too long.
const BUILT_IN_PASSING: u32 = 1_000;

#[derive(Clone, Copy)]
pub struct ReadContext<'a> {
    pub db: &'a ReadDb,
    pub caller: &'a Caller,
    pub now: Time,
    pub(super) attempt: &'a Attempt<'a>,
}

impl<'a> ReadContext<'a> {
    pub fn new(db: &'a ReadDb, caller: &'a Caller, now: Time, attempt: &'a Attempt<'a>) -> Self {
        Self { db, caller, now, attempt }
    }

    pub fn acting_as<'b>(&self, caller: &'b Caller) -> ReadContext<'b>
    where
        'a: 'b,
    {
        ReadContext { caller, ..*self }
    }

    /// The same call, looking into a backup. It has no indexes there.
    pub fn in_backup<T>(&self, backup: &ReadDb, work: impl FnOnce(&ReadContext) -> Result<T>) -> Result<T> {
        let committed =
            Committed { version: 0, withdrawals: 0, directory: Arc::new(directory::load(backup)?) };
        let Attempt { resident, progress, meaning, .. } = self.attempt;
        let attempt = Attempt::new(resident, &committed, Seat::Snapshot, progress, meaning);
        work(&ReadContext::new(backup, self.caller, self.now, &attempt))
    }

    pub fn is_owner(&self) -> bool {
        self.caller.is_owner()
    }

    pub fn directory(&self) -> Result<Arc<Directory>> {
        self.attempt.current_directory()
    }

    pub fn progress(&self) -> &'a Arc<Progress> {
        self.attempt.progress
    }

    pub fn meaning(&self) -> &'a Meaning {
        self.attempt.meaning
    }

    pub fn location(&self) -> &'a Location {
        &self.attempt.resident.location
    }

    pub fn host(&self) -> Host {
        self.attempt.resident.host.get().cloned().unwrap_or_default()
    }

    pub fn open_connections(&self, agent: &ActorId) -> u32 {
        self.attempt.resident.connections.lock().get(agent).copied().unwrap_or(0)
    }

    pub fn is_switched_off(&self, client: &str) -> bool {
        self.attempt.resident.files.switched_off.lock().iter().any(|own| own == client)
    }

    pub fn screen<T: Label>(&self, value: T) -> Result<Screened<T>> {
        judge::label(value, &self.directory()?.allowed_values)
    }
}

/// What the caller may reach.
impl ReadContext<'_> {
    pub fn with_reach<T>(&self, ask: impl FnOnce(Reach) -> Result<T>) -> Result<T> {
        ask(Reach { directory: &*self.directory()?, caller: self.caller })
    }

    pub fn agent(&self) -> Result<Option<Arc<AgentRow>>> {
        self.with_reach(|reach| reach.agent())
    }

    pub fn require_right_to_change(&self) -> Result<()> {
        self.with_reach(|reach| reach.require_right_to_change())
    }

    pub fn pause_in_force(&self, project: &ProjectRow) -> Result<Option<Rule>> {
        self.with_reach(|reach| reach.pause_in_force(project))
    }

    pub fn projects(&self) -> Result<Vec<Arc<ProjectRow>>> {
        self.with_reach(|reach| reach.projects())
    }

    pub fn project(&self, reference: Option<&str>) -> Result<Arc<ProjectRow>> {
        self.with_reach(|reach| reach.project(reference))
    }

    /// Personal, for a caller that is to leave it alone.
    pub fn spared_project(&self) -> Result<Option<ProjectId>> {
        let directory = self.directory()?;
        let personal = directory.projects.iter().find(|project| project.personal);
        Ok(personal.filter(|_| self.caller.leaves_out_personal).map(|project| project.id.clone()))
    }

    pub fn one_or_all_projects(&self, reference: Option<&str>) -> Result<Vec<Arc<ProjectRow>>> {
        if reference.is_some() { Ok(vec![self.project(reference)?]) } else { self.projects() }
    }

    pub fn project_ids(&self, reference: Option<&str>) -> Result<Vec<ProjectId>> {
        Ok(self.one_or_all_projects(reference)?.iter().map(|project| project.id.clone()).collect())
    }
}

/// What the caller may see.
impl ReadContext<'_> {
    pub fn serving(&self, projects: Vec<Arc<ProjectRow>>) -> Result<Scope> {
        self.scope(projects, Stance::Serving)
    }

    /// An agent is still only served.
    pub fn inspecting(&self, projects: Vec<Arc<ProjectRow>>) -> Result<Scope> {
        self.scope(projects, Stance::Inspecting)
    }

    /// For reads by id, which may be in any project that the caller reaches.
    pub fn everywhere(&self) -> Result<Scope> {
        self.inspecting(self.projects()?)
    }

    /// For showing what an action takes with it. The owner is shown that even where their connection is narrowed.
    pub fn for_previews(&self) -> Result<Scope> {
        if self.is_owner() { self.acting_as(&Caller::owner()).everywhere() } else { self.everywhere() }
    }

    fn scope(&self, projects: Vec<Arc<ProjectRow>>, stance: Stance) -> Result<Scope> {
        let is_agent = self.caller.role == Role::Agent;
        let forgotten = if is_agent { reviews::forgotten_by(self.db, &self.caller.actor)? } else { vec![] };
        let purview =
            Purview { bound_person: self.bound_person()?, forgotten: forgotten.into_iter().collect() };
        Scope::new(self.directory()?, self.caller, purview, projects, stance, self.now)
    }

    pub fn find_memory(&self, scope: &Scope, id: &str) -> Result<Option<Visible>> {
        Ok(memories::get(self.db, &MemoryId::new(id))?.and_then(|record| scope.admit(record)))
    }

    /// A memory that the caller may not see is exactly like one that does not exist.
    pub fn memory(&self, scope: &Scope, id: &str) -> Result<Visible> {
        self.find_memory(scope, id)?.ok_or_else(errors::no_such_memory)
    }

    /// All of a project's memories, in the order written. It counts as progress, and can be cancelled.
    pub fn each_memory(
        &self,
        project: &ProjectId,
        mut visit: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let all = memories::count_in(self.db, project)? as usize;
        let mut done = 0;
        memories::each_in(self.db, project, |record| {
            done += 1;
            self.progress().advance(done, all)?;
            visit(record)
        })
    }
}

/// What is kept in memory, or done after the fact.
impl ReadContext<'_> {
    pub fn indexes(&self, projects: &[Arc<ProjectRow>]) -> Result<Indexed> {
        let Attempt { resident, seat, version, restarts_left, .. } = self.attempt;
        if *restarts_left > 0 && !matches!(seat, Seat::Snapshot) {
            for project in projects.iter().filter(|project| !resident.indexes.is_loaded(&project.id)) {
                if memories::has_more_than(self.db, &project.id, BUILT_IN_PASSING)? {
                    return self.attempt.start_again(Restart::After(Prerequisite::Indexes(projects.into())));
                }
            }
        }
        if let Seat::Writer(db) = seat {
            return resident.indexes.for_writer(db, projects, &mut self.attempt.uncommitted.borrow_mut());
        }
        match resident.indexes.for_reader(self.db, *version, projects)? {
            (fit, Some(indexed)) if fit == Fit::Exact || *restarts_left == 0 => Ok(indexed),
            _ => self.attempt.start_again(Restart::Outdated),
        }
    }

    /// Builds a project's index afresh, and discards the one in use if that differs. False if it did.
    pub fn verify_index(&self, project: &Arc<ProjectRow>) -> Result<bool> {
        let indexes = &self.attempt.resident.indexes;
        let version = self.attempt.version;
        let (_, Some(indexed)) = indexes.for_reader(self.db, version, std::slice::from_ref(project))? else {
            return Ok(true);
        };
        let in_use = indexed.of(project).summary();
        drop(indexed);
        // A project that is being written to cannot be compared.
        let is_sound = in_use == indexes::build(self.db, project)?.summary()
            || indexes.has_changed_since(&project.id, version);
        if !is_sound {
            indexes.discard(&project.id, version);
        }
        Ok(is_sound)
    }

    /// For finding audit rows by a memory or a session, and for counts of reads.
    pub fn require_mentions(&self) -> Result<()> {
        match self.attempt.seat {
            Seat::Writer(db) => {
                while mentions::index_some(db, &*self.directory()?)? {}
                Ok(())
            }
            _ if self.attempt.has_mentions => Ok(()),
            _ if !mentions::is_behind(self.db)? && self.attempt.resident.waiting_rows.lock().is_empty() => {
                Ok(())
            }
            _ => self.attempt.start_again(Restart::After(Prerequisite::Mentions)),
        }
    }

    /// For memories that are being handed out. An auditor's look is no use.
    pub fn note_reads(&self, served: &mut [Visible]) -> Result<()> {
        let directory = self.directory()?;
        for memory in served.iter_mut().filter(|_| self.caller.role != Role::Auditor) {
            if memory.renew_by_use(&directory, self.now) {
                self.note_visit(Visit::Memory { id: memory.id.clone(), at: self.now });
            }
        }
        Ok(())
    }

    pub fn note_hello(&self, agent: &ActorId) {
        self.note_visit(Visit::Hello { agent: agent.clone(), at: self.now });
        self.attempt.trail.borrow_mut().notices.push(Notice::Inspectors(Event::Agents));
    }

    pub(super) fn note_visit(&self, visit: Visit) {
        self.attempt.trail.borrow_mut().visits.push(visit);
    }
}
