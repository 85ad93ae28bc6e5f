//! Everything in a store that is about one person, tagged or not.

use std::collections::{BTreeMap, HashSet};

use mempane_domain::{
    MemoryId, PersonContent, PersonId, described,
    names::{Hints, Names},
    text,
};
use mempane_protocol::{Holder, Link, PersonRef, Result, Trace, errors};
use mempane_store::{
    lineage, memories, people,
    scans::{self, ScannedText, Texts},
    sessions,
};

use super::{person, present};
use crate::context::ReadContext;

pub struct Subject {
    /// `None` for a name that no record has.
    pub id: Option<PersonId>,
    pub content: PersonContent,
    pub names: Names,
}

impl Subject {
    pub fn new(cx: &ReadContext, id: Option<PersonId>, content: PersonContent) -> Result<Self> {
        Ok(Self { id, names: people::names_of(cx.db, std::slice::from_ref(&content))?, content })
    }

    pub fn resolve(cx: &ReadContext, reference: &PersonRef) -> Result<Self> {
        match person::find(cx, reference)? {
            Some(id) => Self::new(cx, Some(id.clone()), people::get(cx.db, &id)?.unwrap_or_default()),
            None if described(reference) == PersonContent::default() => Err(errors::no_such_person()),
            None => Self::new(cx, None, described(reference)),
        }
    }

    /// With traces, unless nothing at all is known of them.
    pub fn found(cx: &ReadContext, reference: &PersonRef, with_weak: bool) -> Result<(Self, Vec<Trace>)> {
        let subject = Self::resolve(cx, reference)?;
        let traces = subject.traces(cx, with_weak)?;
        if subject.id.is_none() && traces.is_empty() {
            Err(errors::no_such_person())
        } else {
            Ok((subject, traces))
        }
    }

    /// The texts that name the person, or with `hints` may mean them.
    fn scan(
        &self,
        cx: &ReadContext,
        texts: Texts,
        hints: Option<&Hints>,
    ) -> Result<Vec<(ScannedText, Link)>> {
        let all = scans::count_memories(cx.db)? as usize;
        let mut done = 0;
        let suspects = scans::matching(cx.db, texts, |body| {
            done += 1;
            cx.progress().advance(done, all)?;
            let body = String::from_utf8_lossy(body);
            Ok(self.names.may_be_in(&body)
                || hints.is_some_and(|hints| hints.is_in(&body.replace("\\n", " "))))
        })?;
        let with_link = |suspect: ScannedText| {
            if suspect.content.texts().any(|text| self.names.is_in(text)) {
                Some((suspect, Link::Mention))
            } else {
                hints.is_some_and(|hints| hints.is_in(&suspect.content.text)).then_some((suspect, Link::Weak))
            }
        };
        Ok(suspects.into_iter().filter_map(with_link).collect())
    }

    /// One of them is somebody else of the same name.
    fn has_namesake(&self, cx: &ReadContext, people: &[PersonId]) -> Result<bool> {
        let others = people.iter().map(|id| people::get(cx.db, id)).collect::<Result<Vec<_>>>()?;
        Ok(others.iter().flatten().any(|other| self.shares_a_name_with(other)))
    }

    fn shares_a_name_with(&self, other: &PersonContent) -> bool {
        other.names().any(|name| self.names.is_in(name))
    }

    pub fn mark_ambiguous(&self, cx: &ReadContext, mut traces: Vec<Trace>) -> Result<Vec<Trace>> {
        let is_namesake = |(id, other): &(PersonId, PersonContent)| {
            Some(id) != self.id.as_ref() && self.shares_a_name_with(other)
        };
        // The namesake may be outside an auditor's grant.
        if cx.is_owner() && people::all(cx.db)?.iter().any(is_namesake) {
            for trace in traces.iter_mut().filter(|trace| trace.link == Link::Mention) {
                trace.ambiguous = Some(true);
            }
        }
        Ok(traces)
    }

