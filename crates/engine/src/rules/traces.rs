//! Everything in a store that is about one person, or may be, and whose each trace is. The report, the restriction and
//! the erasure all act on this one set.

use std::collections::{BTreeMap, HashMap};

use mempane_domain::{Content, MemoryId, Record, SessionId, SessionRow, Visible, text};
use mempane_protocol::{Holder, Link, Result, Trace, Whose, errors};
use mempane_store::{
    lineage, memories, people, rulings,
    scans::{self, ScannedEntry, ScannedText, Texts},
    sessions,
};

use super::{
    person, present,
    subject::{Subject, Tie},
};
use crate::context::ReadContext;

pub struct Finding {
    pub trace: Trace,
    /// What a ruling is about. A session's is its name and the notes that were found.
    pub said: String,
    /// For a session: those that name the person, or may mean them.
    pub entries: Vec<ScannedEntry>,
}

impl Finding {
    pub fn is_theirs(&self) -> bool {
        self.trace.whose == Whose::Theirs
    }
}

pub fn count_undecided(findings: &[Finding]) -> u32 {
    findings.iter().filter(|finding| finding.trace.whose == Whose::Undecided).count() as u32
}

fn texts_of(content: &Content) -> Vec<&str> {
    content.texts().map(String::as_str).collect()
}

impl Subject {
    /// Fails if nothing at all is known of them.
    pub fn found(&self, cx: &ReadContext) -> Result<Vec<Finding>> {
        let findings = self.findings(cx)?;
        if self.id.is_none() && findings.is_empty() { Err(errors::no_such_person()) } else { Ok(findings) }
    }

    pub fn tie_of(&self, record: &Record) -> Option<Tie> {
        let is_tagged = self.id.as_ref().is_some_and(|id| record.subjects.contains(id));
        if is_tagged { Some(Tie::TAGGED) } else { self.tie(&texts_of(&record.content), &record.subjects) }
    }

    /// A quick pass, which leaves the texts that have a name or a hint.
    fn suspects(&self, cx: &ReadContext, texts: Texts) -> Result<Vec<ScannedText>> {
        let all = scans::count_memories(cx.db)? as usize;
        let mut done = 0;
        scans::matching(cx.db, texts, |body| {
            done += 1;
            cx.progress().advance(done, all)?;
            let body = String::from_utf8_lossy(body);
            Ok(self.names.may_be_in(&body) || self.hints.is_in(&body.replace("\\n", " ")))
        })
    }

    /// With the officer's word, if there is one for this text.
    fn ruled(&self, cx: &ReadContext, mut trace: Trace, said: &str) -> Finding {
        let stored =
            self.rulings.get(&trace.id).filter(|ruling| ruling.said == rulings::hash_of(cx.db, said));
        let whose = self.overrides.get(&trace.id).copied().or(stored.map(|ruling| ruling.whose));
        let fits_namesake = trace.link == Link::Mention && trace.whose == Whose::Undecided;
        // The namesake may be outside an auditor's grant.
        trace.ambiguous = (fits_namesake && cx.is_owner() && self.has_namesake()).then_some(true);
        trace.ruled = whose.map(|_| true);
        let unruled = if trace.kept.is_some() { trace.whose.min(Whose::Undecided) } else { trace.whose };
        trace.whose = whose.unwrap_or(unruled);
        trace.left_out = stored.and_then(|ruling| ruling.left_out);
        Finding { trace, said: said.into(), entries: vec![] }
    }

    /// Those that are tied to the person and all that is built on them, oldest first.
    fn tied_memories(&self, cx: &ReadContext) -> Result<Vec<Record>> {
        let mut ids =
            self.id.as_ref().map(|id| people::tagged_with(cx.db, id)).transpose()?.unwrap_or_default();
        ids.extend(self.suspects(cx, Texts::Memories)?.into_iter().map(|text| text.memory));
        let mut tied = memories::get_all(cx.db, &ids)?;
        tied.retain(|record| self.tie_of(record).is_some());
        let roots: Vec<_> = tied.iter().map(|record| record.id.clone()).collect();
        tied.extend(memories::get_all(cx.db, &lineage::descendant_ids(cx.db, &roots)?)?);
        tied.sort_by_key(|record| record.n);
        tied.dedup_by_key(|record| record.n);
        Ok(tied)
    }

