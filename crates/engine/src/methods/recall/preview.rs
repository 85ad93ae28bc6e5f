//! How the owner sees what an agent would be given, and what not.

use mempane_domain::{AgentRow, Caller, ProjectRow, text};
use mempane_protocol::{
    MemoryRecall, Previewed, RecallPreview, Recalled, Result, Role, Withheld, WithheldMatch, errors,
};

use super::{DEFAULT_TOKENS, choose, pack, scope_of};
use crate::{context::ReadContext, methods::agent, rules::present};

const WITHHELD_SHOWN: u32 = 20;

/// The agent, as if it ran in the project's folder.
pub(super) fn caller_for(agent: &AgentRow, project: &ProjectRow) -> Caller {
    Caller {
        folder_project: project.content.path.as_ref().map(|_| project.id.clone()),
        ..Caller::new(Role::Agent, &agent.id)
    }
}

pub fn preview(cx: &ReadContext, params: RecallPreview) -> Result<Previewed> {
    let agent = agent::find(cx, &params.agent)?;
    let project = cx.project(Some(&params.project))?;
    if agent.revoked_at.is_some() {
        return Err(errors::agent_revoked());
    }
    let caller = caller_for(&agent, &project);
    let as_agent = cx.acting_as(&caller);
    let is_granted = as_agent.project(Some(&project.id)).is_ok();
    let scope = if is_granted { scope_of(&as_agent, &project)? } else { as_agent.serving(vec![])? };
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

    let everything = cx.inspecting(if is_granted { scope.projects.clone() } else { vec![project] })?;
    let wider = MemoryRecall { limit: Some(recalled.items.len() as u32 + WITHHELD_SHOWN), ..recall };
    let unserved = choose(cx, &everything, &wider)?
        .records
        .into_iter()
        .filter(|record| recalled.items.iter().all(|item| record.id != item.id.as_str()));
    let withheld = unserved.map(|record| WithheldMatch {
        reason: scope.withholds(&scope.metadata_of(&record)).unwrap_or(Withheld::Budget),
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
