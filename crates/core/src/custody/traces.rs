//! A backup can hold what the store no longer does, such as a note that was since replaced or purged. So erasing a person
//! searches each of them too, while their names are still known.

use std::collections::BTreeSet;

use mempane_protocol::{BackupKind, Holder, Link, Result};

use super::scrub::each_backup;
use crate::{
    erasure,
    op::{Op, Shared},
    privacy::traces::Subject,
    store::{Db, memories, people, sessions},
};

#[derive(Default)]
pub struct BackupTraces {
    pub ids: BTreeSet<String>,
    /// Those of them that are memories or sessions which the store no longer has.
    pub only_there: BTreeSet<String>,
}

/// Their records in a backup: also those that were since merged into theirs, or dropped once nothing was about them.
fn records_of(op: &Op, backup: &Db, subject: &Subject) -> Result<BTreeSet<String>> {
    let mut records = BTreeSet::from_iter(subject.id.clone());
    for key in subject.content.keys(op.db) {
        for id in people::with_key(backup, key)? {
            let outside_ids = people::get(backup, &id)?
                .and_then(|then| then.external_id)
                .zip(subject.content.external_id.clone());
            let is_theirs = match op.db.value::<String>("SELECT kept FROM merges WHERE gone = ?", [&id])? {
                Some(kept) => Some(kept) == subject.id,
                None => outside_ids.is_none_or(|(then, now)| then == now),
            };
            records.extend((is_theirs && people::get(op.db, &id)?.is_none()).then_some(id));
        }
    }
    Ok(records)
}

impl BackupTraces {
    pub fn find(
        op: &Op,
        subject: &Subject,
        is_erasing: bool,
        is_spared: &dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut found = Self::default();
        each_backup(
            &op.shared.custody,
            |_| true,
            is_erasing,
            |file, backup| found.search(op, (file.kind, backup), subject, is_spared),
        )?;
        Ok(found)
    }

    /// Puts them into the ledger.
    pub fn note(&self, op: &Op) -> Result<()> {
        self.ids.iter().try_for_each(|id| match id.starts_with("per_") {
            true => erasure::note_erased_with_dependents(op, id),
            false => erasure::note_erased(op, id),
        })
    }

    fn search(
        &mut self,
        op: &Op,
        (kind, backup): (BackupKind, &Db),
        subject: &Subject,
        is_spared: &dyn Fn(&str) -> bool,
    ) -> Result<()> {
        let (there, records) =
            (Op { db: backup, shared: &Shared::default(), ..*op }, records_of(op, backup, subject)?);
        let ids = if records.is_empty() { vec![None] } else { records.iter().cloned().map(Some).collect() };
        self.ids.extend(records);
        for id in ids {
            for trace in Subject::new(&there, id, subject.content.clone())?.traces(&there, false)? {
                let lives_on = memories::get(op.db, &trace.id)?.is_some();
                if trace.link == Link::Weak
                    || is_spared(&trace.id)
                    || (trace.link == Link::Tagged && lives_on)
                {
                    continue;
                }
                // What an earlier erasure has yet to reach is not this one's to count.
                let is_scrubbed_anyway = kind != BackupKind::Manual
                    && op.db.exists("SELECT 1 FROM ledger WHERE id = ?", [&trace.id])?
                    || crate::store::ledger::was_erased_by_hand(op.db, &trace.id)?;
                let is_only_there = !is_scrubbed_anyway
                    && match trace.holder {
                        Holder::Memory => !lives_on,
                        Holder::Session => sessions::get(op.db, &trace.id)?.is_none(),
                        Holder::Revision | Holder::Review => false,
                    };
                let id = match memories::get(backup, &trace.id)?.filter(|_| lives_on) {
                    // With another text.
                    Some(then) => format!("{}@{}", then.id, then.revision),
                    None => trace.id,
                };
                self.only_there.extend(is_only_there.then(|| id.clone()));
                self.ids.insert(id);
            }
        }
        Ok(())
    }
}

/// How many of a project's memories only a manual backup still has. A reset takes those too.
pub fn only_in_backups(op: &Op, project: &str) -> Result<u32> {
    let mut found = BTreeSet::new();
    each_backup(
        &op.shared.custody,
        |backup| backup.kind == BackupKind::Manual,
        false,
        |_, backup| {
            for id in backup.column::<String>("SELECT id FROM memories WHERE project = ?", [project])? {
                let is_accounted_for = op.db.exists("SELECT 1 FROM memories WHERE id = ?", [&id])?
                    || crate::store::ledger::was_erased_by_hand(op.db, &id)?;
                found.extend((!is_accounted_for).then_some(id));
            }
            Ok(())
        },
    )?;
    Ok(found.len() as u32)
}
