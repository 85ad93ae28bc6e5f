//! Rows for the audit log. A row brings its events with it.

use std::{collections::BTreeMap, ops::Deref};

use mempane_domain::{Metadata, PersonId, ProjectId, Record, SessionContent, SessionId, Visible, micros};
use mempane_gate::judge::Screened;
use mempane_protocol::{Action, Event, Reason, Result, Role};
use mempane_store::{audit_log::chain::AuditRow, sessions};

use super::{
    read::ReadContext,
    trail::{Notice, Visit},
    write::WriteContext,
};

const MEMORIES_PER_ROW: usize = 1_000;

/// A row in the making. Codes are `'static`, so that nothing a caller chose can become one.
#[must_use]
#[derive(Clone)]
pub struct Entry<'a> {
    action: Action,
    project: Option<&'a ProjectId>,
    session: Option<SessionId>,
    memories: Vec<(&'a str, u32)>,
    codes: Vec<&'static str>,
    target: Option<&'a str>,
}

pub fn entry<'a>(action: Action) -> Entry<'a> {
    Entry { action, project: None, session: None, memories: vec![], codes: vec![], target: None }
}

impl<'a> Entry<'a> {
    pub fn project(self, project: &'a ProjectId) -> Self {
        Self { project: Some(project), ..self }
    }

    /// In place of the connection's session.
    pub fn session(self, session: Option<SessionId>) -> Self {
        Self { session, ..self }
    }

    pub fn memories(mut self, records: impl IntoIterator<Item = &'a Record>) -> Self {
        self.memories.extend(records.into_iter().map(|record| (record.id.as_str(), record.revision)));
        self
    }

    pub fn code(mut self, code: &'static str) -> Self {
        if !self.codes.contains(&code) {
            self.codes.push(code);
        }
        self
    }

    pub fn reasons(self, reasons: &[Reason]) -> Self {
        reasons.iter().fold(self, |entry, reason| entry.code(reason.code.as_str()))
    }

    pub fn target(self, target: &'a str) -> Self {
        Self { target: Some(target), ..self }
    }

    /// It enters the chain when the transaction commits.
    pub fn log(mut self, cx: &WriteContext) -> Result<()> {
        if let (None, Some(project)) = (&self.session, self.project) {
            self.session = connection_session(cx, project)?;
        }
        implied_notice(self.action, self.project).into_iter().for_each(|notice| cx.notify(notice));
        self.leave(cx);
        Ok(())
    }

    /// For what a query hands out. The reply waits until the row is safe.
    pub fn log_read(mut self, cx: &ReadContext) -> Result<()> {
        if let (None, Some(project)) = (&self.session, self.project)
            && let Some(session) = ConnectionSession::find(cx, project)?
        {
            self.session = Some(session.id);
            if let Some(name) = session.storable_name {
                let actor = cx.caller.actor.clone();
                cx.note_visit(Visit::Session {
                    name,
                    project: project.clone(),
                    actor,
                    person: session.person,
                    at: cx.now,
                });
            }
        }
        self.leave(cx);
        Ok(())
    }

    fn leave(self, cx: &ReadContext) {
        let mut trail = cx.attempt.trail.borrow_mut();
        // An auditor's window reads again on each event, so its own reads must not raise one.
        if cx.caller.role != Role::Auditor {
            trail.notices.push(Notice::Activity { project: self.project.cloned() });
        }
        let memories: Vec<_> =
            self.memories.iter().map(|(id, revision)| format!("{id}@{revision}")).collect();
        trail.rows.push(AuditRow {
            seq: 0,
            at: micros(cx.now),
            actor: cx.caller.actor.clone(),
            action: self.action.as_str().into(),
            project: self.project.cloned(),
            session: self.session,
            memories: memories.join(" "),
            codes: self.codes.join(" "),
            target: self.target.map(String::from),
        });
    }

    /// Logs a change to memories, and tells subscribers.
    pub fn log_change(
        self,
        cx: &WriteContext,
        records: impl IntoIterator<Item = &'a Record> + Clone,
    ) -> Result<()> {
        announce(cx, self.action, records.clone())?;
        self.for_each_project(records).into_iter().try_for_each(|entry| entry.log(cx))
    }

    pub fn log_reads(self, cx: &ReadContext, served: impl IntoIterator<Item = &'a Visible>) -> Result<()> {
        self.for_each_project(served.into_iter().map(Deref::deref))
            .into_iter()
            .try_for_each(|entry| entry.log_read(cx))
    }

