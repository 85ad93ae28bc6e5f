//! Applies a project's rules to all that it has.

use chrono::TimeDelta;
use mempane_domain::{ProjectId, Record, lifetime};
use mempane_protocol::{Lifetimes, Result, State};
use mempane_store::{memories, upkeep};

use super::{keys, restrictions, schedule};
use crate::context::WriteContext;

/// Applies a project's rules to all that it has, after they changed or its memories came from elsewhere.
pub fn apply_rules(cx: &WriteContext, project: &ProjectId) -> Result<()> {
    for n in memories::numbers_in(cx.db, project)? {
        let Some(mut record) = memories::numbered(cx.db, n)? else { continue };
        let dates = |record: &Record| (record.expires_at, record.review_at, record.ended_day);
        // Format 1 left an expired value holding its key beside the one that was written after it.
        if record.state_at(cx.now) == State::Expired && !keys::rivals(cx, &record)?.is_empty() {
            keys::settle(cx, &record.id)?;
            record = memories::numbered(cx.db, n)?.unwrap_or(record);
        }
        let mut scheduled = record.clone();
        schedule::work_out(cx, &mut scheduled)?;
        if dates(&scheduled) != dates(&record) {
            schedule::save(cx, &mut record)?;
        }
    }
    Ok(())
}

/// Moves the review dates by as much as the days until a review have changed.
pub fn move_reviews(
    cx: &WriteContext,
    project: &ProjectId,
    before: &Lifetimes,
    after: &Lifetimes,
) -> Result<()> {
    if (before.review, before.procedure_review) == (after.review, after.procedure_review) {
        return Ok(());
    }
    let latest = cx.now + TimeDelta::days(lifetime::LONGEST_REVIEW_DAYS.into());
    for n in memories::numbers_in(cx.db, project)? {
        let Some(mut record) = memories::numbered(cx.db, n)? else { continue };
        let by = lifetime::review_interval(after, &record.content)
            - lifetime::review_interval(before, &record.content);
        record.review_at = record.review_at.map(|due| (due + by).min(latest));
        schedule::save(cx, &mut record)?;
    }
    Ok(())
}

/// After a migration or a restore: what SQL alone could not work out.
pub fn apply_todays_rules(cx: &WriteContext) -> Result<()> {
    if !upkeep::are_lifetimes_owed(cx.db)? {
        return Ok(());
    }
    for project in &cx.directory()?.projects {
        apply_rules(cx, &project.id)?;
    }
    // Their people may have been merged or split, which decides what counts as a repeat and who has a key.
    for id in memories::ever_about_people(cx.db)? {
        memories::get(cx.db, &id)?.iter().try_for_each(|record| memories::save_subjects(cx.db, record))?;
    }
    for id in memories::sharing_a_key(cx.db)? {
        keys::settle_unless_marked(cx, &id)?;
    }
    restrictions::enforce(cx)?;
    upkeep::set_lifetimes_owed(cx.db, false)
}
