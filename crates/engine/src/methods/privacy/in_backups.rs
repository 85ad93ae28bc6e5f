//! A backup can hold what the store no longer does, such as a note that was since replaced or purged. So erasing a person
//! searches each of them too, while their names are still known.

use std::collections::BTreeSet;

use mempane_domain::{MemoryId, PersonId, SessionId, as_strings};
use mempane_protocol::{BackupKind, Holder, Link, Result};
use mempane_store::{ReadDb, files::scrub::each_backup, ledger, memories, people, sessions};

use crate::{
    context::{ReadContext, WriteContext},
    rules::subject::Subject,
};

#[derive(Default)]
pub struct BackupTraces {
    pub ids: BTreeSet<String>,
    /// Those of them that are memories or sessions which the store no longer has.
    pub only_there: BTreeSet<String>,
}

/// Their records in a backup: also those that were since merged into theirs, or dropped once nothing was about them.
fn records_of(cx: &ReadContext, backup: &ReadDb, subject: &Subject) -> Result<BTreeSet<PersonId>> {
    let mut records = BTreeSet::from_iter(subject.id.clone());
    for key in people::keys(cx.db, &subject.content) {
        for id in people::with_key(backup, key)? {
            let outside_ids = people::get(backup, &id)?
                .and_then(|then| then.external_id)
                .zip(subject.content.external_id.clone());
            let is_theirs = match people::merged_into(cx.db, &id)? {
                Some(kept) => Some(kept) == subject.id,
                None => outside_ids.is_none_or(|(then, now)| then == now),
            };
            records.extend((is_theirs && people::get(cx.db, &id)?.is_none()).then_some(id));
        }
    }
    Ok(records)
}

/// Of a memory that is in both. The store says whom its own texts are about, but a restore can have taken others away.
fn versions_only_in(cx: &ReadContext, backup: &ReadDb, id: &MemoryId) -> Result<Vec<String>> {
    let Some((now, then)) = memories::get(cx.db, id)?.zip(memories::get(backup, id)?) else {
        return Ok(vec![]);
    };
    let known = memories::versions(cx.db, &now)?;
    let mut versions = memories::versions(backup, &then)?;
    versions.retain(|version| known.iter().all(|own| own.content.text != version.content.text));
    Ok(versions.iter().map(|version| format!("{id}@{}", version.revision)).collect())
}

impl BackupTraces {
    pub fn find(
        cx: &ReadContext,
        subject: &Subject,
        is_erasing: bool,
        is_spared: &dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut found = Self::default();
        each_backup(
            cx.location(),
            |_| true,
            is_erasing,
            |file, backup| found.search(cx, (file.kind, backup), subject, is_spared),
        )?;
        Ok(found)
    }

    /// Puts them into the ledger.
    pub fn note(&self, cx: &WriteContext) -> Result<()> {
        self.ids.iter().try_for_each(|id| match id.starts_with("per_") {
            true => cx.note_erased_with_dependents(id),
            false => cx.note_erased(id),
        })
    }

    fn search(
        &mut self,
        cx: &ReadContext,
        (kind, backup): (BackupKind, &ReadDb),
        subject: &Subject,
        is_spared: &dyn Fn(&str) -> bool,
    ) -> Result<()> {
        let records = records_of(cx, backup, subject)?;
        let ids = if records.is_empty() { vec![None] } else { records.iter().cloned().map(Some).collect() };
        self.ids.extend(as_strings(&records));
        for id in ids {
            let findings = cx.in_backup(backup, |there| {
                Subject::new(there, id, subject.content.clone())?.findings(there)
            })?;
            for trace in
                findings.into_iter().filter(|finding| finding.is_theirs()).map(|finding| finding.trace)
            {
                if is_spared(&trace.id) {
                    continue;
                }
                let lives_on = memories::exists(cx.db, &MemoryId::new(&trace.id))?;
                self.ids.extend(versions_only_in(cx, backup, &MemoryId::new(&trace.id))?);
                if trace.link == Link::Tagged && lives_on {
                    continue;
                }
                // What an earlier erasure has yet to reach is not this one's to count.
                let is_scrubbed_anyway = kind != BackupKind::Manual && ledger::has(cx.db, &trace.id)?
                    || ledger::was_erased_by_hand(cx.db, &MemoryId::new(&trace.id))?;
                let is_only_there = !is_scrubbed_anyway
                    && match trace.holder {
                        Holder::Memory => !lives_on,
                        Holder::Session => sessions::get(cx.db, &SessionId::new(&trace.id))?.is_none(),
                        Holder::Revision | Holder::Review => false,
                    };
                let id = match memories::get(backup, &MemoryId::new(&trace.id))?.filter(|_| lives_on) {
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
