//! What clients and the service must agree on: where a store lives, its socket and its key.

pub mod client_processes;
#[cfg(windows)]
pub mod detached;
pub mod files;
mod key;
mod keystore;
mod passphrase;
pub mod processes;
pub mod socket;

use std::path::{Path, PathBuf};

use mempane_protocol::{Result, errors};

pub use key::Key;
pub use keystore::{Keys, Vault};

/// A data folder. Each has its own store, key and service.
#[derive(Debug, Clone)]
pub struct Home {
    folder: PathBuf,
}

impl Home {
    /// `MEMPANE_HOME`, or the user's data folder. It is created if need be.
    pub fn locate() -> Result<Self> {
        match variable("MEMPANE_HOME") {
            Some(folder) => Self::at(Path::new(&folder)),
            None => Self::at(&Self::default_folder()?),
        }
    }

    pub fn at(folder: &Path) -> Result<Self> {
        files::create_private_folder(folder)?;
        // Two spellings of one folder must reach one service.
        let folder = dunce::canonicalize(folder).map_err(files::failure(folder))?;
        Ok(Self { folder })
    }

    pub fn default_folder() -> Result<PathBuf> {
        Ok(user_folders()?.data_local_dir().join("mempane"))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn database(&self) -> PathBuf {
        self.folder.join("memory.db")
    }

    pub fn log(&self) -> PathBuf {
        self.folder.join("service.log")
    }

    /// The running service's process id and version.
    pub fn service_record(&self) -> PathBuf {
        self.folder.join("service.json")
    }

    /// Held by the running service.
    pub fn service_lock(&self) -> PathBuf {
        self.folder.join("service.lock")
    }

    /// Held by the one client that is starting the service.
    pub fn start_lock(&self) -> PathBuf {
        self.folder.join("start.lock")
    }

    /// A byte for each export of the key that the service has yet to log.
    pub fn key_export_notes(&self) -> PathBuf {
        self.folder.join("key-exports")
    }

    /// Nothing must stand between the owner and the recovery key, so a failure is passed over.
    pub fn note_key_export(&self) {
        let _ = files::open_private(&self.key_export_notes())
            .map(|mut notes| std::io::Write::write_all(&mut notes, b"."));
    }

    /// What is kept for connected clients: their tokens, and notes on their running sessions.
    pub fn clients(&self) -> PathBuf {
        self.folder.join("clients")
    }

    pub fn vault(&self) -> Vault<'_> {
        Vault::new(self)
    }

    /// A short name for this folder, where its path would be too long.
    pub fn digest(&self) -> String {
        digest(self.folder.as_os_str().as_encoded_bytes())
    }
}

/// Short enough for a file's name.
pub fn digest(bytes: &[u8]) -> String {
    use sha2::Digest;
    hex::encode(&sha2::Sha256::digest(bytes)[..10])
}

/// The `mempane` beside this program, or else the one on the path.
pub fn executable() -> PathBuf {
    let name = format!("mempane{}", std::env::consts::EXE_SUFFIX);
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name(&name));
    beside.filter(|path| path.is_file()).unwrap_or_else(|| name.into())
}

/// The nearest folder, from this one upwards, that is a git working tree.
pub fn working_tree(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}

pub fn models_folder() -> Result<PathBuf> {
    match variable("MEMPANE_MODELS") {
        Some(folder) => Ok(folder.into()),
        None => Ok(user_folders()?.cache_dir().join("mempane").join("models")),
    }
}

/// Where a firm's policy may be: the system's place for managed settings, and then the file that `MEMPANE_POLICY` names.
/// The first does not depend on the environment, which is the employee's.
pub fn policy_places() -> Vec<PathBuf> {
    let managed = match std::env::consts::OS {
        "windows" => r"C:\Program Files\Mempane\policy.toml",
        "macos" => "/Library/Application Support/Mempane/policy.toml",
        _ => "/etc/mempane/policy.toml",
    };
    [managed.into()].into_iter().chain(named_policy()).collect()
}

pub fn named_policy() -> Option<PathBuf> {
    std::path::absolute(variable("MEMPANE_POLICY")?).ok()
}

pub fn computer_name() -> String {
    sysinfo::System::host_name().unwrap_or_else(|_| "computer".into())
}

pub fn user_folders() -> Result<directories::BaseDirs> {
    directories::BaseDirs::new().ok_or_else(errors::no_home_folder)
}

/// An environment variable that is set and not empty.
pub fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system provides random bytes");
    bytes
}
