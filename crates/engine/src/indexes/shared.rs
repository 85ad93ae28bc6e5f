//! One project's index, and the rows that it has yet to follow.

use std::sync::Arc;

use mempane_domain::ProjectRow;
use mempane_protocol::Result;
use mempane_search::ProjectIndex;
use mempane_store::ReadDb;
use parking_lot::{ArcRwLockReadGuard, Condvar, Mutex, RawRwLock, RwLock};

use super::{StoreVersion, load};

/// How an index stands to a reader's snapshot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// It has what was committed after the snapshot began.
    Newer,
    /// It would have to be built, from a snapshot that is too old for that.
    Unusable,
}

pub struct Loaded {
    pub index: ProjectIndex,
    project: i64,
    generation: u64,
}

/// Whoever needs both locks takes `loaded` first.
#[derive(Default)]
pub struct SharedIndex {
    loaded: Arc<RwLock<Option<Loaded>>>,
    backlog: Mutex<Backlog>,
    committed: Condvar,
}

#[derive(Default)]
struct Backlog {
    /// Rises when the index is discarded.
    generation: u64,
    phase: Phase,
    /// The index has all up to this version, and `rows` has all after it.
    version: StoreVersion,
    rows: Vec<(StoreVersion, i64)>,
    /// It has rows of the open transaction.
    is_ahead: bool,
    waiting_readers: usize,
}

#[derive(Default, PartialEq)]
enum Phase {
    /// Changes are not kept.
    #[default]
    Absent,
    Building,
    Loaded,
}

impl Backlog {
    fn has_rows_until(&self, version: StoreVersion) -> bool {
        self.rows.first().is_some_and(|(first, _)| *first <= version)
    }

    fn take_rows_until(&mut self, version: StoreVersion) -> Vec<i64> {
        let taken: Vec<_> =
            self.rows.drain(..self.rows.partition_point(|(own, _)| *own <= version)).collect();
        self.version = taken.last().map_or(self.version, |(last, _)| self.version.max(*last));
        taken.into_iter().map(|(_, n)| n).collect()
    }

    fn discard(&mut self) {
        self.take_rows_until(StoreVersion::MAX);
        self.generation += 1;
        self.phase = Phase::Absent;
    }

    fn fit(&self, version: StoreVersion) -> Fit {
        if self.version > version { Fit::Newer } else { Fit::Exact }
    }
}

impl SharedIndex {
    pub fn is_loaded(&self) -> bool {
        self.backlog.lock().phase == Phase::Loaded
    }

    pub fn is_ahead(&self) -> bool {
        self.backlog.lock().is_ahead
    }

    pub fn has_backlog(&self) -> bool {
        !self.backlog.lock().rows.is_empty()
    }

    pub fn has_waiting_readers(&self) -> bool {
        self.backlog.lock().waiting_readers > 0
    }

    pub fn has_changed_since(&self, version: StoreVersion) -> bool {
        let backlog = self.backlog.lock();
        backlog.is_ahead || backlog.rows.last().map_or(backlog.version, |(last, _)| *last) > version
    }

    pub fn hold(&self) -> ArcRwLockReadGuard<RawRwLock, Option<Loaded>> {
        self.loaded.read_arc()
    }

    pub fn note_changes(&self, version: StoreVersion, rows: Vec<i64>) {
        let mut backlog = self.backlog.lock();
        match backlog.phase {
            Phase::Absent => backlog.version = version,
            Phase::Building | Phase::Loaded => backlog.rows.extend(rows.into_iter().map(|n| (version, n))),
        }
    }

    pub fn discard(&self, version: StoreVersion) {
        let mut backlog = self.backlog.lock();
        backlog.discard();
        backlog.version = backlog.version.max(version);
        drop(backlog);
        self.catch_up_if_free_with(|_| {});
    }

