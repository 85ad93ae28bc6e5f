//! The methods that need more than the store. All others go straight to the core.

use mempane_core::Caller;
use mempane_protocol::{Empty, ErrorCode, Request, Result, Role};

use tokio::task::block_in_place;

use crate::{Service, imports, keys, meaning};

pub fn json(reply: &impl serde::Serialize) -> String {
    serde_json::to_string(reply).expect("replies are plain data")
}

pub async fn serve(service: &Service, peer: u64, caller: &Caller, request: Request) -> Result<String> {
    if let Request::ImportStatus(job) = &request
        && caller.role() == Role::Owner
        && let Some(report) = service.imports().running(&job.id)
    {
        return Ok(json(report));
    }
    if let Request::ImportCancel(job) = &request
        && caller.role() == Role::Owner
    {
        service.imports().interrupt(&job.id);
    }
    let (mut state, method) = (service.lock().await, request.method());
    if !state.peers.contains_key(&peer) {
        return Err(mempane_protocol::Error::locked("The store was locked. Connect again."));
    }
    state.log_key_exports();
    state.with_core(|core| core.authorize(caller, &request))?;
    let mut senses = Vec::new();
    if let Some(encode) = meaning::prepare(&mut state, &request) {
        drop(state);
        senses = block_in_place(encode);
        state = service.lock().await;
    }
    let is_failed = state.meaning.status.state == mempane_protocol::ModelState::Failed;
    let notice = is_failed.then(|| "The model is missing or damaged, so recall went by words alone.".into());
    let result = match request {
        Request::ModelInstall(params) => {
            meaning::install(service, &mut state, *params).map(|status| json(&status))
        }
        Request::ModelStatus(_) => Ok(json(&state.meaning.status)),
        Request::ModelDisable(_) => meaning::disable(&mut state).map(|done| json(&done)),
        Request::EventsSubscribe(_) => {
            state.peers.entry(peer).and_modify(|peer| peer.subscribed = true);
            Ok(json(&Empty {}))
        }
        Request::ServiceStatus(_) => state.status().map(|status| json(&status)),
        Request::ServiceLock(_) => state.lock(peer).map(|()| json(&Empty {})),
        Request::KeyMove(params) => {
            block_in_place(|| keys::relocate(&mut state, *params)).map(|done| json(&done))
        }
        Request::KeyRotate(params) => {
            block_in_place(|| keys::rotate(&mut state, *params)).map(|done| json(&done))
        }
        Request::ImportStart(options) => {
            imports::start(service, &mut state, *options).map(|created| json(&created))
        }
        Request::ImportStatus(job) => {
            let kept = service.imports().report(&job.id).map(|report| json(report));
            kept.or_else(|_| state.with_core(|core| core.past_import(&job.id)).map(|report| json(&report)))
        }
        Request::ImportCancel(job) => service.imports().cancel(&job.id).map(|done| json(&done)),

        Request::AgentRevoke(_) => {
            state.with_core(|core| core.call(caller, request)).inspect(|_| state.cut_revoked())
        }
        request => service
            .forgetting_erased(&mut state, |core| core.call_with_meaning(caller, request, senses, notice)),
    };
    if let Some(error) = result.as_ref().err().filter(|error| error.code == ErrorCode::Storage) {
        tracing::error!(method, code = %error.code, "call failed");
    }
    result
}
