//! `mempane.exe`, built on Linux and run under Wine. The window is not part of that.

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{command, run, setup, target};

const TRIPLE: &str = "x86_64-pc-windows-gnu";
const PACKAGES: &str = "build-essential perl gcc-mingw-w64-x86-64-posix wine wine64 python3 python3-venv";

/// Where rustup cannot add the target, its library is built from the source, which a stable compiler does only if told.
fn provide_standard_library(build: &mut Command) -> Result<()> {
    let sysroot = setup::says("rustc --print sysroot");
    let libraries = Path::new(&sysroot).join("lib/rustlib");
    let has_source = libraries.join("src/rust/library").is_dir();
    if libraries.join(TRIPLE).is_dir()
        || (!has_source && run(&mut command(&format!("rustup target add {TRIPLE}"))).is_ok())
    {
        return Ok(());
    }
    if !has_source {
        ensure!(setup::has_conda_forge(), "Install Rust's target {TRIPLE}, or its component rust-src.");
        let version = setup::says("rustc --version");
        let version = version.split(' ').nth(1).context("rustc names no version")?;
        let source = target().join("rust-src");
        setup::from_conda_forge(&format!("--no-deps rust-src={version}"), &source)?;
        run(command("cp -r").arg(source.join("lib/rustlib/src")).arg(&libraries))?;
    }
    build.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
    Ok(())
}

pub fn test() -> Result<()> {
    setup::system_packages(PACKAGES)?;
    setup::python_environment()?;
    let folder = target().join("windows");
    let mut build = command(&format!("cargo build --locked --package mempane --target {TRIPLE}"));
    provide_standard_library(&mut build)?;
    run(build
        .arg("--target-dir")
        .arg(&folder)
        .env("AWS_LC_SYS_PREBUILT_NASM", "1")
        .env("CARGO_INCREMENTAL", "0"))?;
    run(setup::tool("pytest --quiet tests/wine")
        .env("MEMPANE_EXE", folder.join(TRIPLE).join("debug/mempane.exe")))
}
