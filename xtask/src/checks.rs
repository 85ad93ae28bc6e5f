use std::{process::Command, thread};

use anyhow::{Result, ensure};

use crate::{build, command, generate, licences, module_cycles, package, run, setup, target};

/// The layers, and the licences of what is used.
pub fn structure() -> Vec<Result<()>> {
    vec![
        module_cycles::check(),
        run(&mut setup::tool("cargo-deny --locked check --hide-inclusion-graph bans licenses sources")),
        licences::check_npm(),
    ]
}

fn workflows() -> Result<()> {
    let Some(mut actionlint) = setup::actionlint()? else {
        eprintln!("\nThe workflows were not checked: that takes actionlint, or micromamba to install it.");
        return Ok(());
    };
    run(&mut actionlint)
}

/// At low priority, so that they never make a test wait.
fn linters() -> Vec<Result<()>> {
    [
        "cargo fmt --all --check",
        "cargo clippy --quiet --locked --workspace --all-targets -- --deny warnings",
        "npm run lint",
        "npm run typecheck",
        "ruff check",
        "ruff format --check",
        "mypy --strict clients/python/mempane clients/python/examples tools",
    ]
    .map(|line| run(&mut setup::tool(&format!("nice -n 19 {line}"))))
    .into()
}

fn tests(mut command: Command) -> Result<()> {
    run(command.env("MEMPANE_BIN", target().join("debug")))
}

fn side_by_side<A, B: Send>(one: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let other = scope.spawn(other);
        (one(), other.join().expect("running a command does not panic"))
    })
}

/// Goes on after a failure, so that one run shows them all.
pub fn all() -> Result<()> {
    setup::for_testing()?;
    let (built, installed) = side_by_side(|| build("--workspace --all-targets"), setup::test_tools);
    built.and(installed)?;
    let mut results = vec![
        generate::check(),
        package::deb("debug").map(drop),
        tests(command("cargo test --locked --workspace --all-targets --no-fail-fast")),
        // Among them are the programs that must not compile.
        tests(command("cargo test --locked --workspace --doc")),
        tests(command("npm run test")),
        tests(setup::tool("pytest --quiet --numprocesses 2 --dist worksteal")),
    ];
    // The window's tests run one at a time, which leaves a core for the linters.
    let (window, linted) = side_by_side(|| tests(command("npm run test:window")), linters);
    results.push(window);
    results.extend(linted);
    results.extend(structure());
    results.push(workflows());
    report(results)
}

pub fn report(results: Vec<Result<()>>) -> Result<()> {
    let failures: Vec<_> =
        results.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    eprintln!("\nEvery check passed.");
    Ok(())
}
