//! What follows when a memory comes into force.

use mempane_domain::{Record, ReviewRow};
use mempane_protocol::{Action, Result, ReviewType, Rule, State};
use mempane_store::{memories, reviews, tombstones};

use super::{keys, pairs, queue, schedule, standing};
use crate::context::{ReadContext, WriteContext, audit};

/// What follows when a memory starts to be served, or is edited.
pub fn take_effect(cx: &WriteContext, record: &Record, replaces: Vec<Record>) -> Result<()> {
    take_place(cx, record, replaces)?;
    if record.state_at(cx.now) == State::Active { pairs::check(cx, record) } else { Ok(()) }
}

/// The same without guessing at contradictions, which needs the project's index.
pub fn take_place(cx: &WriteContext, record: &Record, replaces: Vec<Record>) -> Result<()> {
    // What arrives expired replaces nothing in force, and must not come back beside it.
    if record.state_at(cx.now) != State::Active {
        return keys::settle(cx, &record.id);
    }
    if record.confirmed {
        tombstones::unbury(cx.db, &record.tombstone())?;
    }
    standing::supersede(cx, record, replaces)?;
    // What lies outside the writer's grant is not its to replace, nor to hear of.
    for hidden in &keys::rivals(cx, record)? {
        pairs::open(cx, record, hidden, Rule::SameKey)?;
    }
    Ok(())
}

/// What approving an item would replace. That may no longer be what was in force when it was held.
pub fn would_replace(cx: &ReadContext, item: &ReviewRow, proposed: &Record) -> Result<Vec<Record>> {
    let mut replaced = keys::rivals(cx, proposed)?;
    for mut named in memories::get_all(cx.db, &item.replaces)? {
        // What was named for its key counts only while it still has that key.
        if named.content.key.is_some()
            && named.content.key == proposed.content.key
            && named.subjects == proposed.subjects
        {
            continue;
        }
        let mut seen = vec![named.n];
        while let Some(successor) = memories::get_all(cx.db, named.superseded_by.as_slice())?
            .pop()
            .filter(|next| !seen.contains(&next.n))
        {
            seen.push(successor.n);
            named = successor;
        }
        if named.state == State::Active
            && named.project == proposed.project
            && named.n != proposed.n
            && replaced.iter().all(|known| known.n != named.n)
        {
            replaced.push(named);
        }
    }
    Ok(replaced)
}

/// Lets a held memory in, now that the owner has confirmed it.
pub fn admit(cx: &WriteContext, record: &mut Record, mut replaces: Vec<Record>) -> Result<()> {
    standing::activate(cx, record)?;
    schedule::save(cx, record)?;
    for item in reviews::about(cx.db, &record.id)? {
        let mut named = would_replace(cx, &item, record)?;
        named.retain(|old| replaces.iter().all(|known| known.n != old.n));
        replaces.extend(named);
        if item.r#type != ReviewType::Due {
            audit::entry(Action::Approve).target(&item.id).log_change(cx, [&*record])?;
        }
        queue::close(cx, &item)?;
    }
    take_effect(cx, record, replaces)
}
