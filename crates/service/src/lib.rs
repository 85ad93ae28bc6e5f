//! The service alone holds the key and opens the store. It listens on a local socket, and nowhere else.

mod connection;
mod control;
mod file_watcher;
mod files;
mod firm_requests;
mod framing;
mod heap;
mod import_reports;
mod imports;
mod keys;
mod listener;
mod model;
mod model_worker;
pub mod offline;
mod outbox;
mod peers;
mod process;
mod service;
mod terminals;
mod timers;
mod waiting_terminals;

use std::sync::Arc;

use mempane_home::Home;
use mempane_protocol::{Error, Result, errors};

pub use process::detach;

/// Runs until it is told to stop. `ready` is called once it listens.
pub fn serve(home: &Home, ready: impl FnOnce(&std::path::Path)) -> Result<()> {
    process::shield()?;
    let _lock = process::claim(home)?;
    heap::share_between_threads();
    // They only move bytes: a call hands its worker's tasks to another thread.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let runtime = runtime.map_err(errors::service_cannot_start)?;
    let result = runtime.block_on(async {
        let stop = process::stop_signal()?;
        let socket = mempane_home::socket::path(home)?;
        let own_home = home.clone();
        let own_socket = socket.clone();
        // The keyring's client blocks, and may run a runtime of its own.
        let starting = tokio::task::spawn_blocking(|| keys::start_service(own_home, own_socket));
        let service = Arc::new(starting.await.map_err(|_| errors::store_not_opened())??);
        let listener = listener::bind(&socket)?;
        tracing::info!(version = env!("CARGO_PKG_VERSION"), "listening");
        ready(&socket);
        let timed = Arc::clone(&service);
        std::thread::spawn(move || timers::run(&timed));
        let watching = Arc::clone(&service);
        std::thread::spawn(move || files::watching::run(&watching));
        let receiving = Arc::clone(&service);
        std::thread::spawn(move || firm_requests::run(&receiving));
        tokio::select! {
            () = listener::accept_all(listener, Arc::clone(&service)) => {}
            () = stop => {}
            () = process::abandoned(&socket) => {}
        }
        service.shut_down();
        tracing::info!("stopped");
        Ok(())
    });
    runtime.shutdown_background();
    result.inspect_err(|error: &Error| tracing::error!(code = %error.code, "cannot start"))
}
