//! The files in a folder or an archive, one after the other. Nothing is unpacked to disk.

use std::{
    cell::Cell,
    collections::HashMap,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, BufRead, BufReader, Cursor, Read, Seek},
    path::{Path, PathBuf},
};

use mempane_protocol::{Error, Result, errors, limits};

const DEEPEST_NESTING: usize = 3;
const MOST_FILES: usize = 100_000;
/// A zip is read from its end, so one that is itself packed has to be in memory.
const LARGEST_INNER_ZIP: u64 = 32 << 20;
/// A zip's list of files is in memory, and so are the names of all files.
const MOST_NAME_BYTES: u64 = 16 << 20;
const EXTENSIONS: &str = "md markdown mdc txt text json jsonl ndjson af csv tsv xlsx zip gz cursorrules";

/// A file's path, or why it is skipped.
type Listed = std::result::Result<PathBuf, fn() -> Error>;
type Visit<'a> = &'a mut dyn FnMut(&str, Result<&mut dyn Read>) -> Result<()>;

fn may_hold_memories(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or_default().to_lowercase();
    file.rsplit_once('.').is_some_and(|(_, own)| EXTENSIONS.split(' ').any(|known| known == own))
}

/// What macOS leaves beside files.
fn is_litter(name: &str) -> bool {
    name.rsplit('/').next().is_some_and(|file| file.starts_with("._") || file == ".DS_Store")
}

pub fn is_skip(why: &Error) -> bool {
    [errors::skipped_link(), errors::skipped_format()].contains(why)
}

/// Each with its path from the folder, or why it is skipped. Links are not followed, since they could lead anywhere.
fn files(root: &Path) -> Result<Vec<(String, Listed)>> {
    let found = fs::metadata(root).map_err(|error| errors::cannot_read(root.display(), error))?;
    if found.is_file() {
        return Ok(vec![(root.file_name().unwrap_or_default().to_string_lossy().into(), Ok(root.into()))]);
    }
    if !found.is_dir() {
        return Err(errors::not_file_or_folder(root.display()));
    }
    let is_noise = |entry: &walkdir::DirEntry| {
        entry.depth() > 0
            && [".git", "node_modules", ".obsidian"].iter().any(|name| entry.file_name() == *name)
    };
    let entries =
        walkdir::WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|entry| !is_noise(entry));
    let (mut files, mut readable) = (Vec::new(), 0);
    for entry in entries.flatten().filter(|entry| entry.depth() > 0 && !entry.file_type().is_dir()) {
        let name =
            entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
        let path = match () {
            () if is_litter(&name) => continue,
            () if entry.path_is_symlink() => Err(errors::skipped_link as fn() -> Error),
            () if entry.file_type().is_file() && may_hold_memories(&name) => Ok(entry.into_path()),
            () => Err(errors::skipped_format as fn() -> Error),
        };
        readable += usize::from(path.is_ok());
        files.push((name, path));
        if readable > MOST_FILES || files.len() > 5 * MOST_FILES {
            return Err(errors::too_many_files(MOST_FILES));
        }
    }
    Ok(files)
}

pub fn walk(root: &Path, visit: Visit) -> Result<()> {
    files(root)?.into_iter().try_for_each(|(name, path)| match path.map(fs::File::open) {
        Err(why) => visit(&name, Err(why())),
        Ok(Ok(file)) if file.metadata().is_ok_and(|file| file.len() > limits::IMPORT_BYTES) => {
            Err(errors::import_too_large())
        }
        Ok(Ok(file)) => {
            let mut content = BufReader::new(file);
            if is_zip(content.fill_buf().unwrap_or_default()) {
                unzip(&name, content, 0, visit)
            } else {
                open(&name, &mut content, 0, visit)
            }
        }
        Ok(Err(error)) => visit(&name, Err(errors::file_unreadable(error))),
    })
}

fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
}

/// Fails once more has been read than it is allowed.
struct Rationed<'a, R> {
    inner: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        let left = self.left.get().checked_sub(read as u64);
        self.left.set(left.unwrap_or(0));
        left.map(|_| read).ok_or_else(|| io::Error::other("its list of files is missing or too long"))
    }
}

impl<R: Seek> Seek for Rationed<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}

