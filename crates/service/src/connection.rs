//! One client: its requests take effect one after the other, in order.

use std::{sync::Arc, time::Duration};

use interprocess::local_socket::tokio::{Stream, prelude::*};
use mempane_engine::{Answer, Occasion};
use mempane_home::{
    client_processes::{self, ClientProcess},
    socket,
};
use mempane_protocol::{
    Control, Error, ErrorCode, Hello, Part, Query, Request, Result, Welcome, errors, json, limits,
    rpc::{self, Call, Rejected},
};
use serde_json::Value;
use tokio::{
    io::{AsyncBufRead, BufReader},
    sync::{Notify, OwnedSemaphorePermit},
    task::block_in_place,
    time::{Instant, timeout, timeout_at},
};

use crate::{
    control::SignedIn,
    files,
    framing::{self, Frame},
    keys, model_worker,
    outbox::Outbox,
    peers::Peer,
    service::Service,
    terminals,
};

const TIME_FOR_HELLO: Duration = Duration::from_secs(30);
const WAIT_FOR_ROOM: Duration = Duration::from_millis(5);
const TIME_TO_FLUSH: Duration = Duration::from_secs(30);

pub enum Seat {
    Open(OwnedSemaphorePermit),
    /// For the owner alone.
    Reserved(OwnedSemaphorePermit),
}

struct Connection {
    service: Arc<Service>,
    outbox: Outbox,
    cut: Arc<Notify>,
    is_reserved: bool,
    /// The client's.
    process: Option<u32>,
    signed_in: Option<SignedIn>,
}

fn too_many() -> Error {
    errors::too_many_connections(limits::CONNECTIONS)
}

pub async fn serve(stream: Stream, seat: Option<Seat>, service: Arc<Service>) {
    let process = stream.peer_creds().ok().and_then(|peer| socket::process_of(&peer));
    let stream = Arc::new(stream);
    let (outbox, writing) = Outbox::new(Arc::clone(&stream));
    let mut reader = BufReader::new(&*stream);
    let mut writing = tokio::spawn(writing);
    let (is_reserved, permit) = match seat {
        Some(Seat::Open(permit)) => (false, Some(permit)),
        Some(Seat::Reserved(permit)) => (true, Some(permit)),
        None => (true, None),
    };
    let mut connection =
        Connection { service, outbox, cut: Arc::default(), is_reserved, process, signed_in: None };
    let cut = Arc::clone(&connection.cut);
    tokio::select! {
        biased;
        () = cut.notified() => {}
        () = connection.converse(&mut reader, permit.is_some()) => {}
    }
    block_in_place(|| connection.sign_out());
    drop(connection);
    if timeout(TIME_TO_FLUSH, &mut writing).await.is_err() {
        writing.abort();
    }
}

impl Connection {
    async fn converse(&mut self, reader: &mut (impl AsyncBufRead + Unpin), has_seat: bool) {
        let hello_by =
            Instant::now() + if self.is_reserved { Duration::from_secs(1) } else { TIME_FOR_HELLO };
        loop {
            self.outbox.has_room().await;
            let reading = framing::read(
                reader,
                if self.is_reserved && self.signed_in.is_none() { 1 << 16 } else { limits::REQUEST_BYTES },
            );
            let frame = if self.signed_in.is_some() {
                Ok(reading.await)
            } else {
                timeout_at(hello_by, reading).await
            };
            match frame {
                Ok(Frame::End) => return,
                Err(_) => {
                    return self.fail(if self.is_reserved { too_many() } else { errors::hello_late() });
                }
                Ok(Frame::TooLong) => {
                    self.fail(errors::over_limit("request", "16 MiB"));
                    framing::skip_line(reader).await;
                }
                Ok(Frame::Line(line)) if line.trim_ascii().is_empty() => continue,
                Ok(Frame::Line(line)) => block_in_place(|| self.take_line(line, has_seat)),
            }
            if self.is_reserved && self.signed_in.is_none() {
                return;
            }
            // A client with many requests in its buffer could otherwise not be cut off.
            tokio::task::yield_now().await;
        }
    }

    fn fail(&self, error: Error) {
        self.outbox.send(rpc::reply_line(&Value::Null, &Err(error)));
    }

    fn take_line(&mut self, line: Vec<u8>, has_seat: bool) {
        let parsed = rpc::parse_call(&line);
        drop(line);
        match parsed {
            Ok(Call { id, request }) => {
                let result = if has_seat { self.answer(request) } else { Err(too_many()) };
                id.into_iter().for_each(|id| self.outbox.send(rpc::reply_line(&id, &result)));
            }
            Err(Rejected(reply)) => reply.into_iter().for_each(|reply| self.outbox.send(reply)),
        }
    }

