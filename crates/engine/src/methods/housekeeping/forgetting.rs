//! The owner's forgetting rules. Rules, lines of files, and pinned and confirmed memories are never archived or deleted unasked.

use chrono::TimeDelta;
use mempane_domain::{ProjectRow, Record, is_same_label};
use mempane_protocol::{Condition, Fate, ForgettingRule, Result, SourceType, State};
use mempane_store::memories;

use crate::context::ReadContext;

/// What a rule acts on, and what it asks about.
pub fn matches(
    cx: &ReadContext,
    project: &ProjectRow,
    rule: &ForgettingRule,
) -> Result<(Vec<Record>, Vec<Record>)> {
    let days = i64::from(rule.days.unwrap_or(0));
    let directory = cx.directory()?;
    let since = cx.now - TimeDelta::days(days);
    let candidates = match rule.condition {
        Condition::Unused => memories::unused_since(cx.db, &project.id, since)?,
        Condition::Older => memories::written_until(cx.db, &project.id, Some(since))?,
        Condition::Finished => memories::written_until(cx.db, &project.id, None)?,
    };
    let mut acted_on = Vec::new();
    let mut asked_about = Vec::new();
    for record in candidates {
        let own_category = record.content.category.as_ref();
        let in_category = rule
            .category
            .as_ref()
            .is_none_or(|wanted| own_category.is_some_and(|own| is_same_label(own, wanted)));
        // "Keep", or taking it out of the archive, is an answer that holds for a while.
        let is_spared = (rule.condition == Condition::Finished
            && record.content.source.r#type == SourceType::Summary)
            || directory.must_keep(&record)
            || memories::is_spared(cx.db, &record.id, cx.now)?;
        if !in_category || is_spared {
            continue;
        }
        let has_run_that_long = match rule.condition {
            Condition::Unused => directory.today - record.used_day >= days,
            Condition::Older => directory.today - record.written_day >= days,
            Condition::Finished => true,
        };
        let asks =
            rule.ask == Some(true) || record.pinned || record.confirmed || record.rule || record.is_managed();
        match (rule.fate, record.state_at(cx.now)) {
            (_, State::Active) | (Fate::Delete, State::Expired) if asks => asked_about.push(record),
            (_, State::Pending) => {}
            (Fate::Archive, State::Active) => acted_on.push(record),
            (Fate::Delete, _) if !asks && has_run_that_long => acted_on.push(record),
            _ => {}
        }
    }
    Ok((acted_on, asked_about))
}