    /// A row for each of their projects, since an auditor sees the rows of some projects alone.
    fn for_each_project(self, records: impl IntoIterator<Item = &'a Record>) -> Vec<Self> {
        let mut by_project = BTreeMap::<&ProjectId, Vec<&Record>>::new();
        for record in records {
            by_project.entry(&record.project).or_default().push(record);
        }
        let mut entries = Vec::new();
        for (project, records) in by_project {
            let entry_for =
                |chunk: &[&'a Record]| self.clone().project(project).memories(chunk.iter().copied());
            entries.extend(records.chunks(MEMORIES_PER_ROW).map(entry_for));
        }
        entries
    }
}

fn implied_notice(action: Action, project: Option<&ProjectId>) -> Option<Notice> {
    use Action::*;
    Some(match action {
        ProjectCreate | ProjectUpdate | ProjectPause | ProjectResume | ProjectDelete | ProjectMerge => {
            Notice::Project(project?.clone())
        }
        AgentCreate | AgentUpdate | AgentPause | AgentResume | AgentRevoke => {
            Notice::Inspectors(Event::Agents)
        }
        SessionWrite | SessionClose | SessionErase => Notice::Inspectors(Event::Sessions),
        PersonUpdate | Restrict | Unrestrict | PersonErase | Request | Receipt => {
            Notice::Inspectors(Event::People)
        }
        PauseAll | ResumeAll | Settings | Key => Notice::Status,
        Policy | Firm => Notice::Inspectors(Event::Firm),
        Restore => Notice::Inspectors(Event::Lagged),
        _ => return None,
    })
}

/// Whether a read that was under way must be done again after a row with this action. An action is taken to
/// withdraw something unless it is known not to.
pub fn withdraws(row: &AuditRow) -> bool {
    use Action::*;
    let harmless = [
        Read,
        Write,
        Duplicate,
        Supersede,
        Hold,
        Refuse,
        Deny,
        Export,
        Import,
        Renew,
        Backup,
        SessionWrite,
        SessionClose,
    ];
    harmless.iter().all(|action| action.as_str() != row.action)
}

/// Tells subscribers that something has happened to these memories.
pub fn announce<'a>(
    cx: &ReadContext,
    action: Action,
    records: impl IntoIterator<Item = &'a Record>,
) -> Result<()> {
    let directory = cx.directory()?;
    let notices = records.into_iter().take(MEMORIES_PER_ROW).map(|record| Notice::Memory {
        project: record.project.clone(),
        action,
        id: record.id.clone(),
        meta: Metadata::of(record, directory.project(&record.project).map_or(-1, |project| project.n)),
    });
    cx.attempt.trail.borrow_mut().notices.extend(notices);
    Ok(())
}

/// The session that `hello` named, in one project.
struct ConnectionSession {
    id: SessionId,
    person: Option<PersonId>,
    /// Its name is kept only while anything may be stored.
    storable_name: Option<Screened<SessionContent>>,
}

impl ConnectionSession {
    fn find(cx: &ReadContext, project: &ProjectId) -> Result<Option<Self>> {
        let Some(name) = &cx.caller.session else { return Ok(None) };
        let person = cx.bound_person()?;
        let id = sessions::id(cx.db, name, project, &cx.caller.actor, person.as_ref())?;
        let may_store = match cx.directory()?.project(project) {
            Some(project) => {
                cx.pause_in_force(project)?.is_none() && person.is_some() == cx.caller.subject.is_some()
            }
            None => false,
        };
        let is_wanted = may_store && !sessions::is_noted_as_active(cx.db, &id, cx.now)?;
        let storable_name =
            is_wanted.then(|| cx.screen(SessionContent { name: name.clone() }).ok()).flatten();
        Ok(Some(Self { id, person, storable_name }))
    }
}

/// Starts the connection's session in this project or notes that it is in use, and returns its id.
pub fn connection_session(cx: &WriteContext, project: &ProjectId) -> Result<Option<SessionId>> {
    let Some(session) = ConnectionSession::find(cx, project)? else { return Ok(None) };
    if let Some(name) = &session.storable_name {
        sessions::touch(cx.db, name, (project, &cx.caller.actor, session.person.as_ref()), cx.now)?;
    }
    Ok(Some(session.id))
}

/// Logs a read by an agent or an auditor. The owner's own browsing is not logged.
pub fn served(cx: &ReadContext, method: &'static str, project: &ProjectId, served: &[Visible]) -> Result<()> {
    if cx.is_owner() {
        return Ok(());
    }
    entry(Action::Read).project(project).code(method).memories(served.iter().map(Deref::deref)).log_read(cx)
}
