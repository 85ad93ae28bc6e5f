//! Starting and stopping the service's process.

use mempane_protocol::errors;
use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use mempane_home::{Home, executable, files, socket};
use mempane_protocol::{Error, ErrorCode, Method, Result, method, rpc::RunningService};

use crate::Connection;

const PATIENCE: Duration = Duration::from_secs(60);
const DROPPED_CONNECTIONS: usize = 10;
const POLL: Duration = Duration::from_millis(10);

/// Returns once a service answers.
pub fn start(home: &Home) -> Result<()> {
    // Before `hello` the answer is a refusal, which is answer enough.
    first_call::<method::ServiceStatus>(home, &Default::default()).map(drop)
}

/// A service that is stopping, or was killed a moment ago, still takes connections and then drops them unanswered.
pub(crate) fn first_call<M: Method>(
    home: &Home,
    params: &M::Params,
) -> Result<(Connection, Result<M::Reply>)> {
    for _ in 0..DROPPED_CONNECTIONS {
        let mut connection = connect(home)?;
        let reply = connection.call::<M>(params);
        if !connection.is_closed() {
            return Ok((connection, reply));
        }
        thread::sleep(POLL);
    }
    Err(silent(home))
}

fn silent(home: &Home) -> Error {
    errors::service_silent(home.log().display())
}

/// Connects, starting the service if there is none, or if the running one is older than this client.
fn connect(home: &Home) -> Result<Connection> {
    if let Some(connection) = probe(home)?.filter(|_| !is_outdated(home)) {
        return Ok(connection);
    }
    let start_lock = files::open_private(&home.start_lock())?;
    start_lock.lock().map_err(files::failure(&home.start_lock()))?;
    if is_outdated(home) {
        stop(home)?;
    }
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(connection) = probe(home)? {
            return Ok(connection);
        }
        // A service that holds the lock and does not answer is still starting, or on its way out.
        if is_locked(home) {
            thread::sleep(POLL);
        } else if let Err(error) = spawn(home)
            // Another process had the lock for the moment.
            && error.code != ErrorCode::Conflict
        {
            return Err(error);
        }
    }
    Err(silent(home))
}

fn probe(home: &Home) -> Result<Option<Connection>> {
    let path = socket::path(home)?;
    match Connection::open(&path) {
        Ok(connection) => Ok(Some(connection)),
        Err(error) => match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused | io::ErrorKind::ConnectionReset => {
                Ok(None)
            }
            _ => Err(errors::cannot_connect(path.display(), error)),
        },
    }
}

fn is_locked(home: &Home) -> bool {
    File::open(home.service_lock()).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// The service of this data folder, if one is running.
pub fn running(home: &Home) -> Option<RunningService> {
    let record = std::fs::read(home.service_record()).ok()?;
    serde_json::from_slice(&record).ok().filter(|_| is_locked(home))
}

fn is_outdated(home: &Home) -> bool {
    let version = |text: &str| semver::Version::parse(text).ok();
    running(home).is_some_and(|service| version(&service.version) < version(env!("CARGO_PKG_VERSION")))
}

/// Returns once the service listens, or with the reason why it cannot.
fn spawn(home: &Home) -> Result<()> {
    let mut command = Command::new(executable());
    command.args(["serve", "--on-demand"]).env("MEMPANE_HOME", home.folder());
    // The service outlives this client, so it inherits neither its identity, its folder nor its pipes.
    command
        .env_remove("MEMPANE_TOKEN")
        .env_remove("MEMPANE_TOKEN_FILE")
        .env_remove("MEMPANE_PASSPHRASE")
        .current_dir(home.folder());
    command.env("MEMPANE_MODELS", std::path::absolute(mempane_home::models_folder()?).unwrap_or_default());
    command.envs(mempane_home::named_policy().map(|path| ("MEMPANE_POLICY", path)));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    #[cfg(windows)]
    let spawned = mempane_home::detached::spawn(&mut command);
    #[cfg(not(windows))]
    let spawned = command.spawn();
    let mut child = spawned.map_err(|error| errors::cannot_launch_service(executable().display(), error))?;
    let mut report = String::new();
    let _ = BufReader::new(child.stdout.take().expect("stdout is piped")).read_line(&mut report);
    thread::spawn(move || child.wait());
    serde_json::from_str(&report).unwrap_or_else(|_| Err(errors::service_ended(home.log().display())))
}

/// Waits until the service is gone. Returns whether there was one.
pub fn stop(home: &Home) -> Result<bool> {
    let deadline = Instant::now() + PATIENCE;
    let mut asked = None;
    while is_locked(home) || asked.is_some_and(is_alive) {
        if Instant::now() > deadline {
            return Err(errors::service_did_not_stop());
        }
        // Only a service that answers is known to have written the record, so no other process is signalled.
        if asked.is_none()
            && let Some(connection) = probe(home)?
        {
            asked = connection.peer_process().or_else(|| running(home).map(|service| service.pid));
            asked.into_iter().for_each(terminate);
        }
        thread::sleep(POLL);
        if asked.is_some() && running(home).is_some_and(|service| Some(service.pid) != asked) {
            break;
        }
    }
    Ok(asked.is_some())
}

#[cfg(unix)]
fn terminate(pid: u32) {
    if let Some(pid) = rustix::process::Pid::from_raw(pid.cast_signed()) {
        let _ = rustix::process::kill_process(pid, rustix::process::Signal::TERM);
    }
}

/// A detached process on Windows takes no signal. Every acknowledged write is already on disk.
#[cfg(windows)]
fn terminate(pid: u32) {
    let _ = Command::new("taskkill").args(["/F", "/PID", &pid.to_string()]).output();
}

/// Linux releases a process's locks a moment before the process is gone, and its first thread can end before the rest.
fn is_alive(pid: u32) -> bool {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).map_or(0, Iterator::count);
    let status = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    threads > 1 || status.rsplit_once(") ").is_some_and(|(_, state)| !state.starts_with(['Z', 'X']))
}
