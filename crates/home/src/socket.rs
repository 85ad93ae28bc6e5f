//! The service's address: a Unix socket in an owner-only folder, or a named pipe on Windows.

use std::{io, path::PathBuf};

use interprocess::local_socket::{GenericFilePath, Name, PeerCreds, ToFsName};
use mempane_protocol::Result;

use crate::Home;

pub fn name(path: &std::path::Path) -> io::Result<Name<'_>> {
    path.to_fs_name::<GenericFilePath>()
}

/// It depends on the data folder alone, so that clients agree on it whatever their environment.
#[cfg(unix)]
pub fn path(home: &Home) -> Result<PathBuf> {
    use std::os::unix::fs::MetadataExt;

    use mempane_protocol::errors;

    use crate::files;

    const LONGEST_ON_MACOS: usize = 103;
    let user = rustix::process::geteuid().as_raw();
    let mut socket = home.folder().join("run").join("service.sock");
    if socket.as_os_str().len() > LONGEST_ON_MACOS {
        socket = format!("/tmp/mempane-{user}/{}.sock", home.digest()).into();
    }
    let folder = socket.parent().expect("the socket is in a folder");
    files::create_private_folder(folder)?;
    let found = folder.symlink_metadata().map_err(files::failure(folder))?;
    if !found.is_dir() || found.uid() != user {
        return Err(errors::socket_folder_foreign(folder.display()));
    }
    if found.mode() & 0o077 != 0 {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        std::fs::set_permissions(folder, private).map_err(files::failure(folder))?;
    }
    Ok(socket)
}

#[cfg(windows)]
pub fn path(home: &Home) -> Result<PathBuf> {
    Ok(format!(r"\\.\pipe\mempane-{}", home.digest()).into())
}

/// On the systems that tell.
pub fn process_of(peer: &PeerCreds) -> Option<u32> {
    u32::try_from(i64::from(peer.pid()?)).ok()
}

#[cfg(unix)]
pub fn is_same_user(peer: &PeerCreds) -> bool {
    peer.euid() == Some(rustix::process::geteuid().as_raw())
}

/// Windows names a pipe's peer by its process. Any user can take a pipe's name before the service does.
#[cfg(windows)]
pub fn is_same_user(peer: &PeerCreds) -> bool {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

    let user_of = |process: u32| {
        let process = Pid::from_u32(process);
        let mut system = System::new().ok()?;
        let users = ProcessRefreshKind::nothing().with_user(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, users);
        system.process(process)?.user_id().cloned()
    };
    peer.pid().and_then(user_of).is_some_and(|user| Some(user) == user_of(std::process::id()))
}
