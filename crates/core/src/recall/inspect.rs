//! How the owner sees what recall does: a preview as an agent, and saved questions.

use std::sync::Arc;

use mempane_protocol::{
    Action, ById, ByProject, Check, CheckAdd, CheckRun, Checks, Created, Empty, Error, MemoryRecall,
    Previewed, RecallPreview, Recalled, Result, Role, Withheld, WithheldMatch,
};

use super::{DEFAULT_TOKENS, choose, pack, scope_of};
use crate::{
    Caller, Core, agent, audit, erasure,
    gate::{self, Fields, Label},
    memory::present,
    op::Op,
    scope::Scope,
    store::{Columns, agents::AgentRow, contents, memories, micros, new_id, projects::ProjectRow},
    text,
};

const WITHHELD_SHOWN: u32 = 20;

/// The agent, as if it ran in the project's folder.
fn caller_for(agent: &AgentRow, project: &ProjectRow) -> Caller {
    Caller {
        folder_project: project.content.path.as_ref().map(|_| project.id.clone()),
        ..Caller::new(Role::Agent, &agent.id)
    }
}

pub fn preview(op: &Op, params: RecallPreview) -> Result<Previewed> {
    let (agent, project) = (agent::find(op, &params.agent)?, op.project(Some(&params.project))?);
    if agent.revoked_at.is_some() {
        return Err(Error::invalid("That agent is revoked, so it gets nothing."));
    }
    let caller = caller_for(&agent, &project);
    let as_agent = op.acting_as(&caller);
    let is_granted = as_agent.project(Some(&project.id)).is_ok();
    let scope = if is_granted { scope_of(&as_agent, &project)? } else { Scope::serving(&as_agent, vec![])? };
    let recall = MemoryRecall {
        query: params.query,
        filter: params.filter,
        limit: params.limit,
        ..Default::default()
    };
    let choice = choose(&as_agent, &scope, &recall)?;
    let recalled = match scope.is_paused(&project) {
        true => Recalled { paused: true, ..Default::default() },
        false => pack(&as_agent, &choice, params.max_tokens.unwrap_or(DEFAULT_TOKENS))?,
    };

    let everything = Scope::reading(op, if is_granted { scope.projects.clone() } else { vec![project] })?;
    let wider = MemoryRecall { limit: Some(recalled.items.len() as u32 + WITHHELD_SHOWN), ..recall };
    let unserved = choose(op, &everything, &wider)?
        .records
        .into_iter()
        .filter(|record| recalled.items.iter().all(|item| item.id != record.id));
    let withheld = unserved.map(|record| WithheldMatch {
        reason: scope.withholds(&scope.card_of(&record)).unwrap_or(Withheld::Budget),
        memory: present::mention(&record),
    });
    Ok(Previewed {
        withheld: withheld.collect(),
        scores: choice
            .records
            .iter()
            .take(recalled.items.len())
            .map(|record| choice.scores.get(&record.n).cloned().unwrap_or_default())
            .collect(),
        tokens: text::estimate_tokens(&recalled.block) as u32,
        recalled,
    })
}

#[derive(serde::Serialize)]
struct Question(String);

impl Label for Question {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("query", Some(&self.0))
    }
}

pub fn add_check(op: &Op, params: CheckAdd) -> Result<Created> {
    let (record, id) = (Scope::everywhere(op)?.get(op, &params.memory)?, new_id("chk"));
    let query = crate::memory::tidy(Some(params.query)).ok_or_else(|| Error::invalid("`query` is empty."))?;
    let agent = params.agent.map(|agent| agent::find(op, &agent)).transpose()?;
    let project = op.project(Some(params.project.as_ref().unwrap_or(&record.project)))?;
    let question = contents::put(op.db, &gate::screen_label(op.db, Question(query))?)?;
    op.db.run(
        "INSERT INTO checks VALUES (?, ?, ?, ?, ?)",
        (&id, &record.id, question, agent.as_ref().map(|agent| &agent.id), &project.id),
    )?;
    audit::entry(Action::Settings).code("check.add").project(&project.id).target(&id).log(op)?;
    Ok(Created { id })
}

