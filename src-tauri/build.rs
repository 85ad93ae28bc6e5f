use std::{path::Path, process::Command};

const COMMANDS: &[&str] = &[
    "rpc",
    "connection",
    "pick_folder",
    "pick_file",
    "save_file",
    "save_export",
    "recovery_key",
    "recover",
    "unlock",
    "open_source",
    "set_shell_text",
    "quit",
    "autostart",
    "clients",
    "connect_client",
];

/// A checkout has no built interface, and `cargo install` runs nothing but this script.
fn build_interface_if_missing() {
    if Path::new("../ui/dist/index.html").exists() {
        return;
    }
    for arguments in [&["ci", "--no-audit", "--no-fund"][..], &["run", "build"]] {
        let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
            .args(arguments)
            .current_dir("..")
            .status();
        assert!(
            status.is_ok_and(|status| status.success()),
            "`npm {}` failed. The window needs Node.js 20 or later to build.",
            arguments.join(" ")
        );
    }
}

fn main() {
    println!("cargo::rerun-if-changed=../ui/dist");
    build_interface_if_missing();
    let manifest = tauri_build::AppManifest::new().commands(COMMANDS);
    tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))
        .expect("the Tauri configuration is valid");
}
