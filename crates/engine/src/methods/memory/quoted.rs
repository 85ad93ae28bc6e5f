//! Rules that the user's own words made, without review.

use mempane_domain::{MemoryId, Record, Severity, as_strings};
use mempane_gate::judge::Cleared;
use mempane_protocol::{Action, Change, Changed, Result, ReviewType, Rule, State, errors};
use mempane_store::{memories, reviews, tombstones};

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{admission, keys, queue, schedule, standing},
};

/// Whether a quote is all that the agent's earlier write lacked. What the owner has dealt with stays as it is.
pub fn lacked_only_a_quote(cx: &ReadContext, existing: &Record) -> Result<bool> {
    let asks_for_quote = |rule: Option<Rule>| {
        matches!(rule, Some(Rule::Instruction | Rule::QuoteNotTyped | Rule::QuoteDiffers))
    };
    let waits_for_more = reviews::about(cx.db, &existing.id)?.iter().any(|item| {
        item.r#type != ReviewType::Write
            || !item.replaces.is_empty()
            || !item.reasons.iter().all(|reason| asks_for_quote(reason.rule))
    });
    Ok(existing.author == cx.caller.actor
        && matches!(existing.state_at(cx.now), State::Active | State::Pending)
        && !(existing.confirmed || existing.paused || existing.content.quote.is_some() || waits_for_more))
}

/// For a write that repeats a memory, now with a quote that counts.
pub fn make_rule(cx: &WriteContext, existing: &mut Record, trust: u8, cleared: Cleared) -> Result<()> {
    existing.rule = true;
    existing.trust = existing.trust.min(trust);
    memories::take_quote(cx.db, existing, &cleared.content, cx.revising(Change::Upgraded))?;
    if existing.state == State::Pending {
        standing::activate(cx, existing)?;
    }
    schedule::note_use(cx, existing)?;
    schedule::save(cx, existing)?;
    reviews::about(cx.db, &existing.id)?.iter().try_for_each(|item| queue::close(cx, item))?;
    audit::entry(Action::MakeRule).code("quote").log_change(cx, [&*existing])?;
    admission::take_effect(cx, existing, cleared.replaces)
}

/// The owner's undo. The rule is archived, what it replaced is back, and its text waits for review if it is written again.
pub fn take_back(cx: &WriteContext, id: &str) -> Result<Changed> {
    let is_such = |record: &Record| record.rule && !record.confirmed && record.state == State::Active;
    let mut record =
        memories::get(cx.db, &MemoryId::new(id))?.filter(is_such).ok_or_else(errors::no_such_change)?;
    record.rule = false;
    standing::retire(cx, &mut record, State::Archived)?;
    tombstones::bury(cx.db, &record.tombstone(), Severity::Hold, cx.now)?;
    let mut replaced = memories::replaced_by(cx.db, &record.id)?;
    for earlier in &mut replaced {
        standing::activate(cx, earlier)?;
        schedule::save(cx, earlier)?;
        keys::settle(cx, &earlier.id)?;
    }
    let changed: Vec<_> = [record].into_iter().chain(replaced).collect();
    audit::entry(Action::Undo).log_change(cx, &changed)?;
    let ids = as_strings(changed.iter().map(|record| &record.id));
    Ok(Changed { changed: ids.len() as u32, ids, ..Default::default() })
}
