//! One service for each data folder: its lock, its log and its signals.

use std::{fs::File, path::Path, time::Duration};

use mempane_home::{Home, files};
use mempane_protocol::{Result, errors, rpc::RunningService};

const LARGEST_LOG: u64 = 1 << 20;

/// Leaves the terminal and the process group of the client that started it.
pub fn detach() {
    #[cfg(unix)]
    let _ = rustix::process::setsid();
    #[cfg(windows)]
    mempane_home::detached::become_orphan();
}

/// Its memory holds the key and the memories' text. Other programs of the user may not read it, and no crash writes it out.
pub fn shield() -> Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })
            .map_err(errors::service_cannot_start)?;
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{DumpableBehavior, set_dumpable_behavior};
        set_dumpable_behavior(DumpableBehavior::NotDumpable).map_err(errors::service_cannot_start)?;
    }
    Ok(())
}

/// The system releases the lock however the process ends.
pub fn claim(home: &Home) -> Result<File> {
    #[cfg(unix)]
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o077));
    let lock = files::open_private(&home.service_lock())?;
    // A client that is only looking holds it for an instant.
    let is_mine = (0..20)
        .any(|_| lock.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(5))).is_ok());
    if !is_mine {
        return Err(errors::service_running(home.folder().display()));
    }
    let record = RunningService { pid: std::process::id(), version: env!("CARGO_PKG_VERSION").into() };
    let record = serde_json::to_vec(&record).expect("a record is plain data");
    let write = || std::fs::write(home.service_record(), &record);
    // The service has to start on a full disk too, to erase and export.
    write()
        .or_else(
            |error| if mempane_engine::give_up_reserve(&home.database()) > 0 { write() } else { Err(error) },
        )
        .map_err(files::failure(&home.service_record()))?;
    start_log(&home.log())?;
    Ok(lock)
}

/// The log gets codes and places, never a message that could quote a caller.
fn start_log(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|log| log.len() > LARGEST_LOG) {
        let _ = std::fs::rename(path, path.with_extension("log.1"));
    }
    let _ = tracing_subscriber::fmt().with_writer(files::open_private(path)?).with_target(false).try_init();
    std::panic::set_hook(Box::new(
        |panic| tracing::error!(place = ?panic.location().map(ToString::to_string), "fault"),
    ));
    Ok(())
}

#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let listen = |kind| signal(kind).map_err(errors::service_cannot_start);
    let mut terminate = listen(SignalKind::terminate())?;
    let mut interrupt = listen(SignalKind::interrupt())?;
    // Unheard, a limit on file size would kill the service. Heard, it is a failed write.
    drop(listen(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Returns once the socket has been deleted: nobody can reach this service, and it keeps another from starting.
pub async fn abandoned(socket: &Path) {
    while cfg!(windows) || socket.exists() {
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}
