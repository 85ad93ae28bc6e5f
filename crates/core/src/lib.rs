//! Mempane's memory core: gate, recall, erasure, audit and store. It is synchronous, and takes a clock.

mod agent;
mod audit;
mod caller;
mod catalog;
mod custody;
mod directory;
mod dispatch;
mod erasure;
mod events;
mod gate;
mod housekeeping;
mod lifetime;
mod memory;
mod names;
mod op;
mod paging;
mod person;
mod privacy;
mod project;
mod recall;
mod review;
mod scope;
mod session;
mod settings;
mod source;
mod store;
mod text;
mod transfer;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

pub use caller::{Caller, unauthenticated};
use chrono::SubsecRound;
pub use custody::{backups::list as list_backups, rekey, restore::replace_store, room::give_up_reserve};
pub use gate::{tools::credentials_in, train as train_gate};
pub use housekeeping::clash::train as train_changes;
use mempane_protocol::{
    Action, BackupKind, Error, ErrorCode, Event, Hello, ImportStart, Request, Result, Role, Time, Welcome,
};
pub use recall::{meaning::Sense, search::is_question};
pub use transfer::import::{Import, WITHHELD_NAME};

use crate::{
    events::Notice,
    op::{Op, Shared},
    store::{
        Db,
        projects::{Flavour, ProjectContent},
    },
};

pub type Clock = Box<dyn Fn() -> Time + Send>;

pub struct Core {
    db: Db,
    shared: Shared,
    clock: Clock,
    /// Where the search for memories without a vector goes on, and the count of changes when it last found none.
    vector_search: (Option<i64>, Option<u64>),
    looked_at_clock: Option<Time>,
    /// Its files were taken away, and could not be put back.
    is_closed: bool,
}

