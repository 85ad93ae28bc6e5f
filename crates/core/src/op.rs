//! One call's context: its transaction, its caller and its instant.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::HashMap,
    sync::Arc,
};

use mempane_protocol::{Access, Error, Result, Role, Time};

use crate::{
    caller::{Caller, unauthenticated},
    catalog::Catalog,
    directory::Directory,
    events::Notice,
    gate::Throttle,
    store::{Db, agents::AgentRow, projects::ProjectRow},
};

/// What outlives a call without being stored.
#[derive(Default)]
pub struct Shared {
    pub catalog: RefCell<Catalog>,
    pub directory: RefCell<Option<Arc<Directory>>>,
    pub notices: RefCell<Vec<Notice>>,
    pub throttle: RefCell<Throttle>,
    pub custody: crate::custody::Custody,
    /// For the call in hand.
    pub senses: Vec<crate::Sense>,
    pub recall_notice: Option<String>,
    /// How many each agent has open.
    pub connections: RefCell<HashMap<String, u32>>,
    /// While it is `Some`, it gets a copy of each audit row, in case the commit finds no room.
    pub log_copy: RefCell<Option<Vec<crate::audit::chain::Row>>>,
    /// Erased text may still be in the write-ahead log.
    pub log_holds_erased: Cell<bool>,
}

#[derive(Clone, Copy)]
pub struct Op<'a> {
    pub db: &'a Db,
    pub caller: &'a Caller,
    pub now: Time,
    pub shared: &'a Shared,
}

impl<'a> Op<'a> {
    pub fn acting_as<'b>(&self, caller: &'b Caller) -> Op<'b>
    where
        'a: 'b,
    {
        Op { caller, ..*self }
    }

    pub fn is_owner(&self) -> bool {
        self.caller.role == Role::Owner
    }

    pub fn directory(&self) -> Result<Arc<Directory>> {
        let mut cached = self.shared.directory.borrow_mut();
        if self.db.with_changes(|changes| std::mem::take(&mut changes.directory)) {
            *cached = None;
        }
        match &*cached {
            Some(directory) => Ok(Arc::clone(directory)),
            None => Ok(Arc::clone(cached.insert(Arc::new(Directory::load(self.db)?)))),
        }
    }

    /// Up to date, with these projects loaded. Let go of it before asking for it again.
    pub fn catalog(&self, projects: &[Arc<ProjectRow>]) -> Result<Ref<'a, Catalog>> {
        self.shared.catalog.borrow_mut().prepare(self.db, projects.iter().map(|project| &**project))?;
        Ok(self.shared.catalog.borrow())
    }

    pub fn notify(&self, notice: Notice) {
        self.shared.notices.borrow_mut().push(notice);
    }

    /// Undoes what `work` changed if it fails or its answer is not to be kept. The transaction stays open.
    pub fn keep_if<T>(&self, work: impl FnOnce() -> Result<T>, keep: impl FnOnce(&T) -> bool) -> Result<T> {
        let (rows, notices) = (self.shared.catalog.borrow().mark(), self.shared.notices.borrow().len());
        self.db.run("SAVEPOINT attempt", [])?;
        let result = work();
        if !result.as_ref().is_ok_and(keep) {
            // After a full disk the whole transaction is gone, and the first error is the one to report.
            if let Err(error) = self.db.run("ROLLBACK TO attempt", []) {
                return result.and(Err(error));
            }
            self.rolled_back_to(rows, notices);
        }
        self.db.run("RELEASE attempt", [])?;
        result
    }

    /// Does the work for its answer alone, and undoes it.
    pub fn rehearse<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.keep_if(work, |_| false)
    }

    pub fn rolled_back_to(&self, rows: usize, notices: usize) {
        self.shared.catalog.borrow_mut().rolled_back_to(rows, self.db);
        self.shared.notices.borrow_mut().truncate(notices);
        self.shared.directory.take();
    }

    /// The caller's grant as it is now; `None` for the owner.
    pub fn agent(&self) -> Result<Option<Arc<AgentRow>>> {
        if self.is_owner() {
            return Ok(None);
        }
        match self.directory()?.agent(&self.caller.actor) {
            Some(auditor) if auditor.paused && self.caller.role == Role::Auditor => {
                Err(Error::denied("This auditor's token is paused."))
            }
            Some(agent) if agent.revoked_at.is_none() => Ok(Some(Arc::clone(agent))),
            _ => Err(unauthenticated("The token was revoked.")),
        }
    }

    pub fn require_write_access(&self) -> Result<()> {
        match self.agent()? {
            Some(agent) if agent.content.grant.access != Access::Write => Err(Error::denied(
                "This token may read but not write. The owner can change that under Agents.",
            )),
            _ => Ok(()),
        }
    }

    /// For erasing and closing, which the gate does not see.
    pub fn require_right_to_change(&self) -> Result<()> {
        if self.caller.incognito {
            return Err(Error::denied("This connection is incognito, so it changes nothing."));
        }
        self.require_write_access()
    }

    /// Every project that the caller may reach.
    pub fn projects(&self) -> Result<Vec<Arc<ProjectRow>>> {
        let (agent, caller) = (self.agent()?, self.caller);
        let reachable = |project: &&Arc<ProjectRow>| {
            let granted = agent.as_ref().map(|agent| &agent.content.grant).is_none_or(|grant| {
                grant.projects.contains(&project.id)
                    || (grant.folder && caller.folder_project.as_ref() == Some(&project.id))
            });
            granted
                && caller.bound_project.as_ref().is_none_or(|bound| *bound == project.id || project.personal)
        };
        Ok(self.directory()?.projects.iter().filter(reachable).cloned().collect())
    }

    pub fn one_or_all_projects(&self, reference: Option<&str>) -> Result<Vec<Arc<ProjectRow>>> {
        if reference.is_some() { Ok(vec![self.project(reference)?]) } else { self.projects() }
    }

    pub fn project_ids(&self, reference: Option<&str>) -> Result<Vec<String>> {
        Ok(self.one_or_all_projects(reference)?.iter().map(|project| project.id.clone()).collect())
    }

    /// By id or unambiguous name; without either, the one that the connection implies.
    pub fn project(&self, reference: Option<&str>) -> Result<Arc<ProjectRow>> {
        let mut projects = self.projects()?;
        let implied = self.caller.bound_project.as_deref().or(self.caller.folder_project.as_deref());
        let Some(reference) = reference.or(implied) else {
            if projects.len() > 1 {
                projects.retain(|project| !project.personal);
            }
            return match projects.as_slice() {
                [only] if !self.is_owner() => Ok(Arc::clone(only)),
                _ => Err(Error::invalid("`project` is required, as this connection is not bound to one.")),
            };
        };
        let lower = reference.trim().to_lowercase();
        let tests: [&dyn Fn(&ProjectRow) -> bool; 3] =
            [&|project| project.id == reference, &|project| project.content.name == reference, &|project| {
                project.content.name.to_lowercase() == lower
            }];
        for test in tests {
            let matches: Vec<_> = projects.iter().filter(|project| test(project)).collect();
            match matches.as_slice() {
                [] => {}
                [only] => return Ok(Arc::clone(only)),
                several => {
                    let ids: Vec<_> = several.iter().map(|project| project.id.as_str()).collect();
                    return Err(Error::invalid(format!(
                        "`project` fits several. Give its id: {}.",
                        ids.join(", ")
                    )));
                }
            }
        }
        Err(Error::not_found("project"))
    }
}
