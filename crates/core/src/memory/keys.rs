//! A key has one value in force, for each project and set of people.

use mempane_protocol::{Result, Rule, State};

use super::standing;
use crate::{
    housekeeping::pairs,
    op::Op,
    store::{
        memories::{self, Content, Record},
        reviews,
    },
};

/// It began and ended before the other was observed, and so says nothing against that.
pub fn is_history_to(content: &Content, other: &Record) -> bool {
    let since = other.content.observed_at.unwrap_or(other.created_at);
    content.observed_at.is_some() && content.valid_until.is_some_and(|end| end <= since)
}

/// The memories that hold a key. Expired ones are among them, since use or a clock that is put right can bring them back.
pub fn holders(op: &Op, project: &str, key: Option<&str>, subjects: &[String]) -> Result<Vec<Record>> {
    let mut holders =
        key.map(|key| memories::active_with_key(op.db, project, key)).transpose()?.unwrap_or_default();
    holders.retain(|holder| holder.subjects == subjects);
    Ok(holders)
}

/// The other values of its key.
pub fn rivals(op: &Op, record: &Record) -> Result<Vec<Record>> {
    let mut rivals = holders(op, &record.project, record.content.key.as_deref(), &record.subjects)?;
    rivals.retain(|other| {
        other.n != record.n
            && !is_history_to(&record.content, other)
            && !is_history_to(&other.content, record)
    });
    Ok(rivals)
}

/// For a memory that came to hold its key without replacing another. A value in force keeps the key from an expired one;
/// then the more trusted, and of equal ones the newer. The owner is asked about each in force that loses it.
pub fn settle(op: &Op, id: &str) -> Result<()> {
    let is_in_force = |record: &Record| record.state_at(op.now) == State::Active;
    let Some(record) = memories::get(op.db, id)?.filter(|record| record.state == State::Active) else {
        return Ok(());
    };
    let mut values = rivals(op, &record)?;
    values.push(record);
    values.sort_by_key(|value| (is_in_force(value), value.trust, value.n));
    let Some(winner) = values.pop() else { return Ok(()) };
    let (outranked, expired): (Vec<_>, Vec<_>) = values.into_iter().partition(is_in_force);
    standing::replace_quietly(op, &winner, expired)?;
    standing::supersede(op, &winner, outranked.clone())?;
    outranked.iter().try_for_each(|loser| pairs::open(op, &winner, loser, Rule::SameKey))
}

/// Two values that grants hide from each other stay side by side while the owner is asked.
pub fn settle_unless_marked(op: &Op, id: &str) -> Result<()> {
    let Some(record) = memories::get(op.db, id)? else { return Ok(()) };
    let items = reviews::about(op.db, id)?;
    let is_marked = |rival: &Record| {
        items.iter().any(|item| {
            item.is_for(Rule::SameKey) && (item.memory == rival.id || item.other.as_ref() == Some(&rival.id))
        })
    };
    if rivals(op, &record)?.iter().all(is_marked) { Ok(()) } else { settle(op, id) }
}
