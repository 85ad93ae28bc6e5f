//! What the firm's policy means for what is stored.

use mempane_domain::{Caller, Directory, Record};
use mempane_gate::{Fields, inspect};
use mempane_protocol::{Reason, Result};
use mempane_store::{firm, memories};

use super::sources;
use crate::context::{ReadContext, WriteContext};

/// The caller, as far as the firm may ask.
pub fn on_behalf_of_firm(directory: &Directory, caller: &Caller) -> Caller {
    Caller { leaves_out_personal: directory.firm.personal_since.is_none(), ..caller.clone() }
}

pub fn objections(cx: &ReadContext, record: &Record, is_personal: bool) -> Result<Vec<Reason>> {
    let directory = cx.directory()?;
    let mut reasons = inspect::against_policy(&Fields::of(&record.content), &directory, is_personal);
    if directory.firm.policy().is_some_and(|policy| !policy.blocked_sources.is_empty()) {
        let origin = sources::of(cx, record)?.map(|origin| origin.name);
        reasons.extend(inspect::source_against_policy(&record.content, origin.as_deref(), &directory));
    }
    Ok(reasons)
}

/// Before each commit. The store notes every text that comes, changes or moves.
pub fn screen_what_changed(cx: &WriteContext) -> Result<()> {
    let directory = cx.directory()?;
    if !directory.firm.blocks_anything() {
        return Ok(());
    }
    let mut verdicts = Vec::new();
    for id in firm::take_unscreened(cx.db)? {
        let Some(record) = memories::get(cx.db, &id)? else { continue };
        let is_personal = directory.project(&record.project).is_some_and(|project| project.personal);
        let is_blocked = !objections(cx, &record, is_personal)?.is_empty();
        verdicts.extend((is_blocked != directory.blocks(record.n)).then_some((id, is_blocked)));
    }
    // Afterwards, since each has the directory loaded again.
    verdicts.iter().try_for_each(|(id, is_blocked)| firm::set_blocked(cx.db, id, *is_blocked))
}
