//! The owner's answers to doubts.

use mempane_domain::{MemoryId, Record, Visible, as_strings, distinct};
use mempane_protocol::{
    AboutSettle, Action, Changed, Decision, Result, ReviewDecide, ReviewType, Selection, State, errors,
    limits,
};
use mempane_store::{memories, reviews};

use super::doubts;
use crate::{
    context::{WriteContext, audit},
    methods::{memory::bulk, review},
    rules::{orders, queue, schedule, standing},
};

fn current(cx: &WriteContext, id: &str) -> Result<Record> {
    let record = cx.memory(&cx.everywhere()?, id).map(Visible::into_record)?;
    if doubts::is_suspicious(cx, &record)? { Err(errors::decided_in_review()) } else { Ok(record) }
}

fn approve_if_held(cx: &WriteContext, record: &Record) -> Result<()> {
    let items = reviews::about(cx.db, &record.id)?.into_iter();
    let ids = items
        .filter(|item| matches!(item.r#type, ReviewType::Write | ReviewType::Conflict))
        .map(|item| item.id);
    let decided = review::decide::decide(
        cx,
        ReviewDecide { ids: ids.collect(), decision: Decision::Approve, ..Default::default() },
    )?;
    decided.reasons.into_iter().next().map_or(Ok(()), |reason| Err(reason.into_error()))
}

fn keep(cx: &WriteContext, id: &String, is_private: bool) -> Result<()> {
    approve_if_held(cx, &current(cx, id)?)?;
    let itself = Selection { ids: Some(std::slice::from_ref(id)), ..Default::default() };
    if is_private { bulk::set_paused(cx, itself, true) } else { bulk::confirm(cx, itself) }?;
    let mut record = current(cx, id)?;
    if !is_private && !record.rule && orders::is_order(&record.content, &record.subjects) {
        record.rule = true;
        schedule::save(cx, &mut record)?;
        audit::entry(Action::MakeRule).log_change(cx, [&record])?;
    }
    standing::spare(cx, &record)
}

fn drop_from_service(cx: &WriteContext, id: &str) -> Result<()> {
    let mut record = current(cx, id)?;
    if matches!(record.state, State::Active | State::Pending) {
        standing::retire(cx, &mut record, State::Archived)?;
        audit::entry(Action::Archive).log_change(cx, [&record])?;
    }
    Ok(())
}

pub fn settle(cx: &WriteContext, params: AboutSettle) -> Result<Changed> {
    let [right, wrong, private] = [params.right, params.wrong, params.private].map(Option::unwrap_or_default);
    let all =
        distinct([&right, &wrong, &private].into_iter().flatten().map(MemoryId::new).collect::<Vec<_>>());
    if all.len() > limits::BATCH {
        return Err(errors::over_limit("ids", limits::BATCH));
    }
    wrong.iter().try_for_each(|id| drop_from_service(cx, id))?;
    right.iter().try_for_each(|id| keep(cx, id, false))?;
    private.iter().try_for_each(|id| keep(cx, id, true))?;
    // Two that were both kept are both true.
    for record in memories::get_all(cx.db, &all)? {
        let items = reviews::about(cx.db, &record.id)?.into_iter();
        let mut answered = items.filter(|item| {
            all.contains(&item.memory) && item.other.as_ref().is_some_and(|other| all.contains(other))
        });
        answered.try_for_each(|item| queue::close(cx, &item))?;
    }
    Ok(Changed { changed: all.len() as u32, ids: as_strings(&all), ..Default::default() })
}
