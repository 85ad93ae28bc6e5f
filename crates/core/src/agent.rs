//! The `agent.*` methods: tokens and their grants.

use std::{collections::HashMap, sync::Arc};

use mempane_protocol::{
    Access, Action, Agent, AgentCreate, AgentCreated, AgentUpdate, Agents, ById, Empty, Error, Event, Grant,
    Result,
};

use crate::{
    audit,
    events::Notice,
    gate::{self, Screened},
    memory::{is_among, tidy_all},
    op::Op,
    store::{
        Columns,
        agents::{self, AgentContent, AgentRow},
        micros,
    },
};

pub fn list(op: &Op) -> Result<Agents> {
    let written = op.db.all("SELECT author, count(*) FROM memories GROUP BY author", [], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })?;
    let written: HashMap<String, u32> = written.into_iter().collect();
    let mut items = Vec::new();
    for agent in op.directory()?.agents.iter().filter(|agent| !agent.sample) {
        items.push(Agent {
            id: agent.id.clone(),
            name: agent.content.name.clone(),
            grant: agent.content.grant.clone(),
            paused: agent.paused,
            created_at: agent.created_at,
            revoked_at: agent.revoked_at,
            last_seen_at: op
                .db
                .one("SELECT at FROM agent_visits WHERE agent = ?", [&agent.id], |row| row.time(0))?,
            connections: op.shared.connections.borrow().get(&agent.id).copied().unwrap_or(0),
            memories: written.get(&agent.id).copied().unwrap_or(0),
            unknown_categories: Some(unknown_categories(op, &agent.content.grant)?.0)
                .filter(|unknown| !unknown.is_empty()),
        });
    }
    Ok(Agents { items })
}

/// By id, or by a name that one agent alone has among those not revoked.
pub fn find(op: &Op, reference: &str) -> Result<Arc<AgentRow>> {
    let directory = op.directory()?;
    let mut named =
        directory.agents.iter().filter(|agent| agent.content.name == reference && agent.revoked_at.is_none());
    match (directory.agent(reference), named.next(), named.next()) {
        (Some(agent), ..) | (_, Some(agent), None) => Ok(Arc::clone(agent)),
        (_, Some(_), Some(_)) => Err(Error::invalid("That name fits several agents. Give one's id.")),
        _ => Err(Error::not_found("agent")),
    }
}

/// The grant's categories that its projects do not have, and all that they do.
fn unknown_categories(op: &Op, grant: &Grant) -> Result<(Vec<String>, Vec<String>)> {
    let Some(granted) = &grant.categories else { return Ok(Default::default()) };
    let mut projects = op.directory()?.projects.clone();
    projects.retain(|project| {
        grant.projects.contains(&project.id) || (grant.folder && project.content.path.is_some())
    });
    let (catalog, mut known) = (op.catalog(&projects)?, Vec::new());
    for project in &projects {
        known.extend(project.content.rules.categories.iter().map(|category| category.name.clone()));
        known.extend(catalog.shelf(project).categories().cloned());
    }
    Ok((granted.iter().filter(|name| !is_among(name, &known)).cloned().collect(), known))
}

/// A grant may name a category that has yet to be used, but not one that is plainly a slip of the hand.
fn check_categories(op: &Op, grant: &Grant, granted_before: &[String]) -> Result<()> {
    let (unknown, known) = unknown_categories(op, grant)?;
    let is_word = |name: &&String| name.chars().count() > 3 && !name.contains(|c: char| c.is_numeric());
    for name in unknown.iter().filter(is_word).filter(|name| !is_among(name, granted_before)) {
        let is_near =
            |known: &&String| strsim::damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase()) == 1;
        if let Some(meant) = known.iter().find(is_near) {
            return Err(Error::invalid(format!(
                "One of `categories` is not there, and is one letter off {meant}. Correct it, or add it to the project first."
            )));
        }
    }
    Ok(())
}

