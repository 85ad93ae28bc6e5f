//! The project's chores. It has no heavy dependencies, so that it builds before anything is installed.

mod checks;
mod generate;
mod licences;
mod module_cycles;
mod package;
mod setup;
mod windows;

use std::{
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what is missing, build the app and open it
    Run,
    /// Install what is missing, and run every linter, type check and test
    Test,
    /// Check the layers and the licences alone
    Structure,
    /// Measure recall, the gate and speed; the first argument is the folder with the public data
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Write what follows from the method table, and the weights of the linear models
    Generate,
    /// Take the docs' screenshots from the real app
    Screenshots,
    /// Cross-build mempane.exe with MinGW, and test it under Wine
    Windows,
    /// Build a package for this system: a .deb, a .dmg or a Windows installer
    Package {
        /// From the debug build, which is quicker
        #[arg(long)]
        debug: bool,
    },
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository")
}

pub fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// From words that are separated by spaces.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let program = words.next().unwrap_or_default();
    let mut command = Command::new(if cfg!(windows) && program.starts_with("np") {
        format!("{program}.cmd")
    } else {
        program.into()
    });
    command.args(words).current_dir(root());
    // Cargo sets these for xtask itself. Passed on, they would make it rebuild whatever reads them.
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        command.env_remove(name);
    }
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    let words: Vec<_> = [command.get_program()]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy())
        .collect();
    let line = words.join(" ");
    eprintln!("\n$ {line}");
    ensure!(command.status().with_context(|| format!("cannot start `{line}`"))?.success(), "`{line}` failed");
    Ok(())
}

pub fn output(command: &mut Command) -> Result<String> {
    let finished = command.stderr(std::process::Stdio::inherit()).output()?;
    ensure!(finished.status.success(), "{command:?} failed");
    Ok(String::from_utf8(finished.stdout)?)
}

pub fn build(options: &str) -> Result<()> {
    run(&mut command("npm run build"))?;
    run(&mut command(&format!("cargo build --locked {options}")))
}

fn main() -> ExitCode {
    let Err(error) = perform(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("\n{error:#}");
    ExitCode::FAILURE
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Run => {
            setup::for_building()?;
            build("--release --package mempane --package mempane-app")?;
            run(&mut Command::new(target().join("release/mempane-app")))
        }
        Task::Test => checks::all(),
        Task::Structure => {
            setup::node_packages(".")?;
            setup::cargo_deny()?;
            checks::report(checks::structure())
        }
        Task::Bench { arguments } => {
            setup::for_building()?;
            setup::node_packages("tests/mcp")?;
            run(&mut command("cargo build --locked --release --package mempane --package mempane-bench"))?;
            run(Command::new(target().join("release/mempane-bench")).args(arguments))
        }
        Task::Generate => generate::write(),
        Task::Screenshots => {
            setup::for_testing()?;
            build("--workspace")?;
            run(command("npm run screenshots").env("MEMPANE_BIN", target().join("debug")))
        }
        Task::Windows => windows::test(),
        Task::Package { debug } => package::build(debug),
    }
}
