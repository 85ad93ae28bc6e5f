//! What else must go with it? Deleting a row blanks its text, its revisions and its review items (see
//! `store::contents`); this module decides which rows those are.

mod in_parts;
pub mod request;

use mempane_protocol::{Action, Erased, ErasureDetails, Error, OWNER, Result};

use crate::{
    Caller, audit,
    events::Notice,
    memory::present,
    op::Op,
    store::{
        ledger, lineage,
        memories::{self, Record},
        steps,
        tombstones::Severity,
    },
};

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
    purged: Vec<String>,
}

impl Plan {
    pub fn new(op: &Op, mut records: Vec<Record>) -> Result<Self> {
        let (selected, mut purged) = (records.len(), Vec::new());
        let roots: Vec<_> = records.iter().map(|record| record.id.clone()).collect();
        for id in lineage::descendant_ids(op.db, &roots)? {
            match memories::get(op.db, &id)? {
                Some(record) => records.push(record),
                None => purged.push(id),
            }
        }
        Ok(Self { records, selected, besides: vec![], sessions: 0, purged })
    }

    pub fn ids(&self) -> Vec<String> {
        self.records.iter().map(|record| record.id.clone()).collect()
    }

    /// The reply for this plan. With `expect`, fails unless the plan is still the one that was previewed.
    pub fn reply(&self, op: &Op, dry_run: bool, expect: Option<&str>) -> Result<Erased> {
        let mut sorted = [self.ids(), self.besides.clone()].concat();
        sorted.sort();
        let preview = hex::encode(op.db.secret.hash("erasure preview", &sorted));
        if expect.is_some_and(|expected| expected != preview) {
            return Err(Error::conflict(
                "What would be erased has changed since the preview. Preview it again.",
            ));
        }
        Ok(Erased {
            erased: self.records.len() as u32,
            ids: self.ids(),
            sessions: Some(self.sessions).filter(|count| *count > 0),
            preview: dry_run.then_some(preview),
            details: (dry_run && op.is_owner()).then(|| self.details(op)).transpose()?,
            files: op.is_owner().then(|| self.files(op)).transpose()?.filter(|files| !files.is_empty()),
            ..Default::default()
        })
    }

    fn files(&self, op: &Op) -> Result<Vec<String>> {
        let mut origins = std::collections::HashSet::new();
        let imported = self.records.iter().filter(|record| record.batch.is_some());
        let distinct = imported.filter(|record| {
            origins.insert((&record.batch, record.content.source.r#ref.as_deref().map(crate::source::origin)))
        });
        let files =
            distinct.filter_map(|record| crate::transfer::batches::source_file(op, record).transpose());
        Ok(crate::memory::tidy_all(files.collect::<Result<_>>()?))
    }

    pub fn details(&self, op: &Op) -> Result<ErasureDetails> {
        let (selected, derived) = self.records.split_at(self.selected.min(self.records.len()));
        let ids = [crate::store::json(&self.ids())];
        let count = |table: &str| {
            op.db.count(
                &format!("SELECT count(*) FROM {table} WHERE memory IN (SELECT value FROM json_each(?))"),
                [&ids[0]],
            )
        };
        Ok(ErasureDetails {
            selected: selected.iter().take(PREVIEWED).map(present::mention).collect(),
            derived: derived.iter().take(PREVIEWED).map(present::mention).collect(),
            derived_count: derived.len() as u32,
            replaced_count: 0,
            revisions: count("revisions")?,
            review_items: count("reviews")?,
        })
    }

    /// With a severity, the texts do not come back unseen.
    pub fn execute(&self, op: &Op, severity: Option<Severity>) -> Result<()> {
        for record in &self.records {
            if let Some(severity) = severity {
                let earlier = if record.revision > 1 { memories::versions(op.db, record)? } else { vec![] };
                for text in earlier.iter().map(|version| &version.content.text).chain([&record.content.text])
                {
                    crate::store::tombstones::Statement { text, ..record.statement() }
                        .bury(op.db, severity, op.now)?;
                }
            }
        }
        for id in self.records.iter().map(|record| &record.id).chain(&self.purged) {
            lineage::unlink(op.db, id)?;
        }
        // A manual backup may still have what was purged from the store.
        for id in self.records.iter().map(|record| &record.id).chain(&self.purged) {
            note_erased_with_dependents(op, id)?;
        }
        remove(op, &self.records, Action::Erase)
    }
}

/// For a date, a rule or a retention period. It does not cascade, keeps the lineage, and leaves manual backups alone.
pub fn purge(op: &Op, records: &[Record]) -> Result<()> {
    let system = Caller::system();
    let op = &op.acting_as(&system);
    records.iter().try_for_each(|record| note_erased(op, &record.id))?;
    remove(op, records, Action::Purge)
}

fn remove(op: &Op, records: &[Record], action: Action) -> Result<()> {
    audit::entry(action).log_change(op, records)?;
    let (mut people, mut sessions, mut projects) = (Vec::new(), Vec::new(), Vec::new());
    for record in records {
        steps::rule_out_undo(op.db);
        people.extend(op.db.column("SELECT person FROM former_subjects WHERE memory = ?", [&record.id])?);
        for item in crate::store::reviews::about(op.db, &record.id)? {
            people.extend(item.terms.into_iter().flat_map(|terms| terms.subjects));
            projects.push(&record.project);
        }
        let close_the_gap =
            "UPDATE memories SET superseded_by = (SELECT superseded_by FROM memories WHERE id = ?1)
                             WHERE superseded_by = ?1";
        op.db.run(close_the_gap, [&record.id])?;
        op.db.run("DELETE FROM memories WHERE n = ?", [record.n])?;
        op.shared.log_holds_erased.set(true);
        people.extend_from_slice(&record.subjects);
        sessions.extend(&record.session);
    }
    projects.dedup();
    projects.into_iter().for_each(|project| op.notify(Notice::Review { project: project.clone(), added: 0 }));
    sessions.sort();
    sessions.dedup();
    for session in sessions {
        let unused =
            "DELETE FROM sessions WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM memories WHERE session = ?1)
                      AND NOT EXISTS (SELECT 1 FROM session_entries WHERE session = ?1)";
        if op.db.run(unused, [session])? > 0 {
            note_erased(op, session)?;
        }
    }
    people.sort();
    people.dedup();
    drop_unused_people(op, &people)
}

/// Its text is to go from the write-ahead log and from backups too.
pub fn note_erased(op: &Op, id: &str) -> Result<()> {
    note(op, id, false)
}

/// From backups, what derives from the memory or is about the person goes too.
pub fn note_erased_with_dependents(op: &Op, id: &str) -> Result<()> {
    note(op, id, true)
}

fn note(op: &Op, id: &str, cascades: bool) -> Result<()> {
    op.shared.log_holds_erased.set(true);
    ledger::add(op.db, &ledger::Entry { id: id.into(), cascades, ordered: op.caller.actor == OWNER })
}

/// A name is not kept once nothing is about that person.
pub fn drop_unused_people(op: &Op, people: &[String]) -> Result<()> {
    let unused = "DELETE FROM people WHERE id = ?1 AND NOT kept
                  AND NOT EXISTS (SELECT 1 FROM subjects WHERE person = ?1)
                  AND NOT EXISTS (SELECT 1 FROM former_subjects WHERE person = ?1)
        AND NOT EXISTS (SELECT 1 FROM sessions WHERE person = ?1)
                  AND NOT EXISTS (SELECT 1 FROM reviews WHERE instr(terms, ?1))";
    for person in people {
        if op.db.run(unused, [person])? > 0 {
            note_erased(op, person)?;
        }
    }
    Ok(())
}
