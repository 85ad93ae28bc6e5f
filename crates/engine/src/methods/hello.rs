//! `hello`: who is calling, and how the connection narrows their grant.

use mempane_domain::{Caller, SessionContent, tidy};
use mempane_protocol::{Access, Hello, PROTOCOL_VERSION, Result, Role, Welcome, errors};
use mempane_store::agents;

use super::project;
use crate::{context::ReadContext, rules::person, transactions::Call};

/// `is_owner` is the service's word that the caller proved to have the key.
pub fn sign_in(call: &Call, hello: &Hello, is_owner: bool) -> Result<(Caller, Welcome)> {
    if hello.protocol.is_some_and(|version| version != PROTOCOL_VERSION) {
        return Err(errors::protocol_version(PROTOCOL_VERSION));
    }
    let greet = |cx: &ReadContext| {
        let caller = narrow(cx, if is_owner { Caller::owner() } else { identify(cx, hello)? }, hello)?;
        let cx = cx.acting_as(&caller);
        Ok((lacks_project(&cx, hello)?, welcome(&cx), caller.clone()))
    };
    let (lacks_project, mut welcome, mut caller) = call.read_briefly(greet)?;
    if let Some(cwd) = hello.cwd.as_ref().filter(|_| lacks_project) {
        call.acting_as(&caller).write(|cx| project::find_or_make_for_folder(cx, cwd))?;
        (_, welcome, caller) = call.read_briefly(greet)?;
    }
    if let Some(id) =
        caller.folder_project.as_ref().or(caller.bound_project.as_ref()).filter(|_| hello.cwd.is_some())
        && project::remotes::is_outdated(&call.store.committed().directory, id)
    {
        // It is tried again at the next `hello`.
        let _ = call.acting_as(&Caller::system()).write_slice(project::remotes::note_all);
    }
    Ok((caller, welcome))
}

fn identify(cx: &ReadContext, hello: &Hello) -> Result<Caller> {
    let token =
        hello.token.as_deref().filter(|token| !token.is_empty()).ok_or_else(errors::token_required)?;
    let id = agents::with_token(cx.db, token)?.ok_or_else(errors::token_unknown)?;
    let audits = cx.directory()?.agent(&id).is_some_and(|agent| agent.content.grant.access == Access::Audit);
    cx.note_hello(&id);
    Ok(Caller::new(if audits { Role::Auditor } else { Role::Agent }, &id))
}

fn grants_folder(cx: &ReadContext) -> Result<bool> {
    Ok(cx.agent()?.is_some_and(|agent| agent.content.grant.folder))
}

pub fn narrow(cx: &ReadContext, mut caller: Caller, hello: &Hello) -> Result<Caller> {
    caller.incognito = hello.incognito == Some(true);
    caller.folder.clone_from(&hello.cwd);
    if let Some(cwd) = &hello.cwd {
        let cx = cx.acting_as(&caller);
        let found = project::for_folder(&cx, cwd)?;
        if grants_folder(&cx)? {
            caller.folder_project = found;
        } else {
            caller.bound_project = found.filter(|id| cx.project(Some(id)).is_ok());
        }
    }
    if let Some(project) = &hello.project {
        caller.bound_project = None;
        caller.bound_project = Some(cx.acting_as(&caller).project(Some(project))?.id.clone());
    }
    if let Some(name) = tidy(hello.session.clone()) {
        caller.session = Some(cx.screen(SessionContent { name })?.into_inner().name);
    }
    if let Some(subject) = &hello.subject {
        person::check_binding(&cx.acting_as(&caller), subject)?;
        caller.subject = Some(subject.clone());
    }
    Ok(caller)
}

/// Whether the agent's folder is to get a project.
fn lacks_project(cx: &ReadContext, hello: &Hello) -> Result<bool> {
    let caller = cx.caller;
    let has_none = hello.cwd.is_some() && hello.project.is_none() && caller.folder_project.is_none();
    let may_make = hello.create != Some(false) && caller.role == Role::Agent && !caller.incognito;
    Ok(has_none && may_make && grants_folder(cx)?)
}

fn welcome(cx: &ReadContext) -> Welcome {
    Welcome {
        protocol: PROTOCOL_VERSION,
        role: cx.caller.role,
        project: cx.project(None).ok().map(|project| project.id.clone()).map(String::from),
        agent: (!cx.is_owner()).then(|| cx.caller.actor.clone()).map(String::from),
        connection: 0,
    }
}
