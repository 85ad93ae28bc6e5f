//! What a caller's grant and connection let it reach, as they are now.

use std::sync::Arc;

use mempane_protocol::{Access, Result, Role, Rule, errors};

use crate::{
    caller::Caller,
    directory::Directory,
    ids::ProjectId,
    records::{AgentRow, ProjectRow},
};

#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub directory: &'a Directory,
    pub caller: &'a Caller,
}

impl Reach<'_> {
    /// The caller's grant as it is now; `None` for the owner.
    pub fn agent(&self) -> Result<Option<Arc<AgentRow>>> {
        if self.caller.is_owner() {
            return Ok(None);
        }
        match self.directory.agent(&self.caller.actor) {
            Some(auditor) if auditor.paused && self.caller.role == Role::Auditor => {
                Err(errors::auditor_paused())
            }
            Some(agent) if agent.revoked_at.is_none() => Ok(Some(Arc::clone(agent))),
            _ => Err(errors::token_revoked()),
        }
    }

    pub fn require_write_access(&self) -> Result<()> {
        match self.agent()? {
            Some(agent) if agent.content.grant.access != Access::Write => Err(errors::read_only_token()),
            _ => Ok(()),
        }
    }

    /// For erasing and closing, which the gate does not see.
    pub fn require_right_to_change(&self) -> Result<()> {
        if self.caller.incognito {
            return Err(errors::incognito());
        }
        self.require_write_access()
    }

    /// An agent's open connection goes on in the project that its own was merged into.
    fn successor<'a>(&'a self, id: &'a ProjectId) -> &'a ProjectId {
        if self.caller.is_owner() || self.directory.project(id).is_some() {
            return id;
        }
        let hash = self.directory.name_hash(id);
        let merged =
            self.directory.projects.iter().find(|project| project.content.former_names.contains(&hash));
        merged.map_or(id, |project| &project.id)
    }

    /// Every project that the caller may reach.
    pub fn projects(&self) -> Result<Vec<Arc<ProjectRow>>> {
        let agent = self.agent()?;
        let caller = self.caller;
        let [bound, of_folder] = [&caller.bound_project, &caller.folder_project]
            .map(|id| id.as_ref().map(|id| self.successor(id)));
        let reachable = |project: &&Arc<ProjectRow>| {
            let granted = agent.as_ref().map(|agent| &agent.content.grant).is_none_or(|grant| {
                project.id.is_in(&grant.projects) || (grant.folder && of_folder == Some(&project.id))
            });
            let is_left_out = project.personal && caller.leaves_out_personal;
            granted && bound.is_none_or(|bound| *bound == project.id || project.personal) && !is_left_out
        };
        Ok(self.directory.projects.iter().filter(reachable).cloned().collect())
    }

    /// By id or unambiguous name; without either, the one that the connection implies.
    pub fn project(&self, reference: Option<&str>) -> Result<Arc<ProjectRow>> {
        let mut projects = self.projects()?;
        let implied = self.caller.bound_project.as_deref().or(self.caller.folder_project.as_deref());
        let Some(reference) = reference.or(implied) else {
            if projects.len() > 1 {
                projects.retain(|project| !project.personal);
            }
            return match projects.as_slice() {
                [only] if !self.caller.is_owner() => Ok(Arc::clone(only)),
                _ => Err(errors::project_required()),
            };
        };
        let lower = reference.trim().to_lowercase();
        // Not for the owner, whose `delete` of a project that was merged away would hit the one that stayed.
        let was_called_so = |project: &ProjectRow| {
            !self.caller.is_owner()
                && project.content.former_names.contains(&self.directory.name_hash(reference))
        };
        let tests: [&dyn Fn(&ProjectRow) -> bool; 4] = [
            &|project| project.id == reference,
            &|project| project.content.name == reference,
            &|project| project.content.name.to_lowercase() == lower,
            &was_called_so,
        ];
        for test in tests {
            let matches: Vec<_> = projects.iter().filter(|project| test(project)).collect();
            match matches.as_slice() {
                [] => {}
                [only] => return Ok(Arc::clone(only)),
                several => {
                    let ids: Vec<_> = several.iter().map(|project| project.id.as_str()).collect();
                    return Err(errors::project_ambiguous(ids.join(", ")));
                }
            }
        }
        Err(errors::no_such_project())
    }

    /// The first switch that keeps the caller from storing anything in the project.
    pub fn pause_in_force(&self, project: &ProjectRow) -> Result<Option<Rule>> {
        let pauses = [
            (self.directory.paused, Rule::AllPaused),
            (project.paused, Rule::ProjectPaused),
            (self.agent()?.is_some_and(|agent| agent.paused), Rule::AgentPaused),
            (self.caller.incognito, Rule::Incognito),
        ];
        Ok(pauses.into_iter().find(|(paused, _)| *paused).map(|(_, rule)| rule))
    }
}
