//! Installs what is missing, and says so first.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, bail};

use crate::{command, root, run, target};

const TO_BUILD: &str = "build-essential pkg-config libssl-dev libwebkit2gtk-4.1-dev libayatana-appindicator3-dev librsvg2-dev libxdo-dev";
const TO_TEST: &str = "webkit2gtk-driver xvfb xauth xdotool dbus dbus-x11 gnome-keyring faketime git iproute2 openssh-client python3 python3-venv";
const ACTIONLINT: &str = "1.7.12";
const CARGO_DENY: &str = "0.19.0";
const REQUIREMENTS: [&str; 2] = ["tests/requirements.txt", "tests/requirements-agents.txt"];

pub fn says(line: &str) -> String {
    command(line)
        .output()
        .map(|finished| String::from_utf8_lossy(&finished.stdout).trim().into())
        .unwrap_or_default()
}

pub fn system_packages(names: &str) -> Result<()> {
    if says("apt-get --version").is_empty() {
        let needs = match std::env::consts::OS {
            "macos" => "Xcode's command line tools (`xcode-select --install`)".into(),
            "windows" => "Visual Studio's C++ build tools, WebView2, and Perl for building OpenSSL".into(),
            _ => format!("what your system calls these Debian packages: {names}"),
        };
        eprintln!("Mempane needs {needs}.");
        return Ok(());
    }
    let is_missing = |name: &&str| {
        !says(&format!("dpkg-query --show --showformat=${{db:Status-Abbrev}} {name}")).starts_with("ii")
    };
    let missing = names.split_whitespace().filter(is_missing).collect::<Vec<_>>().join(" ");
    if !missing.is_empty() {
        eprintln!("Installing system packages: {missing}");
        let apt = format!(
            "{} env DEBIAN_FRONTEND=noninteractive apt-get --quiet=2",
            if says("id -u") == "0" { "" } else { "sudo" }
        );
        run(&mut command(&format!("{apt} update")))?;
        run(&mut command(&format!("{apt} install --yes {missing}")))?;
    }
    Ok(())
}

/// Does the work unless it was last done for these same files.
fn unless_current(stamp: PathBuf, inputs: &[PathBuf], work: impl FnOnce() -> Result<()>) -> Result<()> {
    let wanted = inputs.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&wanted) {
        work()?;
        fs::write(stamp, wanted)?;
    }
    Ok(())
}

pub fn node_packages(folder: &str) -> Result<()> {
    if says("npm --version").is_empty() {
        bail!("Install Node.js 20.19 or later, with npm.");
    }
    let folder = root().join(folder);
    unless_current(folder.join("node_modules/.installed"), &[folder.join("package-lock.json")], || {
        run(command("npm ci --no-audit --no-fund").current_dir(&folder))
    })
}

pub fn has_conda_forge() -> bool {
    !says("micromamba --version").is_empty()
}

pub fn from_conda_forge(package: &str, folder: &Path) -> Result<()> {
    run(command(&format!("micromamba create --yes --quiet {package} --channel conda-forge --prefix"))
        .arg(folder))
}

/// conda-forge's build saves some minutes of compiling.
pub fn cargo_deny() -> Result<()> {
    if tool("cargo-deny --version")
        .output()
        .is_ok_and(|said| said.stdout.trim_ascii().ends_with(CARGO_DENY.as_bytes()))
    {
        return Ok(());
    }
    let tools = target().join("tools");
    if has_conda_forge() {
        return from_conda_forge(&format!("cargo-deny={CARGO_DENY}"), &tools);
    }
    run(command(&format!("cargo install --locked --debug cargo-deny@{CARGO_DENY} --root")).arg(tools))
}

/// `None` if it is not installed, and there is no way to.
pub fn actionlint() -> Result<Option<Command>> {
    let folder = target().join("actionlint");
    if !says("actionlint --version").is_empty() {
        return Ok(Some(command("actionlint")));
    }
    if !folder.exists() && has_conda_forge() {
        from_conda_forge(&format!("actionlint={ACTIONLINT}"), &folder)?;
    }
    let mut actionlint = Command::new(folder.join("bin/actionlint"));
    actionlint.current_dir(root());
    Ok(folder.exists().then_some(actionlint))
}

/// A program that is installed here for the tests, such as those of their Python environment.
pub fn tool(line: &str) -> Command {
    let mut command = command(&format!("env {line}"));
    let paths = [target().join("venv/bin"), target().join("tools/bin")]
        .into_iter()
        .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>());
    command.env("PATH", std::env::join_paths(paths).unwrap_or_default());
    command
}

pub fn for_building() -> Result<()> {
    system_packages(TO_BUILD)?;
    node_packages(".")
}

pub fn for_testing() -> Result<()> {
    system_packages(&format!("{TO_BUILD} {TO_TEST}"))?;
    node_packages(".")
}

/// Call it after `for_testing`.
pub fn test_tools() -> Result<()> {
    node_packages("tests/mcp")?;
    node_packages("tests/clients")?;
    cargo_deny()?;
    python_environment()
}

pub fn python_environment() -> Result<()> {
    let environment = target().join("venv");
    unless_current(environment.join(".installed"), &REQUIREMENTS.map(|file| root().join(file)), || {
        run(command("python3 -m venv").arg(&environment))?;
        run(&mut tool(&format!(
            "pip install --quiet --no-compile --disable-pip-version-check -r {}",
            REQUIREMENTS.join(" -r ")
        )))
    })
}
