//! On Windows a client ends all that it has started: by its job, or by walking down from parent to child. The service is
//! every client's, so it leaves the job, and its parent ends at once.

use std::{
    io,
    os::windows::{io::AsRawHandle, process::CommandExt},
    process::{Child, Command, Stdio},
};

use windows_sys::Win32::{
    Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation},
    System::Threading::{CREATE_BREAKAWAY_FROM_JOB, CREATE_NEW_PROCESS_GROUP, DETACHED_PROCESS},
};

const IS_ORPHAN: &str = "MEMPANE_DETACHED";

/// A child gets every handle that can be inherited, whatever its own stdio is. A client waits until a hook's are closed.
#[allow(unsafe_code)]
fn keep_stdio_to_itself() {
    for handle in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: it only changes a flag, and fails for a handle that is not valid.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// It stays in a job that lets nothing out.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    keep_stdio_to_itself();
    let detached = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
    command
        .creation_flags(detached | CREATE_BREAKAWAY_FROM_JOB)
        .spawn()
        .or_else(|_| command.creation_flags(detached).spawn())
}

/// Runs this program again and ends, unless this is that second run.
pub fn become_orphan() {
    let Some(program) = std::env::current_exe().ok().filter(|_| crate::variable(IS_ORPHAN).is_none()) else {
        return;
    };
    let mut again = Command::new(program);
    again.args(std::env::args_os().skip(1)).env(IS_ORPHAN, "1").stdin(Stdio::null()).stderr(Stdio::null());
    if spawn(&mut again).is_ok() {
        std::process::exit(0);
    }
}
