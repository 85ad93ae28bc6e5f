//! Finds audit rows by the ids in them, and counts how memories are used.

use std::collections::BTreeMap;

use mempane_domain::{ActorId, Directory};
use mempane_protocol::{Action, Result};

use super::{INDEXED_UP_TO, chain, search::Search};
use crate::db::{ReadDb, WriteDb};

/// Listing is browsing: it says nothing about whether a memory is useful.
const USES: [&str; 3] = ["memory.recall", "memory.profile", "memory.get"];

const ROWS_AT_A_TIME: u32 = 500;
/// A row can name a thousand memories.
const IDS_AT_A_TIME: usize = 2_000;

pub fn is_behind(db: &ReadDb) -> Result<bool> {
    Ok(db.meta(INDEXED_UP_TO)?.unwrap_or(0) < chain::last_number(db)?)
}

/// A short piece of the work. Returns whether more is waiting.
pub fn index_some(db: &WriteDb, directory: &Directory) -> Result<bool> {
    let from: i64 = db.meta(INDEXED_UP_TO)?.unwrap_or(0);
    let mut rows = Search::default().numbered(from + 1..i64::MAX).oldest(db, ROWS_AT_A_TIME)?;
    let mut ids = 0;
    rows.retain(|row| {
        let has_room = ids < IDS_AT_A_TIME;
        ids += if has_room { row.memories().count() } else { 0 };
        has_room
    });
    let is_auditor = |actor: &ActorId| {
        directory
            .agent(actor)
            .is_some_and(|agent| agent.content.grant.access == mempane_protocol::Access::Audit)
    };
    let mut mentions = Vec::new();
    let mut uses = BTreeMap::new();
    for row in &rows {
        let whole_row =
            [Some(row.actor.as_str()), row.project.as_deref(), row.session.as_deref(), row.target.as_deref()];
        mentions.extend(whole_row.into_iter().flatten().map(|id| (id, row.seq)));
        for (id, _) in row.memories() {
            mentions.push((id, row.seq));
            if row.action == Action::Read.as_str()
                && USES.contains(&row.codes.as_str())
                && !is_auditor(&row.actor)
            {
                let (count, last) = uses.entry(id).or_insert((0, 0));
                *count += 1;
                *last = row.at;
            }
        }
    }
    mentions.sort_unstable();
    for mention in mentions {
        db.run("INSERT OR IGNORE INTO mentions VALUES (?, ?)", mention)?;
    }
    for (id, (count, last)) in uses {
        db.run("UPDATE memories SET reads = reads + ?, last_read_at = ? WHERE id = ?", (count, last, id))?;
    }
    if let Some(last) = rows.last() {
        db.set_meta(INDEXED_UP_TO, last.seq)?;
    }
    is_behind(db)
}
