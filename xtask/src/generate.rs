//! Files that are made from other files, and committed.

use std::{fs, process::Command};

use anyhow::{Result, ensure};

use crate::{command, output, root, run, setup, target};

enum Maker {
    /// A program of this workspace in the build folder, with its arguments.
    Built(&'static str, &'static [&'static str]),
    /// It reads the schema, which therefore comes before it.
    FromSchema(&'static str),
}

/// Each with what prints it. `.gitattributes` lists them too.
const GENERATED: [(&str, Maker); 7] = [
    ("ui/src/api/protocol.ts", Maker::Built("examples/typescript", &[])),
    ("docs/protocol.schema.json", Maker::Built("examples/schema", &[])),
    ("clients/python/mempane/_protocol.py", Maker::FromSchema("python")),
    ("docs/reference.md", Maker::FromSchema("reference")),
    ("crates/gate/src/checks/danger.tsv", Maker::Built("mempane-training", &["danger"])),
    ("crates/gate/src/checks/orders.tsv", Maker::Built("mempane-training", &["orders"])),
    ("crates/search/src/contradictions/weights.tsv", Maker::Built("mempane-training", &["changes"])),
];

fn each(mut take: impl FnMut(&str, String) -> Result<()>) -> Result<()> {
    GENERATED.iter().try_for_each(|(file, maker)| {
        let content = match maker {
            Maker::Built(program, arguments) => {
                output(Command::new(target().join("debug").join(program)).args(*arguments))
            }
            Maker::FromSchema(what) => output(setup::tool("python tools/generate.py").arg(what)),
        };
        take(file, content?)
    })
}

pub fn write() -> Result<()> {
    setup::python_environment()?;
    let build =
        "cargo build --locked --workspace --example typescript --example schema --bin mempane-training";
    run(&mut command(build))?;
    each(|file, content| Ok(fs::write(root().join(file), content)?))
}

/// After the workspace is built.
pub fn check() -> Result<()> {
    each(|file, content| {
        ensure!(
            fs::read_to_string(root().join(file))? == content,
            "{file} is out of date. Run `cargo xtask generate`."
        );
        Ok(())
    })
}