pub fn remove_check(op: &Op, params: ById) -> Result<Empty> {
    if op.db.run("DELETE FROM checks WHERE id = ?", [&params.id])? == 0 {
        return Err(Error::not_found("check"));
    }
    audit::entry(Action::Settings).code("check.remove").target(&params.id).log(op)?;
    erasure::note_erased(op, &params.id).map(|()| Empty {})
}

struct Saved {
    id: String,
    memory: String,
    query: String,
    agent: Option<String>,
    /// Where it is asked.
    project: String,
}

fn saved(op: &Op) -> Result<Vec<Saved>> {
    let sql = "SELECT k.id, memory, body, agent, coalesce((SELECT id FROM projects WHERE id = k.project), m.project)
        FROM checks k JOIN contents c ON c.id = k.content JOIN memories m ON m.id = memory ORDER BY k.rowid";
    op.db.all(sql, [], |row| {
        Ok(Saved {
            id: row.get(0)?,
            memory: row.get(1)?,
            query: row.json(2)?,
            agent: row.get(3)?,
            project: row.get(4)?,
        })
    })
}

/// An agent that is revoked, or has no grant for the project, gets nothing.
fn served_for(op: &Op, check: &Saved, project: &Arc<ProjectRow>) -> Result<Vec<memories::Record>> {
    let directory = op.directory()?;
    let caller =
        check.agent.as_ref().and_then(|id| directory.agent(id)).map(|agent| caller_for(agent, project));
    let op = &op.acting_as(caller.as_ref().unwrap_or(op.caller));
    if op.project(Some(&project.id)).is_err() {
        return Ok(vec![]);
    }
    let recall = MemoryRecall { query: check.query.clone(), ..Default::default() };
    let scope = scope_of(op, project)?;
    Ok(if scope.is_paused(project) { vec![] } else { choose(op, &scope, &recall)?.records })
}

/// With `record`, the result joins the history.
pub fn run_checks(op: &Op, params: ByProject, record: bool) -> Result<Checks> {
    let (projects, mut items) = (op.one_or_all_projects(params.project.as_deref())?, Vec::new());
    let all = saved(op)?;
    let is_whole = all.iter().all(|check| projects.iter().any(|project| project.id == check.project));
    for project in &projects {
        let first = items.len();
        for check in all.iter().filter(|check| check.project == project.id) {
            let Some(wanted) = memories::get(op.db, &check.memory)? else { continue };
            let served = served_for(op, check, project)?;
            items.push(Check {
                id: check.id.clone(),
                query: check.query.clone(),
                agent_name: check.agent.as_ref().and_then(|id| op.directory().ok()?.agent_name(id)),
                agent: check.agent.clone(),
                project: project.id.clone(),
                memory: present::mention(&wanted),
                rank: served.iter().position(|record| record.n == wanted.n).map(|at| at as u32 + 1),
                instead: served.first().filter(|first| first.n != wanted.n).map(present::mention),
            });
        }
        let count = |counts: fn(&&Check) -> bool| items[first..].iter().filter(counts).count() as u32;
        if record && items.len() > first {
            let run = (
                &project.id,
                micros(op.now),
                count(|_| true),
                count(|check| check.rank.is_some()),
                count(|check| check.instead.is_some()),
                is_whole,
            );
            op.db.run("INSERT INTO check_runs VALUES (?, ?, ?, ?, ?, ?)", run)?;
        }
    }
    let runs = op.db.all(
        "SELECT at, sum(checks), sum(hits), sum(wrong) FROM check_runs WHERE project IN (SELECT value FROM json_each(?)) AND (whole OR ?) GROUP BY at ORDER BY at",
(crate::store::json(&op.project_ids(params.project.as_deref())?), params.project.is_some()),
        |row| Ok(CheckRun { at: row.time(0)?, checks: row.get(1)?, hits: row.get(2)?, wrong: row.get(3)? }),
    )?;
    Ok(Checks { items, runs })
}

impl Core {
    pub fn saved_questions(&self) -> Result<Vec<String>> {
        Ok(saved(&self.op(&Caller::owner()))?.into_iter().map(|check| check.query).collect())
    }
}
