//! Whether a project's rules can be saved.

use mempane_protocol::{Condition, ForgettingRule, Lifetimes, Result, Rules, errors};

pub const LONGEST_DAYS: u32 = 36_500;

pub fn days(lifetimes: &Lifetimes) -> [u32; 9] {
    let Lifetimes { record, user, import, inferred, summary, external, event, review, procedure_review } =
        *lifetimes;
    [record, user, import, inferred, summary, external, event, review, procedure_review]
}

pub fn check_rules(rules: &Rules) -> Result<()> {
    if days(&rules.lifetimes).iter().any(|days| !(1..=LONGEST_DAYS).contains(days)) {
        return Err(errors::lifetime_out_of_range(LONGEST_DAYS));
    }
    if rules.retention_days.is_some_and(|days| !(1..=LONGEST_DAYS).contains(&days)) {
        return Err(errors::retention_out_of_range(LONGEST_DAYS));
    }
    if rules.categories.iter().any(|category| category.name.trim().is_empty()) {
        return Err(errors::categories_need_names());
    }
    check_forgetting(&rules.forgetting)
}

pub fn check_forgetting(rules: &[ForgettingRule]) -> Result<()> {
    match rules.iter().position(|rule| {
        rule.condition != Condition::Finished && rule.days.is_none_or(|days| !(1..=36_500).contains(&days))
    }) {
        Some(index) => Err(errors::forgetting_days(index)),
        None => Ok(()),
    }
}
