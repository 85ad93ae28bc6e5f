//! What the service's connections and threads have in common.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use mempane_engine::{Engine, Eraser};
use mempane_home::{Home, Key};
use mempane_protocol::{Keystore, Result, errors};
use parking_lot::{Mutex, RwLock, RwLockWriteGuard};

use crate::{
    file_watcher::{FileWatcher, News},
    import_reports::ImportReports,
    model::Model,
    peers::Peers,
    waiting_terminals::Terminals,
};

pub struct Service {
    pub home: Home,
    pub socket: PathBuf,
    /// Held while the key is moved or changed, or the store unlocked.
    pub keystore: Mutex<Keystore>,
    /// `None` until the passphrase is given. Every call holds it for reading, so closing waits for them all.
    store: RwLock<Option<Unlocked>>,
    is_closing: AtomicBool,
    /// Held while events are sent, so that they come before the reply of the call that raised them.
    pub peers: Mutex<Peers>,
    pub model: Mutex<Model>,
    /// Held while a model's choice or its vectors are stored.
    pub choosing_model: Mutex<()>,
    pub imports: Mutex<ImportReports>,
    pub terminals: Mutex<Terminals>,
    pub file_watcher: FileWatcher,
    /// Held while the clients' off switches are turned.
    pub switching: Mutex<()>,
    uses: AtomicUsize,
}

pub struct Unlocked {
    pub engine: Engine,
    pub key: Key,
}

impl Service {
    pub fn new(home: Home, socket: PathBuf, keystore: Keystore) -> Self {
        Self {
            home,
            socket,
            keystore: Mutex::new(keystore),
            store: RwLock::default(),
            is_closing: AtomicBool::default(),
            peers: Mutex::default(),
            model: Mutex::default(),
            choosing_model: Mutex::default(),
            imports: Mutex::default(),
            terminals: Mutex::default(),
            file_watcher: FileWatcher::default(),
            switching: Mutex::default(),
            uses: AtomicUsize::default(),
        }
    }

    /// Does something with the store, and tells subscribers what changed. It blocks, and must not be nested.
    pub fn with_engine<T>(&self, work: impl FnOnce(&Engine) -> Result<T>) -> Result<T> {
        self.uses.fetch_add(1, Relaxed);
        let store = self.store.read();
        let engine = &store.as_ref().ok_or_else(errors::store_locked)?.engine;
        let result = work(engine);
        self.publish(engine);
        result
    }

    /// For what neither reads nor writes the store, and so is no sign of use. `None` while it is locked.
    pub fn look_at_engine<T>(&self, look: impl FnOnce(&Engine) -> T) -> Option<T> {
        self.store.read().as_ref().map(|store| look(&store.engine))
    }

    fn publish(&self, engine: &Engine) {
        let peers = self.peers.lock();
        let notices = engine.take_notices();
        notices.erasures().for_each(|eraser| self.imports.lock().forget_texts(eraser == Eraser::Import));
        peers.tell(engine, &notices);
    }

    pub fn key(&self) -> Result<Key> {
        self.store.read().as_ref().map(|store| store.key.clone()).ok_or_else(errors::store_locked)
    }

    /// How often the store has been asked for.
    pub fn uses(&self) -> usize {
        self.uses.load(Relaxed)
    }

    /// Whether somebody waits for all calls to end.
    pub fn is_closing(&self) -> bool {
        self.is_closing.load(Relaxed)
    }

    /// Waits for the calls that are under way, and keeps new ones waiting.
    pub fn hold_store(&self) -> RwLockWriteGuard<'_, Option<Unlocked>> {
        self.is_closing.store(true, Relaxed);
        let store = self.store.write();
        self.is_closing.store(false, Relaxed);
        // It may be opened now, and files have changed while it was not.
        self.file_watcher.tell(News::Everything);
        store
    }

    /// Closing the store moves its write-ahead log into the database.
    pub fn close(&self) -> RwLockWriteGuard<'_, Option<Unlocked>> {
        self.store.read().iter().for_each(|store| store.engine.cancel_all_jobs());
        let mut store = self.hold_store();
        if let Some(Unlocked { engine, .. }) = store.take() {
            let _ = engine.rescue();
            let _ = engine.finish_erasures();
        }
        self.model.lock().switch_off();
        store
    }

    pub fn shut_down(&self) {
        // A caller who got its turn now would be told that the store is locked, and not try the next service.
        std::mem::forget(self.close());
        self.peers.lock().cut(|_, _| true);
    }

    /// The key is read without the service, so that it can be had while that is down.
    pub fn log_key_exports(&self) {
        let notes = self.home.key_export_notes();
        if !notes.exists() {
            return;
        }
        let _one_at_a_time = self.keystore.lock();
        let exports = notes.metadata().map_or(0, |file| file.len().min(100));
        if (0..exports).all(|_| self.with_engine(|engine| engine.log_key_use("key.export")).is_ok()) {
            let _ = mempane_home::files::remove_if_present(&notes);
        }
    }
}
