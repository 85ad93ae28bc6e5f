//! In a terminal, long work shows how far it is, and Ctrl-C cancels it in the service too.

use std::{
    io::{self, IsTerminal},
    sync::{
        Mutex, Once, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use mempane_client::Connection;
use mempane_protocol::{ById, Result, errors, method};

const SHOWN_AFTER: Duration = Duration::from_millis(400);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
const STEPS: f64 = 1_000.0;
const EXIT_ON_INTERRUPT: i32 = 130;

/// `None` while there is nothing to cancel; then whether Ctrl-C was pressed.
static INTERRUPTED: Mutex<Option<bool>> = Mutex::new(None);

/// Ctrl-C can come too late for a preview. It then still stops the job that would follow.
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn interrupted() -> std::sync::MutexGuard<'static, Option<bool>> {
    INTERRUPTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While it lives, the first Ctrl-C is noted instead of ending the program.
pub struct Meter {
    bar: Option<ProgressBar>,
    began: Instant,
}

impl Meter {
    /// `None` outside a terminal.
    pub fn start() -> Option<Self> {
        static LISTENING: Once = Once::new();
        io::stderr().is_terminal().then_some(())?;
        LISTENING.call_once(|| {
            let _ = ctrlc::set_handler(|| {
                WAS_INTERRUPTED.store(true, Relaxed);
                if interrupted().replace(true) != Some(false) {
                    std::process::exit(EXIT_ON_INTERRUPT);
                }
            });
        });
        *interrupted() = Some(false);
        Some(Self { bar: None, began: Instant::now() })
    }

    pub fn show(&mut self, share: f64) {
        if self.began.elapsed() >= SHOWN_AFTER {
            let style = || {
                ProgressStyle::with_template("{bar:30} {percent}%  Ctrl-C cancels")
                    .expect("the template is valid")
            };
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64).with_style(style()));
            bar.set_position((share * STEPS) as u64);
        }
    }

    pub fn is_interrupted(&self) -> bool {
        *interrupted() == Some(true)
    }

    fn is_due(&self) -> bool {
        self.is_interrupted() || self.began.elapsed() >= SHOWN_AFTER
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        *interrupted() = None;
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// `call` runs a job on the connection with that number. A second connection, made only if it takes long, follows it.
pub fn watching<T>(
    connection: u64,
    connect: impl FnOnce() -> Result<Connection> + Send,
    call: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if WAS_INTERRUPTED.load(Relaxed) {
        return Err(errors::cancelled());
    }
    let Some(meter) = Meter::start() else { return call() };
    let (running, has_ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // If that fails, the meter goes, and Ctrl-C ends the program again.
        scope.spawn(move || follow(meter, connection, connect, &has_ended));
        let result = call();
        drop(running);
        result
    })
}

fn follow(
    mut meter: Meter,
    connection: u64,
    connect: impl FnOnce() -> Result<Connection>,
    has_ended: &mpsc::Receiver<()>,
) -> Result<()> {
    let goes_on = || has_ended.recv_timeout(BETWEEN_LOOKS) == Err(mpsc::RecvTimeoutError::Timeout);
    while !meter.is_due() {
        if !goes_on() {
            return Ok(());
        }
    }
    let mut second = connect()?;
    loop {
        let jobs = second.call::<method::JobList>(&Default::default())?.items;
        if let Some(job) = jobs.into_iter().find(|job| job.connection == Some(connection)) {
            meter.show(job.progress);
            if meter.is_interrupted() {
                second.call::<method::JobCancel>(&ById { id: job.id })?;
            }
        }
        if !goes_on() {
            return Ok(());
        }
    }
}
