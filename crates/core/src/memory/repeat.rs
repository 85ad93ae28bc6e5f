//! A write that says what a memory already says. Nothing new is stored, but it counts as use, a better source upgrades
//! that memory, and what was typed with it is not lost.

use mempane_protocol::{Action, Change, Outcome, ReasonCode, Result, ReviewType, Rule, State, Written};

use super::{consequences, standing, write::accepted};
use crate::{
    audit,
    gate::{Cleared, Door},
    housekeeping::pairs,
    lifetime,
    op::Op,
    review,
    store::{
        lineage,
        memories::{self, Record},
        reviews,
    },
};

fn upgrades(op: &Op, door: Door, existing: &Record, new: &Record, cleared: &Cleared) -> Result<bool> {
    Ok(match door {
        Door::Owner | Door::Move => new.confirmed && !existing.confirmed,
        Door::Agent if existing.state == State::Pending || !cleared.holds.is_empty() => false,
        // Saying it again does not free a memory from what it is built on.
        Door::Agent => {
            new.trust > existing.trust && new.trust <= lineage::lowest_trust_above(op.db, &existing.id)?
        }
        Door::Import => false,
    })
}

/// Whether the writer could as well have edited the memory, without review.
fn may_amend(op: &Op, door: Door, existing: &Record, cleared: &Cleared) -> bool {
    let is_own =
        existing.author == op.caller.actor && !(existing.confirmed || existing.pinned || existing.paused);
    match door {
        Door::Owner => true,
        Door::Agent => is_own && existing.state == State::Active && cleared.holds.is_empty(),
        Door::Import | Door::Move => false,
    }
}

/// An item of the adapters has exactly the `ttl` that it was last put with.
fn take_date(door: Door, existing: &mut Record, new: &Record) {
    let gives_date =
        new.chosen_end.is_some() || (door == Door::Agent && lifetime::is_lasting(&existing.content));
    if gives_date && (door == Door::Owner || !existing.end_is_firm) {
        (existing.chosen_end, existing.end_is_firm) = (new.chosen_end, new.end_is_firm);
    }
}

/// So that undoing the import which brought it leaves it there.
pub fn note_giver(op: &Op, existing: &Record, batch: Option<&str>) -> Result<()> {
    if existing.batch.is_some() && existing.batch.as_deref() != batch {
        // A preview has no import to name.
        let sql = "INSERT INTO givers SELECT ?1, ?2 WHERE (?2 IS NULL OR ?2 IN (SELECT id FROM imports))
            AND NOT EXISTS (SELECT 1 FROM givers WHERE memory = ?1 AND batch IS ?2)";
        op.db.run(sql, (&existing.id, batch))?;
    }
    Ok(())
}

pub fn settle(op: &Op, door: Door, mut existing: Record, new: Record, cleared: Cleared) -> Result<Written> {
    let before = existing.clone();
    let (upgrades, amends) =
        (upgrades(op, door, &existing, &new, &cleared)?, may_amend(op, door, &existing, &cleared));
    if upgrades {
        (existing.confirmed, existing.trust) = (new.confirmed, new.trust);
    }
    if new.confirmed && (upgrades || door == Door::Owner) {
        existing.review_at = new.review_at;
    }
    if amends {
        take_date(door, &mut existing, &new);
    }
    existing.pinned |= new.pinned;
    let content = cleared.content.clone().merged_into(&existing, upgrades, amends);
    if upgrades || *content != existing.content {
        let change = if upgrades { Change::Upgraded } else { Change::Corrected };
        memories::revise(op.db, &mut existing, content, (change, &op.caller.actor, op.now))?;
    }
    lifetime::note_use(op, &mut existing)?;
    lifetime::save(op, &mut existing)?;
    consequences::settle_reviews(op, &existing, &before, false)?;
    consequences::pass_on(op, &existing, &before)?;
    note_giver(op, &existing, new.batch.as_deref())?;
    let mut written = accepted(Outcome::Duplicate, &existing.id);
    if before.state == State::Pending && upgrades {
        review::admit(op, &mut existing, cleared.replaces)?;
    } else if before.state == State::Active && !existing.paused && new.state == State::Active {
        // It takes the place of what the write was to replace, or else the owner is asked.
        let (outranking, replaced): (Vec<_>, _) = cleared.replaces.into_iter().partition(|old| {
            old.state_at(op.now) == State::Active && (!cleared.holds.is_empty() || old.trust > existing.trust)
        });
        standing::supersede(op, &existing, replaced)?;
        outranking.iter().try_for_each(|old| pairs::open(op, &existing, old, Rule::Contradicts))?;
        written.reasons =
            cleared.holds.into_iter().filter(|hold| hold.code == ReasonCode::Conflict).collect();
    }
    audit::entry(Action::Duplicate).session(new.session).log_change(op, [&existing])?;
    let holds_it =
        |item: &reviews::ReviewRow| matches!(item.r#type, ReviewType::Write | ReviewType::Conflict);
    if let Some(item) = reviews::about(op.db, &existing.id)?.into_iter().find(holds_it) {
        (written.review, written.reasons) = (Some(item.id), item.reasons);
    }
    Ok(written)
}
