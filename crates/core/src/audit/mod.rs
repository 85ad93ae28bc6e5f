//! The audit log: who did what to which id, and when.

pub mod chain;
pub mod mentions;
pub mod read;

use std::collections::BTreeMap;

use mempane_protocol::{Action, Reason, Result, Role};

use crate::{
    catalog::Card,
    events::Notice,
    op::Op,
    person,
    store::{memories::Record, micros, sessions},
};

const MEMORIES_PER_ROW: usize = 1_000;

/// A row in the making. Codes are `'static`, so that nothing a caller chose can become one.
#[must_use]
pub struct Entry<'a> {
    action: Action,
    project: Option<&'a str>,
    session: Option<String>,
    memories: Vec<(&'a str, u32)>,
    codes: Vec<&'static str>,
    target: Option<&'a str>,
}

pub fn entry<'a>(action: Action) -> Entry<'a> {
    Entry { action, project: None, session: None, memories: vec![], codes: vec![], target: None }
}

impl<'a> Entry<'a> {
    pub fn project(self, project: &'a str) -> Self {
        Self { project: Some(project), ..self }
    }

    /// In place of the connection's session.
    pub fn session(self, session: Option<String>) -> Self {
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

    /// Returns the row's place in the chain.
    pub fn log(self, op: &Op) -> Result<u64> {
        let session = match (self.session, self.project) {
            (None, Some(project)) => connection_session(op, project)?,
            (session, _) => session,
        };
        let memories: Vec<_> =
            self.memories.iter().map(|(id, revision)| format!("{id}@{revision}")).collect();
        // An auditor's window reads again on each event, so its own reads must not raise one.
        if op.caller.role != Role::Auditor {
            op.notify(Notice::Activity { project: self.project.map(String::from) });
        }
        let row = chain::Row {
            seq: 0,
            at: micros(op.now),
            actor: op.caller.actor.clone(),
            action: self.action.as_str().into(),
            project: self.project.map(String::from),
            session,
            memories: memories.join(" "),
            codes: self.codes.join(" "),
            target: self.target.map(String::from),
        };
        if let Some(copy) = op.shared.log_copy.borrow_mut().as_mut() {
            copy.push(row.clone());
        }
        chain::append(op.db, row)
    }

    /// Logs a change to memories, and tells subscribers.
    pub fn log_change(self, op: &Op, records: impl IntoIterator<Item = &'a Record> + Clone) -> Result<()> {
        announce(op, self.action, records.clone())?;
        self.log_each_project(op, records)
    }

    /// A row for each of their projects, since an auditor sees the rows of some projects alone.
    pub fn log_each_project(self, op: &Op, records: impl IntoIterator<Item = &'a Record>) -> Result<()> {
        let mut by_project = BTreeMap::<&str, Vec<&Record>>::new();
        for record in records {
            by_project.entry(&record.project).or_default().push(record);
        }
        for (project, records) in by_project {
            for chunk in records.chunks(MEMORIES_PER_ROW) {
                let row = Entry {
                    session: self.session.clone(),
                    codes: self.codes.clone(),
                    memories: vec![],
                    ..self
                };
                row.project(project).memories(chunk.iter().copied()).log(op)?;
            }
        }
        Ok(())
    }
}

/// Tells subscribers that something has happened to these memories.
pub fn announce<'a>(op: &Op, action: Action, records: impl IntoIterator<Item = &'a Record>) -> Result<()> {
    let directory = op.directory()?;
    for record in records.into_iter().take(MEMORIES_PER_ROW) {
        let card = Card::of(record, directory.project(&record.project).map_or(-1, |project| project.n));
        op.notify(Notice::Memory { project: record.project.clone(), action, id: record.id.clone(), card });
    }
    Ok(())
}

/// The id of the connection's session in this project. Its name is kept only while anything may be stored.
pub fn connection_session(op: &Op, project: &str) -> Result<Option<String>> {
    let Some(session) = &op.caller.session else { return Ok(None) };
    let (actor, person) = (op.caller.actor.as_str(), person::bound(op)?);
    let may_store = match op.directory()?.project(project) {
        Some(project) => {
            crate::gate::pause_in_force(op, project)?.is_none()
                && person.is_some() == op.caller.subject.is_some()
        }
        None => false,
    };
    Ok(Some(if may_store {
        sessions::touch(op.db, session, (project, actor, person.as_deref()), op.now)?
    } else {
        sessions::id(op.db, &session.name, project, actor, person.as_deref())
    }))
}

/// Logs a read by an agent or an auditor. The owner's own browsing is not logged.
pub fn served(op: &Op, method: &'static str, project: &str, records: &[Record]) -> Result<()> {
    if !op.is_owner() {
        entry(Action::Read).project(project).code(method).memories(records).log(op)?;
    }
    Ok(())
}
