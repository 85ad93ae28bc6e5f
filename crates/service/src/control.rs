//! The methods that the service answers itself.

use std::sync::Arc;

use mempane_connect::{Client, Connector};
use mempane_engine::{Answer, Caller, Engine, Occasion};
use mempane_protocol::{
    ClientInspect, Empty, Inspection, ManagedFiles, Query, Request, Result, Status, errors, serves,
};

use crate::{files, imports, keys, model_worker, service::Service, terminals};

/// A connection that has said `hello`.
pub struct SignedIn {
    pub service: Arc<Service>,
    pub number: u64,
    pub caller: Caller,
}

serves! { SignedIn {
    Hello => |_, _| Err(errors::hello_twice()),
    EventsSubscribe => |peer, _| subscribe(peer),
    ServiceStatus => |peer, _| status(&peer.service),
    ServiceLock => |peer, _| keys::lock(&peer.service, peer.number),
    KeyMove => |peer, params| keys::relocate(&peer.service, params),
    KeyRotate => |peer, params| keys::rotate(&peer.service, params),

    ImportStart => |peer, options| imports::start(&peer.service, options),
    ImportStatus => |peer, import| imports::status(&peer.service, &import.id),
    ImportCancel => |peer, import| imports::cancel(&peer.service, &import.id),
    JobList => |peer, _| peer.service.with_engine(|engine| Ok(engine.running_jobs(&peer.caller))),
    JobCancel => |peer, job| peer.service.with_engine(|engine| engine.cancel_job(&peer.caller, &job.id).map(|()| Empty {})),

    ModelInstall => |peer, params| model_worker::install(&peer.service, params),
    ModelStatus => |peer, _| Ok(peer.service.model.lock().status.clone()),
    ModelDisable => |peer, _| model_worker::disable(&peer.service),

    FilesManage => |peer, params| files::finding::manage(&peer.service, params),
    FilesRelease => |peer, params| files::finding::release(&peer.service, params),
    FilesSync => |peer, _| files::finding::sync(&peer.service, &peer.caller),
    TranscriptsDelete => |peer, params| files::transcripts::delete(&peer.service, params),

    ClientInspect => inspect,
    TerminalList => |peer, _| Ok(terminals::list(&peer.service)),
    TerminalDecide => |peer, params| terminals::decide(&peer.service, params),
}}

fn subscribe(peer: &SignedIn) -> Result<Empty> {
    peer.service.peers.lock().subscribe(peer.number);
    Ok(Empty {})
}

fn ask<T: serde::de::DeserializeOwned>(peer: &SignedIn, query: Query) -> Result<T> {
    let answer = |engine: &Engine| engine.answer(&peer.caller, Request::Query(query), &Occasion::default());
    match peer.service.with_engine(answer)? {
        Answer::Reply(reply) => serde_json::from_str(&reply).map_err(errors::reply_unreadable),
        Answer::Admitted(_) => Err(errors::fault()),
    }
}

fn inspect(peer: &SignedIn, params: ClientInspect) -> Result<Inspection> {
    let connector = Connector::as_connected(&peer.service.home, Client::named(&params.client)?)?;
    let managed: ManagedFiles = ask(peer, Query::FilesList(Box::default()))?;
    connector.inspect(params.cwd.as_deref(), &managed.items, |preview| {
        ask(peer, Query::ProfilePreview(Box::new(preview)))
    })
}

fn status(service: &Service) -> Result<Status> {
    let keystore = *service.keystore.lock();
    Ok(Status {
        socket: service.socket.to_string_lossy().into(),
        pid: std::process::id(),
        version: env!("CARGO_PKG_VERSION").into(),
        keystore,
        home: service.home.folder().to_string_lossy().into(),
        paused: service.with_engine(|engine| Ok(engine.is_paused()))?,
    })
}
