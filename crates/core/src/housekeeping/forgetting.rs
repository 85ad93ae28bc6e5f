//! The owner's forgetting rules. Pinned and confirmed memories are never archived or deleted unasked.

use chrono::TimeDelta;
use mempane_protocol::{Condition, Error, Fate, ForgettingRule, Result, SourceType, State};

use crate::{
    memory::is_same_label,
    op::Op,
    store::{
        memories::{self, Record},
        micros,
        projects::ProjectRow,
    },
};

/// The calendar's side of "not used since `?2`".
pub const UNUSED_SINCE: &str = "max(coalesce(last_read_at, 0), updated_at, used_at) <= ?2";

pub fn check_rules(rules: &[ForgettingRule]) -> Result<()> {
    match rules.iter().position(|rule| {
        rule.condition != Condition::Finished && rule.days.is_none_or(|days| !(1..=36_500).contains(&days))
    }) {
        Some(index) => Err(Error::invalid(format!("`forgetting[{index}].days` must be from 1 to 36500."))),
        None => Ok(()),
    }
}

/// `condition` has the time as `?2`.
pub fn select(op: &Op, project: &ProjectRow, condition: &str, time: i64) -> Result<Vec<Record>> {
    let sql = format!("SELECT n FROM memories WHERE project = ?1 AND ({condition}) ORDER BY n");
    memories::all_numbered(op.db, op.db.column(&sql, (&project.id, time))?)
}

/// What a rule acts on, and what it asks about.
pub fn matches(op: &Op, project: &ProjectRow, rule: &ForgettingRule) -> Result<(Vec<Record>, Vec<Record>)> {
    let (days, directory) = (i64::from(rule.days.unwrap_or(0)), op.directory()?);
    let condition = match rule.condition {
        Condition::Unused => UNUSED_SINCE,
        Condition::Older => "created_at <= ?2",
        Condition::Finished => "created_at <= ?2 OR true",
    };
    let (mut acted_on, mut asked_about) = (Vec::new(), Vec::new());
    for record in select(op, project, condition, micros(op.now - TimeDelta::days(days)))? {
        let own_category = record.content.category.as_ref();
        let in_category = rule
            .category
            .as_ref()
            .is_none_or(|wanted| own_category.is_some_and(|own| is_same_label(own, wanted)));
        // "Keep", or taking it out of the archive, is an answer that holds for a while.
        let is_spared = (rule.condition == Condition::Finished
            && record.content.source.r#type == SourceType::Summary)
            || directory.restricts(&record.subjects)
            || op.db.exists(
                "SELECT 1 FROM spared WHERE memory = ? AND until > ?",
                (&record.id, micros(op.now)),
            )?;
        if !in_category || is_spared {
            continue;
        }
        let has_run_that_long = match rule.condition {
            Condition::Unused => directory.today - record.used_day >= days,
            Condition::Older => directory.today - record.written_day >= days,
            Condition::Finished => true,
        };
        let asks = rule.ask == Some(true) || record.pinned || record.confirmed;
        match (rule.fate, record.state_at(op.now)) {
            (_, State::Active) | (Fate::Delete, State::Expired) if asks => asked_about.push(record),
            (_, State::Pending) => {}
            (Fate::Archive, State::Active) => acted_on.push(record),
            (Fate::Delete, _) if !asks && has_run_that_long => acted_on.push(record),
            _ => {}
        }
    }
    Ok((acted_on, asked_about))
}
