use std::{path::Path, sync::Arc, time::Duration};

use interprocess::local_socket::{
    ListenerOptions,
    tokio::{Listener, prelude::*},
};
use mempane_home::{files, socket};
use mempane_protocol::{Result, limits};
use tokio::sync::Semaphore;

use crate::{connection, service::Service};

/// Beyond the limit, these let the owner in to see who takes up the rest.
const OWNER_RESERVE: usize = 8;

pub fn bind(path: &Path) -> Result<Listener> {
    let failure = files::failure(path);
    let options = ListenerOptions::new().name(socket::name(path).map_err(&failure)?);
    // This process holds the service lock, so a socket that is there is stale.
    #[cfg(unix)]
    files::remove_if_present(path)?;
    #[cfg(windows)]
    let options = {
        use interprocess::os::windows::{
            local_socket::ListenerOptionsExt, security_descriptor::SecurityDescriptor,
        };
        let owner_alone =
            SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)")).map_err(&failure)?;
        options.security_descriptor(owner_alone)
    };
    options.create_tokio().map_err(failure)
}

pub async fn accept_all(listener: Listener, service: Arc<Service>) {
    let seats = Arc::new(Semaphore::new(limits::CONNECTIONS));
    let reserve = Arc::new(Semaphore::new(OWNER_RESERVE));
    loop {
        match listener.accept().await {
            Ok(stream) if stream.peer_creds().is_ok_and(|peer| socket::is_same_user(&peer)) => {
                let seat = Arc::clone(&seats).try_acquire_owned().map(connection::Seat::Open);
                let seat = seat
                    .or_else(|_| Arc::clone(&reserve).try_acquire_owned().map(connection::Seat::Reserved));
                tokio::spawn(connection::serve(stream, seat.ok(), Arc::clone(&service)));
            }
            Ok(_) => tracing::warn!("refused a connection from another user"),
            Err(error) => {
                tracing::warn!(kind = %error.kind(), "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
