//! Owner-only files, and errors that name the file.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use mempane_protocol::{Error, Result, errors};

pub fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => errors::no_room_for(path.display()),
        io::ErrorKind::ReadOnlyFilesystem => errors::folder_read_only(path.display()),
        _ => errors::cannot_use(path.display(), error),
    }
}

pub fn create_private_folder(path: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(failure(path))
}

/// Opens a file for reading and appending, creating it if need be.
pub fn open_private(path: &Path) -> Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true).open(path).map_err(failure(path))
}

/// After a crash, the file holds either its old or its new content.
pub fn replace_private(path: &Path, content: &[u8]) -> Result<()> {
    replace_private_in_parts(path, |append| append(content))
}

/// The same for content that `produce` appends a part at a time. If that fails, the file stays as it was.
pub fn replace_private_in_parts<T>(
    path: &Path,
    produce: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<T>,
) -> Result<T> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(failure(path))?;
    let produced = produce(&mut |part| file.write_all(part).map_err(failure(path)))?;
    let put_in_place = || {
        file.as_file().sync_all()?;
        file.persist(path)?;
        sync_folder(folder)
    };
    put_in_place().map(|()| produced).map_err(failure(path))
}

pub fn try_writing_in(folder: &Path) -> Result<()> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    tempfile::tempfile_in(folder).map(drop).map_err(failure(folder))
}

/// For notes that a crash may lose. It does not wait for the disk, and a reader sees the old or the new.
pub fn save_note(path: &Path, note: &impl serde::Serialize) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    create_private_folder(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(failure(path))?;
    file.write_all(mempane_protocol::json(note).as_bytes()).map_err(failure(path))?;
    file.persist(path).map(drop).map_err(|refused| failure(path)(refused.error))
}

/// `None` if it is missing or damaged.
pub fn read_note<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

pub fn remove_if_present(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failure(path)(error)),
        _ => Ok(()),
    }
}
