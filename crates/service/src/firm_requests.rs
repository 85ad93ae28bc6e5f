//! Takes the officer's requests from the folder that the policy names into Review. It has a thread of its own, since a
//! shared folder can keep a reader waiting.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use mempane_protocol::{ErrorCode, limits};

use crate::service::Service;

const BETWEEN_LOOKS: Duration = Duration::from_secs(3);
const BETWEEN_LOOKS_AT_MANY: Duration = Duration::from_secs(60);
const MANY: usize = 100;

type Stamp = (PathBuf, u64, Option<SystemTime>);

fn stamps(folder: &Path) -> HashSet<Stamp> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(limits::COLLECTED_FILES);
    let files = entries.filter_map(|entry| Some((entry.path(), entry.path().metadata().ok()?)));
    files.map(|(path, file)| (path, file.len(), file.modified().ok())).collect()
}

/// Blocks for good.
pub fn run(service: &Service) {
    let (mut seen, mut seen_under) = (HashSet::new(), None);
    loop {
        std::thread::sleep(if seen.len() > MANY { BETWEEN_LOOKS_AT_MANY } else { BETWEEN_LOOKS });
        let Some(source) = service.look_at_engine(|engine| engine.requests_source()).flatten() else {
            continue;
        };
        if seen_under.replace(source.clone()).as_ref() != Some(&source) {
            seen.clear();
        }
        let mut present = stamps(&source.folder);
        // Others' answers, and requests that were answered or are not the officer's, are passed over.
        present.retain(|file| {
            let take = || service.with_engine(|engine| engine.take_request(&file.0));
            seen.contains(file)
                || !take().is_err_and(|error| matches!(error.code, ErrorCode::Storage | ErrorCode::Locked))
        });
        seen = present;
    }
}
