//! The work that nobody asks for. It goes by the wall clock, so it catches up after sleep.

use std::time::{Duration, Instant};

use mempane_core::Core;
use mempane_protocol::{ErrorCode, Result};

use crate::{Service, heap, imports, meaning};

const TICK: Duration = Duration::from_secs(2);
const BETWEEN_SCRUBS: Duration = Duration::from_secs(15);

fn note_failure(task: &str, result: Result<()>) {
    if let Some(error) = result.err().filter(|error| error.code != ErrorCode::Locked) {
        tracing::warn!(task, code = %error.code, "will be tried again");
    }
}

/// The service runs all day and works for seconds, so it gives back memory whenever it falls quiet.
#[derive(Default)]
struct Rest {
    at_changes: Option<u64>,
}

impl Rest {
    fn take(&mut self, service: &Service) -> Result<()> {
        service.blocking_lock().with_core(|core| {
            if self.at_changes.replace(core.changes()) != Some(core.changes()) {
                core.rest()?;
                heap::trim();
            }
            Ok(())
        })
    }
}

/// Blocks for good.
pub fn run(service: &Service) {
    let (mut last_scrub, mut rest) = (Instant::now(), Rest::default());
    loop {
        meaning::resume(service, &mut service.blocking_lock());
        let rescued = service.blocking_lock().with_core(Core::rescue);
        if rescued == Ok(true) {
            tracing::warn!("the store's files were deleted or replaced, and have been written back");
        }
        note_failure("writing the store back", rescued.map(drop));
        service.blocking_lock().log_key_exports();
        note_failure(
            "housekeeping",
            service.forgetting_erased(&mut service.blocking_lock(), Core::keep_house),
        );
        note_failure("imports in view", imports::rescan(service));
        if last_scrub.elapsed() > BETWEEN_SCRUBS {
            note_failure("scrubbing backups", service.blocking_lock().with_core(Core::finish_erasures));
            last_scrub = Instant::now();
        }
        let turns = service.turns();
        std::thread::sleep(TICK);
        let was_quiet = service.turns() == turns;
        while service.blocking_lock().with_core(Core::tidy_up) == Ok(true) {
            std::thread::sleep(Duration::from_millis(20));
        }
        if was_quiet {
            note_failure("giving back memory", rest.take(service))
        } else {
            rest = Rest::default()
        }
    }
}
