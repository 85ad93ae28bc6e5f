//! What waits to be written to one client. A client that does not read holds up its own requests alone.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use interprocess::local_socket::tokio::Stream;
use mempane_protocol::{Event, rpc};
use tokio::{
    io::AsyncWriteExt,
    sync::{Notify, mpsc},
};

/// Enough for a client that sends thousands of requests before it reads a reply.
const ROOM_FOR_REPLIES: usize = 8 << 20;
const ROOM_FOR_EVENTS: usize = 1 << 20;

#[derive(Default)]
struct Backlog {
    bytes: AtomicUsize,
    lagged: AtomicBool,
    /// The client is gone.
    closed: AtomicBool,
    drained: Notify,
}

#[derive(Clone)]
pub struct Outbox {
    lines: mpsc::UnboundedSender<String>,
    backlog: Arc<Backlog>,
}

impl Outbox {
    /// The future writes until every outbox is dropped or the client is gone.
    pub fn new(stream: Arc<Stream>) -> (Self, impl Future<Output = ()>) {
        let (lines, mut queue) = mpsc::unbounded_channel::<String>();
        let outbox = Self { lines, backlog: Arc::default() };
        let backlog = Arc::clone(&outbox.backlog);
        let writing = async move {
            let mut is_open = true;
            // What a client sent before it left still takes effect, so its replies are dropped, not waited for.
            while let Some(mut line) = queue.recv().await {
                let bytes = line.len();
                if queue.is_empty() && backlog.lagged.swap(false, Relaxed) {
                    line += &rpc::event_line(&Event::Lagged);
                }
                is_open = is_open && (&*stream).write_all(line.as_bytes()).await.is_ok();
                backlog.closed.store(!is_open, Relaxed);
                backlog.bytes.fetch_sub(bytes, Relaxed);
                backlog.drained.notify_one();
            }
        };
        (outbox, writing)
    }

    pub fn send(&self, line: String) {
        self.backlog.bytes.fetch_add(line.len(), Relaxed);
        let _ = self.lines.send(line);
    }

    pub fn send_event(&self, event: &Event) {
        if self.backlog.bytes.load(Relaxed) > ROOM_FOR_EVENTS {
            self.backlog.lagged.store(true, Relaxed);
        } else {
            self.send(rpc::event_line(event));
        }
    }

    pub fn is_closed(&self) -> bool {
        self.backlog.closed.load(Relaxed)
    }

    pub fn is_full(&self) -> bool {
        self.backlog.bytes.load(Relaxed) > ROOM_FOR_REPLIES
    }

    pub async fn has_room(&self) {
        while self.is_full() {
            self.backlog.drained.notified().await;
        }
    }
}
