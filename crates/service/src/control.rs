//! The methods that the service answers itself.

use std::sync::Arc;

use mempane_connect::{Client, Connector};
use mempane_engine::{Answer, Caller, Occasion};
use mempane_protocol::{ClientInspect, Empty, Inspection, Query, Request, Result, Status, errors, serves};

use crate::{imports, keys, model_worker, service::Service, terminals};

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

    ClientInspect => inspect,
    TerminalList => |peer, _| Ok(terminals::list(&peer.service)),
    TerminalDecide => |peer, params| terminals::decide(&peer.service, params),
}}

fn subscribe(peer: &SignedIn) -> Result<Empty> {
    peer.service.peers.lock().subscribe(peer.number);
    Ok(Empty {})
}

fn inspect(peer: &SignedIn, params: ClientInspect) -> Result<Inspection> {
    let service = &peer.service;
    let connector = Connector::as_connected(&service.home, Client::named(&params.client)?)?;
    connector.inspect(params.cwd.as_deref(), |preview| {
        let request = Request::Query(Query::ProfilePreview(Box::new(preview)));
        match service.with_engine(|engine| engine.answer(&peer.caller, request, &Occasion::default()))? {
            Answer::Reply(reply) => serde_json::from_str(&reply).map_err(errors::reply_unreadable),
            Answer::Admitted(_) => Err(errors::fault()),
        }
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
