//! The open store and its connected callers.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use mempane_core::{Caller, Core};
use mempane_home::{Home, Key, Keys};
use mempane_protocol::{Error, Hello, Keystore, Result, Status, Welcome};
use subtle::ConstantTimeEq;
use tokio::sync::Notify;

use crate::{Service, connection, outbox::Outbox, shared::Shared};

pub struct Peer {
    pub caller: Caller,
    pub outbox: Outbox,
    pub cut: Arc<Notify>,
    pub subscribed: bool,
}

pub struct Unlocked {
    pub core: Core,
    pub key: Key,
}

pub struct State {
    pub home: Home,
    socket: PathBuf,
    pub keystore: Keystore,
    /// `None` until the passphrase is given.
    pub store: Option<Unlocked>,
    pub peers: HashMap<u64, Peer>,
    pub meaning: crate::meaning::Meaning,
    last_peer: u64,
}

impl State {
    pub async fn start(home: Home, socket: PathBuf) -> Result<Service> {
        // The keyring's client blocks, and may run a runtime of its own.
        let start = move || {
            home.vault().create_if_new()?;
            let keystore = home.vault().keystore()?;
            let mut state = Self {
                home,
                socket,
                keystore,
                store: None,
                peers: HashMap::new(),
                meaning: Default::default(),
                last_peer: 0,
            };
            if keystore != Keystore::Passphrase {
                state.unlock(state.home.vault().load(None)?, None)?;
            }
            Ok(Arc::new(Shared::new(state)))
        };
        tokio::task::spawn_blocking(start)
            .await
            .map_err(|_| Error::storage("The store could not be opened."))?
    }

    pub fn unlock(&mut self, keys: Keys, passphrase: Option<&str>) -> Result<()> {
        let (database, marker) = (self.home.database(), self.home.folder().join("created"));
        // SQLite would take an empty or missing file for a new store.
        if marker.exists() && !database.metadata().is_ok_and(|file| file.len() > 0) {
            return Err(Error::storage(format!(
                "{} is missing or empty. `mempane backup restore` brings back a backup; to start anew, remove the whole folder.",
                database.display()
            )));
        }
        let key = crate::keys::settle(self, keys, passphrase)?;
        let core = Core::open(&database, &key.to_hex(), Box::new(chrono::Utc::now))?;
        mempane_home::files::open_private(&marker)?;
        self.store = Some(Unlocked { core, key });
        Ok(())
    }

    /// Forgets the key, and cuts every connection but the one that asked, which is still to get its reply.
    pub fn lock(&mut self, asker: u64) -> Result<()> {
        if self.keystore != Keystore::Passphrase {
            return Err(Error::invalid(
                "Only a store with a passphrase can be locked. `mempane key move passphrase` sets one.",
            ));
        }
        self.close();
        self.peers.iter().filter(|(number, _)| **number != asker).for_each(|(_, peer)| peer.cut.notify_one());
        self.peers.remove(&asker);
        Ok(())
    }

    /// Closing the store moves its write-ahead log into the database.
    fn close(&mut self) {
        let _ = self.with_core(Core::rescue);
        let _ = self.with_core(Core::finish_erasures);
        self.meaning.switch_off();
        self.store = None;
    }

    pub fn unlocked(&mut self) -> Result<&mut Unlocked> {
        self.store.as_mut().ok_or_else(|| {
            Error::locked("The store is locked. The owner unlocks it in the app, or with `mempane unlock`.")
        })
    }

    /// Does something with the store, and tells subscribers what changed.
    pub fn with_core<T>(&mut self, work: impl FnOnce(&mut Core) -> Result<T>) -> Result<T> {
        let result = work(&mut self.unlocked()?.core);
        self.publish();
        result
    }

    fn publish(&mut self) {
        let Some(Unlocked { core, .. }) = &mut self.store else { return };
        let notices = core.take_notices();
        for peer in self.peers.values().filter(|peer| peer.subscribed && !notices.is_empty()) {
            core.events_for(&peer.caller, &notices).iter().for_each(|event| peer.outbox.send_event(event));
        }
    }

    /// The key is read without the service, so that it can be had while that is down.
    pub fn log_key_exports(&mut self) {
        let notes = self.home.key_export_notes();
        let Ok(exports) = notes.metadata().map(|file| file.len().min(100)) else { return };
        if (0..exports).all(|_| self.with_core(|core| core.log_key_use("key.export")).is_ok()) {
            let _ = mempane_home::files::remove_if_present(&notes);
        }
    }

    pub fn cut_revoked(&self) {
        let is_revoked =
            |peer: &&Peer| self.store.as_ref().is_none_or(|store| store.core.is_revoked(&peer.caller));
        self.peers.values().filter(is_revoked).for_each(|peer| peer.cut.notify_one());
    }

    fn is_owner(&mut self, hello: &Hello) -> Result<bool> {
        if let Some(passphrase) = &hello.passphrase {
            if self.keystore != Keystore::Passphrase {
                return Err(mempane_core::unauthenticated("This store has no passphrase."));
            }
            let keys = self.home.vault().load(Some(passphrase))?;
            if self.store.is_none() {
                self.unlock(keys, Some(passphrase))?;
            }
            return Ok(true);
        }
        let expected = self.unlocked()?.key.owner_token();
        Ok(hello.token.as_ref().is_some_and(|token| token.as_bytes().ct_eq(expected.as_bytes()).into()))
    }

    pub fn sign_in(
        &mut self,
        hello: &Hello,
        owner_only: bool,
        peer: impl FnOnce(Caller) -> Peer,
    ) -> Result<(u64, Caller, Welcome)> {
        let is_owner = self.is_owner(hello)?;
        if owner_only && !is_owner {
            return Err(connection::too_many());
        }
        let (caller, welcome) = self.with_core(|core| core.hello(hello, is_owner))?;
        self.last_peer += 1;
        self.peers.insert(self.last_peer, peer(caller.clone()));
        Ok((self.last_peer, caller, welcome))
    }

    pub fn sign_out(&mut self, number: u64) {
        if let (Some(peer), Some(store)) = (self.peers.remove(&number), &mut self.store) {
            store.core.goodbye(&peer.caller);
            self.publish();
        }
    }

    pub fn status(&mut self) -> Result<Status> {
        Ok(Status {
            socket: self.socket.to_string_lossy().into(),
            pid: std::process::id(),
            version: env!("CARGO_PKG_VERSION").into(),
            keystore: self.keystore,
            home: self.home.folder().to_string_lossy().into(),
            paused: self.unlocked()?.core.is_paused()?,
        })
    }

    pub fn shut_down(&mut self) {
        self.close();
        self.cut_revoked();
    }
}
