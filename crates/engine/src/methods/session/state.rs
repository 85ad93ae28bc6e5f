//! Steps, notes, open approvals and the rolling summary.

use mempane_domain::SessionId;
use mempane_gate::{Text, inspect, judge};
use mempane_protocol::{
    Action, BySession, Compacted, Error, MemoryWrite, MemoryWriteMany, Outcome, Result, Role, SessionCompact,
    SessionState, SessionUpdate, Source, SourceType, Written, errors,
};
use mempane_store::session_entries::{self, APPROVAL, NOTE, STEP, SUMMARY};

use super::{Own, find, present};
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::memory::write,
    rules::outcome::{accepted, gated, refused},
};

pub fn texts(cx: &ReadContext, session: &SessionId) -> Result<Vec<String>> {
    let all = [SUMMARY, STEP, NOTE, APPROVAL]
        .into_iter()
        .map(|kind| session_entries::of_kind(cx.db, session, kind))
        .collect::<Result<Vec<_>>>()?;
    Ok(all.into_iter().flatten().map(|entry| entry.text).collect())
}

pub fn get(cx: &ReadContext, params: BySession) -> Result<SessionState> {
    let (own, stored) = find(cx, params)?;
    let paused = cx.caller.role == Role::Agent && own.is_paused(cx)?;
    let Some(session) = stored.filter(|_| !paused) else {
        return Ok(SessionState { paused, ..Default::default() });
    };
    if !cx.is_owner() {
        audit::entry(Action::Read)
            .project(&session.project)
            .session(Some(own.id.clone()))
            .code("session.get")
            .log_read(cx)?;
    }
    let directory = cx.directory()?;
    // In a session that is bound to somebody else, a part of the name means that person.
    let is_withheld = |text: &str| {
        directory.restricted_names.is_in(text)
            || (session.person.is_none() && directory.may_mean_restricted(text))
            || inspect::is_blocked(text, &own.project, &directory)
    };
    let served = |kind| {
        let mut all = session_entries::of_kind(cx.db, &own.id, kind)?;
        all.retain(|entry| cx.caller.role != Role::Agent || !is_withheld(&entry.text));
        Ok::<_, Error>(all)
    };
    Ok(SessionState {
        summary: served(SUMMARY)?.pop().map(|entry| entry.text),
        steps: served(STEP)?,
        notes: served(NOTE)?,
        approvals: served(APPROVAL)?,
        session: Some(present(cx, session)?),
        paused,
    })
}

pub fn update(cx: &WriteContext, params: SessionUpdate) -> Result<Written> {
    let own = Own::new(cx, params.project.as_deref(), params.session)?;
    let given =
        [(STEP, params.step), (NOTE, params.note), (SUMMARY, params.summary), (APPROVAL, params.approval)];
    let given: Vec<_> = given.into_iter().filter_map(|(kind, text)| Some(Text::long(kind, text?))).collect();
    if given.is_empty() && params.resolve.is_none() {
        return Err(errors::session_update_empty());
    }
    cx.admit_writes(1)?;
    gated(cx, &own.project.id, || {
        if let Some(reasons) = own.closed_for(cx)? {
            return Ok(refused(reasons));
        }
        let session = own.open(cx)?;
        let mut written = accepted(Outcome::Stored, &session);
        if let Some(resolved) = &params.resolve {
            let open = session_entries::of_kind(cx.db, &session, APPROVAL)?
                .into_iter()
                .find(|open| open.id == *resolved || open.text == *resolved);
            session_entries::delete(cx.db, &open.ok_or_else(errors::no_such_open_approval)?.id)?;
        }
        for entry in given {
            let entry = match judge::session_state(entry, &own.project, &*cx.directory()?)? {
                Ok(entry) => entry,
                Err(reasons) => return Ok(refused(reasons)),
            };
            if entry.field == SUMMARY {
                session_entries::delete_kind(cx.db, &session, SUMMARY)?;
            }
            written.id = Some(session_entries::add(cx.db, &session, &entry, cx.now)?);
        }
        Ok(written)
    })
}

pub fn compact(cx: &WriteContext, params: SessionCompact) -> Result<Compacted> {
    let own = Own::new(cx, params.project.as_deref(), params.session.clone())?;
    let project = Some(own.project.id.clone());
    let summary = update(
        cx,
        SessionUpdate {
            project: project.clone().map(String::from),
            session: params.session,
            summary: Some(params.summary),
            ..Default::default()
        },
    )?;
    if summary.outcome == Outcome::Stored {
        session_entries::delete_kind(cx.db, &own.id, NOTE)?;
    }
    let from_session = |fact: MemoryWrite| MemoryWrite {
        source: fact.source.or(Some(Source { r#type: SourceType::Summary, r#ref: None })),
        session: Some(own.name.clone()),
        ..fact
    };
    let items = params.facts.unwrap_or_default().into_iter().map(from_session).collect();
    Ok(Compacted {
        summary,
        results: write::write_many(cx, &MemoryWriteMany { project: project.map(String::from), items })?
            .results,
    })
}
