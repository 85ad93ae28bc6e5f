//! Prints the weights of a model, `gate` or `changes`, trained on its folder in `rows`.

mod changes;
mod gate;
mod regression;

use std::{fs, io, path::Path};

/// The content of each file, in the order of their names.
fn files(folder: &str) -> io::Result<Vec<String>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("rows").join(folder))?;
    let mut paths: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    paths.sort();
    paths.iter().map(fs::read_to_string).collect()
}

fn main() -> io::Result<()> {
    let weights = match std::env::args().nth(1).as_deref() {
        Some("gate") => gate::train(&files("gate")?, &files("logs")?),
        Some("changes") => changes::train(&files("changes")?, &files("logs")?),
        _ => return Err(io::Error::other("name a model: gate or changes")),
    };
    print!("{weights}");
    Ok(())
}
