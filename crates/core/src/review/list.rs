use std::collections::{BTreeMap, HashSet};

use mempane_protocol::{
    GroupCount, Result, ReviewGroup, ReviewItem, ReviewList, ReviewPage, ReviewType, State,
};

use super::proposal;
use crate::{
    audit, lifetime,
    memory::present,
    op::Op,
    paging,
    scope::Scope,
    store::{
        Columns, json,
        memories::{self, Record},
        reviews::{self, ReviewRow},
        sessions,
    },
};

const MEMBERS_SHOWN: usize = 200;

struct Listed {
    n: i64,
    id: String,
    group: ReviewGroup,
}

fn is_within(op: &Op, scope: &Scope, row: &ReviewRow) -> Result<bool> {
    let about =
        memories::get_all(op.db, &[std::slice::from_ref(&row.memory), row.other.as_slice()].concat())?;
    Ok(about.iter().all(|record| scope.admits_record(record))
        && row.terms.as_ref().is_none_or(|terms| scope.may_hear_of(&terms.subjects)))
}

/// The items that the caller may see, newest first.
fn items(op: &Op, scope: &Scope) -> Result<Vec<Listed>> {
    let projects = json(&scope.projects.iter().map(|project| &project.id).collect::<Vec<_>>());
    let sql = "SELECT n, coalesce(digest, id), bucket, id FROM reviews
        WHERE project IN (SELECT value FROM json_each(?)) ORDER BY n DESC";
    let rows = op.db.all(sql, [projects], |row| {
        Ok((Listed { n: row.get(0)?, id: row.get(1)?, group: row.word(2)? }, row.get::<_, String>(3)?))
    })?;
    let (mut items, mut seen) = (Vec::new(), HashSet::new());
    for (item, row) in rows {
        let is_hidden = op.caller.subject.is_some()
            && reviews::get(op.db, &row)?.map(|row| is_within(op, scope, &row)).transpose()? != Some(true);
        if !is_hidden && seen.insert(item.id.clone()) {
            items.push(item);
        }
    }
    Ok(items)
}

pub fn count(op: &Op, scope: &Scope) -> Result<u32> {
    Ok(items(op, scope)?.len() as u32)
}

/// Newest first.
pub fn list(op: &Op, params: ReviewList) -> Result<ReviewPage> {
    let limit = paging::limit(params.limit)?;
    let scope = Scope::reading(op, op.one_or_all_projects(params.project.as_deref())?)?;
    let (mut items, mut groups) = (items(op, &scope)?, BTreeMap::new());
    items.iter().for_each(|item| *groups.entry(item.group).or_insert(0) += 1);
    items.retain(|item| params.group.is_none_or(|group| group == item.group));
    let total = items.len() as u32;
    let [before] = paging::parse_cursor(params.cursor.as_deref())?.unwrap_or([i64::MAX]);
    items.retain(|item| item.n < before);
    let cursor = paging::cut(&mut items, limit, |item| [item.n]);
    Ok(ReviewPage {
        items: items
            .iter()
            .filter_map(|item| present(op, &scope, &item.id).transpose())
            .collect::<Result<_>>()?,
        total,
        cursor,
        groups: groups.into_iter().map(|(group, count)| GroupCount { group, count }).collect(),
    })
}

/// What is in force now, and what the item would make of it.
fn now_and_then(op: &Op, row: &ReviewRow, stored: &Record) -> Result<(Vec<Record>, Record)> {
    let mut proposed = proposal::applied(op, row, stored)?;
    lifetime::schedule(op, &mut proposed)?;
    let mut current = memories::get_all(op.db, row.other.as_slice())?;
    if matches!(row.r#type, ReviewType::Write | ReviewType::Conflict | ReviewType::Edit) {
        current = super::would_replace(op, row, &proposed)?;
        current.retain(|old| old.state_at(op.now) == State::Active);
    }
    Ok((current, proposed))
}

fn present(op: &Op, scope: &Scope, id: &str) -> Result<Option<ReviewItem>> {
    let mut rows = Vec::new();
    for row in reviews::of_item(op.db, id)? {
        let is_listed = scope.projects.iter().any(|project| project.id == row.project);
        if is_listed && (op.caller.subject.is_none() || is_within(op, scope, &row)?) {
            rows.push(row);
        }
    }
    let mut ids: Vec<_> = rows.iter().map(|row| row.memory.clone()).collect();
    let shown = memories::get_all(op.db, &ids[..ids.len().min(MEMBERS_SHOWN)])?;
    let Some((row, stored)) = rows.into_iter().next().zip(shown.first().cloned()) else { return Ok(None) };
    let (mut current, proposed) = now_and_then(op, &row, &stored)?;
    current.retain(|record| scope.admits_record(record));
    ids.extend(current.iter().map(|record| record.id.clone()));
    if !op.is_owner() {
        let read = audit::entry(mempane_protocol::Action::Read).code("review.list");
        read.log_each_project(op, shown.iter().chain(&current))?;
    }
    if row.r#type == ReviewType::Edit {
        current.insert(0, stored);
    }
    Ok(Some(ReviewItem {
        id: id.into(),
        r#type: row.r#type,
        group: row.group(),
        project: row.project,
        memories: ids,
        reasons: row.reasons,
        proposed: present::memory(op, proposed)?,
        current: present::memories(op, current)?,
        members: (row.r#type == ReviewType::Due).then(|| present::memories(op, shown)).transpose()?,
        actor_name: op.directory()?.agent_name(&row.actor),
        actor: row.actor,
        session: row.session.map(|id| sessions::name(op.db, &id)).transpose()?.flatten(),
        created_at: row.created_at,
    }))
}
