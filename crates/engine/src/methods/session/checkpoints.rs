//! A framework's opaque state, by key.

use base64::{Engine, engine::general_purpose::STANDARD};
use mempane_domain::Reach;
use mempane_gate::judge;
use mempane_protocol::{
    Action, Checkpoint, CheckpointDelete, CheckpointList, CheckpointPage, CheckpointPut, Counted, Outcome,
    Result, Role, Written, errors, limits,
};
use mempane_store::session_entries::{self, CHECKPOINT_DATA, CHECKPOINT_KEY};

use super::{Own, changed};
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{
        outcome::{accepted, gated, refused},
        paging,
    },
};

const BYTES_PER_PAGE: usize = 8 << 20;

pub fn put(cx: &WriteContext, params: CheckpointPut) -> Result<Written> {
    let own = Own::new(cx, params.project.as_deref(), params.session)?;
    if params.items.len() > limits::BATCH {
        return Err(errors::batch_too_large("items", limits::BATCH));
    }
    cx.admit_writes(1)?;
    gated(cx, &own.project.id, || {
        let bound_person = cx.bound_person()?;
        let directory = cx.directory()?;
        let reach = Reach { directory: &directory, caller: cx.caller };
        if let Some(reasons) = own.closed_for(cx)? {
            return Ok(refused(reasons));
        }
        let admit = |bytes| judge::checkpoint(bytes, reach, &own.project, bound_person.as_ref());
        let session = own.open(cx)?;
        let mut doubts = Vec::new();
        for (index, item) in params.items.into_iter().enumerate() {
            if item.key.len() > limits::LABEL_BYTES {
                return Err(errors::over_limit(format!("items[{index}].key"), "2 KiB"));
            }
            let data = STANDARD.decode(&item.data).map_err(|_| errors::checkpoint_not_base64(index))?;
            let ((key, in_key), (data, in_data)) = match (admit(item.key.into_bytes())?, admit(data)?) {
                (Ok(key), Ok(data)) => (key, data),
                (Err(reasons), _) | (_, Err(reasons)) => return Ok(refused(reasons)),
            };
            for doubt in in_key.into_iter().chain(in_data) {
                doubts.extend((!doubts.contains(&doubt)).then_some(doubt));
            }
            if item.keep_existing != Some(true) || !session_entries::has_checkpoint(cx.db, &session, &key)? {
                session_entries::put_checkpoint(cx.db, &session, &key, &data, cx.now)?;
            }
        }
        if !doubts.is_empty() {
            let entry =
                audit::entry(Action::SessionWrite).project(&own.project.id).session(Some(session.clone()));
            entry.reasons(&doubts).log(cx)?;
        }
        Ok(Written { reasons: doubts, ..accepted(Outcome::Stored, &session) })
    })
}

pub fn list(cx: &ReadContext, params: CheckpointList) -> Result<CheckpointPage> {
    let own = Own::new(cx, params.project.as_deref(), params.session)?;
    let limit = paging::limit(params.limit.or(Some(limits::PAGE)))?;
    let mut page = CheckpointPage { paused: own.is_paused(cx)?, ..Default::default() };
    if page.paused || own.stored(cx)?.is_none() {
        return Ok(page);
    }
    let mut keys = params.keys.map_or_else(|| session_entries::checkpoint_keys(cx.db, &own.id), Ok)?;
    keys.retain(|key| {
        params.prefix.as_ref().is_none_or(|prefix| key.starts_with(prefix))
            && params.after.as_ref().is_none_or(|after| key > after)
            && params.before.as_ref().is_none_or(|before| key < before)
    });
    keys.sort();
    keys.dedup();
    if params.reverse == Some(true) {
        keys.reverse();
    }
    let with_data = params.data != Some(false);
    let mut bytes = 0;
    for key in keys {
        let part = if with_data { CHECKPOINT_DATA } else { CHECKPOINT_KEY };
        let Some(body) = session_entries::checkpoint(cx.db, &own.id, key.as_bytes(), part)? else {
            continue;
        };
        // A part of a graph's state would be worse than none.
        if cx.caller.role == Role::Agent && cx.directory()?.restricted_names.is_in_bytes(&body) {
            return Ok(CheckpointPage { paused: true, ..Default::default() });
        }
        page.more = page.items.len() == limit || bytes > BYTES_PER_PAGE;
        if page.more {
            break;
        }
        bytes += body.len();
        page.items.push(Checkpoint { key, data: with_data.then(|| STANDARD.encode(body)) });
    }
    audit::entry(Action::Read)
        .project(&own.project.id)
        .session(Some(own.id))
        .code("checkpoint.list")
        .log_read(cx)?;
    Ok(page)
}

pub fn delete(cx: &WriteContext, params: CheckpointDelete) -> Result<Counted> {
    cx.require_right_to_change()?;
    let own = Own::new(cx, params.project.as_deref(), params.session)?;
    let mut counted = Counted::default();
    if !cx.is_owner() && own.is_withheld(cx)? {
        return Ok(counted);
    }
    for key in &params.keys {
        let entries = session_entries::delete_checkpoint(cx.db, &own.id, key.as_bytes())?;
        counted.changed += u32::from(!entries.is_empty());
        entries.iter().try_for_each(|entry| cx.note_erased(entry))?;
    }
    changed(cx, &own.project.id, &own.id, Action::SessionErase)?;
    Ok(counted)
}
