//! Unlocking and locking the store, and moving and rotating its key. All of it blocks: the keyring and Argon2 are slow.

use std::path::PathBuf;

use mempane_engine::{Engine, Host};
use mempane_home::{Home, Key, Keys};
use mempane_protocol::{Empty, Hello, KeyMove, KeyRotate, Keystore, Result, errors};
use subtle::ConstantTimeEq;

use crate::service::{Service, Unlocked};

pub fn start_service(home: Home, socket: PathBuf) -> Result<Service> {
    home.vault().create_if_new()?;
    let keystore = home.vault().keystore()?;
    let service = Service::new(home, socket, keystore);
    if keystore != Keystore::Passphrase {
        let home = &service.home;
        *service.hold_store() = Some(unlock(home, keystore, home.vault().load(None)?, None)?);
    }
    Ok(service)
}

fn unlock(home: &Home, keystore: Keystore, keys: Keys, passphrase: Option<&str>) -> Result<Unlocked> {
    let database = home.database();
    let marker = home.folder().join("created");
    // SQLite would take an empty or missing file for a new store.
    if marker.exists() && !database.metadata().is_ok_and(|file| file.len() > 0) {
        return Err(errors::store_missing(database.display()));
    }
    let key = settle(home, keystore, keys, passphrase)?;
    let engine = Engine::open(&database, &key.to_hex(), Box::new(chrono::Utc::now))?;
    mempane_home::files::open_private(&marker)?;
    let host = Host { name: mempane_home::computer_name(), policy_places: mempane_home::policy_places() };
    // Agents get nothing until it has worked, and each call tries again.
    let _ = engine.settle_in(host);
    Ok(Unlocked { engine, key })
}

/// The passphrase unlocks the store, if that is locked.
pub fn is_owner(service: &Service, hello: &Hello) -> Result<bool> {
    let Some(passphrase) = hello.passphrase.as_deref() else {
        let expected = service.key()?.owner_token();
        return Ok(hello
            .token
            .as_ref()
            .is_some_and(|token| token.as_bytes().ct_eq(expected.as_bytes()).into()));
    };
    let keystore = service.keystore.lock();
    if *keystore != Keystore::Passphrase {
        return Err(errors::no_passphrase());
    }
    let keys = service.home.vault().load(Some(passphrase))?;
    if service.key().is_err() {
        *service.hold_store() = Some(unlock(&service.home, *keystore, keys, Some(passphrase))?);
    }
    Ok(true)
}

/// Forgets the key, and cuts every connection but the one that asked, which is still to get its reply.
pub fn lock(service: &Service, asker: u64) -> Result<Empty> {
    let keystore = service.keystore.lock();
    if *keystore != Keystore::Passphrase {
        return Err(errors::lock_needs_passphrase());
    }
    let _closed = service.close();
    let mut peers = service.peers.lock();
    peers.cut(|number, _| number != asker);
    peers.remove(asker);
    Ok(Empty {})
}

pub fn relocate(service: &Service, params: KeyMove) -> Result<Empty> {
    if params.passphrase.is_some() != (params.keystore == Keystore::Passphrase) {
        return Err(errors::passphrase_and_keystore());
    }
    let mut keystore = service.keystore.lock();
    service.home.vault().save(&Keys::only(service.key()?), params.keystore, params.passphrase.as_deref())?;
    *keystore = params.keystore;
    service.with_engine(|engine| engine.log_key_use("key.move"))?;
    Ok(Empty {})
}

/// Both keys are kept until every file is under the new one, so a crash at any point loses nothing.
pub fn rotate(service: &Service, params: KeyRotate) -> Result<Empty> {
    let keystore = service.keystore.lock();
    let home = &service.home;
    let passphrase = params.passphrase.as_deref().filter(|_| *keystore == Keystore::Passphrase);
    let Keys { current: old, previous: None } = home.vault().load(passphrase)? else {
        return Err(errors::rotation_unfinished());
    };
    service.with_engine(|engine| engine.log_key_use("key.rotate"))?;
    let keys = Keys { current: Key::generate(), previous: Some(old.clone()) };
    home.vault().save(&keys, *keystore, passphrase)?;
    let mut store = service.hold_store();
    *store = None;
    let unlocked = store.insert(unlock(home, *keystore, keys, passphrase)?);
    if unlocked.key == old { Err(errors::rotation_failed()) } else { Ok(Empty {}) }
}

/// Finishes a rotation, or calls it off if the store itself cannot be rewritten. Returns the key that opens it.
fn settle(home: &Home, keystore: Keystore, keys: Keys, passphrase: Option<&str>) -> Result<Key> {
    let Some(previous) = keys.previous else { return Ok(keys.current) };
    let database = home.database();
    let key = match mempane_engine::rekey(&database, &previous.to_hex(), &keys.current.to_hex()) {
        Ok(()) => keys.current,
        Err(_) if crate::offline::opens(&database, &previous) => previous,
        // Both keys stay, and the backups that are left are done at the next start.
        Err(_) => return Ok(keys.current),
    };
    home.vault().save(&Keys::only(key.clone()), keystore, passphrase)?;
    Ok(key)
}
