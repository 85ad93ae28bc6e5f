//! What falls due for one reason is offered as one item. Each memory has a row, and the rows share the item's id.

use std::collections::HashSet;

use mempane_domain::{ActorId, ProjectId, Record, ReviewRow};
use mempane_protocol::{Result, ReviewType, Rule, SYSTEM};
use mempane_store::{new_id, reviews};

use crate::{
    context::{Notice, WriteContext},
    rules::queue,
};

/// Makes the item for a reason have just these memories, but for those that are due for another. Returns the new ones.
/// With `project`, the item is that project's; without, it is one for the whole store.
pub fn offer<'a>(
    cx: &WriteContext,
    project: Option<&ProjectId>,
    why: Rule,
    due: &'a [Record],
) -> Result<Vec<&'a Record>> {
    let open = reviews::due(cx.db, project)?;
    let still_due: HashSet<_> = due.iter().map(|record| &record.id).collect();
    let (own, others): (Vec<_>, Vec<_>) = open.into_iter().partition(|row| row.is_for(why));
    let (staying, stale): (Vec<_>, Vec<_>) = own.into_iter().partition(|row| still_due.contains(&row.memory));
    stale.iter().try_for_each(|row| queue::close(cx, row))?;
    let asked: HashSet<_> = staying.iter().chain(&others).map(|row| &row.memory).collect();
    let new: Vec<_> = due.iter().filter(|record| !asked.contains(&record.id)).collect();
    if new.is_empty() && staying.iter().all(|row| row.digest == staying[0].digest) {
        return Ok(new);
    }
    // A decision on the item as it was listed must not reach a memory that joined since.
    let digest: String = new_id("rev");
    for row in &staying {
        reviews::join_digest(cx.db, &row.id, &digest)?;
    }
    for record in &new {
        let row = queue::item(cx, record, ReviewType::Due, vec![why.into()]);
        reviews::insert(
            cx.db,
            &ReviewRow { actor: ActorId::new(SYSTEM), digest: Some(digest.clone()), ..row },
            None,
        )?;
    }
    if let Some(first) = due.first() {
        let added = u32::from(staying.is_empty());
        cx.notify(Notice::Review { project: first.project.clone(), added });
    }
    Ok(new)
}