fn open(name: &str, content: &mut dyn Read, depth: usize, visit: Visit) -> Result<()> {
    let mut content = BufReader::new(content);
    let start = content.fill_buf().unwrap_or_default();
    let is_zip = is_zip(start);
    let is_gzip = start.starts_with(b"\x1f\x8b");
    if (is_zip || is_gzip) && depth == DEEPEST_NESTING {
        return Err(errors::archives_too_deep(DEEPEST_NESTING));
    }
    if is_gzip {
        return open(
            name.trim_end_matches(".gz"),
            &mut flate2::bufread::MultiGzDecoder::new(content),
            depth + 1,
            visit,
        );
    }
    if !is_zip {
        return visit(name, Ok(&mut content));
    }
    let mut bytes = Vec::new();
    match content.take(LARGEST_INNER_ZIP + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > LARGEST_INNER_ZIP => Err(errors::inner_zip_too_large()),
        Ok(_) => unzip(name, Cursor::new(bytes), depth, visit),
        Err(error) => visit(name, Err(errors::file_unreadable(error))),
    }
}

fn unzip(name: &str, content: impl Read + Seek, depth: usize, visit: Visit) -> Result<()> {
    let left = Cell::new(MOST_NAME_BYTES >> depth);
    let opened = zip::ZipArchive::new(Rationed { inner: content, left: &left }).map_err(io::Error::from);
    left.set(u64::MAX);
    let mut archive = match opened {
        Ok(archive) if archive.index_for_name("xl/workbook.xml").is_some() => {
            return crate::workbook::each_sheet(name, archive, &mut |name, csv| match csv {
                Ok(csv) => visit(name, Ok(&mut csv.as_bytes())),
                Err(problem) => visit(name, Err(problem)),
            });
        }
        Ok(archive) if archive.index_for_name("[Content_Types].xml").is_some() => {
            return visit(name, Err(errors::office_document()));
        }
        Ok(archive) => archive,
        Err(error) => return visit(name, Err(errors::file_unreadable(error))),
    };
    let declared = (0..archive.len())
        .filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()))
        .fold(0, u64::saturating_add);
    if declared > limits::IMPORT_BYTES {
        return Err(errors::import_too_large());
    }
    for index in 0..archive.len() {
        match archive.by_index(index) {
            Ok(mut entry) => {
                let inner = format!("{name}/{}", String::from_utf8_lossy(entry.name_raw()));
                match () {
                    () if entry.is_dir() || is_litter(&inner) => {}
                    () if entry.is_symlink() => visit(&inner, Err(errors::skipped_link()))?,
                    () if may_hold_memories(&inner) => open(&inner, &mut entry, depth + 1, visit)?,
                    () => visit(&inner, Err(errors::skipped_format()))?,
                }
            }
            Err(error) => visit(name, Err(errors::file_unreadable(io::Error::from(error))))?,
        }
    }
    Ok(())
}

/// The files' names and their size. It unpacks everything without keeping it, as an archive can lie about sizes.
pub fn measure(root: &Path, tick: &mut dyn FnMut() -> Result<()>) -> Result<(HashMap<String, u64>, u64)> {
    let mut sizes = HashMap::new();
    let mut total = 0;
    let mut count = 0;
    let mut name_bytes = 0;
    walk(root, &mut |name, mut content| {
        if content.as_ref().is_err_and(is_skip) {
            return tick();
        }
        let before = total;
        while let Ok(reader) = &mut content
            && let Ok(read @ 1..) = io::copy(&mut reader.take(1 << 20), &mut io::sink())
        {
            total += read;
            if total > limits::IMPORT_BYTES {
                return Err(errors::import_too_large());
            }
            tick()?;
        }
        count += 1;
        name_bytes += name.len() as u64;
        sizes.insert(name.into(), total - before);
        if count > MOST_FILES || name_bytes > 2 * MOST_NAME_BYTES {
            return Err(errors::too_many_files(MOST_FILES));
        }
        tick()
    })?;
    Ok((sizes, total))
}

/// Changes when any file under the path does.
pub fn fingerprint(root: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (name, path) in files(root).unwrap_or_default() {
        let Ok(path) = path else { continue };
        (name, fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))).hash(&mut hasher);
    }
    hasher.finish()
}
