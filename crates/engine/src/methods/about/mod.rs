//! "What do they know about me, and what is wrong?"

mod doubts;
pub mod products;
pub mod settle;

use std::{ops::Deref, sync::Arc};

use mempane_domain::{Caller, ProjectRow, Visible};
use mempane_protocol::{About, AboutGet, Access, Result, Role, State, Topic, Viewer, errors};
use mempane_search::topics;
use mempane_store::memories;

use crate::{
    context::ReadContext,
    rules::{
        filing,
        named_people::{self, NamedPeople},
        present,
    },
};

const LOOKED_AT: u32 = 2_000;
const SHOWN_PER_TOPIC: usize = 200;

fn named_or_personal(cx: &ReadContext, project: Option<&str>) -> Result<Arc<ProjectRow>> {
    match project {
        Some(named) => cx.project(Some(named)),
        None => {
            cx.projects()?.into_iter().find(|project| project.personal).ok_or_else(errors::no_such_project)
        }
    }
}

fn viewers(cx: &ReadContext, project: &Arc<ProjectRow>, records: &[&Visible]) -> Result<Vec<Viewer>> {
    let mut viewers = Vec::new();
    for agent in &cx.directory()?.agents {
        if agent.revoked_at.is_some() || agent.content.grant.access == Access::Audit {
            continue;
        }
        let folder_project = project.content.path.as_ref().map(|_| project.id.clone());
        let caller = Caller { folder_project, ..Caller::new(Role::Agent, &agent.id) };
        let scope = cx.acting_as(&caller).serving(vec![Arc::clone(project)])?;
        let memories = records.iter().filter(|record| scope.admits_record(record)).count() as u32;
        viewers.extend((memories > 0).then(|| Viewer {
            agent: agent.id.to_string(),
            name: agent.content.name.clone(),
            memories,
        }));
    }
    Ok(viewers)
}

/// In the order of the project's categories; then any others, and what is unfiled.
fn by_topic(cx: &ReadContext, project: &Arc<ProjectRow>, records: &[Visible]) -> Result<Vec<Topic>> {
    let is_private = |name: &&str| topics::PRIVATE.contains(name);
    let mut groups: Vec<(Option<&str>, Vec<&Visible>)> = project
        .content
        .rules
        .categories
        .iter()
        .map(|category| (Some(category.name.as_str()), vec![]))
        .collect();
    for record in records {
        let category = record.content.category.as_deref();
        let name =
            category.filter(is_private).or_else(|| filing::private_topic(&record.content.text)).or(category);
        match groups.iter_mut().find(|(own, _)| *own == name) {
            Some((_, members)) => members.push(record),
            None => groups.push((name, vec![record])),
        }
    }
    groups.retain(|(_, members)| !members.is_empty());
    groups.sort_by_key(|(name, _)| name.is_none());
    let topic = |(name, members): (Option<&str>, Vec<&Visible>)| {
        let private = name.as_ref().is_some_and(is_private);
        Ok(Topic {
            name: name.map(String::from),
            private,
            count: members.len() as u32,
            seen_by: private.then(|| viewers(cx, project, &members)).transpose()?,
            memories: present::memories(cx, members.into_iter().take(SHOWN_PER_TOPIC).cloned().collect())?,
        })
    };
    groups.into_iter().map(topic).collect()
}

pub fn get(cx: &ReadContext, params: AboutGet) -> Result<About> {
    let project = named_or_personal(cx, params.project.as_deref())?;
    let scope = cx.inspecting(vec![Arc::clone(&project)])?;
    let mut records = scope.admit_all(memories::newest_in(cx.db, &project.id, LOOKED_AT)?);
    records.retain(|record| record.state_at(cx.now) != State::Expired);
    let doubts = doubts::find(cx, &mut records, params.batch.as_deref())?;

    let name = named_people::users_name(records.iter().map(Deref::deref));
    let mut named = NamedPeople::other_than(name);
    records.iter().for_each(|record| named.learn(&record.content.text));
    Ok(About {
        project: project.id.to_string(),
        name: name.map(String::from),
        total: records.len() as u32,
        topics: by_topic(cx, &project, &records)?,
        people: named.list(records.iter().map(|record| (record.id.as_str(), record.content.text.as_str()))),
        doubts,
        products: products::all(
            cx,
            &scope,
            &project,
            params.language.unwrap_or(cx.directory()?.settings.language),
        )?,
    })
}
