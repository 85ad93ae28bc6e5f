//! What else must go with it? Deleting a row blanks its text, its revisions and its review items (see
//! `contents` in the store); this module decides which rows those are.

use std::collections::BTreeSet;

use mempane_domain::{Caller, MemoryId, Record, Severity, Tombstone, as_strings, source, tidy_all};
use mempane_protocol::{Action, Erased, ErasureDetails, Result, errors};
use mempane_store::{lineage, memories, people, reviews, sessions, tombstones};

use super::{files, person, present, sources};
use crate::context::{Notice, ReadContext, WriteContext, audit};

const PREVIEWED: usize = 20;

pub struct Plan {
    /// Those that were asked for, then those that derive from them.
    pub records: Vec<Record>,
    pub selected: usize,
    /// The ids of whatever else goes, such as a person's sessions.
    pub besides: Vec<String>,
    /// How many of those are sessions.
    pub sessions: u32,
    /// Purged memories that the cascade passed through.
    purged: Vec<MemoryId>,
}

impl Plan {
    pub fn new(cx: &ReadContext, mut records: Vec<Record>) -> Result<Self> {
        let selected = records.len();
        let mut purged = Vec::new();
        let roots: Vec<_> = records.iter().map(|record| record.id.clone()).collect();
        for id in lineage::descendant_ids(cx.db, &roots)? {
            match memories::get(cx.db, &id)? {
                Some(record) => records.push(record),
                None => purged.push(id),
            }
        }
        Ok(Self { records, selected, besides: vec![], sessions: 0, purged })
    }

    pub fn ids(&self) -> Vec<MemoryId> {
        self.records.iter().map(|record| record.id.clone()).collect()
    }

    /// The reply for this plan. With `expect`, fails unless the plan is still the one that was previewed.
    pub fn reply(&self, cx: &ReadContext, dry_run: bool, expect: Option<&str>) -> Result<Erased> {
        let mut sorted = [as_strings(&self.ids()), self.besides.clone()].concat();
        sorted.sort();
        let preview = hex::encode(cx.db.secret.hash("erasure preview", &sorted));
        if expect.is_some_and(|expected| expected != preview) {
            return Err(errors::preview_outdated());
        }
        let changes = if dry_run && cx.is_owner() { files::removals(cx, &self.records)? } else { vec![] };
        Ok(Erased {
            managed_files: Some(tidy_all(changes.iter().map(|change| change.path.clone()).collect()))
                .filter(|paths| !paths.is_empty()),
            file_changes: Some(changes).filter(|changes| !changes.is_empty()),
            erased: self.records.len() as u32,
            ids: as_strings(&self.ids()),
            sessions: Some(self.sessions).filter(|count| *count > 0),
            preview: dry_run.then_some(preview),
            details: (dry_run && cx.is_owner()).then(|| self.details(cx)).transpose()?,
            files: cx.is_owner().then(|| self.files(cx)).transpose()?.filter(|files| !files.is_empty()),
            ..Default::default()
        })
    }

    fn files(&self, cx: &ReadContext) -> Result<Vec<String>> {
        let mut origins = std::collections::HashSet::new();
        let imported = self.records.iter().filter(|record| record.batch.is_some());
        let distinct = imported.filter(|record| {
            origins.insert((&record.batch, record.content.source.r#ref.as_deref().map(source::origin)))
        });
        let files = distinct.filter_map(|record| sources::source_file(cx, record).transpose());
        Ok(tidy_all(files.collect::<Result<_>>()?))
    }

    pub fn details(&self, cx: &ReadContext) -> Result<ErasureDetails> {
        let (selected, derived) = self.records.split_at(self.selected.min(self.records.len()));
        let ids = self.ids();
        let scope = cx.for_previews()?;
        Ok(ErasureDetails {
            selected: present::mentions(&scope, selected.iter().take(PREVIEWED).cloned()),
            derived: present::mentions(&scope, derived.iter().take(PREVIEWED).cloned()),
            derived_count: derived.len() as u32,
            replaced_count: 0,
            revisions: memories::count_revisions(cx.db, &ids)?,
            review_items: reviews::count_about(cx.db, &ids)?,
        })
    }

    /// With a severity, the texts do not come back unseen.
    pub fn execute(&self, cx: &WriteContext, severity: Option<Severity>) -> Result<()> {
        // The other half of the work is in `remove`.
        let steps = 2 * self.records.len();
        for (done, record) in self.records.iter().enumerate() {
            cx.progress().advance(done, steps)?;
            severity.map_or(Ok(()), |severity| bury_each_version(cx, record, severity))?;
        }
        for id in self.records.iter().map(|record| &record.id).chain(&self.purged) {
            cx.progress().check()?;
            lineage::unlink(cx.db, id)?;
            // A manual backup may still have what was purged from the store.
            cx.note_erased_with_dependents(id)?;
        }
        remove(cx, &self.records, Action::Erase)
    }
}

fn bury_each_version(cx: &WriteContext, record: &Record, severity: Severity) -> Result<()> {
    let earlier = if record.revision > 1 { memories::versions(cx.db, record)? } else { vec![] };
    let mut texts = earlier.iter().map(|version| &version.content.text).chain([&record.content.text]);
    texts.try_for_each(|text| {
        tombstones::bury(cx.db, &Tombstone { text, ..record.tombstone() }, severity, cx.now)
    })
}

/// For a date, a rule or a retention period. It does not cascade, keeps the lineage, and leaves manual backups alone.
pub fn purge(cx: &WriteContext, records: &[Record]) -> Result<()> {
    let system = Caller::system();
    let cx = &cx.acting_as(&system);
    records.iter().try_for_each(|record| cx.note_erased(&record.id))?;
    remove(cx, records, Action::Purge)
}

fn remove(cx: &WriteContext, records: &[Record], action: Action) -> Result<()> {
    audit::entry(action).log_change(cx, records)?;
    files::withdraw(cx, records)?;
    let mut people = BTreeSet::new();
    let mut sessions = BTreeSet::new();
    let mut in_review = BTreeSet::new();
    for (done, record) in records.iter().enumerate() {
        cx.progress().advance(records.len() + done, 2 * records.len())?;
        people.extend(people::formerly_in(cx.db, &record.id)?);
        people.extend(record.subjects.clone());
        sessions.extend(&record.session);
        for item in reviews::about(cx.db, &record.id)? {
            people.extend(item.terms.into_iter().flat_map(|terms| terms.subjects));
            in_review.insert(&record.project);
        }
        memories::delete(cx.db, record)?;
    }
    in_review
        .into_iter()
        .for_each(|project| cx.notify(Notice::Review { project: project.clone(), added: 0 }));
    for session in sessions {
        if sessions::delete_if_unused(cx.db, session)? {
            cx.note_erased(session)?;
        }
    }
    person::drop_unused(cx, &Vec::from_iter(people))
}
