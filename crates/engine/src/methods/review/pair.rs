//! Deciding between two memories that seem to disagree, or that have the same key.

use mempane_domain::{Record, ReviewRow};
use mempane_protocol::{Decision, Result, ReviewType, Rule, State, errors};
use mempane_store::{memories, reviews};

use crate::{
    context::WriteContext,
    rules::{keys, pairs, queue, schedule, standing},
};

pub fn decide(cx: &WriteContext, item: &ReviewRow, newer: Record, decision: Decision) -> Result<()> {
    let Some(older) = memories::get_all(cx.db, item.other.as_slice())?.pop() else { return Ok(()) };
    let (mut kept, dropped) = match decision {
        Decision::KeepBoth if older.state == State::Superseded => {
            return Err(errors::key_has_one_value());
        }
        Decision::KeepBoth => return Ok(()),
        Decision::Approve => (newer, older),
        _ => (older, newer),
    };
    if dropped.state == State::Superseded {
        return Ok(());
    }
    let mut open_questions = reviews::about(cx.db, &dropped.id)?;
    open_questions.retain(|other| other.r#type == ReviewType::Contradiction && other.id != item.id);
    let is_back = kept.state_at(cx.now) != State::Active;
    if kept.state == State::Superseded {
        standing::activate(cx, &mut kept)?;
    }
    if is_back {
        schedule::revive(cx, &mut kept)?;
        schedule::save(cx, &mut kept)?;
    }
    standing::supersede(cx, &kept, vec![dropped.clone()])?;
    if is_back {
        keys::settle(cx, &kept.id)?;
    }
    open_questions.into_iter().try_for_each(|question| hand_over(cx, question, &dropped, &kept))
}

/// What disagreed with the memory that went is now at odds with the one that stays.
fn hand_over(cx: &WriteContext, mut question: ReviewRow, dropped: &Record, kept: &Record) -> Result<()> {
    let dropped_was_newer = question.memory == dropped.id;
    let third = if dropped_was_newer { question.other.clone() } else { Some(question.memory.clone()) };
    let Some(third) = memories::get_all(cx.db, third.as_slice())?.pop() else { return Ok(()) };
    if third.n == kept.n || third.state != State::Active || pairs::is_open(cx, kept, &third)? {
        return Ok(());
    }
    let (newer, older) = pairs::newer_first(kept, &third);
    question.memory = newer.id.clone();
    question.other = Some(older.id.clone());
    // With its sides exchanged, a decision that was meant for the old item would say the opposite.
    if (newer.n == kept.n) != dropped_was_newer {
        question.id.clear();
    }
    if question.is_for(Rule::SameKey) {
        question.reasons = vec![Rule::Contradicts.into()];
    }
    queue::open(cx, &question, None).map(drop)
}
