//! What a write ends in.

use mempane_domain::ProjectId;
use mempane_protocol::{Action, Error, ErrorCode, Outcome, Reason, ReasonCode, Result, Written, errors};

use crate::context::{WriteContext, audit};

/// An error that concerns one item alone.
pub fn as_reason(error: Error) -> Result<Reason> {
    let code = match error.code {
        _ if error == errors::cancelled() => return Err(error),
        ErrorCode::Invalid | ErrorCode::Conflict | ErrorCode::TooLarge => ReasonCode::Invalid,
        ErrorCode::Denied => ReasonCode::Denied,
        ErrorCode::NotFound => ReasonCode::NotFound,
        _ => return Err(error),
    };
    Ok(Reason::for_error(code, error))
}

pub fn refused(reasons: Vec<Reason>) -> Written {
    Written { outcome: Outcome::Refused, reasons, ..Default::default() }
}

pub fn accepted(outcome: Outcome, id: &str) -> Written {
    Written { outcome, id: Some(id.into()), ..Default::default() }
}

/// Runs a write so that a refusal leaves nothing behind but its audit row.
pub fn gated(
    cx: &WriteContext,
    project: &ProjectId,
    work: impl FnOnce() -> Result<Written>,
) -> Result<Written> {
    let written = cx.keep_if(work, |written| written.outcome != Outcome::Refused)?;
    if written.outcome == Outcome::Refused {
        audit::entry(Action::Refuse).project(project).reasons(&written.reasons).log(cx)?;
    }
    Ok(written)
}
