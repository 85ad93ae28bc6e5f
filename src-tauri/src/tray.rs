//! The tray menu and the desktop notification. The page supplies their words, in its language.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tauri::{AppHandle, Emitter, Manager, menu::MenuBuilder, tray::TrayIconBuilder};
use tauri_plugin_notification::NotificationExt;

use crate::link::{Link, held};

const ID: &str = "main";
const QUIET_AFTER_NOTIFYING: Duration = Duration::from_secs(60);

#[derive(Clone, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShellText {
    open: String,
    review: String,
    pause_all: String,
    resume_all: String,
    quit: String,
    held_title: String,
    held_body: String,
}

#[derive(Default)]
pub struct Tray {
    text: Mutex<Option<ShellText>>,
    last_notified: Mutex<Option<Instant>>,
}

/// Without an appindicator library the tray's loader panics. The window has every action, so it goes on.
pub fn install(app: &AppHandle) {
    let Some(icon) = app.default_window_icon().cloned() else { return };
    let builder = TrayIconBuilder::with_id(ID).icon(icon).tooltip("Mempane").on_menu_event(|app, event| {
        match event.id().as_ref() {
            "quit" => app.exit(0),
            method @ ("service.pause" | "service.resume") => {
                let app = app.clone();
                let method = method.to_owned();
                std::thread::spawn(move || app.state::<Link>().call(&method, &json!({})));
            }
            place => {
                crate::show_window(app);
                if place == "review" {
                    let _ = app.emit("navigate", place);
                }
            }
        }
    });
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| builder.build(app)));
}

pub fn set_text(app: &AppHandle, text: ShellText) {
    *held(&app.state::<Tray>().text) = Some(text);
    refresh(app);
}

pub fn refresh(app: &AppHandle) {
    let text = held(&app.state::<Tray>().text).clone();
    let (Some(tray), Some(text)) = (app.tray_by_id(ID), text) else { return };
    let is_paused =
        app.state::<Link>().call("service.status", &json!({})).is_ok_and(|status| status["paused"] == true);
    let (switch, label) =
        if is_paused { ("service.resume", text.resume_all) } else { ("service.pause", text.pause_all) };
    let menu = MenuBuilder::new(app)
        .text("open", text.open)
        .text("review", text.review)
        .text(switch, label)
        .separator()
        .text("quit", text.quit);
    let _ = menu.build().and_then(|menu| tray.set_menu(Some(menu)));
}

pub fn notice(app: &AppHandle, event: &Value) {
    match event["type"].as_str() {
        Some("status") => refresh(app),
        Some("terminal") if has_waiting_command(app) => crate::show_window(app),
        Some("review") if event["added"] != 0 => notify(app),
        _ => {}
    }
}

fn has_waiting_command(app: &AppHandle) -> bool {
    app.state::<Link>().call("terminal.list", &json!({})).is_ok_and(|waiting| waiting["items"][0].is_object())
}

/// It says that something waits, never what.
fn notify(app: &AppHandle) {
    let tray = app.state::<Tray>();
    if held(&tray.last_notified).is_some_and(|last| last.elapsed() < QUIET_AFTER_NOTIFYING)
        || app.get_webview_window("main").is_some_and(|window| window.is_focused().unwrap_or(false))
        || !app
            .state::<Link>()
            .call("settings.get", &json!({}))
            .is_ok_and(|settings| settings["notifications"] == true)
    {
        return;
    }
    if let Some(text) = held(&tray.text).clone() {
        *held(&tray.last_notified) = Some(Instant::now());
        let _ = app.notification().builder().title(text.held_title).body(text.held_body).show();
    }
}
