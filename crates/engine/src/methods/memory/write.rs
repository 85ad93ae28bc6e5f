use std::sync::Arc;

use mempane_domain::ProjectRow;
use mempane_gate::Submitter;
use mempane_protocol::{
    ErrorCode, MemoryWrite, MemoryWriteMany, Result, Written, WrittenMany, errors, json, limits,
};
use mempane_store::idempotency;

use super::draft::Draft;
use crate::{
    context::WriteContext,
    rules::outcome::{as_reason, gated, refused},
};

pub fn write(cx: &WriteContext, params: MemoryWrite) -> Result<Written> {
    let project = cx.project(params.project.as_deref())?;
    cx.admit_writes(1)?;
    write_one(cx, &project, params)
}

/// One transaction. An item that cannot be written is refused with a reason, and the others go on.
pub fn write_many(cx: &WriteContext, params: &MemoryWriteMany) -> Result<WrittenMany> {
    if params.items.len() > limits::BATCH {
        return Err(errors::batch_too_large("items", limits::BATCH));
    }
    let project = cx.project(params.project.as_deref())?;
    cx.admit_writes(params.items.len())?;
    let mut results = Vec::new();
    for (index, item) in params.items.iter().cloned().enumerate() {
        cx.progress().advance(index, params.items.len())?;
        let project = item.project.as_deref().map_or(Ok(Arc::clone(&project)), |own| cx.project(Some(own)));
        results.push(match project.and_then(|project| write_one(cx, &project, item)) {
            Ok(written) => written,
            Err(error) if error.code == ErrorCode::TooLarge => {
                return Err(errors::in_item(index, error));
            }
            Err(error) => refused(vec![as_reason(error)?]),
        });
    }
    Ok(WrittenMany { results })
}

fn write_one(cx: &WriteContext, project: &Arc<ProjectRow>, params: MemoryWrite) -> Result<Written> {
    let Some(key) = &params.idempotency_key else {
        return gated(cx, &project.id, || {
            Draft::new(cx, Submitter::of(cx.caller), params)?.store(cx, project)
        });
    };
    let person = json(&cx.caller.subject);
    let hash = cx.db.secret.hash("idempotency key", &[cx.caller.actor.as_str(), &project.id, &person, key]);
    let request = cx.db.secret.hash("request", &[json(&MemoryWrite { project: None, ..params.clone() })]);
    match idempotency::get(cx.db, hash)? {
        Some((earlier, reply)) if earlier == request => Ok(reply),
        Some(_) => Err(errors::idempotency_key_reused()),
        None => {
            let written = gated(cx, &project.id, || {
                Draft::new(cx, Submitter::of(cx.caller), params)?.store(cx, project)
            })?;
            idempotency::put(cx.db, hash, request, &written)?;
            Ok(written)
        }
    }
}