    /// The findings that it is built on, also by way of memories that have been purged.
    fn sources<'a>(
        cx: &ReadContext,
        id: &MemoryId,
        known: &'a HashMap<MemoryId, Finding>,
    ) -> Result<Vec<&'a Trace>> {
        let (mut sources, mut open) = (Vec::new(), lineage::parents(cx.db, id)?);
        while let Some(parent) = open.pop() {
            match known.get(&parent) {
                Some(finding) => sources.push(&finding.trace),
                None if !memories::exists(cx.db, &parent)? => open.extend(lineage::parents(cx.db, &parent)?),
                None => {}
            }
        }
        Ok(sources)
    }

    fn in_memories(&self, cx: &ReadContext) -> Result<Vec<Finding>> {
        let tied = self.tied_memories(cx)?;
        let mut known = HashMap::<MemoryId, Finding>::new();
        for record in &tied {
            let own = self.tie_of(record);
            let source = Self::sources(cx, &record.id, &known)?.into_iter().max_by_key(|source| source.whose);
            let tie = match (own, source) {
                (Some(own), None) => own,
                (Some(own), Some(source)) if own.link == Link::Tagged && own.whose == source.whose => own,
                (Some(own), Some(source)) if own.whose > source.whose && source.ruled.is_none() => own,
                (_, Some(source)) => Tie { link: Link::Derived, whose: source.whose },
                (None, None) => Tie { link: Link::Derived, whose: Whose::Undecided },
            };
            let others = record.subjects.iter().filter(|other| Some(*other) != self.id.as_ref());
            let trace = Trace {
                id: record.id.to_string(),
                holder: Holder::Memory,
                link: tie.link,
                whose: tie.whose,
                state: Some(record.state_at(cx.now)),
                kept: cx.directory()?.kept_for_duty.contains(&record.n).then_some(true),
                parent: source.map(|source| source.id.clone()),
                shared_with: others.map(|other| person::present(cx, other)).collect::<Result<_>>()?,
                project: record.project.to_string(),
                ..Default::default()
            };
            let follows_ruling =
                tie.link == Link::Derived && source.is_some_and(|source| source.ruled.is_some());
            let mut finding = self.ruled(cx, trace, &record.content.text);
            finding.trace.ruled = finding.trace.ruled.or(follows_ruling.then_some(false));
            known.insert(record.id.clone(), finding);
        }
        let shown = |record: &Visible| {
            let mut finding = known.remove(&record.id)?;
            finding.trace.text = present::mention(record).text;
            Some(finding)
        };
        let mut findings: Vec<_> = cx.everywhere()?.admit_all(tied).iter().filter_map(shown).collect();
        findings.sort_by_key(|finding| finding.trace.shared_with.is_empty());
        Ok(findings)
    }

    /// Earlier versions and proposed edits of memories that are not theirs as a whole.
    fn in_other_texts(&self, cx: &ReadContext, of_memories: &[Finding]) -> Result<Vec<Finding>> {
        let by_memory: HashMap<_, _> =
            of_memories.iter().map(|finding| (finding.trace.id.as_str(), &finding.trace)).collect();
        let once_tagged =
            self.id.as_ref().map(|id| scans::revisions_about(cx.db, id)).transpose()?.unwrap_or_default();
        let groups = [
            (Holder::Revision, self.suspects(cx, Texts::Revisions)?, None),
            (Holder::Revision, once_tagged, Some(Tie::TAGGED)),
            (Holder::Review, self.suspects(cx, Texts::Proposals)?, None),
        ];
        let scope = cx.everywhere()?;
        let mut findings = BTreeMap::new();
        for (holder, texts, known_tie) in groups {
            for text in texts {
                let Some(memory) = cx.find_memory(&scope, &text.memory)? else { continue };
                let Some(mut tie) =
                    known_tie.or_else(|| self.tie(&texts_of(&text.content), &memory.subjects))
                else {
                    continue;
                };
                match by_memory.get(text.memory.as_str()) {
                    // It shares its memory's fate.
                    Some(own) if own.whose == Whose::Theirs || text.content.text == memory.content.text => {
                        continue;
                    }
                    Some(own) if own.ruled.is_some() && tie.whose == Whose::Undecided => {
                        tie.whose = own.whose
                    }
                    _ => {}
                }
                let trace = Trace {
                    id: text.id.clone(),
                    holder,
                    link: tie.link,
                    whose: tie.whose,
                    project: text.project.into(),
                    text: text::first_words(&text.content.text, 160),
                    parent: Some(text.memory.into()),
                    ..Default::default()
                };
                findings.insert(text.id, self.ruled(cx, trace, &text.content.text));
            }
        }
        Ok(findings.into_values().collect())
    }

    fn in_session(
        &self,
        cx: &ReadContext,
        session: SessionRow,
        mut entries: Vec<ScannedEntry>,
    ) -> Option<Finding> {
        let tagged = session.person.as_slice();
        let by_name = self.tie(&[&session.name], tagged);
        let by_entry = |entry: &ScannedEntry| match &entry.text {
            Some(text) => self.tie(&[text], tagged),
            // Which of their names a checkpoint has is not known, so it is taken to be the one that a namesake has too.
            None if entry.is_named => self
                .tie(&Vec::from_iter(self.content.names().take(1).map(String::as_str)), tagged)
                .or(Some(Tie { link: Link::Mention, whose: Whose::Theirs })),
            None => Some(Tie { link: Link::Weak, whose: Whose::Undecided }),
        };
        let is_bound = session.person.is_some() && session.person == self.id;
        let ties = is_bound
            .then_some(Tie::TAGGED)
            .into_iter()
            .chain(by_name)
            .chain(entries.iter().filter_map(by_entry));
        let tie = ties.rev().max_by_key(|tie| tie.whose)?;
        let trace = Trace {
            id: session.id.into(),
            holder: Holder::Session,
            link: tie.link,
            whose: tie.whose,
            project: session.project.into(),
            text: session.name.clone(),
            kept: session.is_kept.then_some(true),
            whole: (is_bound || by_name.is_some_and(|own| own.whose == tie.whose)).then_some(true),
            ..Default::default()
        };
        // Where one note has their name, "Ms Quenby" in the next is they too, but a relative's full name is not.
        entries
            .retain(|entry| by_entry(entry).is_some_and(|own| own.whose >= tie.whose.min(Whose::Undecided)));
        let notes: Vec<_> = entries.iter().filter_map(|entry| entry.text.clone()).collect();
        let mut finding = self.ruled(cx, trace, &format!("{}\n{}", session.name, notes.join("\n")));
        finding.trace.notes = Some(notes);
        Some(Finding { entries, ..finding })
    }

    pub fn in_sessions(&self, cx: &ReadContext) -> Result<Vec<Finding>> {
        let mut entries = HashMap::<SessionId, Vec<ScannedEntry>>::new();
        for entry in scans::session_entries(cx.db, &self.names, &self.hints)? {
            entries.entry(entry.session.clone()).or_default().push(entry);
        }
        let mut sessions = sessions::all(cx.db)?;
        if cx.caller.subject.is_some() {
            let bound = cx.session_holder()?;
            sessions.retain(|session| session.person == bound);
        }
        let finding = |session: SessionRow| {
            let own = entries.remove(&session.id).unwrap_or_default();
            self.in_session(cx, session, own)
        };
        Ok(sessions.into_iter().filter_map(finding).collect())
    }

    /// Those shared with other people come first.
    pub fn findings(&self, cx: &ReadContext) -> Result<Vec<Finding>> {
        let mut findings = self.in_memories(cx)?;
        findings.extend(self.in_other_texts(cx, &findings)?);
        findings.extend(self.in_sessions(cx)?);
        let projects = cx.project_ids(None)?;
        findings.retain(|finding| projects.iter().any(|project| finding.trace.project == project.as_str()));
        Ok(findings)
    }
}