    fn answer(&mut self, mut request: Request) -> Result<String> {
        let Some(peer) = &self.signed_in else {
            let Request::Control(Control::Hello(hello)) = request else { return Err(errors::hello_first()) };
            return self.sign_in(*hello).map(|welcome| json(&welcome));
        };
        let service = &self.service;
        let caller = &peer.caller;
        if !service.peers.lock().has(peer.number) {
            return Err(errors::store_was_locked());
        }
        service.log_key_exports();
        if let Request::Query(Query::HookDeliver(event)) = &mut request {
            let is_from_shell = |process| !client_processes::may_speak_for_user(&service.home, process);
            event.typed.take_if(|typed| *typed && self.process.is_some_and(is_from_shell));
        }
        if let Request::Query(Query::ImportDiscover(params)) = &mut request {
            files::finding::complete(service, params)?;
        }
        if caller.is_owner() {
            files::transcripts::count_for_receipt(service, &mut request);
        }
        let erasure =
            caller.is_owner().then(|| files::transcripts::Preview::asked_by(service, &request)).flatten();
        let method = request.method();
        let send_part = |part: &Part| self.send_part(part);
        let meaning = if request.audience().admits(caller.role) {
            model_worker::meaning_of(service, &request)
        } else {
            Default::default()
        };
        let occasion = Occasion { connection: Some(peer.number), meaning, send_part: Some(&send_part) };
        let result =
            service.with_engine(|engine| engine.answer(caller, request, &occasion)).and_then(|answer| {
                match answer {
                    Answer::Reply(reply) if files::switches::AFTER.contains(&method) => {
                        files::switches::follow_pauses(service).map(|()| reply)
                    }
                    Answer::Reply(reply) => match erasure {
                        Some(erasure) => erasure.with_transcripts(service, reply),
                        None => Ok(reply),
                    },
                    Answer::Admitted(control) => control.dispatch(peer),
                }
            });
        if let Some(error) = result.as_ref().err().filter(|error| error.code == ErrorCode::Storage) {
            tracing::error!(method, key = error.key, code = %error.code, "call failed");
        }
        result
    }

    fn send_part(&self, part: &Part) -> Result<bool> {
        if self.outbox.is_closed() || (self.outbox.is_full() && self.service.is_closing()) {
            return Err(errors::cancelled());
        }
        if self.outbox.is_full() {
            std::thread::sleep(WAIT_FOR_ROOM);
            return Ok(false);
        }
        self.outbox.send(rpc::part_line(part));
        Ok(true)
    }

    /// An agent's shell can read the key, so its greeting as the owner is turned into that agent's.
    fn is_owner(&self, hello: &mut Hello) -> Result<bool> {
        let service = &self.service;
        let claims_it =
            hello.passphrase.is_some() || hello.ask_window == Some(true) || keys::is_owner(service, hello)?;
        if !claims_it {
            return Ok(false);
        }
        if let Some(client) = self.process.and_then(|process| ClientProcess::above(&service.home, process)) {
            client.speak_for(hello);
            return Ok(false);
        }
        match hello.ask_window {
            Some(true) => terminals::await_approval(service, self.process).map(|()| true),
            _ => keys::is_owner(service, hello),
        }
    }

    fn sign_in(&mut self, mut hello: Hello) -> Result<Welcome> {
        let service = Arc::clone(&self.service);
        let is_owner = self.is_owner(&mut hello)?;
        if self.is_reserved && !is_owner {
            return Err(too_many());
        }
        // Among the peers before the store can be locked, so that locking cuts it.
        let (number, caller, welcome) = service.with_engine(|engine| {
            let (caller, welcome) = engine.hello(&hello, is_owner)?;
            let peer = Peer {
                caller: caller.clone(),
                outbox: self.outbox.clone(),
                cut: Arc::clone(&self.cut),
                subscribed: false,
                approves: is_owner && hello.approves == Some(true),
                approved_process: self.process.filter(|_| hello.ask_window == Some(true)),
            };
            Ok((service.peers.lock().add(peer), caller, welcome))
        })?;
        self.signed_in = Some(SignedIn { service, number, caller });
        Ok(Welcome { connection: number, ..welcome })
    }

    fn sign_out(&self) {
        let Some(peer) =
            self.signed_in.as_ref().and_then(|peer| self.service.peers.lock().remove(peer.number))
        else {
            return;
        };
        // A store that is locked counts no connections.
        let _ = self.service.with_engine(|engine| {
            engine.goodbye(&peer.caller);
            Ok(())
        });
    }
}
