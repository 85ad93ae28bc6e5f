//! Everything in a store that is about one person, tagged or not.

use std::collections::{BTreeMap, HashSet};

use mempane_protocol::{BySubject, Dossier, Error, Holder, Link, PersonRef, Result, Trace};

use crate::{
    audit,
    memory::present,
    names::{Hints, Names},
    op::Op,
    person,
    scope::Scope,
    store::{
        lineage,
        memories::{self, Content},
        people::{self, PersonContent},
        sessions,
    },
    text,
};

pub struct Subject {
    /// `None` for a name that no record has.
    pub id: Option<String>,
    pub content: PersonContent,
    pub names: Names,
}

impl Subject {
    pub fn new(op: &Op, id: Option<String>, content: PersonContent) -> Result<Self> {
        Ok(Self { id, names: Names::of([&content]).apart_from(op.db)?, content })
    }

    pub fn resolve(op: &Op, reference: &PersonRef) -> Result<Self> {
        match person::find(op, reference)? {
            Some(id) => Self::new(op, Some(id.clone()), people::get(op.db, &id)?.unwrap_or_default()),
            None if person::described(reference) == PersonContent::default() => {
                Err(Error::not_found("person"))
            }
            None => Self::new(op, None, person::described(reference)),
        }
    }

    /// With traces, unless nothing at all is known of them.
    pub fn found(op: &Op, reference: &PersonRef, with_weak: bool) -> Result<(Self, Vec<Trace>)> {
        let subject = Self::resolve(op, reference)?;
        let traces = subject.traces(op, with_weak)?;
        if subject.id.is_none() && traces.is_empty() {
            Err(Error::not_found("person"))
        } else {
            Ok((subject, traces))
        }
    }

