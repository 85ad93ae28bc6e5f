//! Follows what other programs write. It sleeps until the system has news.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use mempane_files::Finder;
use mempane_protocol::{ErrorCode, Result};

use super::{finding, switches};
use crate::{file_watcher::News, service::Service};

/// What is watched, and why.
#[derive(Default)]
struct Roster {
    files: HashSet<PathBuf>,
    /// Where a client's new memory would turn up.
    clients_folders: HashSet<PathBuf>,
}

impl Roster {
    /// Clients write transcripts and logs there all the time.
    fn may_be_new(&self, path: &Path) -> bool {
        let is_of_client = path.parent().is_some_and(|folder| self.clients_folders.contains(folder));
        let may_have_memory = path.extension().is_some_and(|ending| ending == "md") || path.is_dir();
        let is_on_the_way = || self.files.iter().any(|file| file != path && file.starts_with(path));
        (is_of_client && may_have_memory && !self.files.contains(path)) || is_on_the_way()
    }

    /// Returns whether it watches a folder that it did not before.
    fn renew(&mut self, service: &Service) -> Result<bool> {
        self.files = service.with_engine(|engine| engine.managed_paths())?.into_iter().collect();
        self.clients_folders = finding::managing_clients(service)
            .iter()
            .map(Finder::of)
            .flat_map(Finder::folders_to_watch)
            .collect();
        let homes =
            self.files.iter().filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir()));
        let folders = homes.map(PathBuf::from).chain(self.clients_folders.iter().cloned()).collect();
        Ok(service.file_watcher.watch(folders).unwrap_or_else(|error| {
            tracing::warn!(kind = ?error.kind, "some files are not watched, and are read when a session starts");
            false
        }))
    }
}

fn take(service: &Service, roster: &mut Roster, news: &[News]) -> Result<()> {
    let is_everything = news.iter().any(|news| matches!(news, News::Everything));
    let mut changed = HashSet::new();
    let mut has_other_files = false;
    for news in news {
        match news {
            News::Changed(path) if roster.files.contains(path) => drop(changed.insert(path.as_path())),
            News::Changed(path) => has_other_files = has_other_files || roster.may_be_new(path),
            News::Folder(folder) => {
                finding::manage_new(service, |finder, _| finder.of_folder(folder))?;
                has_other_files = true;
            }
            News::Everything | News::Roster => has_other_files = true,
        }
    }
    if is_everything {
        finding::manage_new(service, |finder, folders| finder.everywhere(folders))?;
    }
    if has_other_files {
        finding::manage_new(service, |finder, folders| finder.of_user(folders))?;
        // A file can have been written into a new folder before that was watched.
        if roster.renew(service)? {
            service.file_watcher.tell(News::Roster);
        }
    }
    if has_other_files || !changed.is_empty() {
        service.with_engine(|engine| {
            engine.sync_files(|path| is_everything || changed.contains(Path::new(path)))
        })?;
    }
    if is_everything { switches::follow_pauses(service) } else { Ok(()) }
}

/// Blocks for good.
pub fn run(service: &Service) {
    let mut roster = Roster::default();
    service.file_watcher.tell(News::Everything);
    loop {
        let taken = take(service, &mut roster, &service.file_watcher.wait());
        if let Some(error) = taken.err().filter(|error| error.code != ErrorCode::Locked) {
            tracing::warn!(code = %error.code, "managed files will be read again");
        }
    }
}
