use std::collections::{BTreeMap, BTreeSet, HashSet};

use mempane_domain::{Record, ReviewRow, Scope, as_strings, tidy_all};
use mempane_protocol::{
    Action, GroupCount, Result, ReviewGroup, ReviewItem, ReviewList, ReviewPage, ReviewType, Rule, State,
};
use mempane_store::{
    memories,
    reviews::{self, Listed},
    sessions,
};

use crate::{
    context::{ReadContext, audit},
    rules::{admission, orders, paging, present, proposal, schedule},
};

const MEMBERS_SHOWN: usize = 200;

fn is_within(cx: &ReadContext, scope: &Scope, row: &ReviewRow) -> Result<bool> {
    let about =
        memories::get_all(cx.db, &[std::slice::from_ref(&row.memory), row.other.as_slice()].concat())?;
    Ok(about.iter().all(|record| scope.admits_record(record))
        && row.terms.as_ref().is_none_or(|terms| scope.may_hear_of(&terms.subjects)))
}

/// The items that the caller may see, newest first.
fn items(cx: &ReadContext, scope: &Scope) -> Result<Vec<Listed>> {
    let projects: Vec<_> = scope.projects.iter().map(|project| project.id.clone()).collect();
    let mut items = Vec::new();
    let mut seen = HashSet::new();
    for row in reviews::listed(cx.db, &projects)? {
        let is_hidden = cx.caller.subject.is_some()
            && reviews::get(cx.db, &row.id)?.map(|row| is_within(cx, scope, &row)).transpose()? != Some(true);
        if !is_hidden && seen.insert(row.item.clone()) {
            items.push(row);
        }
    }
    Ok(items)
}

pub fn count(cx: &ReadContext, scope: &Scope) -> Result<u32> {
    Ok(items(cx, scope)?.len() as u32)
}

/// Newest first.
pub fn list(cx: &ReadContext, params: ReviewList) -> Result<ReviewPage> {
    let limit = paging::limit(params.limit)?;
    let scope = cx.inspecting(cx.one_or_all_projects(params.project.as_deref())?)?;
    let mut items = items(cx, &scope)?;
    let mut groups = BTreeMap::new();
    items.iter().for_each(|item| *groups.entry(item.group).or_insert(0) += 1);
    items.retain(|item| params.group.is_none_or(|group| group == item.group));
    let total = items.len() as u32;
    let [before] = paging::parse_cursor(params.cursor.as_deref())?.unwrap_or([i64::MAX]);
    items.retain(|item| item.n < before);
    let cursor = paging::cut(&mut items, limit, |item| [item.n]);
    Ok(ReviewPage {
        items: items
            .iter()
            .filter_map(|item| present(cx, &scope, &item.item).transpose())
            .collect::<Result<_>>()?,
        total,
        cursor,
        groups: groups.into_iter().map(|(group, count)| GroupCount { group, count }).collect(),
    })
}

/// What is in force now, and what the item would make of it.
fn now_and_then(cx: &ReadContext, row: &ReviewRow, stored: &Record) -> Result<(Vec<Record>, Record)> {
    let mut proposed = proposal::applied(cx, row, stored)?;
    schedule::work_out(cx, &mut proposed)?;
    let mut current = memories::get_all(cx.db, row.other.as_slice())?;
    if matches!(row.r#type, ReviewType::Write | ReviewType::Conflict | ReviewType::Edit) {
        current = admission::would_replace(cx, row, &proposed)?;
        current.retain(|old| old.state_at(cx.now) == State::Active);
    }
    Ok((current, proposed))
}

/// Only plain new writes have one. What would replace something, or may do harm, is looked at alone.
fn likeness(row: &ReviewRow) -> Option<String> {
    // Why its quote did not count makes no difference to the decision.
    let rules = row.reasons.iter().filter_map(|reason| reason.rule);
    let codes: BTreeSet<_> = rules
        .filter(|rule| !matches!(rule, Rule::QuoteNotTyped | Rule::QuoteDiffers))
        .map(Rule::as_str)
        .collect();
    let is_plain =
        row.r#type == ReviewType::Write && row.replaces.is_empty() && row.group() != ReviewGroup::Suspicious;
    is_plain.then(|| format!("{} {} {}", row.project, row.actor, Vec::from_iter(codes).join("+")))
}

fn present_batch(
    cx: &ReadContext,
    scope: &Scope,
    id: &str,
    rows: &[ReviewRow],
) -> Result<Option<ReviewItem>> {
    let parts: Vec<_> =
        rows.iter().filter_map(|row| present(cx, scope, &row.id).transpose()).collect::<Result<_>>()?;
    Ok(parts.first().cloned().map(|first| ReviewItem {
        id: id.into(),
        r#type: ReviewType::Batch,
        memories: tidy_all(parts.iter().flat_map(|part| part.memories.clone()).collect()),
        reasons: vec![Rule::Tidied.into()],
        current: vec![],
        like: None,
        parts: Some(parts),
        ..first
    }))
}

fn present(cx: &ReadContext, scope: &Scope, id: &str) -> Result<Option<ReviewItem>> {
    let mut rows = Vec::new();
    for row in reviews::of_item(cx.db, id)? {
        let is_listed = scope.projects.iter().any(|project| project.id == row.project);
        if is_listed && (cx.caller.subject.is_none() || is_within(cx, scope, &row)?) {
            rows.push(row);
        }
    }
    if rows.first().is_some_and(|row| row.id != id && row.is_for(Rule::Tidied)) {
        return present_batch(cx, scope, id, &rows);
    }
    let mut ids: Vec<_> = rows.iter().map(|row| row.memory.clone()).collect();
    let shown = scope.admit_all(memories::get_all(cx.db, &ids[..ids.len().min(MEMBERS_SHOWN)])?);
    let Some((row, stored)) = rows.into_iter().next().zip(shown.first().cloned()) else { return Ok(None) };
    let unticked = (row.r#type == ReviewType::Rules).then(|| memories::get_all(cx.db, &ids)).transpose()?;
    let unticked =
        unticked.map(|all| as_strings(all.iter().filter(|one| orders::is_doubtful(one)).map(|one| &one.id)));
    let (current, proposed) = now_and_then(cx, &row, &stored)?;
    let Some(proposed) = scope.admit(proposed) else { return Ok(None) };
    let like = likeness(&row);
    let mut current = scope.admit_all(current);
    ids.extend(current.iter().map(|record| record.id.clone()));
    if !cx.is_owner() {
        let read = audit::entry(Action::Read).code("review.list");
        read.log_reads(cx, shown.iter().chain(&current))?;
    }
    if row.r#type == ReviewType::Edit {
        current.insert(0, stored);
    }
    Ok(Some(ReviewItem {
        id: id.into(),
        r#type: row.r#type,
        group: row.group(),
        project: row.project.into(),
        memories: as_strings(&ids),
        reasons: row.reasons,
        proposed: present::memory(cx, proposed)?,
        current: present::memories(cx, current)?,
        unticked,
        parts: None,
        like,
        members: matches!(row.r#type, ReviewType::Due | ReviewType::Rules)
            .then(|| present::memories(cx, shown))
            .transpose()?,
        actor_name: cx.directory()?.agent_name(&row.actor),
        actor: row.actor.into(),
        session: row.session.map(|id| sessions::name(cx.db, &id)).transpose()?.flatten(),
        created_at: row.created_at,
    }))
}
