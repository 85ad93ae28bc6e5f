//! The open store, as the service sees it.

mod files;
mod firm;

use std::{collections::HashMap, path::Path, sync::Arc, time::Duration};

use mempane_domain::{Caller, MemoryId, Reach, text};
use mempane_protocol::{
    Action, Control, ErrorCode, Event, Hello, ImportReport, ImportStart, Jobs, Request, Result, RunningJob,
    Time, Welcome, errors,
};
use mempane_store::{WriteDb, audit_log::mentions, checks, files::Location, memories, new_id, vectors};
use parking_lot::Mutex;

use crate::{
    context::{Eraser, Meaning, Notice, WriteContext, audit},
    dispatch, events,
    jobs::JobBoard,
    methods::{
        hello,
        housekeeping::nightly,
        model::{self, Unencoded, VectorSearch},
        opening,
        privacy::receipts,
        transfer::{batches, import::Import},
    },
    transactions::{Call, Clock, OpenStore, SendPart},
};

pub use self::{files::Pauses, firm::RequestsSource};

pub struct Engine {
    store: OpenStore,
    jobs: JobBoard,
    looked_at_clock: Mutex<Option<Time>>,
    vector_search: Mutex<VectorSearch>,
    /// What was found when the policy in force was read. It is taken before all other locks.
    followed_policy: Mutex<Option<Option<firm::Stamp>>>,
}

/// What the service adds to a request.
#[derive(Default)]
pub struct Occasion<'a> {
    pub connection: Option<u64>,
    pub meaning: Meaning,
    pub send_part: Option<SendPart<'a>>,
}

#[derive(Debug)]
pub enum Answer {
    /// JSON text.
    Reply(String),
    /// The caller may ask for it, and it is for the service to answer.
    Admitted(Control),
}

/// What changed since they were last taken.
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A token may have been revoked.
    pub fn concern_agents(&self) -> bool {
        self.0.iter().any(|notice| matches!(notice, Notice::Inspectors(Event::Agents)))
    }

    /// After any of these, whoever keeps texts in memory is to drop them.
    pub fn erasures(&self) -> impl Iterator<Item = Eraser> {
        self.0
            .iter()
            .filter_map(|notice| if let Notice::Erased(eraser) = notice { Some(*eraser) } else { None })
    }
}

/// Opening, and callers' requests.
impl Engine {
    pub fn open(path: &Path, key_hex: &str, clock: Clock) -> Result<Self> {
        let store = OpenStore::open(Location::new(path, key_hex), clock)?;
        let engine = Self {
            store,
            jobs: JobBoard::default(),
            looked_at_clock: Mutex::default(),
            vector_search: Mutex::default(),
            followed_policy: Mutex::default(),
        };
        engine.as_system("store.open", opening::set_up)?;
        engine.as_system("store.open", files::count)?;
        Ok(engine)
    }

    /// `is_owner` is the service's word that the caller proved to have the key.
    pub fn hello(&self, hello: &Hello, is_owner: bool) -> Result<(Caller, Welcome)> {
        self.rescue()?;
        let (caller, welcome) = self.as_system("hello", |call| hello::sign_in(call, hello, is_owner))?;
        *self.store.resident.connections.lock().entry(caller.actor.clone()).or_default() += 1;
        Ok((caller, welcome))
    }

    pub fn goodbye(&self, caller: &Caller) {
        self.store
            .resident
            .connections
            .lock()
            .entry(caller.actor.clone())
            .and_modify(|open| *open = open.saturating_sub(1));
        if !caller.is_owner() {
            self.store.notices.lock().push(Notice::Inspectors(Event::Agents));
        }
    }

    pub fn answer(&self, caller: &Caller, request: Request, occasion: &Occasion) -> Result<Answer> {
        self.rescue()?;
        self.check_token(caller)?;
        // Cancelling a job must not wait for it. On a full disk, the owner must still be able to erase.
        if !matches!(request, Request::Control(_)) {
            self.follow_policy().or_else(|error| if caller.is_owner() { Ok(()) } else { Err(error) })?;
        }
        let method = request.method();
        self.call(caller, method, occasion, |call| {
            let answer = match request {
                _ if !request.audience().admits(caller.role) => {
                    Err(errors::method_not_open(method, caller.role))
                }
                Request::Query(query) => dispatch::query(call, &query).map(Answer::Reply),
                Request::Command(command) => {
                    files::followed(call, || call.write(|cx| command.clone().dispatch(cx))).map(Answer::Reply)
                }
                Request::Job(job) => {
                    files::followed(call, || self.listed(call, occasion.connection, || job.dispatch(call)))
                        .map(Answer::Reply)
                }
                Request::Control(control) => Ok(Answer::Admitted(control)),
            };
            if answer.as_ref().is_err_and(|error| error.code == ErrorCode::Denied) {
                call.read_briefly(|cx| audit::entry(Action::Deny).code(method).log_read(cx))?;
            }
            answer
        })
    }

