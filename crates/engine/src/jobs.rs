//! The jobs that are running. Asking for them waits for none of them.

use std::sync::Arc;

use mempane_domain::Caller;
use mempane_protocol::{Jobs, Result, RunningJob, errors};
use parking_lot::Mutex;

use crate::progress::Progress;

#[derive(Default)]
pub struct JobBoard(Mutex<Vec<(RunningJob, Arc<Progress>)>>);

impl JobBoard {
    /// Lists the job while `work` runs.
    pub fn run<T>(&self, job: RunningJob, progress: &Arc<Progress>, work: impl FnOnce() -> T) -> T {
        let id = job.id.clone();
        self.0.lock().push((job, Arc::clone(progress)));
        let result = work();
        self.0.lock().retain(|(job, _)| job.id != id);
        result
    }

    pub fn list(&self, caller: &Caller) -> Jobs {
        let jobs = self.0.lock();
        let seen = jobs.iter().filter(|(job, _)| may_see(caller, job));
        Jobs {
            items: seen
                .map(|(job, progress)| RunningJob { progress: progress.share(), ..job.clone() })
                .collect(),
        }
    }

    pub fn cancel(&self, caller: &Caller, id: &str) -> Result<()> {
        let jobs = self.0.lock();
        let found = jobs.iter().find(|(job, _)| job.id == id && may_see(caller, job));
        found.map(|(_, progress)| progress.cancel()).ok_or_else(errors::no_such_job)
    }

    pub fn cancel_all(&self) {
        self.0.lock().iter().for_each(|(_, progress)| progress.cancel());
    }
}

fn may_see(caller: &Caller, job: &RunningJob) -> bool {
    caller.is_owner() || caller.actor == job.actor.as_str()
}
