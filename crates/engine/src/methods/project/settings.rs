use chrono::TimeDelta;
use mempane_domain::{
    Day, ProjectContent, ProjectId, countdown, lifetime, start_of_running_day, tidy, tidy_all,
};
use mempane_protocol::{
    Empty, Filter, PastRetention, ProjectUpdate, ProjectUpdated, Result, Rules, SourceBlock, decode, errors,
    limits::PROPOSED_RETENTION_DAYS,
};
use mempane_store::{memories, running_days};

use super::rule_checks::{check_purpose, check_rules, days};
use crate::{
    context::{ReadContext, WriteContext},
    rules::{present, reschedule},
};

const PREVIEWED: u32 = 20;

fn is_stricter(new: &ProjectContent, old: &ProjectContent) -> bool {
    fn gains<T: PartialEq>(new: &[T], old: &[T]) -> bool {
        new.iter().any(|entry| !old.contains(entry))
    }
    let has_basis = |project: &ProjectContent| project.purpose.is_some() && project.legal_basis.is_some();
    let lost_basis = has_basis(old) && !has_basis(new);
    let new = &new.rules;
    let old = &old.rules;
    lost_basis
        || days(&new.lifetimes).iter().zip(days(&old.lifetimes)).any(|(new, old)| *new < old)
        || gains(&old.allowed_sensitive, &new.allowed_sensitive)
        || gains(&new.blocked_words, &old.blocked_words)
        || gains(&new.blocked_sources, &old.blocked_sources)
        || gains(&new.record_data, &old.record_data)
}

/// What is older than a retention period that was set or shortened on that day.
pub fn past_retention(
    cx: &ReadContext,
    projects: &[ProjectId],
    days: u32,
    set_on: Day,
) -> Result<PastRetention> {
    let cutoff = cx.now - TimeDelta::days(days.into());
    let today = cx.directory()?.today;
    let (count, oldest) = memories::oldest_until(cx.db, projects, cutoff, PREVIEWED)?;
    Ok(PastRetention {
        count,
        memories: present::mentions(&cx.for_previews()?, oldest),
        filter: Filter { created_before: Some(cutoff + TimeDelta::microseconds(1)), ..Default::default() },
        purge_at: start_of_running_day(today.max(set_on + countdown::GRACE_DAYS), today, cx.now),
    })
}

pub fn update(cx: &WriteContext, params: ProjectUpdate) -> Result<ProjectUpdated> {
    let dry_run = params.dry_run == Some(true);
    cx.keep_if(|| apply(cx, params), |_| !dry_run)
}

fn apply(cx: &WriteContext, params: ProjectUpdate) -> Result<ProjectUpdated> {
    let project = cx.project(Some(&params.project))?;
    let old = project.content.clone();
    let mut lifetimes = serde_json::json!(old.rules.lifetimes);
    params.lifetimes.into_iter().flatten().for_each(|(name, days)| lifetimes[name] = days);
    let lifetimes = decode(lifetimes).map_err(errors::in_lifetimes)?;
    let mut content = ProjectContent {
        name: params.name.map_or(old.name, |name| name.trim().into()),
        purpose: params.purpose.map_or(old.purpose, tidy),
        legal_basis: params.legal_basis.map_or(old.legal_basis, tidy),
        rules: Rules {
            lifetimes,
            retention_days: params.retention_days.unwrap_or(old.rules.retention_days),
            allowed_sensitive: params.allowed_sensitive.unwrap_or(old.rules.allowed_sensitive),
            blocked_words: params.blocked_words.map_or(old.rules.blocked_words, tidy_all),
            blocked_sources: params.blocked_sources.map_or(old.rules.blocked_sources, tidy_all),
            record_data: params.record_data.unwrap_or(old.rules.record_data),
            review_all: params.review_all.unwrap_or(old.rules.review_all),
            categories: params.categories.unwrap_or(old.rules.categories),
            forgetting: params.forgetting.unwrap_or(old.rules.forgetting),
            finished: params.finished.unwrap_or(old.rules.finished),
        },
        ..old
    };
    check_rules(&content.rules)?;
    if content.purpose != project.content.purpose {
        check_purpose(&project.imposed, content.purpose.as_ref())?;
    }
    let rules = &mut content.rules;
    let before = &project.content.rules;
    for review in [&mut rules.lifetimes.review, &mut rules.lifetimes.procedure_review] {
        *review = (*review).min(lifetime::LONGEST_REVIEW_DAYS);
    }
    let shorter_retention =
        rules.retention_days.filter(|days| before.retention_days.is_none_or(|old| *days < old));
    let moves_dates = (&rules.lifetimes, rules.retention_days) != (&before.lifetimes, before.retention_days);
    let proposes_retention = content.purpose.is_some()
        && content.rules.retention_days.is_none()
        && project.imposed.retention.is_none();
    if shorter_retention.is_some() {
        running_days::count(cx.db, cx.now)?;
        content.retention_set_on = cx.directory()?.today;
    }
    let tightened = is_stricter(&content, &project.content);
    let updated = super::replace(cx, &project.id, content)?;
    if moves_dates {
        reschedule::move_reviews(cx, &project.id, &before.lifetimes, &updated.rules.lifetimes)?;
        reschedule::apply_rules(cx, &project.id)?;
    }
    let today = cx.directory()?.today;
    Ok(ProjectUpdated {
        project: updated,
        tightened,
        past_retention: shorter_retention
            .map(|days| past_retention(cx, std::slice::from_ref(&project.id), days, today))
            .transpose()?,
        proposed_retention_days: proposes_retention.then_some(PROPOSED_RETENTION_DAYS),
    })
}

pub fn block_source(cx: &WriteContext, params: SourceBlock) -> Result<Empty> {
    let source = tidy(Some(params.source)).ok_or_else(errors::source_empty)?;
    let mut projects = cx.one_or_all_projects(params.project.as_deref())?;
    // A file of a project without a folder goes by that project's id, and means nothing in another.
    let in_own_project = projects.iter().find_map(|project| {
        Some((
            project.id.clone(),
            source.strip_prefix(project.id.as_str())?.strip_prefix(['/', '\\'])?.to_owned(),
        ))
    });
    projects.retain(|project| in_own_project.as_ref().is_none_or(|(own, _)| project.id == *own));
    let source = in_own_project.map_or(source, |(_, file)| file);
    for project in projects {
        let mut content = project.content.clone();
        if !content.rules.blocked_sources.contains(&source) {
            content.rules.blocked_sources.push(source.clone());
            super::replace(cx, &project.id, content)?;
        }
    }
    Ok(Empty {})
}
