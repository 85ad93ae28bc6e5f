//! Moving and rotating the key. Both block: the keyring and Argon2 are slow.

use mempane_home::{Key, Keys};
use mempane_protocol::{Empty, Error, KeyMove, KeyRotate, Keystore, Result};

use crate::state::State;

pub fn relocate(state: &mut State, params: KeyMove) -> Result<Empty> {
    if params.passphrase.is_some() != (params.keystore == Keystore::Passphrase) {
        return Err(Error::invalid("`passphrase` goes with the keystore `passphrase`, and with no other."));
    }
    let keys = Keys::only(state.unlocked()?.key.clone());
    state.home.vault().save(&keys, params.keystore, params.passphrase.as_deref())?;
    state.keystore = params.keystore;
    state.with_core(|core| core.log_key_use("key.move"))?;
    Ok(Empty {})
}

/// Both keys are kept until every file is under the new one, so a crash at any point loses nothing.
pub fn rotate(state: &mut State, params: KeyRotate) -> Result<Empty> {
    let passphrase = params.passphrase.as_deref().filter(|_| state.keystore == Keystore::Passphrase);
    let Keys { current: old, previous: None } = state.home.vault().load(passphrase)? else {
        return Err(Error::conflict(
            "The last rotation has yet to reach a backup. Free some space, and run `mempane stop`.",
        ));
    };
    state.with_core(|core| core.log_key_use("key.rotate"))?;
    let keys = Keys { current: Key::generate(), previous: Some(old.clone()) };
    state.home.vault().save(&keys, state.keystore, passphrase)?;
    state.store = None;
    state.unlock(keys, passphrase)?;
    if state.unlocked()?.key == old {
        return Err(Error::storage(
            "The key was not changed: the disk is full, or another program has the store open.",
        ));
    }
    Ok(Empty {})
}

/// Finishes a rotation, or calls it off if the store itself cannot be rewritten. Returns the key that opens it.
pub fn settle(state: &State, keys: Keys, passphrase: Option<&str>) -> Result<Key> {
    let (Some(previous), database) = (keys.previous, state.home.database()) else { return Ok(keys.current) };
    let key = match mempane_core::rekey(&database, &previous.to_hex(), &keys.current.to_hex()) {
        Ok(()) => keys.current,
        Err(_) if crate::offline::opens(&database, &previous) => previous,
        // Both keys stay, and the backups that are left are done at the next start.
        Err(_) => return Ok(keys.current),
    };
    state.home.vault().save(&Keys::only(key.clone()), state.keystore, passphrase)?;
    Ok(key)
}
