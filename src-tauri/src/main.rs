//! The window. It is a client like any other, with the owner's role or an auditor's token.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(debug_assertions)]
mod assets;
mod commands;
mod link;
mod tray;

use mempane_home::Home;
use tauri::{AppHandle, Manager, WebviewWindowBuilder};

fn show_window(app: &AppHandle) {
    if let Some(window) = app.get_webview_window("main") {
        let _ = window.unminimize().and_then(|()| window.show()).and_then(|()| window.set_focus());
    }
}

/// There is one window for each data folder and role, and every system tells them apart by the app's identifier. The
/// usual one keeps the installer's, which notifications go by.
fn instance_suffix(home: &Home) -> String {
    let is_owner = mempane_client::Identity::from_environment().is_none();
    let usual = Home::default_folder().ok().and_then(|folder| dunce::canonicalize(folder).ok());
    match is_owner {
        true if usual.as_deref() == Some(home.folder()) => String::new(),
        true => format!(".Owner{}", home.digest()),
        false => format!(".Auditor{}", home.digest()),
    }
}

/// The toolkit would panic without one.
fn require_display() -> Result<(), String> {
    #[cfg(target_os = "linux")]
    gtk::init()
        .map_err(|_| "There is no display to open the window on. The `mempane` command needs none.")?;
    Ok(())
}

fn run(home: Home) -> tauri::Result<()> {
    let mut context = tauri::generate_context!();
    context.config_mut().identifier += &instance_suffix(&home);
    #[cfg(debug_assertions)]
    let context = assets::from_folder_if_set(context);
    tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| show_window(app)))
        .plugin(tauri_plugin_autostart::Builder::new().build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .manage(link::Link::new(home))
        .manage(tray::Tray::default())
        .invoke_handler(tauri::generate_handler![
            commands::rpc,
            commands::connection,
            commands::pick_folder,
            commands::pick_file,
            commands::save_file,
            commands::save_export,
            commands::recovery_key,
            commands::recover,
            commands::unlock,
            commands::open_source,
            commands::set_shell_text,
            commands::clients,
            commands::connect_client,
            commands::autostart,
            commands::quit,
        ])
        .setup(|app| {
            let listener = link::Listener { on_connected: tray::refresh, on_event: tray::notice };
            link::keep_connected(app.handle().clone(), listener);
            WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
                // WebDriver cannot attach to an incognito view.
                .incognito(std::env::var("TAURI_WEBVIEW_AUTOMATION").as_deref() != Ok("true"))
                .enable_clipboard_access()
                .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
                .build()?;
            tray::install(app.handle());
            Ok(())
        })
        .run(context)
}

fn main() -> std::process::ExitCode {
    if std::env::args().any(|argument| argument == "--version") {
        println!("mempane-app {}", env!("CARGO_PKG_VERSION"));
        return std::process::ExitCode::SUCCESS;
    }
    match require_display()
        .and_then(|()| Home::locate().map_err(|error| error.message))
        .and_then(|home| run(home).map_err(|error| error.to_string()))
    {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("mempane-app: {message}");
            std::process::ExitCode::FAILURE
        }
    }
}
