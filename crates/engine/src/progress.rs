//! How far a call has got, and whether it is to stop.

use std::ops::Range;

use mempane_protocol::{Result, errors};
use parking_lot::Mutex;

pub struct Progress(Mutex<Reached>);

struct Reached {
    share: f64,
    /// The shares of the whole that are done at the start and at the end of the stage in hand.
    stage: Range<f64>,
    is_cancelled: bool,
    must_finish: bool,
}

impl Default for Progress {
    fn default() -> Self {
        Self(Mutex::new(Reached { share: 0.0, stage: 0.0..1.0, is_cancelled: false, must_finish: false }))
    }
}

impl Progress {
    pub fn begin_stage(&self, stage: Range<f64>) -> Result<()> {
        self.0.lock().stage = stage;
        self.reach(0.0)
    }

    /// Within the stage. It fails once the call is cancelled.
    pub fn advance(&self, done: usize, of: usize) -> Result<()> {
        self.reach(done as f64 / of.max(1) as f64)
    }

    pub fn reach(&self, share_of_stage: f64) -> Result<()> {
        let mut reached = self.0.lock();
        let Range { start, end } = reached.stage;
        reached.share = reached.share.max(start + (end - start) * share_of_stage.min(1.0));
        if reached.is_cancelled && !reached.must_finish { Err(errors::cancelled()) } else { Ok(()) }
    }

    pub fn check(&self) -> Result<()> {
        self.reach(0.0)
    }

    /// It never falls, even when work is done again.
    pub fn share(&self) -> f64 {
        self.0.lock().share
    }

    /// For work that must not be left half done.
    pub fn finish_regardless(&self) {
        self.0.lock().must_finish = true;
    }

    pub fn cancel(&self) {
        self.0.lock().is_cancelled = true;
    }
}
