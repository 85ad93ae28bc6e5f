use crate::PersonRef;

words! {
    pub enum Role { Agent = "agent", Auditor = "auditor", Owner = "owner" }

    pub enum Keystore { Keyring = "keyring", File = "file", Passphrase = "passphrase" }

    pub enum Language { System = "system", English = "en", German = "de" }
}

params! {
    pub struct Empty {}

    /// Everything but the token only narrows the grant.
    pub struct Hello {
        pub token: Option<String>,
        /// In place of a token, when the store has a passphrase: unlocks it, and makes the caller the owner.
        pub passphrase: Option<String>,
        /// In place of the passphrase: waits until the owner approves this program in the unlocked window.
        pub ask_window: Option<bool>,
        /// For the owner: this connection shows such requests, once it has subscribed to events.
        pub approves: Option<bool>,
        pub protocol: Option<u32>,
        pub project: Option<String>,
        /// The folder that the agent runs in.
        pub cwd: Option<String>,
        /// `false`: no project is made for a `cwd` that has none.
        pub create: Option<bool>,
        pub session: Option<String>,
        /// Binds the connection to one person.
        pub subject: Option<PersonRef>,
        /// Nothing is stored.
        pub incognito: Option<bool>,
    }

    pub struct SettingsUpdate {
        pub language: Option<Language>,
        pub notifications: Option<bool>,
        pub audit_retention_days: Option<u32>,
        pub daily_backups: Option<u32>,
        pub controller: Option<crate::Controller>,
    }
}

replies! {
    pub struct Welcome {
        pub protocol: u32,
        pub role: Role,
        /// The project that calls use when they name none.
        pub project: Option<String>,
        pub agent: Option<String>,
        /// Tells this connection's jobs from others in `job.list`.
        #[serde(default)]
        pub connection: u64,
    }

    pub struct Status {
        pub socket: String,
        pub pid: u32,
        pub version: String,
        pub keystore: Keystore,
        /// The data folder.
        pub home: String,
        /// All memory is paused.
        pub paused: bool,
    }

    pub struct Settings {
        pub language: Language,
        /// Whether the app shows a desktop notification when something is held.
        pub notifications: bool,
        pub audit_retention_days: u32,
        /// How many daily backups are kept; with 0, none are made.
        pub daily_backups: u32,
        pub controller: crate::Controller,
    }

    pub struct Created {
        pub id: String,
    }
}
