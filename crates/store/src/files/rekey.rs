//! Changing the key.

use std::path::{Path, PathBuf};

use mempane_protocol::{Result, errors};

use super::{
    MOMENT, backups,
    copies::{copy_aside, opens_with},
    put_in_place,
};
use crate::db::WriteDb;

/// Puts a closed store and its backups under a new key. After a crash, running it again finishes the work.
pub fn rekey(database: &Path, old_hex: &str, new_hex: &str) -> Result<()> {
    let backups = backups::list(database).into_iter().map(|backup| PathBuf::from(backup.path));
    // The store first: while it is under the old key, so are all its backups.
    for path in [database.into()].into_iter().chain(backups).filter(|path| opens_with(path, old_hex).is_ok())
    {
        match rekey_file(&path, old_hex, new_hex) {
            // It cannot be restored under either key.
            Err(error) if path != database && error == errors::store_damaged() => {}
            rekeyed => rekeyed?,
        }
    }
    Ok(())
}

fn rekey_file(path: &Path, old_hex: &str, new_hex: &str) -> Result<()> {
    let db = WriteDb::open(path, old_hex)?;
    // A log under the old key would be replayed into the new file.
    if !db.empty_log(MOMENT)? {
        return Err(errors::store_being_read());
    }
    let partial = copy_aside(&db, path, new_hex, || false)?;
    drop(db);
    put_in_place(&partial, path)
}
