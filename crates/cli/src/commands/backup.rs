use std::path::Path;

use mempane_home::{Home, Key};
use mempane_protocol::{Backups, ById, ErrorCode, Result, errors, method};
use mempane_service::offline;
use serde_json::json;

use crate::{
    context::{self, Context},
    failure, output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a backup now
    Create,
    /// List the backups
    List,
    /// Bring back a backup's memories; nothing erased or revoked returns
    ///
    /// If the store does not open, the backup takes the store's place.
    /// On a new machine it asks for the recovery key.
    Restore {
        /// An id from the list, or a file
        backup: String,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
    /// Delete a backup
    Delete { id: String },
}

fn replace_store(home: &Home, file: &Path) -> Result<()> {
    let kept = home.vault().load(context::passphrase(home)?.as_deref()).map(|keys| keys.current);
    let kept = kept.ok().filter(|key| offline::opens(file, key));
    let key = kept
        .clone()
        .map_or_else(|| Key::from_hex(&context::ask_secret("Recovery key of the backup: ")?), Ok)?;
    // Its key would be replaced, and with it the way into that store.
    if kept.is_none() && offline::has_memories(home) {
        return Err(failure::conflict(
            "This data folder has another store. Restore into an empty one, by setting MEMPANE_HOME.",
        ));
    }
    mempane_client::stop(home)?;
    offline::replace_store(home, file, &key)?;
    if kept.is_none() { home.vault().adopt(key) } else { Ok(()) }
}

fn restore(context: &mut Context, home: &Home, backup: String) -> Result<()> {
    let same_file = dunce::canonicalize(&backup).ok();
    let listed = offline::backups(home)
        .into_iter()
        .find(|listed| listed.id == backup || same_file.as_deref() == Some(listed.path.as_ref()));
    let Some(listed) = listed else {
        let file = same_file.ok_or_else(errors::no_such_backup)?;
        // A working store keeps its grants, pauses and log, wherever the backup comes from.
        let key = home
            .vault()
            .load(context::passphrase(home)?.as_deref())
            .ok()
            .filter(|keys| offline::opens(&file, &keys.current));
        if key.is_none() || !offline::is_sound(home) {
            return replace_store(home, &file);
        }
        let folder = home.folder().join("backups");
        let id = format!("manual-from-file-{}", std::process::id());
        mempane_home::files::create_private_folder(&folder)?;
        std::fs::copy(&file, folder.join(format!("{id}.db"))).map_err(mempane_home::files::failure(&file))?;
        let restored = context.call::<method::BackupRestore>(&ById { id: id.clone() });
        return context.call::<method::BackupDelete>(&ById { id }).and(restored).map(drop);
    };
    match context.call::<method::BackupRestore>(&ById { id: listed.id }) {
        Err(error)
            if matches!(error.code, ErrorCode::Storage | ErrorCode::Locked) && !offline::is_sound(home) =>
        {
            replace_store(home, listed.path.as_ref())
        }
        restored => restored.map(drop),
    }
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    context::require_owner()?;
    let home = Home::locate()?;
    match command {
        Command::Create => context
            .show::<method::BackupCreate>(&Default::default(), |backup| format!("Saved as {}.", backup.path)),
        Command::List => context.print(&Backups { items: offline::backups(&home) }, |backups| {
            let rows = backups.items.iter().map(|backup| {
                [backup.id.clone(), output::local(backup.at), format!("{} KiB", backup.bytes / 1024)]
            });
            output::table(["Id", "When", "Size"], rows, "No backups.")
        }),
        Command::Restore { backup, yes } => {
            context::confirm(
                "Replace today's memories with the backup's? A snapshot of today's is kept.",
                yes,
            )?;
            restore(context, &home, backup)?;
            context.print(&json!({}), |_| "Restored.".into())
        }
        Command::Delete { id } => context.show::<method::BackupDelete>(&ById { id }, |_| "Deleted.".into()),
    }
}
