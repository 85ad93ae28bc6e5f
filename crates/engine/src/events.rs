//! What changed, and who may hear of it.

use std::collections::BTreeMap;

use mempane_domain::{Metadata, Reach, Scope};
use mempane_protocol::{Action, Event, Result, Role, State};

use crate::{context::Notice, transactions::Call};

const IDS_PER_EVENT: usize = 1_000;

/// The notices of one call, merged and narrowed to what the caller may see.
pub fn for_caller(call: &Call, notices: &[Notice]) -> Result<Vec<Event>> {
    let caller = call.caller;
    let projects = Reach { directory: &call.store.committed().directory, caller }.projects()?;
    let inspects = caller.role != Role::Agent;
    let reaches = |id: &str| caller.is_owner() || projects.iter().any(|project| project.id == id);
    let is_about_memories = notices.iter().any(|notice| matches!(notice, Notice::Memory { .. }));
    let agents_scope =
        (!inspects && is_about_memories).then(|| call.peek(|cx| cx.everywhere())).transpose()?;
    let mut memories = BTreeMap::<_, Vec<String>>::new();
    let mut reviews = BTreeMap::new();
    let mut others = Vec::new();
    for notice in notices {
        let event = match notice {
            Notice::Memory { project, action, id, meta } => {
                if agents_scope
                    .as_ref()
                    .map_or(reaches(project), |scope| concerns_agent(scope, *action, meta))
                {
                    memories.entry((project, *action)).or_default().push(id.to_string());
                }
                continue;
            }
            Notice::Review { project, added } if inspects && reaches(project) => {
                *reviews.entry(project).or_insert(0) += added;
                continue;
            }
            Notice::Activity { project }
                if inspects && project.as_deref().map_or(caller.is_owner(), reaches) =>
            {
                Event::Activity
            }
            Notice::Project(project) if reaches(project) => Event::Projects,
            Notice::Inspectors(event) if inspects => event.clone(),
            Notice::Status => Event::Status,
            Notice::Erased(_) if inspects => Event::Erased,
            _ => continue,
        };
        if !others.contains(&event) {
            others.push(event);
        }
    }
    let memories = memories.into_iter().map(|((project, action), mut ids)| {
        ids.truncate(IDS_PER_EVENT);
        Event::Memories { project: project.to_string(), action, ids }
    });
    let reviews =
        reviews.into_iter().map(|(project, added)| Event::Review { project: project.to_string(), added });
    Ok(memories.chain(reviews).chain(others).collect())
}

/// An agent hears of what it can be served, and of what stops being served.
fn concerns_agent(scope: &Scope, action: Action, meta: &Metadata) -> bool {
    use Action::{Archive, Erase, Expire, Move, Pause, Supersede, Undo};
    let is_withdrawn = matches!(action, Pause | Erase | Supersede | Archive | Expire | Move | Undo);
    scope.admits(meta)
        || (is_withdrawn && meta.attributes.state != State::Pending && scope.covers_metadata(meta))
}