fn checked(op: &Op, name: &str, mut grant: Grant) -> Result<Screened<AgentContent>> {
    if name.trim().is_empty() {
        return Err(Error::invalid("`name` is empty."));
    }
    if grant.access == Access::Audit
        && (grant.folder || grant.categories.is_some() || grant.purposes.is_some())
    {
        return Err(Error::invalid(
            "An auditor reads everything in its `projects`: it takes no folder, categories or purposes.",
        ));
    }
    let ids = grant.projects.iter().map(|project| Ok(op.project(Some(project))?.id.clone()));
    grant.projects = tidy_all(ids.collect::<Result<_>>()?);
    (grant.categories, grant.purposes) = (grant.categories.map(tidy_all), grant.purposes.map(tidy_all));
    // What the agent writes is filed under this spelling.
    let (_, known) = unknown_categories(op, &grant)?;
    for name in grant.categories.iter_mut().flatten().filter(|name| !known.contains(name)) {
        *name = known.iter().find(|own| crate::memory::is_same_label(own, name)).unwrap_or(name).clone();
    }
    gate::screen_label(op.db, AgentContent { name: name.trim().into(), grant })
}

fn changed(op: &Op, id: &str, action: Action) -> Result<Empty> {
    op.notify(Notice::Inspectors(Event::Agents));
    audit::entry(action).target(id).log(op)?;
    Ok(Empty {})
}

pub fn create(op: &Op, params: AgentCreate) -> Result<AgentCreated> {
    let grant = Grant {
        access: params.access,
        projects: params.projects.unwrap_or_default(),
        folder: params.folder == Some(true),
        categories: params.categories,
        purposes: params.purposes,
        may_claim_record: params.may_claim_record == Some(true),
        trust_procedures: params.trust_procedures == Some(true),
        review_all: params.review_all == Some(true),
    };
    let content = checked(op, &params.name, grant)?;
    check_categories(op, &content.grant, &[])?;
    let (id, token) = agents::insert(op.db, &content, false, op.now)?;
    changed(op, &id, Action::AgentCreate)?;
    Ok(AgentCreated { id, token })
}

pub fn update(op: &Op, params: AgentUpdate) -> Result<Empty> {
    let agent = find(op, &params.id)?;
    let AgentContent { name, grant: old } = agent.content.clone();
    let grant = Grant {
        access: params.access.unwrap_or(old.access),
        projects: params.projects.unwrap_or(old.projects),
        folder: params.folder.unwrap_or(old.folder),
        categories: params.categories.unwrap_or(old.categories),
        purposes: params.purposes.unwrap_or(old.purposes),
        may_claim_record: params.may_claim_record.unwrap_or(old.may_claim_record),
        trust_procedures: params.trust_procedures.unwrap_or(old.trust_procedures),
        review_all: params.review_all.unwrap_or(old.review_all),
    };
    if (grant.access == Access::Audit) != (old.access == Access::Audit) {
        return Err(Error::invalid(
            "`access` cannot change between an agent and an auditor. Make a new token.",
        ));
    }
    let content = checked(op, &params.name.unwrap_or(name), grant)?;
    check_categories(op, &content.grant, agent.content.grant.categories.as_deref().unwrap_or_default())?;
    agents::replace(op.db, &agent.id, &content)?;
    changed(op, &agent.id, Action::AgentUpdate)
}

pub fn set_paused(op: &Op, params: ById, paused: bool) -> Result<Empty> {
    let agent = find(op, &params.id)?;
    op.db.run("UPDATE agents SET paused = ? WHERE id = ?", (paused, &agent.id))?;
    changed(op, &agent.id, if paused { Action::AgentPause } else { Action::AgentResume })
}

pub fn revoke(op: &Op, params: ById) -> Result<Empty> {
    let agent = find(op, &params.id)?;
    op.db.run(
        "UPDATE agents SET revoked_at = coalesce(revoked_at, ?) WHERE id = ?",
        (micros(op.now), &agent.id),
    )?;
    crate::erasure::note_erased(op, &agent.id)?;
    changed(op, &agent.id, Action::AgentRevoke)
}