    /// The rows of a query for an id, a project and a body, whose content names the person.
    fn scan(
        &self,
        op: &Op,
        sql: &str,
        hints: Option<&Hints>,
    ) -> Result<Vec<(String, String, Link, Content)>> {
        let mut found = Vec::new();
        let suspect = |row: &rusqlite::Row| {
            let body = String::from_utf8_lossy(row.get_ref(2)?.as_bytes()?);
            let may_match = self.names.may_be_in(&body)
                || hints.is_some_and(|hints| hints.is_in(&body.replace("\\n", " ")));
            may_match
                .then(|| Ok((row.get(0)?, row.get(1)?, crate::store::Columns::json::<Content>(row, 2)?)))
                .transpose()
        };
        op.db.each(sql, [], suspect, |suspect| {
            let Some((id, project, content)) = suspect else { return Ok(()) };
            if content.texts().any(|text| self.names.is_in(text)) {
                found.push((id, project, Link::Mention, content));
            } else if hints.is_some_and(|hints| hints.is_in(&content.text)) {
                found.push((id, project, Link::Weak, content));
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// One of them is somebody else of the same name.
    fn has_namesake(&self, op: &Op, people: &[String]) -> Result<bool> {
        let others = people.iter().map(|id| people::get(op.db, id)).collect::<Result<Vec<_>>>()?;
        Ok(others.iter().flatten().any(|other| self.shares_a_name_with(other)))
    }

    fn shares_a_name_with(&self, other: &PersonContent) -> bool {
        other.names().any(|name| self.names.is_in(name))
    }

    pub fn mark_ambiguous(&self, op: &Op, mut traces: Vec<Trace>) -> Result<Vec<Trace>> {
        let is_namesake = |(id, other): &(String, PersonContent)| {
            Some(id) != self.id.as_ref() && self.shares_a_name_with(other)
        };
        // The namesake may be outside an auditor's grant.
        if op.is_owner() && people::all(op.db)?.iter().any(is_namesake) {
            for trace in traces.iter_mut().filter(|trace| trace.link == Link::Mention) {
                trace.ambiguous = Some(true);
            }
        }
        Ok(traces)
    }

    fn memory_traces(&self, op: &Op, hints: Option<&Hints>) -> Result<Vec<Trace>> {
        let tagged =
            self.id.as_deref().map(|id| super::people::tagged_with(op, id)).transpose()?.unwrap_or_default();
        let mut links: BTreeMap<String, Link> = tagged.into_iter().map(|id| (id, Link::Tagged)).collect();
        for (id, _, link, _) in self.scan(
            op,
            "SELECT m.id, project, body FROM memories m JOIN contents c ON c.id = m.content",
            hints,
        )? {
            if let (false, Some(record)) = (links.contains_key(&id), memories::get(op.db, &id)?) {
                links.insert(id, if self.has_namesake(op, &record.subjects)? { Link::Weak } else { link });
            }
        }
        let sure: Vec<String> =
            links.iter().filter(|(_, link)| **link != Link::Weak).map(|(id, _)| id.clone()).collect();
        links.extend(lineage::descendant_ids(op.db, &sure)?.into_iter().map(|id| (id, Link::Derived)));

        let (scope, mut traces) = (Scope::everywhere(op)?, Vec::new());
        for (id, link) in &links {
            let Some(record) = scope.find(op, id)? else { continue };
            let others = record.subjects.iter().filter(|other| Some(*other) != self.id.as_ref());
            let trace = Trace {
                id: id.clone(),
                holder: Holder::Memory,
                link: *link,
                text: present::mention(&record).text,
                state: Some(record.state_at(op.now)),
                parent: lineage::parents(op.db, id)?.into_iter().find(|parent| links.contains_key(parent)),
                shared_with: others.map(|other| person::present(op, other)).collect::<Result<_>>()?,
                project: record.project,
                ambiguous: None,
            };
            traces.push((trace.shared_with.is_empty(), record.n, trace));
        }
        traces.sort_by_key(|(is_theirs_alone, n, _)| (*is_theirs_alone, *n));
        Ok(traces.into_iter().map(|(.., trace)| trace).collect())
    }

    fn session_traces(&self, op: &Op) -> Result<Vec<Trace>> {
        let mut mentioning = HashSet::new();
        op.db.each(
            "SELECT session, body FROM session_entries e JOIN contents c ON c.id = e.content",
            [],
            |row| {
                self.names
                    .is_in_bytes(row.get_ref(1)?.as_bytes()?)
                    .then(|| row.get::<_, String>(0))
                    .transpose()
            },
            |session| {
                mentioning.extend(session);
                Ok(())
            },
        )?;
        let traces = sessions::select(op.db, "true", [])?.into_iter().filter_map(|session| {
            let link = match &session.person {
                Some(person) if Some(person) == self.id.as_ref() => Link::Tagged,
                _ if mentioning.contains(&session.id) || self.names.is_in(&session.name) => {
                    if self.has_namesake(op, session.person.as_slice()) == Ok(true) {
                        Link::Weak
                    } else {
                        Link::Mention
                    }
                }
                _ => return None,
            };
            Some(Trace {
                id: session.id,
                holder: Holder::Session,
                link,
                project: session.project,
                text: session.name,
                ..Default::default()
            })
        });
        Ok(traces.collect())
    }

    pub fn traces(&self, op: &Op, with_weak: bool) -> Result<Vec<Trace>> {
        let mut traces = self.memory_traces(op, with_weak.then(|| Hints::of(&self.content)).as_ref())?;
        let sure: HashSet<String> =
            traces.iter().filter(|trace| trace.link != Link::Weak).map(|trace| trace.id.clone()).collect();
        let attached = [
            (
                Holder::Revision,
                "SELECT r.memory || '@' || r.revision, project, body FROM revisions r JOIN memories m ON m.id = r.memory JOIN contents c ON c.id = r.content",
            ),
            (
                Holder::Review,
                "SELECT r.memory || '#' || r.id, project, body FROM reviews r JOIN contents c ON c.id = r.content",
            ),
        ];
        for (holder, sql) in attached {
            for (place, project, link, content) in self.scan(op, sql, None)? {
                let (memory, own) = place.split_once(['@', '#']).unwrap_or_default();
                let is_namesakes = memories::get(op.db, memory)?
                    .map(|record| self.has_namesake(op, &record.subjects))
                    .transpose()?
                    == Some(true);
                if !sure.contains(memory) {
                    let id = if holder == Holder::Review { own } else { &place }.into();
                    let (text, link) =
                        (text::first_words(&content.text, 160), if is_namesakes { Link::Weak } else { link });
                    traces.push(Trace {
                        id,
                        holder,
                        link,
                        project,
                        text,
                        parent: Some(memory.into()),
                        ..Default::default()
                    });
                }
            }
        }
        let once_tagged = "SELECT r.memory, r.revision, project, body FROM revisions r JOIN memories m ON m.id = r.memory
                           JOIN contents c ON c.id = r.content WHERE instr(r.subjects, ?) AND json_extract(CAST(body AS TEXT), '$.text')
                           != (SELECT json_extract(CAST(body AS TEXT), '$.text') FROM contents WHERE id = m.content)";
        let revision = |row: &rusqlite::Row| {
            let (memory, content): (String, Content) = (row.get(0)?, crate::store::Columns::json(row, 3)?);
            let (id, text) =
                (format!("{memory}@{}", row.get::<_, u32>(1)?), text::first_words(&content.text, 160));
            Ok(Trace {
                id,
                holder: Holder::Revision,
                project: row.get(2)?,
                text,
                parent: Some(memory),
                ..Default::default()
            })
        };
        for trace in op
            .db
            .all(once_tagged, [&self.id], revision)?
            .into_iter()
            .filter(|trace| !trace.parent.iter().any(|memory| sure.contains(memory)))
        {
            traces.retain(|known| known.id != trace.id);
            traces.push(trace);
        }
        traces.extend(self.session_traces(op)?);
        let projects = op.project_ids(None)?;
        traces.retain(|trace| projects.contains(&trace.project));
        if op.caller.subject.is_some() {
            return within_binding(op, traces);
        }
        Ok(traces)
    }
}

/// A connection that is bound to a person finds nothing in another's revisions, proposals or sessions.
fn within_binding(op: &Op, traces: Vec<Trace>) -> Result<Vec<Trace>> {
    let (scope, bound, mut within) = (Scope::everywhere(op)?, person::session_holder(op)?, Vec::new());
    for trace in traces {
        let is_within = match trace.holder {
            Holder::Memory => true,
            Holder::Session => {
                sessions::get(op.db, &trace.id)?.is_some_and(|session| session.person == bound)
            }
            Holder::Revision | Holder::Review => {
                scope.find(op, trace.parent.as_deref().unwrap_or_default())?.is_some()
            }
        };
        within.extend(is_within.then_some(trace));
    }
    Ok(within)
}

pub fn find(op: &Op, params: BySubject) -> Result<Dossier> {
    let (subject, traces) = Subject::found(op, &params.subject, true)?;
    if !op.is_owner() {
        let ids: Vec<_> = traces.iter().map(|trace| trace.id.clone()).collect();
        audit::entry(mempane_protocol::Action::Read)
            .code("subject.find")
            .log_each_project(op, &memories::get_all(op.db, &ids)?)?;
    }
    Ok(Dossier {
        traces: subject.mark_ambiguous(op, traces)?,
        person: super::people::record(op, subject.id.as_deref().unwrap_or_default(), subject.content)?,
    })
}