    pub fn running_jobs(&self, caller: &Caller) -> Jobs {
        self.jobs.list(caller)
    }

    pub fn cancel_job(&self, caller: &Caller, id: &str) -> Result<()> {
        self.jobs.cancel(caller, id)
    }

    pub fn cancel_all_jobs(&self) {
        self.jobs.cancel_all();
    }

    pub fn is_paused(&self) -> bool {
        self.store.committed().directory.paused
    }

    pub fn is_revoked(&self, caller: &Caller) -> bool {
        self.check_token(caller).is_err_and(|error| error.code == ErrorCode::Unauthenticated)
    }

    pub fn take_notices(&self) -> Notices {
        Notices(std::mem::take(&mut *self.store.notices.lock()))
    }

    pub fn events_for(&self, caller: &Caller, notices: &Notices) -> Vec<Event> {
        self.call(caller, "events.subscribe", &Occasion::default(), |call| {
            events::for_caller(call, &notices.0)
        })
        .unwrap_or_default()
    }

    pub fn log_key_use(&self, method: &'static str) -> Result<()> {
        self.as_owner(method, |call| call.write(|cx| audit::entry(Action::Key).code(method).log(cx)))
    }

    fn check_token(&self, caller: &Caller) -> Result<()> {
        Reach { directory: &self.store.committed().directory, caller }.agent().map(drop)
    }

    fn listed<T>(&self, call: &Call, connection: Option<u64>, work: impl FnOnce() -> T) -> T {
        let job = RunningJob {
            id: new_id("job"),
            method: call.method.into(),
            actor: call.caller.actor.to_string(),
            connection,
            started_at: self.store.now(),
            progress: 0.0,
        };
        self.jobs.run(job, call.progress, work)
    }

    fn call<T>(
        &self,
        caller: &Caller,
        method: &'static str,
        occasion: &Occasion,
        work: impl FnOnce(&Call) -> Result<T>,
    ) -> Result<T> {
        let send_part = occasion.send_part.unwrap_or(&|_| Err(errors::connection_closed()));
        work(&Call {
            store: &self.store,
            caller,
            method,
            progress: &Arc::default(),
            meaning: &occasion.meaning,
            send_part,
        })
    }

    fn as_owner<T>(&self, method: &'static str, work: impl FnOnce(&Call) -> Result<T>) -> Result<T> {
        self.call(&Caller::owner(), method, &Occasion::default(), work)
    }

    fn as_system<T>(&self, method: &'static str, work: impl FnOnce(&Call) -> Result<T>) -> Result<T> {
        self.call(&Caller::system(), method, &Occasion::default(), work)
    }
}

/// Imports, whose files the service reads.
impl Engine {
    /// With `batch`, it reads a path that is kept in view again.
    pub fn begin_import(&self, options: ImportStart, batch: Option<String>) -> Result<Import> {
        self.as_owner("import.start", |call| call.write_slice(|cx| Import::begin(cx, options, batch)))
    }

    /// Takes the items in one transaction, which begins before the first is asked for.
    pub fn import(
        &self,
        import: &mut Import,
        items: impl IntoIterator<Item = mempane_formats::Item>,
    ) -> Result<()> {
        self.rescue()?;
        self.as_owner("import.start", |call| import.take_slice(call, items))
    }

    pub fn finish_import(&self, import: &mut Import, is_complete: bool) -> Result<()> {
        self.as_owner("import.start", |call| call.write_slice(|cx| import.finish(cx, is_complete)))
    }

    /// What the store still knows of an import, without its rows.
    pub fn past_import(&self, id: &str) -> Result<ImportReport> {
        self.as_owner("import.status", |call| call.survey(|cx| batches::report(cx, id)))
    }