/// What changed since they were last taken.
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Core {
    pub fn open(path: &Path, key_hex: &str, clock: Clock) -> Result<Self> {
        let db = Db::open(path, key_hex).or_else(|error| {
            match store::lacks_room(&error) && give_up_reserve(path) > 0 {
                true => Db::open(path, key_hex),
                false => Err(error),
            }
        })?;
        let shared = Shared { custody: custody::Custody::new(path, key_hex), ..Default::default() };
        let mut core =
            Self { db, shared, clock, vector_search: (None, None), looked_at_clock: None, is_closed: false };
        // Like the rest that can wait, it does not keep the store from opening.
        let _ = core.open_withdrawals();
        custody::backups::remove_partial(path)?;
        // A crash may have come between an erasure and the emptying of the log.
        core.shared.log_holds_erased.set(true);
        let set_up = |op: &Op| {
            if op.directory()?.projects.is_empty() {
                audit::chain::begin(op.db)?;
                project::insert(
                    op,
                    ProjectContent { name: "Personal".into(), ..Default::default() },
                    Flavour::Personal,
                )?;
            }
            custody::restore::apply_todays_rules(op)
        };
        core.despite_full_disk(false, |core| core.as_system(set_up))?;
        let _ = core.as_system(|op| store::running_days::count(op.db, op.now));
        core.top_up_reserve();
        // Neither keeps the store from opening, and both are tried again.
        let _ = store::contents::finish_reclaiming(&core.db).and_then(|()| core.finish_erasures());
        Ok(core)
    }

    /// `is_owner` is the service's word that the caller proved to have the key.
    pub fn hello(&mut self, hello: &Hello, is_owner: bool) -> Result<(Caller, Welcome)> {
        self.rescue()?;
        let identify = |op: &Op| {
            if !is_owner {
                op.notify(Notice::Inspectors(Event::Agents));
            }
            caller::narrow(op, caller::identify(op, hello, is_owner)?, hello)
        };
        let (caller, welcome) = self.despite_full_disk(true, |core| {
            core.transact(&Caller::system(), hello.cwd.is_some(), identify)
        })?;
        *self.shared.connections.get_mut().entry(caller.actor.clone()).or_default() += 1;
        Ok((caller, welcome))
    }

    pub fn goodbye(&mut self, caller: &Caller) {
        self.shared
            .connections
            .get_mut()
            .entry(caller.actor.clone())
            .and_modify(|open| *open = open.saturating_sub(1));
        if caller.actor != mempane_protocol::OWNER {
            self.shared.notices.get_mut().push(Notice::Inspectors(Event::Agents));
        }
    }

    /// Serves a request in one transaction. The reply is JSON text.
    pub fn call(&mut self, caller: &Caller, request: Request) -> Result<String> {
        self.rescue()?;
        self.authorize(caller, &request)?;
        self.log_what_waited();
        let method = request.method();
        let result = if dispatch::adds_data(&request, caller.role) {
            self.require_room().and_then(|()| self.serve(caller, request))
        } else {
            let may_log_later = dispatch::may_log_later(&request);
            if !may_log_later {
                self.clear_log_if_short_of_room();
            }
            match self.despite_full_disk(may_log_later, |core| core.serve(caller, request.clone())) {
                Err(error) if store::lacks_room(&error) && caller.role == Role::Owner => {
                    self.erase_in_parts(caller, &request).unwrap_or(Err(error))
                }
                whole => whole,
            }
        };
        self.log_denial(caller, method, result)
    }

    fn serve(&mut self, caller: &Caller, request: Request) -> Result<String> {
        let done = |()| store::json(&mempane_protocol::Empty {});
        match request {
            Request::BackupCreate(_) => {
                self.back_up(caller, BackupKind::Manual).map(|backup| store::json(&backup))
            }
            Request::BackupDelete(backup) => self.delete_backup(caller, &backup.id).map(done),
            Request::BackupRestore(backup) => self.restore(caller, &backup.id).map(done),
            Request::SubjectErase(params) => {
                self.erase_subject(caller, *params).map(|erased| store::json(&erased))
            }
            request => {
                self.transact(caller, !dispatch::is_read(&request), |op| dispatch::dispatch(op, request))
            }
        }
    }

    /// Serves a request with what its queries mean, or with the reason why that is not known.
    pub fn call_with_meaning(
        &mut self,
        caller: &Caller,
        request: Request,
        senses: Vec<Sense>,
        notice: Option<String>,
    ) -> Result<String> {
        (self.shared.senses, self.shared.recall_notice) = (senses, notice);
        let reply = self.call(caller, request);
        self.shared.senses.clear();
        reply
    }

    pub fn log_key_use(&mut self, method: &'static str) -> Result<()> {
        self.transact(&Caller::owner(), true, |op| {
            op.notify(Notice::Status);
            audit::entry(Action::Key).code(method).log(op).map(drop)
        })
    }

    pub fn authorize(&mut self, caller: &Caller, request: &Request) -> Result<()> {
        self.op(caller).agent()?;
        if request.audience().admits(caller.role) {
            return Ok(());
        }
        let denial = Error::denied(format!("`{}` is not open to an {}.", request.method(), caller.role));
        self.log_denial(caller, request.method(), Err(denial))
    }

    fn log_denial<T>(&mut self, caller: &Caller, method: &'static str, result: Result<T>) -> Result<T> {
        if result.as_ref().is_err_and(|error| error.code == ErrorCode::Denied) {
            let log = |op: &Op| audit::entry(Action::Deny).code(method).log(op);
            self.despite_full_disk(true, |core| core.transact(caller, false, log))?;
        }
        result
    }

    pub fn is_paused(&self) -> Result<bool> {
        Ok(self.op(&Caller::system()).directory()?.paused)
    }

    pub fn is_revoked(&self, caller: &Caller) -> bool {
        self.op(caller).agent().is_err_and(|error| error.code == ErrorCode::Unauthenticated)
    }

    pub fn take_notices(&mut self) -> Notices {
        Notices(self.shared.notices.take())
    }

    pub fn events_for(&self, caller: &Caller, notices: &Notices) -> Vec<Event> {
        events::for_caller(&self.op(caller), &notices.0).unwrap_or_default()
    }

    /// With `batch`, it reads a path that is kept in view again.
    pub fn begin_import(&mut self, options: ImportStart, batch: Option<String>) -> Result<Import> {
        self.transact(&Caller::owner(), true, |op| Import::begin(op, options, batch))
    }

    pub fn import(
        &mut self,
        import: &mut Import,
        items: impl IntoIterator<Item = mempane_formats::Item>,
    ) -> Result<()> {
        self.rescue()?;
        if !import.report.dry_run {
            self.require_room()?;
        }
        // Not a savepoint: around each record's own, it would make SQLite's work grow with the square of the chunk.
        let undo = Error::conflict("A dry run is rolled back.");
        let ending = if import.report.dry_run { Err(undo.clone()) } else { Ok(()) };
        let result = self.transact(&Caller::owner(), true, |op| import.take(op, items).and(ending));
        result.or_else(|error| if error == undo { Ok(()) } else { Err(error) })
    }

    pub fn finish_import(&mut self, import: &mut Import, is_complete: bool) -> Result<()> {
        self.transact(&Caller::owner(), true, |op| import.finish(op, is_complete))
    }

    /// What the store still knows of an import, without its rows.
    pub fn past_import(&mut self, id: &str) -> Result<mempane_protocol::ImportReport> {
        transfer::batches::report(&self.op(&Caller::owner()), id)
    }

    /// It grows with each erasure of a text, so that whoever keeps texts in memory can tell when to drop them.
    pub fn erasures(&mut self) -> Result<i64> {
        Ok(self
            .db
            .value("SELECT n FROM ledger WHERE id NOT GLOB 'agt_*' ORDER BY n DESC LIMIT 1", [])?
            .unwrap_or(0))
    }

    pub fn watched_imports(&mut self) -> Result<Vec<(String, ImportStart)>> {
        transfer::batches::watched(&self.op(&Caller::owner()))
    }

    /// A short piece of the work that calls leave for later. Returns whether more is waiting.
    pub fn tidy_up(&mut self) -> Result<bool> {
        self.empty_log();
        self.log_what_waited();
        self.transact(&Caller::system(), false, |op| {
            op.catalog(&[])?;
            audit::mentions::index_some(op, 200)
        })
    }

    /// Gives back the caches that make a run of calls quicker. The next call fills what it needs.
    pub fn rest(&mut self) -> Result<()> {
        gate::release_pattern_caches();
        self.db.release_caches()
    }

    /// It grows with each change to the store.
    pub fn changes(&self) -> u64 {
        self.db.total_changes()
    }

    fn op<'a>(&'a self, caller: &'a Caller) -> Op<'a> {
        Op { db: &self.db, caller, now: (self.clock)().trunc_subsecs(3), shared: &self.shared }
    }

    fn as_system<T>(&mut self, work: impl FnOnce(&Op) -> Result<T>) -> Result<T> {
        self.transact(&Caller::system(), true, work)
    }

    /// A change and its audit row commit together, or neither does.
    fn transact<T>(&self, caller: &Caller, sync: bool, work: impl FnOnce(&Op) -> Result<T>) -> Result<T> {
        let (op, notices) = (self.op(caller), self.shared.notices.borrow().len());
        self.db.begin(sync)?;
        let result = catch_unwind(AssertUnwindSafe(|| work(&op))).unwrap_or_else(|_| {
            self.shared.catalog.take();
            Err(Error::storage("Mempane hit a fault of its own, and changed nothing. The log says where."))
        });
        let failure = result.as_ref().map_or_else(|error| Some(error.clone()), |_| self.db.commit().err());
        if failure.is_some() {
            self.db.roll_back();
            op.rolled_back_to(0, notices);
        }
        self.shared.catalog.borrow_mut().committed();
        let rows = self.shared.log_copy.borrow_mut().as_mut().map(std::mem::take);
        match failure {
            Some(error) if store::lacks_room(&error) => {
                self.make_room();
                result.and_then(|value| {
                    if rows.is_some_and(|rows| self.log_later(rows)) { Ok(value) } else { Err(error) }
                })
            }
            Some(error) => Err(error),
            None => {
                if sync {
                    self.empty_log();
                    let _ = self.note_withdrawals();
                }
                result
            }
        }
    }

    /// Returns whether the write-ahead log is now free of erased text.
    fn empty_log(&self) -> bool {
        let holds_erased = &self.shared.log_holds_erased;
        holds_erased.set(holds_erased.get() && self.db.truncate_log() != Ok(true));
        !holds_erased.get()
    }
}

/// Tries a key on a store or a backup, changing nothing.
pub fn opens_with(path: &Path, key_hex: &str) -> Result<()> {
    store::connect(path, key_hex).map(drop)
}

/// Whether a store's file is undamaged, and how many memories it has.
pub fn inspect_file(path: &Path, key_hex: &str) -> Result<(bool, u32)> {
    let db = Db::open(path, key_hex)?;
    Ok((custody::verify::file_problems(&db).is_empty(), db.count("SELECT count(*) FROM memories", [])?))
}
