//! The work that nobody asks for. It goes by the wall clock, so it catches up after sleep.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use mempane_engine::Engine;
use mempane_protocol::{ErrorCode, Result};

use crate::{heap, imports, model_worker, service::Service};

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
    at_version: Option<u64>,
}

impl Rest {
    fn take(&mut self, service: &Service) -> Result<()> {
        service.with_engine(|engine| {
            if self.at_version.replace(engine.version()) != Some(engine.version()) {
                engine.rest()?;
                heap::trim();
            }
            Ok(())
        })
    }
}

/// Blocks for good.
pub fn run(service: &Arc<Service>) {
    let mut last_scrub = Instant::now();
    let mut rest = Rest::default();
    loop {
        model_worker::resume(service);
        let rescued = service.with_engine(Engine::rescue);
        if rescued == Ok(true) {
            tracing::warn!("the store's files were deleted or replaced, and have been written back");
        }
        note_failure("writing the store back", rescued.map(drop));
        service.log_key_exports();
        note_failure("housekeeping", service.with_engine(Engine::keep_house));
        note_failure("imports in view", imports::rescan(service));
        if last_scrub.elapsed() > BETWEEN_SCRUBS {
            note_failure("scrubbing backups", service.with_engine(Engine::finish_erasures));
            last_scrub = Instant::now();
        }
        let uses = service.uses();
        std::thread::sleep(TICK);
        let was_quiet = service.uses() == uses;
        // It fails only for want of room, and is tried again anyway.
        let _ = service.with_engine(Engine::tidy_up);
        if was_quiet {
            note_failure("giving back memory", rest.take(service))
        } else {
            rest = Rest::default()
        }
    }
}
