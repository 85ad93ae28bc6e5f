//! Deciding between two memories that seem to disagree, or that have the same key.

use mempane_protocol::{Decision, Error, Result, ReviewType, Rule, State};

use crate::{
    housekeeping::pairs,
    lifetime,
    memory::{keys, standing},
    op::Op,
    store::{
        memories::{self, Record},
        reviews::{self, ReviewRow},
    },
};

pub fn decide(op: &Op, item: &ReviewRow, newer: Record, decision: Decision) -> Result<()> {
    let Some(older) = memories::get_all(op.db, item.other.as_slice())?.pop() else { return Ok(()) };
    let (mut kept, dropped) = match decision {
        Decision::KeepBoth if older.state == State::Superseded => {
            return Err(Error::invalid(
                "A key has one value in force. Keep one of the two, or give one another key.",
            ));
        }
        Decision::KeepBoth => return Ok(()),
        Decision::Approve => (newer, older),
        _ => (older, newer),
    };
    if dropped.state == State::Superseded {
        return Ok(());
    }
    let mut open_questions = reviews::about(op.db, &dropped.id)?;
    open_questions.retain(|other| other.r#type == ReviewType::Contradiction && other.id != item.id);
    let is_back = kept.state_at(op.now) != State::Active;
    if kept.state == State::Superseded {
        standing::activate(op, &mut kept)?;
    }
    if is_back {
        lifetime::revive(op, &mut kept)?;
        lifetime::save(op, &mut kept)?;
    }
    standing::supersede(op, &kept, vec![dropped.clone()])?;
    if is_back {
        keys::settle(op, &kept.id)?;
    }
    open_questions.into_iter().try_for_each(|question| hand_over(op, question, &dropped, &kept))
}

/// What disagreed with the memory that went is now at odds with the one that stays.
fn hand_over(op: &Op, mut question: ReviewRow, dropped: &Record, kept: &Record) -> Result<()> {
    let dropped_was_newer = question.memory == dropped.id;
    let third = if dropped_was_newer { question.other.clone() } else { Some(question.memory.clone()) };
    let Some(third) = memories::get_all(op.db, third.as_slice())?.pop() else { return Ok(()) };
    if third.n == kept.n || third.state != State::Active || pairs::is_open(op, kept, &third)? {
        return Ok(());
    }
    let (newer, older) = pairs::newer_first(kept, &third);
    (question.memory, question.other) = (newer.id.clone(), Some(older.id.clone()));
    // With its sides exchanged, a decision that was meant for the old item would say the opposite.
    if (newer.n == kept.n) != dropped_was_newer {
        question.id.clear();
    }
    if question.is_for(Rule::SameKey) {
        question.reasons = vec![Rule::Contradicts.into()];
    }
    super::open(op, &question, None).map(drop)
}
