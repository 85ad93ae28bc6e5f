//! A key has one value in force, for each project and set of people.

use mempane_domain::{MemoryId, PersonId, ProjectId, Record, is_history_to};
use mempane_protocol::{Result, Rule, State};
use mempane_store::{memories, reviews};

use super::{pairs, standing};
use crate::context::{ReadContext, WriteContext};

/// The memories that hold a key. Expired ones are among them, since use or a clock that is put right can bring them back.
pub fn holders(
    cx: &ReadContext,
    project: &ProjectId,
    key: Option<&str>,
    subjects: &[PersonId],
) -> Result<Vec<Record>> {
    let mut holders =
        key.map(|key| memories::active_with_key(cx.db, project, key)).transpose()?.unwrap_or_default();
    holders.retain(|holder| holder.subjects == subjects);
    Ok(holders)
}

/// The other values of its key.
pub fn rivals(cx: &ReadContext, record: &Record) -> Result<Vec<Record>> {
    let mut rivals = holders(cx, &record.project, record.content.key.as_deref(), &record.subjects)?;
    rivals.retain(|other| {
        other.n != record.n
            && !is_history_to(&record.content, other)
            && !is_history_to(&other.content, record)
    });
    Ok(rivals)
}

/// For a memory that came to hold its key without replacing another. A value in force keeps the key from an expired one;
/// then the more trusted, and of equal ones the newer. The owner is asked about each in force that loses it.
pub fn settle(cx: &WriteContext, id: &MemoryId) -> Result<()> {
    let is_in_force = |record: &Record| record.state_at(cx.now) == State::Active;
    let Some(record) = memories::get(cx.db, id)?.filter(|record| record.state == State::Active) else {
        return Ok(());
    };
    let mut values = rivals(cx, &record)?;
    values.push(record);
    values.sort_by_key(|value| (is_in_force(value), value.trust, value.n));
    let Some(winner) = values.pop() else { return Ok(()) };
    let (outranked, expired): (Vec<_>, Vec<_>) = values.into_iter().partition(is_in_force);
    standing::replace_quietly(cx, &winner, expired)?;
    standing::supersede(cx, &winner, outranked.clone())?;
    outranked.iter().try_for_each(|loser| pairs::open(cx, &winner, loser, Rule::SameKey))
}

/// Two values that grants hide from each other stay side by side while the owner is asked.
pub fn settle_unless_marked(cx: &WriteContext, id: &MemoryId) -> Result<()> {
    let Some(record) = memories::get(cx.db, id)? else { return Ok(()) };
    let items = reviews::about(cx.db, id)?;
    let is_marked = |rival: &Record| {
        items.iter().any(|item| {
            item.is_for(Rule::SameKey) && (item.memory == rival.id || item.other.as_ref() == Some(&rival.id))
        })
    };
    if rivals(cx, &record)?.iter().all(is_marked) { Ok(()) } else { settle(cx, id) }
}
