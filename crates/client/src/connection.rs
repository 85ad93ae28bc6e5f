use mempane_protocol::errors;
use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Write},
    path::Path,
};

use interprocess::local_socket::{Stream, prelude::*};
use mempane_home::socket;
use mempane_protocol::{
    Error, Method, Result,
    rpc::{self, Incoming},
};
use serde_json::Value;

/// One call at a time. Events that arrive meanwhile wait for `next_event`.
pub struct Connection {
    stream: BufReader<Stream>,
    last_id: u64,
    events: VecDeque<Value>,
    is_closed: bool,
}

impl Connection {
    /// To whichever service listens there. `sign_in` also starts one, and replaces an older one.
    pub fn open(path: &Path) -> io::Result<Self> {
        let stream = Stream::connect(socket::name(path)?)?;
        if !socket::is_same_user(&stream.peer_creds()?) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "another user is listening there"));
        }
        let stream = BufReader::with_capacity(64 * 1024, stream);
        Ok(Self { stream, last_id: 0, events: VecDeque::new(), is_closed: false })
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The process at the other end, on the systems that tell.
    pub(crate) fn peer_process(&self) -> Option<u32> {
        socket::process_of(&self.stream.get_ref().peer_creds().ok()?)
    }

    pub fn call<M: Method>(&mut self, params: &M::Params) -> Result<M::Reply> {
        let params = serde_json::to_value(params).expect("parameters are plain data");
        self.send(M::NAME, &params)?;
        self.reply_to::<M>()
    }

    pub fn reply_to<M: Method>(&mut self) -> Result<M::Reply> {
        serde_json::from_value(self.reply()?).map_err(unreadable)
    }

    pub fn call_json(&mut self, method: &str, params: &Value) -> Result<Value> {
        self.send(method, params)?;
        self.reply()
    }

    /// If this fails, the service has not seen the call, so it is safe to send it again.
    pub fn send(&mut self, method: &str, params: &Value) -> Result<()> {
        self.last_id += 1;
        let line = rpc::call_line(self.last_id, method, params);
        self.stream.get_mut().write_all(line.as_bytes()).map_err(|_| self.gone())
    }

    /// For an export that is asked to `stream`: `take` gets each part of its content. After an error from that,
    /// the connection is of no further use.
    pub fn call_streaming(
        &mut self,
        method: &str,
        params: &Value,
        take: impl FnMut(String) -> Result<()>,
    ) -> Result<Value> {
        self.send(method, params)?;
        self.reply_after_parts(take)
    }

    fn reply(&mut self) -> Result<Value> {
        self.reply_after_parts(|_| Ok(()))
    }

    fn reply_after_parts(&mut self, mut take: impl FnMut(String) -> Result<()>) -> Result<Value> {
        loop {
            match self.read()? {
                Incoming::Reply { result, .. } => return result,
                Incoming::Event(event) => self.events.push_back(event),
                Incoming::Part(part) => take(part.content).inspect_err(|_| self.is_closed = true)?,
            }
        }
    }

    /// Waits for an event, after `events.subscribe`.
    pub fn next_event(&mut self) -> Result<Value> {
        loop {
            if let Some(event) = self.events.pop_front() {
                return Ok(event);
            }
            match self.read()? {
                Incoming::Event(event) => return Ok(event),
                Incoming::Reply { result, .. } => drop(result?),
                Incoming::Part(_) => {}
            }
        }
    }

    /// The bare stream, for relaying lines.
    pub fn into_stream(self) -> Stream {
        self.stream.into_inner()
    }

    fn read(&mut self) -> Result<Incoming> {
        let mut line = String::new();
        match self.stream.read_line(&mut line) {
            Ok(_) if line.ends_with('\n') => rpc::parse_incoming(&line).map_err(unreadable),
            _ => Err(self.gone()),
        }
    }

    fn gone(&mut self) -> Error {
        self.is_closed = true;
        errors::connection_closed()
    }
}

fn unreadable(error: serde_json::Error) -> Error {
    errors::reply_unreadable(error)
}
