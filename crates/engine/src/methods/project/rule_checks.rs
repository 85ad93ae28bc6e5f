//! Whether a project's rules can be saved.

use mempane_domain::{Imposed, ProjectContent};
use mempane_protocol::{Condition, ForgettingRule, Lifetimes, Result, Rules, errors, limits::LONGEST_DAYS};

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

pub fn check_purpose(imposed: &Imposed, purpose: Option<&String>) -> Result<()> {
    match imposed.purposes.as_ref().filter(|_| purpose.is_some_and(|purpose| !imposed.allows(purpose))) {
        Some(allowed) => Err(errors::purpose_not_in_policy(allowed.join(", "))),
        None => Ok(()),
    }
}

pub fn check_forgetting(rules: &[ForgettingRule]) -> Result<()> {
    match rules.iter().position(|rule| {
        rule.condition != Condition::Finished
            && rule.days.is_none_or(|days| !(1..=LONGEST_DAYS).contains(&days))
    }) {
        Some(index) => Err(errors::forgetting_days(index)),
        None => Ok(()),
    }
}

/// Their names, for the log.
pub fn changed_settings(old: &ProjectContent, new: &ProjectContent) -> Vec<&'static str> {
    let (then, now) = (&old.rules, &new.rules);
    let settings = [
        ("name", old.name != new.name),
        ("purpose", old.purpose != new.purpose),
        ("legal_basis", old.legal_basis != new.legal_basis),
        ("lifetimes", then.lifetimes != now.lifetimes),
        ("retention_days", then.retention_days != now.retention_days),
        ("allowed_sensitive", then.allowed_sensitive != now.allowed_sensitive),
        ("blocked_words", then.blocked_words != now.blocked_words),
        ("blocked_sources", then.blocked_sources != now.blocked_sources),
        ("record_data", then.record_data != now.record_data),
        ("review_all", then.review_all != now.review_all),
        ("categories", then.categories != now.categories),
        ("forgetting", then.forgetting != now.forgetting),
        ("finished", then.finished != now.finished),
    ];
    settings.into_iter().filter_map(|(name, has_changed)| has_changed.then_some(name)).collect()
}
