//! Backups, the key, and checking the store.

use crate::{AuditVerified, Keystore, Time};

words! {
    pub enum BackupKind {
        Manual = "manual",
        Daily = "daily",
        /// Taken before a restore, so that the restore can be undone.
        Snapshot = "snapshot",
    }
}

params! {
    pub struct KeyMove {
        pub keystore: Keystore,
        /// The new passphrase, for the keystore `passphrase`.
        pub passphrase: Option<String>,
    }

    pub struct KeyRotate {
        /// Needed if the store has one.
        pub passphrase: Option<String>,
    }
}

replies! {
    pub struct Backup {
        pub id: String,
        pub path: String,
        pub kind: BackupKind,
        pub at: Time,
        pub bytes: u64,
    }

    pub struct Backups {
        /// Newest first.
        pub items: Vec<Backup>,
    }

    pub struct StoreVerified {
        pub ok: bool,
        /// What is wrong with the file and its pages.
        pub database: Vec<String>,
        /// What is wrong with the search index.
        pub index: Vec<String>,
        /// Those of `database` and then of `index`, with their keys.
        pub errors: Vec<crate::Error>,
        pub audit: AuditVerified,
    }
}
