//! The store as a file: backups, restoring, changing its key, and checking it.

pub mod backups;
mod rescue;
pub mod restore;
pub mod room;
pub mod scrub;
pub mod traces;
pub mod verify;
mod withdrawals;

use std::{
    fs,
    path::{Path, PathBuf},
};

use mempane_protocol::{Error, Result};
use zeroize::Zeroizing;

use crate::store::{Db, FORMAT};

/// Where the store is, and its key.
#[derive(Default)]
pub struct Custody {
    pub database: PathBuf,
    pub key: Zeroizing<String>,
    /// What the store's files were when it was opened.
    files: rescue::Identity,
    room: room::Room,
    noted: withdrawals::Position,
}

impl Custody {
    pub fn new(database: &Path, key_hex: &str) -> Self {
        let (key, files) = (key_hex.to_owned().into(), rescue::Identity::of(database));
        Self { database: database.into(), key, files, ..Default::default() }
    }

    /// A store in memory has no files to look after.
    fn is_on_disk(&self) -> bool {
        self.database != Path::new(":memory:")
    }
}

fn io_failure(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::storage(format!("Cannot write {}: {error}.", path.display()))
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

fn attached<T>(db: &Db, path: &Path, key_hex: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    db.run("ATTACH ? AS other KEY ?", [&*path.to_string_lossy(), &format!("x'{key_hex}'")])?;
    let result = work();
    let detached = db.batch("DETACH other");
    result.and_then(|value| detached.map(|()| value))
}

/// Writes a whole copy under another name, so that a crash leaves no half of one under the real name.
fn copy_aside(db: &Db, path: &Path, key_hex: &str) -> Result<PathBuf> {
    let partial = beside(path, ".partial");
    remove_with_log(&partial)?;
    let export =
        || db.batch(&format!("SELECT sqlcipher_export('other'); PRAGMA other.user_version = {FORMAT};"));
    attached(db, &partial, key_hex, export).inspect_err(|_| drop(remove_with_log(&partial)))?;
    Ok(partial)
}

fn put_in_place(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(io_failure(to))?;
    if cfg!(unix) {
        fs::File::open(to.parent().unwrap_or(to)).and_then(|folder| folder.sync_all()).map_err(io_failure(to))
    } else {
        Ok(())
    }
}

/// Puts a closed store and its backups under a new key. After a crash, running it again finishes the work.
pub fn rekey(database: &Path, old_hex: &str, new_hex: &str) -> Result<()> {
    let backups = backups::list(database).into_iter().map(|backup| PathBuf::from(backup.path));
    // The store first: while it is under the old key, so are all its backups.
    for path in
        [database.into()].into_iter().chain(backups).filter(|path| crate::opens_with(path, old_hex).is_ok())
    {
        match rekey_file(&path, old_hex, new_hex) {
            // It cannot be restored under either key.
            Err(error) if path != database && error.message == crate::store::DAMAGED => {}
            rekeyed => rekeyed?,
        }
    }
    Ok(())
}

fn rekey_file(path: &Path, old_hex: &str, new_hex: &str) -> Result<()> {
    let db = Db::open(path, old_hex)?;
    // A log under the old key would be replayed into the new file.
    if !db.truncate_log()? {
        return Err(Error::storage("Another program is reading the store. Close it and try again."));
    }
    let partial = copy_aside(&db, path, new_hex)?;
    drop(db);
    put_in_place(&partial, path)
}