    pub fn watched_imports(&self) -> Result<Vec<(String, ImportStart)>> {
        self.as_owner("import.watch", |call| call.peek(batches::watched))
    }

    /// Whether an import should end its transaction soon.
    pub fn has_waiting_callers(&self) -> bool {
        self.store.has_waiting_callers()
    }
}

/// The sentence model, which the service runs.
impl Engine {
    pub fn model(&self) -> Result<Option<String>> {
        self.as_system("model.status", |call| call.peek(|cx| vectors::model(cx.db)))
    }

    pub fn choose_model(&self, choice: Option<&str>, edition: &str) -> Result<()> {
        self.as_owner("model.install", |call| call.write(|cx| model::choose(cx, choice, edition)))
    }

    pub fn saved_questions(&self) -> Result<Vec<String>> {
        let saved = self.as_owner("check.list", |call| call.peek(|cx| checks::all(cx.db)))?;
        Ok(saved.into_iter().map(|check| check.query).collect())
    }

    /// The first passage of a memory, for finding what is like it before it has a vector.
    pub fn opening_of(&self, id: &str) -> Result<Option<String>> {
        let record =
            self.as_system("memory.alike", |call| call.peek(|cx| memories::get(cx.db, &MemoryId::new(id))))?;
        Ok(record.map(|record| record.content.text).map(|own| own[text::passages(&own).remove(0)].into()))
    }

    /// Some of each project, the newest first, going on from the last call.
    pub fn without_vectors(&self) -> Result<Vec<Unencoded>> {
        self.as_system("model.install", |call| self.vector_search.lock().next(call))
    }

    pub fn topic_examples(&self, memories: &[Unencoded]) -> Result<Vec<String>> {
        self.as_system("model.install", |call| call.peek(|cx| model::topic_examples(cx, memories)))
    }

    pub fn store_vectors(
        &self,
        encoded: &[(Unencoded, Vec<Vec<f32>>)],
        examples: &HashMap<String, Vec<f32>>,
    ) -> Result<()> {
        self.as_system("model.install", |call| call.upkeep(|cx| model::store_vectors(cx, encoded, examples)))
    }
}

/// The work that nobody asks for.
impl Engine {
    /// Does whatever is due.
    pub fn keep_house(&self) -> Result<()> {
        self.follow_policy()?;
        self.as_system("rules.run", |call| {
            let now = self.store.now();
            self.store.resident.prompts.lock().drop_old(now);
            if let Some(earlier) = self.looked_at_clock.lock().replace(now) {
                nightly::announce_expiries(call, earlier.min(now), earlier.max(now))?;
                files::catch_up(call, earlier.min(now), earlier.max(now))?;
            }
            nightly::due_depth(call)?
                .map_or(Ok(()), |depth| self.listed(call, None, || nightly::run(call, depth)))
        })
    }

    /// Brings the backups up to date with the ledger, and issues the receipts that waited for that.
    pub fn finish_erasures(&self) -> Result<()> {
        self.as_system("subject.erase", receipts::finish_erasures)
    }

    /// Returns whether the store's files were deleted or replaced, and had to be written back.
    pub fn rescue(&self) -> Result<bool> {
        let was_deleted = self.store.write_back_if_deleted()?;
        if was_deleted {
            let log = |cx: &WriteContext| audit::entry(Action::Restore).code("written_back").log(cx);
            self.as_system("store.open", |call| call.write(log))?;
        }
        Ok(was_deleted)
    }

    /// The work that calls leave for later.
    pub fn tidy_up(&self) -> Result<()> {
        self.store.empty_log();
        self.as_system("rules.run", |call| {
            call.take_in_deferred();
            call.catch_up_indexes();
            // For a second at most, with breaks, since calls and the closing of the store go first.
            for _ in 0..50 {
                if !call.peek(|cx| mentions::is_behind(cx.db))? {
                    break;
                }
                call.upkeep(|cx| mentions::index_some(cx.db, &*cx.directory()?))?;
                std::thread::sleep(Duration::from_millis(10));
            }
            Ok(())
        })
    }

    /// Gives back the caches that make a run of calls quicker. The next call fills what it needs.
    pub fn rest(&self) -> Result<()> {
        text::release_pattern_caches();
        self.store.readers.close_idle();
        self.store.with_writer(WriteDb::release_caches)
    }

    /// It grows with each transaction.
    pub fn version(&self) -> u64 {
        self.store.committed().version
    }
}
