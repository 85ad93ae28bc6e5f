//! A write that says what a memory already says. Nothing new is stored, but it counts as use, a better source upgrades
//! that memory, and what was typed with it is not lost.

use mempane_domain::{Managed, Record, ReviewRow, lifetime};
use mempane_gate::{Submitter, judge::Cleared};
use mempane_protocol::{
    Action, Change, Outcome, Reason, ReasonCode, Result, ReviewType, Rule, State, Written,
};
use mempane_store::{
    imports, lineage,
    memories::{self, Takeover},
    reviews,
};

use super::{consequences, quoted};
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{admission, outcome::accepted, pairs, queue, schedule, standing},
};

fn upgrades(
    cx: &ReadContext,
    submitter: Submitter,
    existing: &Record,
    new: &Record,
    cleared: &Cleared,
) -> Result<bool> {
    Ok(match submitter {
        Submitter::Owner | Submitter::Move => new.confirmed && !existing.confirmed,
        Submitter::Agent if existing.state == State::Pending || !cleared.holds.is_empty() => false,
        // Saying it again does not free a memory from what it is built on.
        Submitter::Agent => {
            new.trust > existing.trust && new.trust <= lineage::lowest_trust_above(cx.db, &existing.id)?
        }
        Submitter::Import => false,
    })
}

/// Whether the writer could as well have edited the memory, without review.
fn may_amend(cx: &ReadContext, submitter: Submitter, existing: &Record, cleared: &Cleared) -> bool {
    let is_own = existing.author == cx.caller.actor
        && !(existing.confirmed
            || existing.rule
            || existing.pinned
            || existing.paused
            || existing.is_managed());
    match submitter {
        Submitter::Owner => true,
        Submitter::Agent => is_own && existing.state == State::Active && cleared.holds.is_empty(),
        Submitter::Import | Submitter::Move => false,
    }
}

/// An item of the adapters has exactly the `ttl` that it was last put with.
fn take_date(submitter: Submitter, existing: &mut Record, new: &Record) {
    let gives_date = new.chosen_end.is_some()
        || (submitter == Submitter::Agent && lifetime::is_lasting(&existing.content));
    if gives_date && (submitter == Submitter::Owner || !existing.end_is_firm) {
        existing.chosen_end = new.chosen_end;
        existing.end_is_firm = new.end_is_firm;
    }
}

/// So that undoing the import which brought it leaves it there.
pub fn note_giver(cx: &WriteContext, existing: &Record, batch: Option<&str>) -> Result<()> {
    if existing.batch.is_some() && existing.batch.as_deref() != batch {
        imports::add_giver(cx.db, &existing.id, batch)?;
    }
    Ok(())
}

pub fn settle(
    cx: &WriteContext,
    submitter: Submitter,
    mut existing: Record,
    new: Record,
    cleared: Cleared,
) -> Result<Written> {
    if submitter == Submitter::Agent && new.rule && quoted::lacked_only_a_quote(cx, &existing)? {
        quoted::make_rule(cx, &mut existing, new.trust, cleared)?;
        return Ok(Written { rule: Some(true), ..accepted(Outcome::Stored, &existing.id) });
    }
    let before = existing.clone();
    let upgrades = upgrades(cx, submitter, &existing, &new, &cleared)?;
    let amends = may_amend(cx, submitter, &existing, &cleared);
    if upgrades {
        existing.confirmed = new.confirmed;
        existing.trust = new.trust;
    }
    if new.confirmed && (upgrades || submitter == Submitter::Owner) {
        existing.review_at = new.review_at;
    }
    if amends {
        take_date(submitter, &mut existing, &new);
    }
    // It would have been served if no file had said it first.
    if submitter == Submitter::Agent && existing.is_unapproved() && cleared.holds.is_empty() {
        existing.managed = Managed::Served;
    }
    existing.pinned |= new.pinned;
    existing.rule |= new.rule && new.confirmed;
    let revising = cx.revising(if upgrades { Change::Upgraded } else { Change::Corrected });
    memories::take_over(
        cx.db,
        &mut existing,
        cleared.content,
        Takeover { source: upgrades, labels: amends },
        revising,
    )?;
    schedule::note_use(cx, &mut existing)?;
    schedule::save(cx, &mut existing)?;
    consequences::settle_reviews(cx, &existing, &before, false)?;
    consequences::pass_on(cx, &existing, &before)?;
    note_giver(cx, &existing, new.batch.as_deref())?;
    let mut written = accepted(Outcome::Duplicate, &existing.id);
    if before.state == State::Pending && upgrades {
        admission::admit(cx, &mut existing, cleared.replaces)?;
    } else if before.state == State::Active && !existing.paused && new.state == State::Active {
        // It takes the place of what the write was to replace, or else the owner is asked.
        let (outranking, replaced): (Vec<_>, _) = cleared.replaces.into_iter().partition(|old| {
            old.state_at(cx.now) == State::Active && (!cleared.holds.is_empty() || old.trust > existing.trust)
        });
        standing::supersede(cx, &existing, replaced)?;
        outranking.iter().try_for_each(|old| pairs::open(cx, &existing, old, Rule::Contradicts))?;
        written.reasons =
            cleared.holds.into_iter().filter(|hold| hold.code == ReasonCode::Conflict).collect();
    }
    audit::entry(Action::Duplicate).session(new.session).log_change(cx, [&existing])?;
    let holds_it = |item: &ReviewRow| matches!(item.r#type, ReviewType::Write | ReviewType::Conflict);
    if let Some(item) = reviews::about(cx.db, &existing.id)?.into_iter().find(holds_it) {
        written.review = Some(item.id);
        written.notice = Some(queue::WHERE_TO_DECIDE.into());
        // Their spans are in the held text, which may be spelt otherwise.
        written.reasons = item.reasons.into_iter().map(|reason| Reason { span: None, ..reason }).collect();
    }
    Ok(written)
}
