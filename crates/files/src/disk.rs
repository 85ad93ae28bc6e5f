//! Reads and replaces a file that other programs write too.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use mempane_protocol::{FileTrouble, limits};

/// A program that empties a file and then fills it is done within this.
const WRITING: Duration = Duration::from_millis(15);
/// Somebody who had the file open for appending has written by then.
const LATE_WRITES: Duration = Duration::from_secs(3);

type Result<T> = std::result::Result<T, FileTrouble>;

fn trouble(error: io::Error) -> FileTrouble {
    match error.kind() {
        io::ErrorKind::NotFound => FileTrouble::Missing,
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => FileTrouble::ReadOnly,
        io::ErrorKind::StorageFull => FileTrouble::NoRoom,
        _ => FileTrouble::Unreadable,
    }
}

pub struct Reading {
    pub bytes: Vec<u8>,
    pub modified: SystemTime,
    /// From before it was read.
    pub stamp: Option<(u64, u64)>,
}

/// Changes when the file does, unless that is within one tick of the file system's clock.
pub fn stamp(path: &Path) -> Option<(u64, u64)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_micros() as u64))
}

/// `path` had no link in it when it was found. One that has been put there since could lead anywhere.
pub fn read(path: &Path) -> Result<Reading> {
    if dunce::canonicalize(path).map_err(trouble)? != path {
        return Err(FileTrouble::Link);
    }
    let look = || path.metadata().map_err(trouble);
    if look()?.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age < WRITING)) {
        std::thread::sleep(WRITING);
    }
    let (stamp, file) = (stamp(path), look()?);
    if !file.is_file() {
        return Err(FileTrouble::Unreadable);
    }
    if file.len() > limits::MANAGED_FILE_BYTES {
        return Err(FileTrouble::TooLarge);
    }
    let bytes = fs::read(path).map_err(|error| match trouble(error) {
        FileTrouble::ReadOnly => FileTrouble::Unreadable,
        other => other,
    })?;
    Ok(Reading { bytes, stamp, modified: file.modified().map_err(trouble)? })
}

/// It has an ending that no client loads.
fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.mempane", path.file_name().unwrap_or_default().to_string_lossy()))
}

/// After a crash.
pub fn remove_draft(path: &Path) {
    let _ = fs::remove_file(draft_of(path));
}

/// A file that is marked read-only is left alone, also by a user who could override that.
pub fn check_writable(path: &Path) -> Result<()> {
    for place in [path, path.parent().unwrap_or(path)] {
        if place.metadata().map_err(trouble)?.permissions().readonly() && (place == path || cfg!(unix)) {
            return Err(FileTrouble::ReadOnly);
        }
        #[cfg(target_os = "linux")]
        rustix::fs::access(place, rustix::fs::Access::WRITE_OK).map_err(|error| trouble(error.into()))?;
    }
    Ok(())
}

pub fn create_if_missing(path: &Path) -> Result<()> {
    match File::create_new(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(trouble(error)),
        _ => Ok(()),
    }
}

fn write_draft(path: &Path, like: &fs::Metadata, content: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(draft_of(path))?;
    file.set_permissions(like.permissions())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and anybody else has written it as themselves anyway.
        let _ = fchown(&file, Some(like.uid()), Some(like.gid()));
    }
    file.write_all(content)?;
    file.sync_all()
}

/// False where the system cannot do that in one step.
fn exchange(one: &Path, other: &Path) -> bool {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE).is_ok()
    }
    #[cfg(not(target_os = "linux"))]
    {
        let _ = (one, other);
        false
    }
}

fn content_of(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What a file was before it was replaced. Another program may still have that open.
pub struct Replaced {
    path: PathBuf,
    old: File,
    seen: Vec<u8>,
    since: Instant,
}

impl Replaced {
    /// Carries over what was appended to the old file since.
    pub fn save_late_writes(&mut self) {
        let Ok(now) = content_of(&mut self.old) else { return };
        if let Some(tail) = now.strip_prefix(self.seen.as_slice()).filter(|tail| !tail.is_empty())
            && File::options().append(true).open(&self.path).and_then(|mut file| file.write_all(tail)).is_ok()
        {
            self.seen = now;
        }
    }

    pub fn is_settled(&self) -> bool {
        self.since.elapsed() > LATE_WRITES
    }
}

pub enum Outcome {
    Written(Option<Replaced>),
    /// It is as the other program left it.
    ChangedMeanwhile,
}

/// Replacing a file would part it from its other names.
#[cfg(unix)]
fn overwrite(path: &Path, seen: &[u8], content: &[u8]) -> io::Result<Outcome> {
    let mut file = File::options().read(true).write(true).open(path)?;
    if content_of(&mut file)? != seen {
        return Ok(Outcome::ChangedMeanwhile);
    }
    std::os::unix::fs::FileExt::write_all_at(&file, content, 0)?;
    file.set_len(content.len() as u64)?;
    file.sync_all().map(|()| Outcome::Written(None))
}

fn put_in_place(path: &Path, seen: &[u8], content: &[u8]) -> io::Result<Outcome> {
    let (draft, like) = (draft_of(path), path.metadata()?);
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&like) > 1 {
        return overwrite(path, seen, content);
    }
    write_draft(path, &like, content)?;
    let mut old = File::open(path)?;
    if content_of(&mut old)? != seen {
        return Ok(Outcome::ChangedMeanwhile);
    }
    if exchange(&draft, path) {
        // This is what was really there, also if another program has only just put it there.
        old = File::open(&draft)?;
        if !content_of(&mut old)?.starts_with(seen) && exchange(&draft, path) {
            return Ok(Outcome::ChangedMeanwhile);
        }
    } else if let Err(error) = fs::rename(&draft, path) {
        if !cfg!(windows) {
            return Err(error);
        }
        // Not every file system there replaces a file that is open. If it still is, another program is at work on it.
        drop(old);
        return Ok(fs::rename(&draft, path).map_or(Outcome::ChangedMeanwhile, |()| Outcome::Written(None)));
    }
    let mut replaced = Replaced { path: path.into(), old, seen: seen.into(), since: Instant::now() };
    replaced.save_late_writes();
    remove_draft(path);
    if cfg!(unix) {
        File::open(path.parent().unwrap_or(path))?.sync_all()?;
    }
    Ok(Outcome::Written(Some(replaced)))
}

/// Gives the file this content if it still has the one that was `seen`. One caller at a time.
pub fn replace(path: &Path, seen: &[u8], content: &[u8]) -> Result<Outcome> {
    check_writable(path)?;
    remove_draft(path);
    let outcome = put_in_place(path, seen, content);
    remove_draft(path);
    outcome.map_err(trouble)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn another_writer_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.md");
        fs::write(&path, "a\nb\n").unwrap();
        assert!(matches!(replace(&path, b"a\n", b""), Ok(Outcome::ChangedMeanwhile)));
        assert_eq!(fs::read(&path).unwrap(), b"a\nb\n");

        let mut appending = File::options().append(true).open(&path).unwrap();
        let Ok(Outcome::Written(Some(mut replaced))) = replace(&path, b"a\nb\n", b"b\n") else { panic!() };
        appending.write_all(b"c\n").unwrap();
        replaced.save_late_writes();
        replaced.save_late_writes();
        assert_eq!(fs::read(&path).unwrap(), b"b\nc\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
