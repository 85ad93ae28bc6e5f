//! What the service's tasks and threads have in common, and how they take turns at it.

use std::sync::{
    PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use mempane_core::Core;
use mempane_protocol::Result;
use tokio::sync::{Mutex, MutexGuard};

use crate::{imports::Imports, state::State};

pub struct Shared {
    /// The lock is fair and each connection has one request waiting, so callers are served in turn.
    state: Mutex<State>,
    waiting_callers: AtomicUsize,
    turns: AtomicUsize,
    /// Apart from the state, so that asking for an import's progress does not interrupt it.
    imports: std::sync::Mutex<Imports>,
}

/// Counts a caller until it has its turn or goes away.
struct Waiting<'a>(&'a AtomicUsize);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Shared {
    pub fn new(state: State) -> Self {
        Self {
            state: Mutex::new(state),
            waiting_callers: AtomicUsize::new(0),
            turns: AtomicUsize::new(0),
            imports: Default::default(),
        }
    }

    /// For a caller.
    pub async fn lock(&self) -> MutexGuard<'_, State> {
        self.turns.fetch_add(1, Relaxed);
        self.waiting_callers.fetch_add(1, Relaxed);
        let _waiting = Waiting(&self.waiting_callers);
        self.state.lock().await
    }

    /// For work in the background.
    pub fn blocking_lock(&self) -> MutexGuard<'_, State> {
        self.turns.fetch_add(1, Relaxed);
        self.state.blocking_lock()
    }

    /// How often the state has been asked for.
    pub fn turns(&self) -> usize {
        self.turns.load(Relaxed)
    }

    pub fn has_waiting_callers(&self) -> bool {
        self.waiting_callers.load(Relaxed) > 0
    }

    /// Does something with the store. If that erases a text, the reports of imports drop theirs.
    pub fn forgetting_erased<T>(
        &self,
        state: &mut State,
        work: impl FnOnce(&mut Core) -> Result<T>,
    ) -> Result<T> {
        state.with_core(|core| {
            let before = core.erasures();
            let result = work(core);
            if core.erasures() != before {
                self.imports().forget_texts();
            }
            result
        })
    }

    /// Whoever needs the state too takes that first.
    pub fn imports(&self) -> std::sync::MutexGuard<'_, Imports> {
        self.imports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
