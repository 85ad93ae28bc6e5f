//! Each project's index, shared by all calls. It is built when it is first used, and has a lock of its own.
//!
//! A commit only notes which rows it changed. Whoever uses the index next reads them from its own snapshot. The writer
//! also puts in what it has yet to commit; until its transaction ends, that project's readers wait.

mod load;
mod shared;

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use mempane_domain::{ProjectId, ProjectRow};
use mempane_protocol::Result;
use mempane_search::ProjectIndex;
use mempane_store::{ReadDb, WriteDb};
use parking_lot::{ArcRwLockReadGuard, Mutex, RawRwLock};

use self::shared::{Loaded, SharedIndex};

pub use load::{as_it_was, build};
pub use shared::Fit;

/// Counts transactions.
pub type StoreVersion = u64;

#[derive(Default)]
pub struct Indexes {
    by_project: Mutex<HashMap<ProjectId, Arc<SharedIndex>>>,
}

/// Let go of it before asking for indexes again.
pub struct Indexed(Vec<(i64, ArcRwLockReadGuard<RawRwLock, Option<Loaded>>)>);

impl Indexed {
    /// Only for a project that was asked for.
    pub fn of(&self, project: &ProjectRow) -> &ProjectIndex {
        let found = self.0.iter().find(|(n, _)| *n == project.n).and_then(|(_, loaded)| loaded.as_ref());
        &found.expect("the project was asked for").index
    }
}

/// What the open transaction has done to the indexes.
#[derive(Default)]
pub struct Uncommitted {
    /// The rows that it has put in, by project.
    applied: HashMap<ProjectId, Vec<i64>>,
    /// Those of them that a savepoint may have taken back since.
    doubtful: HashMap<ProjectId, Vec<i64>>,
    discarded: Vec<ProjectId>,
}

/// How many rows each project had applied.
pub struct Mark(HashMap<ProjectId, usize>);

impl Uncommitted {
    pub fn mark(&self) -> Mark {
        Mark(self.applied.iter().map(|(project, rows)| (project.clone(), rows.len())).collect())
    }

    pub fn roll_back_to(&mut self, mark: &Mark) {
        for (project, rows) in &self.applied {
            let since = &rows[mark.0.get(project).copied().unwrap_or(0)..];
            self.doubtful.entry(project.clone()).or_default().extend(since);
        }
    }

    /// Once the transaction ends, the project's index is built anew when it is next used.
    pub fn discard(&mut self, project: &ProjectId) {
        if !self.discarded.iter().any(|known| known == project) {
            self.discarded.push(project.clone());
        }
    }
}

impl Indexes {
    fn of(&self, project: &ProjectId) -> Arc<SharedIndex> {
        Arc::clone(self.by_project.lock().entry(project.clone()).or_default())
    }

    pub fn is_loaded(&self, project: &ProjectId) -> bool {
        self.of(project).is_loaded()
    }

    pub fn has_waiting_readers(&self) -> bool {
        self.by_project.lock().values().any(|index| index.has_waiting_readers())
    }

    pub fn has_backlog(&self) -> bool {
        self.by_project.lock().values().any(|index| index.has_backlog())
    }

    /// Whether a transaction after that version has changed the project, or is about to.
    pub fn has_changed_since(&self, project: &ProjectId, version: StoreVersion) -> bool {
        self.of(project).has_changed_since(version)
    }

    /// `db` has at least that version. Unless the fit is `Unusable`, the indexes come with it.
    pub fn for_reader(
        &self,
        db: &ReadDb,
        version: StoreVersion,
        projects: &[Arc<ProjectRow>],
    ) -> Result<(Fit, Option<Indexed>)> {
        loop {
            // One at a time, so that no other project is held while one is built.
            let mut fit = Fit::Exact;
            for project in projects {
                fit = fit.max(self.of(&project.id).catch_up_for_reader(db, version, project)?);
            }
            if fit == Fit::Unusable {
                return Ok((fit, None));
            }
            let indexed = self.hold(projects);
            if let Some(indexed) =
                indexed.filter(|_| projects.iter().all(|project| !self.of(&project.id).is_ahead()))
            {
                return Ok((fit, Some(indexed)));
            }
        }
    }

    /// With all that the transaction has changed so far.
    pub fn for_writer(
        &self,
        db: &WriteDb,
        projects: &[Arc<ProjectRow>],
        own: &mut Uncommitted,
    ) -> Result<Indexed> {
        loop {
            for project in projects {
                let mut rows = db.take_changes_in(&project.id);
                rows.extend(own.doubtful.remove(&project.id).unwrap_or_default());
                if !rows.is_empty() {
                    own.applied.entry(project.id.clone()).or_default().extend(&rows);
                }
                self.of(&project.id).catch_up_for_writer(db, project, rows)?;
            }
            if let Some(indexed) = self.hold(projects) {
                return Ok(indexed);
            }
        }
    }

    /// Always in one order, so that no two calls wait for each other. `None` if one was dropped meanwhile.
    fn hold(&self, projects: &[Arc<ProjectRow>]) -> Option<Indexed> {
        let in_order: BTreeMap<_, _> =
            projects.iter().map(|project| (project.n, self.of(&project.id))).collect();
        let held: Vec<_> = in_order.into_iter().map(|(n, index)| (n, index.hold())).collect();
        held.iter().all(|(_, loaded)| loaded.is_some()).then_some(Indexed(held))
    }

    /// Before the commit, since a reader can see that before it learns of the new version.
    pub fn announce(&self, db: &WriteDb, version: StoreVersion, own: &mut Uncommitted) {
        for (project, rows) in db.take_changed_memories().into_iter().chain(own.doubtful.drain()) {
            self.of(&project).note_changes(version, rows);
        }
    }

    /// After the transaction, whether or not it was committed. It lets the readers go on.
    pub fn settle(&self, db: &WriteDb, version: StoreVersion, own: Uncommitted, is_committed: bool) {
        db.take_changed_memories();
        for project in &own.discarded {
            self.of(project).discard(version);
        }
        for (project, rows) in own.applied {
            self.of(&project).settle(db, version, if is_committed { vec![] } else { rows });
        }
    }

    /// Brings the loaded ones up to date where that means no waiting, so that erased words leave memory.
    pub fn catch_up(&self, db: &ReadDb, version: StoreVersion) {
        let all: Vec<_> = self.by_project.lock().values().cloned().collect();
        all.iter().for_each(|index| index.catch_up_if_free(db, version));
    }

    pub fn discard(&self, project: &ProjectId, version: StoreVersion) {
        self.of(project).discard(version);
    }
}
