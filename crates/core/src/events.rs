//! What changed, and who may hear of it.

use std::collections::BTreeMap;

use mempane_protocol::{Action, Event, Result, Role, State};

use crate::{catalog::Card, op::Op, scope::Scope};

const IDS_PER_EVENT: usize = 1_000;

pub enum Notice {
    Memory {
        project: String,
        action: Action,
        id: String,
        card: Card,
    },
    Review {
        project: String,
        added: u32,
    },
    Activity {
        project: Option<String>,
    },
    Project(String),
    /// For the owner and auditors.
    Inspectors(Event),
    Status,
}

/// The notices of one call, merged and narrowed to what the caller may see.
pub fn for_caller(op: &Op, notices: &[Notice]) -> Result<Vec<Event>> {
    let scope = Scope::everywhere(op)?;
    let inspects = op.caller.role != Role::Agent;
    let reaches = |id: &str| op.is_owner() || scope.projects.iter().any(|project| project.id == id);
    let (mut memories, mut reviews) = (BTreeMap::<_, Vec<String>>::new(), BTreeMap::new());
    let mut others = Vec::new();
    for notice in notices {
        let event = match notice {
            Notice::Memory { project, action, id, card } => {
                // An agent hears of what it can be served, and of what stops being served.
                let withdrawn = matches!(
                    action,
                    Action::Pause
                        | Action::Erase
                        | Action::Supersede
                        | Action::Archive
                        | Action::Expire
                        | Action::Undo
                );
                let concerns_agent = scope.admits(card)
                    || (withdrawn && card.traits.state != State::Pending && scope.covers_card(card));
                if if inspects { reaches(project) } else { concerns_agent } {
                    memories.entry((project, *action)).or_default().push(id.clone());
                }
                continue;
            }
            Notice::Review { project, added } if inspects && reaches(project) => {
                *reviews.entry(project).or_insert(0) += added;
                continue;
            }
            Notice::Activity { project } if inspects && project.as_deref().map_or(op.is_owner(), reaches) => {
                Event::Activity
            }
            Notice::Project(project) if reaches(project) => Event::Projects,
            Notice::Inspectors(event) if inspects => event.clone(),
            Notice::Status => Event::Status,
            _ => continue,
        };
        if !others.contains(&event) {
            others.push(event);
        }
    }
    let memories = memories.into_iter().map(|((project, action), mut ids)| {
        ids.truncate(IDS_PER_EVENT);
        Event::Memories { project: project.clone(), action, ids }
    });
    let reviews =
        reviews.into_iter().map(|(project, added)| Event::Review { project: project.clone(), added });
    Ok(memories.chain(reviews).chain(others).collect())
}
