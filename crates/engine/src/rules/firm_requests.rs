//! For how long an employee's computer keeps the name in an officer's request.

use mempane_domain::Caller;
use mempane_protocol::{Result, Time};
use mempane_store::firm_requests;

use crate::context::WriteContext;

/// Nobody ordered that, so it leaves manual backups alone.
pub fn drop_name(cx: &WriteContext, id: &str) -> Result<()> {
    firm_requests::set_content(cx.db, id, None)?;
    cx.acting_as(&Caller::system()).note_erased(id)
}

pub fn drop_expired(cx: &WriteContext, now: Time) -> Result<()> {
    let requests = firm_requests::all(cx.db)?;
    let mut expired =
        requests.iter().filter(|request| request.content.is_some() && request.expires_at <= now);
    expired.try_for_each(|request| drop_name(cx, &request.id))
}

/// For a person's erasure. Which of the names that were dropped was theirs is no longer known.
pub fn reach_manual_backups(cx: &WriteContext) -> Result<()> {
    let requests = firm_requests::all(cx.db)?;
    requests
        .iter()
        .filter(|request| request.content.is_none())
        .try_for_each(|request| cx.note_erased(&request.id))
}
