//! Reading files that others have put there.

use std::{
    fs::File,
    io::{BufReader, Read, Take},
    path::{Path, PathBuf},
};

use mempane_protocol::{Result, errors, limits};

/// A folder for each computer, within one for each request.
const DEEPEST: usize = 3;
const OF_THE_SYSTEM: [&str; 2] = ["thumbs.db", "desktop.ini"];

pub fn in_words(bytes: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    let (shift, unit) = units.into_iter().find(|(shift, _)| bytes >> shift > 0).unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> shift)
}

pub fn open(path: &Path, limit: u64) -> Result<BufReader<Take<File>>> {
    let failure = |error| errors::cannot_read(path.display(), error);
    // Opening a pipe would wait for ever.
    let found = path.metadata().map_err(failure)?;
    if !found.is_file() {
        return Err(errors::not_a_file(path.display()));
    }
    if found.len() > limit {
        return Err(errors::file_over_limit(path.display(), in_words(limit)));
    }
    Ok(BufReader::new(File::open(path).map_err(failure)?.take(limit)))
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, limit)?.read_to_end(&mut bytes).map_err(|error| errors::cannot_read(path.display(), error))?;
    Ok(bytes)
}

/// By name, without hidden ones. A folder inside that cannot be read is among them, so that reading it says why.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    folder.metadata().map_err(|error| errors::cannot_read(folder.display(), error))?;
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() == 0 || !(name.starts_with('.') || OF_THE_SYSTEM.contains(&name.as_str()))
    };
    let entries = walkdir::WalkDir::new(folder).max_depth(DEEPEST).into_iter().filter_entry(is_shown);
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => (!entry.path().is_dir()).then(|| entry.into_path()),
        Err(error) => error.path().map(PathBuf::from),
    });
    let mut files: Vec<_> = paths.take(limits::COLLECTED_FILES + 1).collect();
    if files.len() > limits::COLLECTED_FILES {
        return Err(errors::too_many_to_collect(limits::COLLECTED_FILES));
    }
    files.sort();
    Ok(files)
}
