//! The owner's saved questions, which show whether recall still finds what it should.

use std::sync::Arc;

use mempane_domain::{ProjectRow, Visible, tidy};
use mempane_gate::Text;
use mempane_protocol::{
    Action, ById, ByProject, Check, CheckAdd, CheckRun, Checks, Created, Empty, MemoryRecall, Result, errors,
};
use mempane_store::checks::{self, SavedCheck};

use super::{choose, preview::caller_for, scope_of};
use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::agent,
    rules::present,
};

pub fn add(cx: &WriteContext, params: CheckAdd) -> Result<Created> {
    let record = cx.memory(&cx.everywhere()?, &params.memory)?;
    let query = tidy(Some(params.query)).ok_or_else(errors::query_empty)?;
    let agent = params.agent.map(|agent| agent::find(cx, &agent)).transpose()?;
    let project = cx.project(Some(params.project.as_deref().unwrap_or(&record.project)))?;
    let question = cx.screen(Text::short("query", query))?;
    let id =
        checks::insert(cx.db, &record.id, &question, agent.as_ref().map(|agent| &agent.id), &project.id)?;
    audit::entry(Action::Settings).code("check.add").project(&project.id).target(&id).log(cx)?;
    Ok(Created { id })
}

pub fn remove(cx: &WriteContext, params: ById) -> Result<Empty> {
    if !checks::delete(cx.db, &params.id)? {
        return Err(errors::no_such_check());
    }
    audit::entry(Action::Settings).code("check.remove").target(&params.id).log(cx)?;
    cx.note_erased(&params.id).map(|()| Empty {})
}

/// An agent that is revoked, or has no grant for the project, gets nothing.
fn served_for(cx: &ReadContext, check: &SavedCheck, project: &Arc<ProjectRow>) -> Result<Vec<Visible>> {
    let directory = cx.directory()?;
    let caller =
        check.agent.as_ref().and_then(|id| directory.agent(id)).map(|agent| caller_for(agent, project));
    let cx = &cx.acting_as(caller.as_ref().unwrap_or(cx.caller));
    if cx.project(Some(&project.id)).is_err() {
        return Ok(vec![]);
    }
    let recall = MemoryRecall { query: check.query.clone(), ..Default::default() };
    let scope = scope_of(cx, project)?;
    Ok(if scope.is_paused(project) { vec![] } else { choose(cx, &scope, &recall)?.records })
}

fn ask_all(cx: &ReadContext, project: Option<&str>) -> Result<Vec<Check>> {
    let saved = checks::all(cx.db)?;
    let scope = cx.for_previews()?;
    let directory = cx.directory()?;
    let mut items = Vec::new();
    for project in &cx.one_or_all_projects(project)? {
        for check in saved.iter().filter(|check| check.project == project.id) {
            let Some(wanted) = cx.find_memory(&scope, &check.memory)? else { continue };
            let served = served_for(cx, check, project)?;
            items.push(Check {
                id: check.id.clone(),
                query: check.query.clone(),
                agent_name: check.agent.as_ref().and_then(|id| directory.agent_name(id)),
                agent: check.agent.clone().map(String::from),
                project: project.id.to_string(),
                memory: present::mention(&wanted),
                rank: served.iter().position(|record| record.n == wanted.n).map(|at| at as u32 + 1),
                instead: served.first().filter(|first| first.n != wanted.n).map(present::mention),
            });
        }
    }
    Ok(items)
}

fn history(cx: &ReadContext, project: Option<&str>) -> Result<Vec<CheckRun>> {
    checks::runs(cx.db, &cx.project_ids(project)?, project.is_none())
}

pub fn list(cx: &ReadContext, params: ByProject) -> Result<Checks> {
    let project = params.project.as_deref();
    Ok(Checks { items: ask_all(cx, project)?, runs: history(cx, project)? })
}

/// The result joins the history.
pub fn run(cx: &WriteContext, params: ByProject) -> Result<Checks> {
    let items = ask_all(cx, params.project.as_deref())?;
    let projects = cx.project_ids(params.project.as_deref())?;
    let is_whole = checks::all(cx.db)?.iter().all(|check| projects.contains(&check.project));
    for project in &projects {
        let count = |counts: fn(&Check) -> bool| {
            items.iter().filter(|check| check.project == project.as_str() && counts(check)).count() as u32
        };
        let run = CheckRun {
            at: cx.now,
            checks: count(|_| true),
            hits: count(|check| check.rank.is_some()),
            wrong: count(|check| check.instead.is_some()),
        };
        if run.checks > 0 {
            checks::add_run(cx.db, project, &run, is_whole)?;
        }
    }
    Ok(Checks { items, runs: history(cx, params.project.as_deref())? })
}
