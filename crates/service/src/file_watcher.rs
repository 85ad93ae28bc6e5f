//! The folders that the system tells the service about, and what it has told.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

/// A program saves in several steps.
const QUIET: Duration = Duration::from_millis(120);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub enum News {
    Changed(PathBuf),
    /// Anything may have changed: the store was opened, or the system has lost track.
    Everything,
    /// Other files are managed now.
    Roster,
    /// A client has started there.
    Folder(PathBuf),
}

pub struct FileWatcher {
    sender: Sender<News>,
    receiver: Mutex<Receiver<News>>,
    /// It is made once there is something to watch.
    watching: Mutex<(Option<RecommendedWatcher>, HashSet<PathBuf>)>,
}

impl Default for FileWatcher {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self { sender, receiver: Mutex::new(receiver), watching: Mutex::default() }
    }
}

impl FileWatcher {
    pub fn tell(&self, news: News) {
        let _ = self.sender.send(news);
    }

    /// Sleeps until there is news, and then gathers what follows at once.
    pub fn wait(&self) -> Vec<News> {
        let receiver = self.receiver.lock();
        let first = receiver.recv().ok();
        let since = Instant::now();
        let more = std::iter::from_fn(|| {
            (since.elapsed() < LONGEST_WAIT).then(|| receiver.recv_timeout(QUIET).ok())?
        });
        first.into_iter().chain(more).collect()
    }

    fn start(&self) -> notify::Result<RecommendedWatcher> {
        let sender = self.sender.clone();
        notify::recommended_watcher(move |event: notify::Result<notify::Event>| match event {
            Ok(event) if event.need_rescan() => drop(sender.send(News::Everything)),
            // Mempane's own reading would wake it again.
            Ok(event) if !matches!(event.kind, EventKind::Access(_)) => {
                event.paths.into_iter().for_each(|path| drop(sender.send(News::Changed(path))))
            }
            _ => {}
        })
    }

    /// Exactly these from now on. Returns whether any is new. One that is there already is asked for again, since it may
    /// have been deleted and made anew.
    pub fn watch(&self, folders: HashSet<PathBuf>) -> notify::Result<bool> {
        let (watcher, watched) = &mut *self.watching.lock();
        if watcher.is_none() && !folders.is_empty() {
            *watcher = Some(self.start()?);
        }
        let Some(watcher) = watcher else { return Ok(false) };
        watched.difference(&folders).for_each(|folder| drop(watcher.unwatch(folder)));
        let has_new = !folders.is_subset(watched);
        let results: Vec<_> =
            folders.iter().map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive)).collect();
        *watched = folders;
        let is_limit = |error: &notify::Error| matches!(error.kind, notify::ErrorKind::MaxFilesWatch);
        results.into_iter().filter_map(Result::err).find(is_limit).map_or(Ok(has_new), Err)
    }
}
