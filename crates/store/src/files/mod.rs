//! The store as a file: backups, restoring, changing its key, and checking it.

pub mod backups;
mod copies;
mod rekey;
pub mod rescue;
mod reserve;
pub mod restore;
pub mod scrub;
pub mod verify;
mod waiting_rows;
mod withdrawals;

pub use copies::opens_with;
pub use rekey::rekey;
pub use reserve::{Reserve, give_up_reserve};
pub use waiting_rows::WaitingRows;
pub use withdrawals::Withdrawals;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use mempane_protocol::{Error, Result, errors};
use zeroize::Zeroizing;

/// Where the store is, and its key.
pub struct Location {
    pub database: PathBuf,
    pub key: Zeroizing<String>,
}

impl Location {
    pub fn new(database: &Path, key_hex: &str) -> Self {
        Self { database: database.into(), key: key_hex.to_owned().into() }
    }

    /// A store in memory has no files to look after.
    pub fn is_on_disk(&self) -> bool {
        self.database != Path::new(":memory:")
    }
}

fn io_failure(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |error| errors::cannot_write(path.display(), &error)
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    format!("{}{suffix}", path.display()).into()
}

fn remove_with_log(path: &Path) -> Result<()> {
    let files = ["", "-wal", "-shm", "-journal"].map(|suffix| beside(path, suffix));
    files
        .iter()
        .filter(|file| file.exists())
        .try_for_each(|file| fs::remove_file(file).map_err(io_failure(file)))
}

fn put_in_place(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(io_failure(to))?;
    if cfg!(unix) {
        fs::File::open(to.parent().unwrap_or(to)).and_then(|folder| folder.sync_all()).map_err(io_failure(to))
    } else {
        Ok(())
    }
}

fn size_of(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

/// For a file: how long to wait for another program that reads it.
const MOMENT: Duration = Duration::from_millis(50);
