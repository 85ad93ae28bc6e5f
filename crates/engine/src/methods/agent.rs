//! The `agent.*` methods: tokens and their grants.

use std::sync::Arc;

use mempane_domain::{
    ActorId, AgentContent, AgentRow, as_strings, distinct, is_among, is_same_label, tidy_all,
};
use mempane_gate::judge::Screened;
use mempane_protocol::{
    Access, Action, Agent, AgentCreate, AgentCreated, AgentUpdate, Agents, ById, Empty, Grant, Result, errors,
};
use mempane_store::{agents, ledger, memories};

use crate::context::{ReadContext, WriteContext, audit};

pub fn list(cx: &ReadContext) -> Result<Agents> {
    let written = memories::counts_by_author(cx.db)?;
    let mut items = Vec::new();
    for agent in cx.directory()?.agents.iter().filter(|agent| !agent.sample) {
        items.push(Agent {
            id: agent.id.to_string(),
            name: agent.content.name.clone(),
            grant: agent.content.grant.clone(),
            paused: agent.paused,
            created_at: agent.created_at,
            revoked_at: agent.revoked_at,
            last_seen_at: agents::last_visit(cx.db, &agent.id)?,
            connections: cx.open_connections(&agent.id),
            memories: written.get(&agent.id).copied().unwrap_or(0),
            unknown_categories: Some(unknown_categories(cx, &agent.content.grant)?.0)
                .filter(|unknown| !unknown.is_empty()),
        });
    }
    Ok(Agents { items })
}

/// By id, or by a name that one agent alone has among those not revoked.
pub fn find(cx: &ReadContext, reference: &str) -> Result<Arc<AgentRow>> {
    let directory = cx.directory()?;
    let mut named = directory.agents_called(reference).filter(|agent| agent.revoked_at.is_none());
    match (directory.agent(&ActorId::new(reference)), named.next(), named.next()) {
        (Some(agent), ..) | (_, Some(agent), None) => Ok(Arc::clone(agent)),
        (_, Some(_), Some(_)) => Err(errors::agent_name_ambiguous()),
        _ => Err(errors::no_such_agent()),
    }
}

/// The grant's categories that its projects do not have, and all that they do.
fn unknown_categories(cx: &ReadContext, grant: &Grant) -> Result<(Vec<String>, Vec<String>)> {
    let Some(granted) = &grant.categories else { return Ok(Default::default()) };
    let mut projects = cx.directory()?.projects.clone();
    projects.retain(|project| {
        project.id.is_in(&grant.projects) || (grant.folder && project.content.path.is_some())
    });
    let indexed = cx.indexes(&projects)?;
    let mut known = Vec::new();
    for project in &projects {
        known.extend(project.content.rules.categories.iter().map(|category| category.name.clone()));
        known.extend(indexed.of(project).categories().cloned());
    }
    Ok((granted.iter().filter(|name| !is_among(name, &known)).cloned().collect(), known))
}

/// A grant may name a category that has yet to be used, but not one that is plainly a slip of the hand.
fn check_categories(cx: &ReadContext, grant: &Grant, granted_before: &[String]) -> Result<()> {
    let (unknown, known) = unknown_categories(cx, grant)?;
    let is_word = |name: &&String| name.chars().count() > 3 && !name.contains(|c: char| c.is_numeric());
    for name in unknown.iter().filter(is_word).filter(|name| !is_among(name, granted_before)) {
        let is_near =
            |known: &&String| strsim::damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase()) == 1;
        if let Some(meant) = known.iter().find(is_near) {
            return Err(errors::category_misspelt(meant));
        }
    }
    Ok(())
}

fn checked(cx: &ReadContext, name: &str, mut grant: Grant) -> Result<Screened<AgentContent>> {
    if name.trim().is_empty() {
        return Err(errors::name_empty());
    }
    if grant.access == Access::Audit
        && (grant.folder || grant.categories.is_some() || grant.purposes.is_some())
    {
        return Err(errors::auditor_takes_no_limits());
    }
    let ids = grant.projects.iter().map(|project| Ok(cx.project(Some(project))?.id.clone()));
    grant.projects = as_strings(&distinct(ids.collect::<Result<Vec<_>>>()?));
    grant.categories = grant.categories.map(tidy_all);
    grant.purposes = grant.purposes.map(tidy_all);
    // What the agent writes is filed under this spelling.
    let (_, known) = unknown_categories(cx, &grant)?;
    for name in grant.categories.iter_mut().flatten().filter(|name| !known.contains(name)) {
        *name = known.iter().find(|own| is_same_label(own, name)).unwrap_or(name).clone();
    }
    cx.screen(AgentContent { name: name.trim().into(), grant })
}

fn changed(cx: &WriteContext, id: &ActorId, action: Action) -> Result<Empty> {
    audit::entry(action).target(id).log(cx)?;
    Ok(Empty {})
}

pub fn create(cx: &WriteContext, params: AgentCreate) -> Result<AgentCreated> {
    let grant = Grant {
        access: params.access,
        projects: params.projects.unwrap_or_default(),
        folder: params.folder == Some(true),
        categories: params.categories,
        purposes: params.purposes,
        may_claim_record: params.may_claim_record == Some(true),
        trust_procedures: params.trust_procedures == Some(true),
        review_all: params.review_all == Some(true),
        hook_sensitive: params.hook_sensitive == Some(true),
    };
    let content = checked(cx, &params.name, grant)?;
    check_categories(cx, &content.grant, &[])?;
    let (id, token) = agents::insert(cx.db, &content, false, cx.now)?;
    changed(cx, &id, Action::AgentCreate)?;
    Ok(AgentCreated { id: id.into(), token })
}

pub fn update(cx: &WriteContext, params: AgentUpdate) -> Result<Empty> {
    let agent = find(cx, &params.id)?;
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
        hook_sensitive: params.hook_sensitive.unwrap_or(old.hook_sensitive),
    };
    if (grant.access == Access::Audit) != (old.access == Access::Audit) {
        return Err(errors::access_cannot_change());
    }
    let content = checked(cx, &params.name.unwrap_or(name), grant)?;
    check_categories(cx, &content.grant, agent.content.grant.categories.as_deref().unwrap_or_default())?;
    agents::replace(cx.db, &agent.id, &content)?;
    changed(cx, &agent.id, Action::AgentUpdate)
}

pub fn set_paused(cx: &WriteContext, params: ById, paused: bool) -> Result<Empty> {
    let agent = find(cx, &params.id)?;
    agents::set_paused(cx.db, &agent.id, paused)?;
    changed(cx, &agent.id, if paused { Action::AgentPause } else { Action::AgentResume })
}

pub fn revoke(cx: &WriteContext, params: ById) -> Result<Empty> {
    let agent = find(cx, &params.id)?;
    agents::revoke(cx.db, &agent.id, cx.now)?;
    ledger::note_revoked(cx.db, &agent.id)?;
    changed(cx, &agent.id, Action::AgentRevoke)
}