    fn memory_traces(&self, cx: &ReadContext, hints: Option<&Hints>) -> Result<Vec<Trace>> {
        let tagged =
            self.id.as_ref().map(|id| people::tagged_with(cx.db, id)).transpose()?.unwrap_or_default();
        let mut links: BTreeMap<MemoryId, Link> = tagged.into_iter().map(|id| (id, Link::Tagged)).collect();
        for (ScannedText { memory: id, .. }, link) in self.scan(cx, Texts::Memories, hints)? {
            if let (false, Some(record)) = (links.contains_key(&id), memories::get(cx.db, &id)?) {
                links.insert(id, if self.has_namesake(cx, &record.subjects)? { Link::Weak } else { link });
            }
        }
        let sure: Vec<MemoryId> =
            links.iter().filter(|(_, link)| **link != Link::Weak).map(|(id, _)| id.clone()).collect();
        links.extend(lineage::descendant_ids(cx.db, &sure)?.into_iter().map(|id| (id, Link::Derived)));

        let scope = cx.everywhere()?;
        let mut traces = Vec::new();
        for (id, link) in &links {
            let Some(record) = cx.find_memory(&scope, id)? else { continue };
            let others = record.subjects.iter().filter(|other| Some(*other) != self.id.as_ref());
            let trace = Trace {
                id: id.to_string(),
                holder: Holder::Memory,
                link: *link,
                text: present::mention(&record).text,
                state: Some(record.state_at(cx.now)),
                parent: lineage::parents(cx.db, id)?
                    .into_iter()
                    .find(|parent| links.contains_key(parent))
                    .map(String::from),
                shared_with: others.map(|other| person::present(cx, other)).collect::<Result<_>>()?,
                project: record.project.to_string(),
                ambiguous: None,
            };
            traces.push((trace.shared_with.is_empty(), record.n, trace));
        }
        traces.sort_by_key(|(is_theirs_alone, n, _)| (*is_theirs_alone, *n));
        Ok(traces.into_iter().map(|(.., trace)| trace).collect())
    }

    fn session_traces(&self, cx: &ReadContext) -> Result<Vec<Trace>> {
        let mentioning: HashSet<_> = scans::sessions_naming(cx.db, &self.names)?.into_iter().collect();
        let mut sessions = sessions::all(cx.db)?;
        if cx.caller.subject.is_some() {
            let bound = cx.session_holder()?;
            sessions.retain(|session| session.person == bound);
        }
        let traces = sessions.into_iter().filter_map(|session| {
            let link = match &session.person {
                Some(person) if Some(person) == self.id.as_ref() => Link::Tagged,
                _ if mentioning.contains(&session.id) || self.names.is_in(&session.name) => {
                    if self.has_namesake(cx, session.person.as_slice()) == Ok(true) {
                        Link::Weak
                    } else {
                        Link::Mention
                    }
                }
                _ => return None,
            };
            Some(Trace {
                id: session.id.into(),
                holder: Holder::Session,
                link,
                project: session.project.into(),
                text: session.name,
                ..Default::default()
            })
        });
        Ok(traces.collect())
    }

    pub fn traces(&self, cx: &ReadContext, with_weak: bool) -> Result<Vec<Trace>> {
        let mut traces = self.memory_traces(cx, with_weak.then(|| Hints::of(&self.content)).as_ref())?;
        let sure: HashSet<String> =
            traces.iter().filter(|trace| trace.link != Link::Weak).map(|trace| trace.id.clone()).collect();
        let scope = cx.everywhere()?;
        // Its words are shown only if the memory that it belongs to may be.
        let attached = |text: ScannedText, holder, link| -> Result<Option<Trace>> {
            let is_shown =
                !sure.contains(text.memory.as_str()) && cx.find_memory(&scope, &text.memory)?.is_some();
            Ok(is_shown.then(|| Trace {
                id: text.id,
                holder,
                link,
                project: text.project.into(),
                text: text::first_words(&text.content.text, 160),
                parent: Some(text.memory.into()),
                ..Default::default()
            }))
        };
        for (holder, texts) in [(Holder::Revision, Texts::Revisions), (Holder::Review, Texts::Proposals)] {
            for (text, link) in self.scan(cx, texts, None)? {
                let subjects =
                    memories::get(cx.db, &text.memory)?.map(|record| record.subjects).unwrap_or_default();
                let link = if self.has_namesake(cx, &subjects)? { Link::Weak } else { link };
                traces.extend(attached(text, holder, link)?);
            }
        }
        let once_tagged = self.id.as_ref().map(|id| scans::revisions_about(cx.db, id)).transpose()?;
        for text in once_tagged.into_iter().flatten() {
            if let Some(trace) = attached(text, Holder::Revision, Link::Tagged)? {
                traces.retain(|known| known.id != trace.id);
                traces.push(trace);
            }
        }
        traces.extend(self.session_traces(cx)?);
        let projects = cx.project_ids(None)?;
        traces.retain(|trace| projects.iter().any(|project| trace.project == project.as_str()));
        Ok(traces)
    }
}
