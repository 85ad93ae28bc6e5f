use mempane_client::Identity;
use mempane_home::{Home, Key};
use mempane_protocol::{KeyMove, KeyRotate, Keystore, Result, method};
use serde_json::json;

use super::service::key_place;
use crate::{
    context::{self, Context},
    failure,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the recovery key: whoever has it can read the store
    Export,
    /// Open a store whose key was lost, with the recovery key from the terminal or stdin
    Recover,
    /// Keep the key elsewhere; a new passphrase comes from the terminal or stdin
    Move {
        /// keyring, file or passphrase
        keystore: Keystore,
    },
    /// Put the store and its backups under a new key; the old recovery key stops working
    Rotate,
}

fn new_passphrase() -> Result<String> {
    let passphrase = context::ask_secret("New passphrase: ")?;
    if std::io::IsTerminal::is_terminal(&std::io::stdin())
        && context::ask_secret("Once more: ")? != passphrase
    {
        return Err(failure::invalid("The two differ. Nothing was changed."));
    }
    Ok(passphrase)
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    context::require_owner()?;
    let home = Home::locate()?;
    match command {
        Command::Export => {
            let passphrase = context::passphrase(&home)?;
            let load = || home.vault().load(passphrase.as_deref());
            // Starting the service creates a new store's key, and settles a rotation that was cut short.
            if load().map_or(!home.database().exists(), |keys| keys.previous.is_some()) {
                mempane_client::start(&home)?;
            }
            let key = load()?.current.to_hex();
            home.note_key_export();
            context.print(&json!({"key": *key}), |_| key.to_string())
        }
        Command::Recover => {
            let key = Key::from_hex(&context::ask_secret("Recovery key: ")?)?;
            mempane_service::offline::check_key(&home, &key)?;
            mempane_client::stop(&home)?;
            let had_passphrase = home.vault().keystore().is_ok_and(|own| own == Keystore::Passphrase);
            home.vault().adopt(key)?;
            if had_passphrase && std::io::IsTerminal::is_terminal(&std::io::stdin()) {
                eprintln!("The store opens again. It has no passphrase until you set a new one.");
                return run(context, Command::Move { keystore: Keystore::Passphrase });
            }
            let keystore = home.vault().keystore()?;
            let lost = " It has no passphrase any more: `mempane key move passphrase` sets one.";
            context.print(&json!({"keystore": keystore}), |_| {
                format!(
                    "The store opens again. {}{}",
                    key_place(keystore),
                    if had_passphrase { lost } else { "" }
                )
            })
        }
        Command::Move { keystore } => {
            context.role()?;
            let passphrase = (keystore == Keystore::Passphrase).then(new_passphrase).transpose()?;
            context.show::<method::KeyMove>(&KeyMove { keystore, passphrase }, |_| key_place(keystore).into())
        }
        Command::Rotate => {
            let passphrase = context::passphrase(&home)?;
            context.identity = Some(Identity::Owner { passphrase: passphrase.clone() });
            context.show::<method::KeyRotate>(&KeyRotate { passphrase }, |_| {
                "The key is new. Save the new recovery key: `mempane key export`.".into()
            })
        }
    }
}