    pub fn catch_up_for_reader(
        &self,
        db: &ReadDb,
        version: StoreVersion,
        project: &ProjectRow,
    ) -> Result<Fit> {
        loop {
            let mut backlog = self.backlog.lock();
            backlog.waiting_readers += 1;
            self.committed.wait_while(&mut backlog, |backlog| backlog.is_ahead);
            backlog.waiting_readers -= 1;
            if backlog.phase == Phase::Loaded && !backlog.has_rows_until(version) {
                return Ok(backlog.fit(version));
            }
            drop(backlog);
            let mut loaded = self.loaded.write();
            if !self.is_ahead() {
                self.follow(&mut loaded, db, version, vec![])?;
                return self.build_if_absent(&mut loaded, db, version, project);
            }
        }
    }

    /// `own` are rows of the open transaction.
    pub fn catch_up_for_writer(&self, db: &ReadDb, project: &ProjectRow, own: Vec<i64>) -> Result<()> {
        let backlog = self.backlog.lock();
        if backlog.phase == Phase::Loaded && backlog.rows.is_empty() && own.is_empty() {
            return Ok(());
        }
        drop(backlog);
        let mut loaded = self.loaded.write();
        self.backlog.lock().is_ahead |= !own.is_empty();
        self.follow(&mut loaded, db, StoreVersion::MAX, own)?;
        self.build_if_absent(&mut loaded, db, StoreVersion::MAX, project).map(drop)
    }

    pub fn catch_up_if_free(&self, db: &ReadDb, version: StoreVersion) {
        // After a failure it is built anew, and that reports the cause.
        self.catch_up_if_free_with(|loaded| drop(self.follow(loaded, db, version, vec![])));
    }

    fn catch_up_if_free_with(&self, follow: impl FnOnce(&mut Option<Loaded>)) {
        if let Some(mut loaded) = self.loaded.try_write().filter(|_| !self.is_ahead()) {
            let generation = self.backlog.lock().generation;
            loaded.take_if(|loaded| loaded.generation != generation);
            follow(&mut loaded);
        }
    }

    /// The open transaction has ended, and taken back these rows.
    pub fn settle(&self, db: &ReadDb, version: StoreVersion, taken_back: Vec<i64>) {
        if !taken_back.is_empty() {
            let _ = self.follow(&mut self.loaded.write(), db, StoreVersion::MAX, taken_back);
        }
        let mut backlog = self.backlog.lock();
        backlog.version = backlog.version.max(version);
        backlog.is_ahead = false;
        self.committed.notify_all();
    }

    /// Reads again the backlog's rows up to that version, and `more`. Where building anew is better, it discards.
    fn follow(
        &self,
        loaded: &mut Option<Loaded>,
        db: &ReadDb,
        version: StoreVersion,
        more: Vec<i64>,
    ) -> Result<()> {
        let mut backlog = self.backlog.lock();
        // It is out of its place meanwhile, so that a failure leaves no half-changed index.
        let Some(mut current) = loaded.take().filter(|loaded| loaded.generation == backlog.generation) else {
            return Ok(());
        };
        let rows = [backlog.take_rows_until(version), more].concat();
        backlog.phase = Phase::Building;
        drop(backlog);
        let followed = load::follow(&mut current.index, db, current.project, rows);
        self.put_back(loaded, (followed == Ok(true)).then_some(current));
        followed.map(drop)
    }

    fn build_if_absent(
        &self,
        loaded: &mut Option<Loaded>,
        db: &ReadDb,
        version: StoreVersion,
        project: &ProjectRow,
    ) -> Result<Fit> {
        let mut backlog = self.backlog.lock();
        if loaded.is_some() {
            return Ok(backlog.fit(version));
        }
        // From now on changes are kept, so the next snapshot will do.
        backlog.phase = Phase::Building;
        if backlog.version > version {
            return Ok(Fit::Unusable);
        }
        backlog.take_rows_until(version);
        let generation = backlog.generation;
        drop(backlog);
        let built = load::build(db, project).inspect_err(|_| self.put_back(loaded, None))?;
        self.put_back(loaded, Some(Loaded { index: built, project: project.n, generation }));
        Ok(Fit::Exact)
    }

    fn put_back(&self, loaded: &mut Option<Loaded>, index: Option<Loaded>) {
        let mut backlog = self.backlog.lock();
        match &index {
            Some(index) if index.generation == backlog.generation => backlog.phase = Phase::Loaded,
            Some(_) => {}
            None => backlog.discard(),
        }
        *loaded = index;
    }
}
