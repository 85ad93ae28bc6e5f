//! Where the key is kept. Its place is recorded beside the store, so that a failure can be named.

use std::{fs, path::PathBuf};

use mempane_protocol::{Keystore, Result, errors};
use zeroize::Zeroizing;

use crate::{Home, Key, files, passphrase::Wrapped};

const KEYRING_SERVICE: &str = "Mempane";

/// While a key is being rotated, both are kept, so that a crash loses neither.
#[derive(Clone)]
pub struct Keys {
    pub current: Key,
    pub previous: Option<Key>,
}

impl Keys {
    pub fn only(current: Key) -> Self {
        Self { current, previous: None }
    }

    fn parse(secret: &str) -> Option<Self> {
        let mut keys = secret.split_whitespace().map(Key::from_hex);
        Some(Self { current: keys.next()?.ok()?, previous: keys.next().transpose().ok()? })
    }

    fn secret(&self) -> Zeroizing<String> {
        let mut secret = self.current.to_hex();
        if let Some(previous) = &self.previous {
            secret.push(' ');
            secret.push_str(&previous.to_hex());
        }
        secret
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(tag = "keystore", rename_all = "snake_case")]
enum Place {
    /// The entry has a random name, so that the data folder can be moved.
    Keyring {
        entry: String,
    },
    File,
    Passphrase(Wrapped),
}

pub struct Vault<'a> {
    home: &'a Home,
}

impl<'a> Vault<'a> {
    pub(crate) fn new(home: &'a Home) -> Self {
        Self { home }
    }

    fn record(&self) -> PathBuf {
        self.home.folder().join("keystore.json")
    }

    fn key_file(&self) -> PathBuf {
        self.home.folder().join("memory.key")
    }

    fn place(&self) -> Result<Place> {
        let record = self.record();
        fs::read(&record)
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .ok_or_else(|| errors::key_record_missing(record.display()))
    }

    pub fn keystore(&self) -> Result<Keystore> {
        Ok(match self.place()? {
            Place::Keyring { .. } => Keystore::Keyring,
            Place::File => Keystore::File,
            Place::Passphrase(_) => Keystore::Passphrase,
        })
    }

    /// A key is made only for a folder with no store and no record of one.
    pub fn create_if_new(&self) -> Result<()> {
        if self.home.database().exists() || self.record().exists() {
            return Ok(());
        }
        self.adopt(Key::generate())
    }

    /// Keeps a key where `MEMPANE_KEYSTORE` says; otherwise in the keyring, or in a file if there is none.
    pub fn adopt(&self, key: Key) -> Result<()> {
        let keys = Keys::only(key);
        match crate::variable("MEMPANE_KEYSTORE") {
            Some(word) if word == "file" => self.save(&keys, Keystore::File, None),
            Some(word) if word == "keyring" => self.save(&keys, Keystore::Keyring, None),
            Some(_) => Err(errors::keystore_variable()),
            None => {
                self.save(&keys, Keystore::Keyring, None).or_else(|_| self.save(&keys, Keystore::File, None))
            }
        }
    }

    pub fn load(&self, passphrase: Option<&str>) -> Result<Keys> {
        let (secret, if_damaged) = match self.place()? {
            Place::Keyring { entry } => (read_keyring(&entry)?, errors::keyring_key_damaged()),
            Place::File => {
                let file = self.key_file();
                let secret = fs::read_to_string(&file)
                    .map_err(|error| errors::key_file_unreadable(file.display(), error))?;
                (Zeroizing::new(secret), errors::key_file_damaged(file.display()))
            }
            Place::Passphrase(wrapped) => (
                wrapped.open(passphrase.ok_or_else(errors::passphrase_needed)?)?,
                errors::wrapped_key_damaged(),
            ),
        };
        Keys::parse(&secret).ok_or(if_damaged)
    }

    /// The new copy is in place and recorded before the old one is removed.
    pub fn save(&self, keys: &Keys, keystore: Keystore, passphrase: Option<&str>) -> Result<()> {
        let old_entry = match self.place() {
            Ok(Place::Keyring { entry }) => Some(entry),
            _ => None,
        };
        let secret = keys.secret();
        let place = match keystore {
            Keystore::Keyring => {
                // A new entry, so that the old one stays valid until the record points here.
                let entry = format!("store-{}", hex::encode(crate::random::<8>()));
                write_keyring(&entry, &secret)?;
                Place::Keyring { entry }
            }
            Keystore::File => {
                files::replace_private(&self.key_file(), secret.as_bytes())?;
                Place::File
            }
            Keystore::Passphrase => {
                Place::Passphrase(Wrapped::seal(&secret, passphrase.ok_or_else(errors::passphrase_needed)?)?)
            }
        };
        files::replace_private(&self.record(), &serde_json::to_vec(&place).expect("a record is plain data"))?;
        if keystore != Keystore::File {
            files::remove_if_present(&self.key_file())?;
        }
        if let Some(entry) = old_entry {
            // An unreachable keyring is the usual reason for moving the key out of it.
            let _ = keyring::Entry::new(KEYRING_SERVICE, &entry).and_then(|entry| entry.delete_credential());
        }
        Ok(())
    }
}

fn read_keyring(entry: &str) -> Result<Zeroizing<String>> {
    let secret = keyring::Entry::new(KEYRING_SERVICE, entry).and_then(|entry| entry.get_password());
    secret.map(Zeroizing::new).map_err(|error| match error {
        keyring::Error::NoEntry => errors::keyring_entry_missing(format!("{KEYRING_SERVICE}/{entry}")),
        other => errors::keyring_locked(other),
    })
}

fn write_keyring(entry: &str, secret: &str) -> Result<()> {
    let written = keyring::Entry::new(KEYRING_SERVICE, entry).and_then(|entry| {
        entry.set_password(secret)?;
        entry.get_password().map(Zeroizing::new)
    });
    match written {
        Ok(read_back) if *read_back == secret => Ok(()),
        Ok(_) => Err(errors::keyring_dropped_key()),
        Err(error) => Err(errors::keyring_unreachable(error)),
    }
}
