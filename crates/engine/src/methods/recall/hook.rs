//! What a client's hook adds to its model's context, and how the owner sees the same.

use std::{collections::HashSet, sync::Arc};

use mempane_domain::{Caller, ProjectRow, Record, Scope, Visible, text};
use mempane_gate::inspect;
use mempane_protocol::{
    Action, Delivered, Hello, HookDeliver, MemoryRecall, ProfilePreview, ProfileShown, Result, Role,
    Withheld, WithheldMatch, errors,
};

use super::{Choice, Occasion, choose_for, hand_out, pack, part_by_fit, preview, profile, scope_of};
use crate::{
    context::{ReadContext, audit},
    methods::{agent, hello, project::remotes},
    rules::{files, present},
};

/// A token is counted as at most four bytes. So the two together stay under 10,000 bytes, past which Claude Code and
/// Codex would write the text to a file that is not encrypted.
const PROFILE_TOKENS: u32 = 1_800;
const PROMPT_TOKENS: u32 = 500;
const MEMORIES_PER_PROMPT: u32 = 5;

fn edition(record: &Record) -> String {
    format!("{}@{}", record.id, record.revision)
}

/// Nobody has named a project, so one that belongs to another folder is not taken to be meant.
fn project_here(cx: &ReadContext) -> Result<Option<Arc<ProjectRow>>> {
    let is_here = cx.caller.bound_project.is_some() || cx.caller.folder_project.is_some();
    let implied = cx.project(None).ok().filter(|project| is_here || project.content.path.is_none());
    let personal = cx.projects()?.into_iter().find(|project| project.personal);
    Ok(implied.or(personal))
}

/// Returns those that it took out.
fn without_sensitive(cx: &ReadContext, choice: &mut Choice) -> Result<Vec<Visible>> {
    if profile::may_be_given_sensitive(cx)? {
        return Ok(vec![]);
    }
    let sensitive: Vec<_> =
        choice.records.extract_if(.., |record| inspect::is_sensitive(&record.content)).collect();
    choice.matches -= sensitive.len();
    Ok(sensitive)
}

/// A client that loads a line from its own file is not given it a second time.
fn without_own_files(cx: &ReadContext, choice: &mut Choice, client: Option<&str>) -> Result<()> {
    let Some(client) = client else { return Ok(()) };
    for record in std::mem::take(&mut choice.records) {
        match files::is_given_by_file(cx, &record, client)? {
            true => choice.matches = choice.matches.saturating_sub(1),
            false => choice.records.push(record),
        }
    }
    Ok(())
}

/// What was given is dropped after the best were chosen, so that asking again brings up nothing worse.
fn bearing_on(cx: &ReadContext, scope: &Scope, prompt: String, given: &HashSet<String>) -> Result<Choice> {
    let recall = MemoryRecall { query: prompt, limit: Some(MEMORIES_PER_PROMPT), ..Default::default() };
    let mut choice = choose_for(Occasion::Prompt, cx, scope, &recall)?;
    choice.records.retain(|record| !given.contains(&edition(record)));
    without_sensitive(cx, &mut choice)?;
    Ok(Choice { matches: choice.records.len(), is_unasked: true, ..choice })
}

pub fn deliver(cx: &ReadContext, params: HookDeliver) -> Result<Delivered> {
    let Some(project) = project_here(cx)? else { return Ok(Delivered::default()) };
    let scope = scope_of(cx, &project)?;
    if scope.is_paused(&project) {
        return Ok(Delivered { paused: true, ..Default::default() });
    }
    let read = audit::entry(Action::Read).project(&project.id).code("hook.deliver");
    let mut delivered = Delivered::default();
    let mut given: HashSet<_> = params.given.into_iter().flatten().collect();
    let mut blocks = Vec::new();
    let mut add = |mut choice: Choice, max_tokens| -> Result<Vec<String>> {
        without_own_files(cx, &mut choice, params.client.as_deref())?;
        if choice.records.is_empty() && choice.ending.is_empty() {
            return Ok(vec![]);
        }
        let recalled = hand_out(cx, read.clone(), choice, max_tokens)?;
        blocks.push(recalled.block);
        Ok(recalled.items.iter().map(|item| format!("{}@{}", item.id, item.revision)).collect())
    };
    if params.profile == Some(true) {
        let mut choice = profile::choose(cx, &scope)?;
        without_sensitive(cx, &mut choice)?;
        let known = choice.records.extract_if(.., |record| given.contains(&edition(record))).count();
        choice.matches -= known;
        if known > 0 {
            choice.ending.clear();
        }
        delivered.given = add(choice, PROFILE_TOKENS)?;
        delivered.has_proposal = remotes::continued_by(&*cx.directory()?, &project).is_some();
    }
    if let Some(prompt) = params.prompt {
        if params.typed == Some(true) {
            cx.note_typed(&project, &prompt);
        }
        given.extend(delivered.given.clone());
        delivered.given.extend(add(bearing_on(cx, &scope, prompt, &given)?, PROMPT_TOKENS)?);
    }
    Ok(Delivered { block: blocks.join("\n").trim().into(), ..delivered })
}

fn show(cx: &ReadContext, scope: &Scope, project: &ProjectRow, client: Option<&str>) -> Result<ProfileShown> {
    let shown = ProfileShown {
        project: Some(project.id.to_string()),
        max_tokens: PROFILE_TOKENS,
        ..Default::default()
    };
    if scope.is_paused(project) {
        return Ok(ProfileShown { paused: true, ..shown });
    }
    let mut choice = profile::choose(cx, scope)?;
    without_own_files(cx, &mut choice, client)?;
    let sensitive = without_sensitive(cx, &mut choice)?;
    let recalled = pack(cx, &choice, PROFILE_TOKENS)?;
    let (fitting, over_budget) = part_by_fit(choice.records, &recalled);
    let left_out = |records: Vec<Visible>, reason| {
        records.into_iter().map(move |record| WithheldMatch { memory: present::mention(&record), reason })
    };
    Ok(ProfileShown {
        tokens: text::estimate_tokens(&recalled.block) as u32,
        block: recalled.block,
        memories: fitting.iter().map(present::mention).collect(),
        left_out: left_out(over_budget, Withheld::Budget)
            .chain(left_out(sensitive, Withheld::Sensitive))
            .collect(),
        ..shown
    })
}

pub fn preview(cx: &ReadContext, params: ProfilePreview) -> Result<ProfileShown> {
    let Some(agent) = params.agent else {
        let project = cx.project(params.project.as_deref())?;
        let personal = cx.projects()?.into_iter().filter(|other| other.personal && !project.personal);
        return show(
            cx,
            &cx.serving([Arc::clone(&project)].into_iter().chain(personal).collect())?,
            &project,
            params.client.as_deref(),
        );
    };
    let agent = agent::find(cx, &agent)?;
    if agent.revoked_at.is_some() {
        return Err(errors::agent_revoked());
    }
    let caller = match &params.project {
        Some(project) => {
            let project = cx.project(Some(project))?;
            Caller { bound_project: Some(project.id.clone()), ..preview::caller_for(&agent, &project) }
        }
        None => hello::narrow(
            cx,
            Caller::new(Role::Agent, &agent.id),
            &Hello { cwd: params.cwd, ..Default::default() },
        )?,
    };
    let as_agent = cx.acting_as(&caller);
    match project_here(&as_agent)? {
        Some(project) => show(&as_agent, &scope_of(&as_agent, &project)?, &project, params.client.as_deref()),
        None => Ok(ProfileShown { max_tokens: PROFILE_TOKENS, ..Default::default() }),
    }
}
