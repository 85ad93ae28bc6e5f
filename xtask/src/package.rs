use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{command, output, root, run, setup, target};

const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "bash-completion/completions/mempane"),
    ("zsh", "zsh/vendor-completions/_mempane"),
    ("fish", "fish/vendor_completions.d/mempane.fish"),
];
const SHARED_FILES: [(&str, &str); 6] = [
    ("packaging/mempane.desktop", "applications/mempane.desktop"),
    ("icons/32x32.png", "icons/hicolor/32x32/apps/mempane.png"),
    ("icons/128x128.png", "icons/hicolor/128x128/apps/mempane.png"),
    ("icons/icon.png", "icons/hicolor/512x512/apps/mempane.png"),
    ("icons/icon.svg", "icons/hicolor/scalable/apps/mempane.svg"),
    ("LICENSE", "doc/mempane/copyright"),
];

fn prepared(path: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(path.parent().context("no folder")?)?;
    Ok(path)
}

/// From the executables of a profile that is already built.
pub fn deb(profile: &str) -> Result<PathBuf> {
    let built = target().join(profile);
    let work = target().join(profile).join("deb");
    let tree = work.join("debian/mempane");
    let _ = fs::remove_dir_all(&work);
    let executables = ["mempane", "mempane-app"].map(|name| tree.join("usr/bin").join(name));
    for executable in &executables {
        fs::copy(built.join(executable.file_name().unwrap_or_default()), prepared(executable.clone())?)?;
    }
    run(command("strip").args(&executables))?;
    for (from, to) in SHARED_FILES {
        fs::copy(root().join(from), prepared(tree.join("usr/share").join(to))?)?;
    }
    for (shell, to) in COMPLETIONS {
        fs::write(
            prepared(tree.join("usr/share").join(to))?,
            output(Command::new(&executables[0]).args(["completions", shell]))?,
        )?;
    }
    // dpkg-shlibdeps reads the dependencies off the executables, and wants to be in a source package.
    fs::write(work.join("debian/control"), "Source: mempane\n\nPackage: mempane\nArchitecture: any\n")?;
    let depends = output(command("dpkg-shlibdeps -O --warnings=0").args(&executables).current_dir(&work))?;
    let version = env!("CARGO_PKG_VERSION");
    let architecture = output(&mut command("dpkg --print-architecture"))?;
    let control = fs::read_to_string(root().join("packaging/control"))?
        .replace("@VERSION@", version)
        .replace("@ARCHITECTURE@", architecture.trim())
        .replace("@DEPENDS@", depends.trim().trim_start_matches("shlibs:Depends="));
    fs::write(prepared(tree.join("DEBIAN/control"))?, control)?;
    run(command("chmod -R u=rwX,go=rX").arg(&tree))?;
    let package = built.join(format!("mempane_{version}_{}.deb", architecture.trim()));
    run(command(if profile == "debug" { "dpkg-deb -Znone" } else { "dpkg-deb" })
        .args(["--root-owner-group", "--build"])
        .arg(&tree)
        .arg(&package))?;
    Ok(package)
}

/// Tauri's own bundler, with the command line beside the app.
fn bundle(built: &Path, debug: bool) -> Result<()> {
    let triple = output(&mut command("rustc --print host-tuple"))?;
    let suffix = std::env::consts::EXE_SUFFIX;
    fs::copy(
        built.join(format!("mempane{suffix}")),
        prepared(root().join(format!("src-tauri/sidecar/mempane-{}{suffix}", triple.trim())))?,
    )?;
    run(command("npx --yes @tauri-apps/cli@2 build --config packaging/bundle.json")
        .args(debug.then_some("--debug")))
}

pub fn build(debug: bool) -> Result<()> {
    setup::for_building()?;
    let (profile, options) = if debug {
        ("debug", "--workspace")
    } else {
        ("release", "--release --package mempane --package mempane-app")
    };
    crate::build(options)?;
    if cfg!(target_os = "linux") {
        deb(profile).map(|package| println!("{}", package.display()))
    } else {
        bundle(&target().join(profile), debug)
    }
}
