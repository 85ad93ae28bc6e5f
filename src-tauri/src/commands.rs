//! All that the page can ask of the app. Whatever may block runs off the main thread.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use mempane_client::Identity;
use mempane_connect::{CLIENTS, Change, Client, Connector, Options};
use mempane_protocol::{AgentCreate, Result, errors};
use serde_json::{Value, json};
use tauri::{AppHandle, Manager, State};
use tauri_plugin_dialog::{DialogExt, FilePath};

use crate::{
    link::{Link, Standing},
    tray::{self, ShellText},
};

async fn blocking<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&AppHandle, &Link) -> Result<T> + Send + 'static,
) -> Result<T> {
    let done = tauri::async_runtime::spawn_blocking(move || work(&app, &app.state::<Link>())).await;
    done.unwrap_or_else(|_| Err(errors::fault()))
}

fn require_owner(app: &AppHandle) -> Result<()> {
    Identity::of_agent(&app.state::<Link>().home).map_or(Ok(()), |_| Err(errors::owner_only()))
}

fn as_text(picked: Option<FilePath>) -> Result<Option<String>> {
    Ok(picked.and_then(|picked| picked.into_path().ok()).map(|path| path.to_string_lossy().into()))
}

#[tauri::command]
pub async fn rpc(app: AppHandle, method: String, params: Value) -> Result<Value> {
    blocking(app, move |_, link| link.call(&method, &params)).await
}

#[tauri::command]
pub fn connection(link: State<Link>) -> Standing {
    link.standing()
}

#[tauri::command]
pub async fn pick_folder(app: AppHandle) -> Result<Option<String>> {
    blocking(app, |app, _| as_text(app.dialog().file().blocking_pick_folder())).await
}

#[tauri::command]
pub async fn pick_file(app: AppHandle) -> Result<Option<String>> {
    blocking(app, |app, _| as_text(app.dialog().file().blocking_pick_file())).await
}

#[tauri::command]
pub async fn save_file(app: AppHandle, name: String, content: String) -> Result<Option<String>> {
    blocking(app, move |app, _| {
        let path = as_text(app.dialog().file().set_file_name(name).blocking_save_file())?;
        path.iter()
            .try_for_each(|path| mempane_home::files::replace_private(path.as_ref(), content.as_bytes()))?;
        Ok(path)
    })
    .await
}

/// Streams `memory.export` or `audit.export` into a file, so that its content never passes through the page.
#[tauri::command]
pub async fn save_export(
    app: AppHandle,
    name: String,
    method: String,
    mut params: Value,
) -> Result<Option<Value>> {
    params.as_object_mut().ok_or_else(errors::params_not_an_object)?.insert("stream".into(), true.into());
    blocking(app, move |app, link| {
        let Some(path) = as_text(app.dialog().file().set_file_name(name).blocking_save_file())? else {
            return Ok(None);
        };
        let exported = mempane_home::files::replace_private_in_parts(path.as_ref(), |append| {
            link.with_connection(|connection| {
                connection.call_streaming(&method, &params, |part| append(part.as_bytes()))
            })
        })?;
        Ok(Some(json!({"path": path, "entries": exported["entries"]})))
    })
    .await
}

#[tauri::command]
pub async fn recovery_key(app: AppHandle) -> Result<String> {
    require_owner(&app)?;
    blocking(app, |_, link| {
        let key = link.home.vault().load(link.passphrase().as_deref())?.current.to_hex().to_string();
        link.home.note_key_export();
        Ok(key)
    })
    .await
}

/// The window cannot open a database, so the command line tries the key.
#[tauri::command]
pub async fn recover(app: AppHandle, key: String) -> Result<()> {
    blocking(app, move |_, link| {
        let mut command = Command::new(mempane_home::executable());
        command.args(["key", "recover", "--json"]).env("MEMPANE_HOME", link.home.folder());
        let finished =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().and_then(
                |mut child| {
                    child
                        .stdin
                        .take()
                        .map_or(Ok(()), |mut stdin| stdin.write_all(key.replace('\n', " ").as_bytes()))?;
                    child.wait_with_output()
                },
            );
        let finished = finished.map_err(errors::cannot_run_recovery)?;
        if finished.status.success() {
            return Ok(());
        }
        let mut report: Value = serde_json::from_slice(&finished.stderr).unwrap_or(json!({}));
        Err(serde_json::from_value(report["error"].take()).unwrap_or_else(|_| errors::recovery_failed()))
    })
    .await
}

#[tauri::command]
pub async fn unlock(app: AppHandle, passphrase: String) -> Result<()> {
    require_owner(&app)?;
    blocking(app, |_, link| link.unlock(passphrase)).await
}

/// Opens the file that a memory was imported from. The service vouches for the path.
#[tauri::command]
pub async fn open_source(app: AppHandle, file: String) -> Result<()> {
    blocking(app, move |_, link| {
        let is_imported = link.call("import.source", &json!({"path": file}))?["imported"] == true;
        let path = std::path::Path::new(&file);
        // Anything but a plain document could be run rather than shown.
        let is_document = path
            .extension()
            .is_some_and(|end| ["md", "txt", "json", "jsonl"].iter().any(|known| end == *known));
        let shown = if is_document { Some(path) } else { path.parent() }.filter(|_| is_imported);
        open::that_detached(shown.ok_or_else(errors::no_such_imported_file)?)
            .map_err(mempane_home::files::failure(path))
    })
    .await
}

#[tauri::command]
pub async fn set_shell_text(app: AppHandle, text: ShellText) -> Result<()> {
    blocking(app, |app, _| {
        tray::set_text(app, text);
        Ok(())
    })
    .await
}

#[tauri::command]
pub fn quit(app: AppHandle) {
    app.exit(0);
}

#[tauri::command]
pub async fn clients(app: AppHandle) -> Result<Vec<mempane_connect::Standing>> {
    blocking(app, |_, link| {
        CLIENTS.iter().map(|client| Ok(Connector::new(&link.home, client)?.standing())).collect()
    })
    .await
}

/// With a grant it connects the client, and without one it disconnects it.
#[tauri::command]
pub async fn connect_client(
    app: AppHandle,
    client: String,
    grant: Option<AgentCreate>,
    options: Option<Options>,
    dry_run: bool,
) -> Result<Change> {
    require_owner(&app)?;
    blocking(app, move |_, link| {
        let connector = Connector::new(&link.home, Client::named(&client)?)?;
        let options = options.unwrap_or(Options::ALL);
        let call = &mut |method: &str, params: &Value| link.call(method, params);
        match grant {
            _ if dry_run => connector.preview(call, grant.map(|_| options)),
            Some(grant) => connector.connect(call, &grant, options),
            None => connector.disconnect(call),
        }
    })
    .await
}

/// Returns whether the app starts at login, after changing that if asked to.
#[tauri::command]
pub async fn autostart(app: AppHandle, enabled: Option<bool>) -> Result<bool> {
    let launcher = tauri_plugin_autostart::ManagerExt::autolaunch(&app);
    let changed =
        enabled.map_or(Ok(()), |enabled| if enabled { launcher.enable() } else { launcher.disable() });
    changed.and_then(|()| launcher.is_enabled()).map_err(errors::cannot_change_autostart)
}
