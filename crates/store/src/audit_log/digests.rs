//! The chain as another computer can follow it. The store's own is keyed; this one is SHA-256 over the exported lines.

use chrono::SecondsFormat;
use mempane_domain::from_micros;
use mempane_protocol::{ChainMark, Result, Time};
use sha2::{Digest, Sha256};

use super::chain::{self, AuditRow, COLUMNS};
use crate::db::{ReadDb, WriteDb};

/// The digest of the last row that was pruned.
const START: &str = "audit_start_digest";

/// The codes of the rows whose digests leave the computer, besides those of receipts.
pub const REPORTED: &str = "reported";
pub const ANSWERED: &str = "answered";

/// Officers hold digests of these bytes, so they never change.
pub fn line(row: &AuditRow) -> String {
    let line = serde_json::json!({
        "seq": row.seq,
        "at": from_micros(row.at).to_rfc3339_opts(SecondsFormat::Micros, true),
        "actor": row.actor,
        "action": row.action,
        "project": row.project,
        "session": row.session,
        "memories": row.memories,
        "codes": row.codes,
        "target": row.target,
    });
    line.to_string()
}

/// Whether the digest of the row in this line leaves the computer.
pub fn may_have_left(line: &str) -> bool {
    [r#""action":"receipt""#, r#""codes":"reported""#, r#""codes":"answered""#]
        .iter()
        .any(|sign| line.contains(sign))
}

pub fn link(previous: &ChainMark, seq: u64, line: &str) -> ChainMark {
    ChainMark {
        seq,
        digest: hex::encode(Sha256::new_with_prefix(&previous.digest).chain_update(line).finalize()),
    }
}

pub fn start(db: &ReadDb) -> Result<ChainMark> {
    Ok(ChainMark {
        seq: (chain::first_number(db)? - 1).max(0) as u64,
        digest: db.meta(START)?.unwrap_or_default(),
    })
}

/// Follows the rows after `from`, up to and including `last`. Returns the head, and before it the rows whose digests
/// have left the computer.
pub fn follow(db: &ReadDb, from: ChainMark, last: i64) -> Result<(Vec<ChainMark>, ChainMark)> {
    let sql = format!("SELECT {COLUMNS} FROM audit WHERE seq > ? AND seq <= ? ORDER BY seq");
    let (mut earlier, first) = (Vec::new(), from.seq as i64);
    let mut head = from;
    db.each(&sql, [first, last], AuditRow::read, |row| {
        let line = line(&row);
        head = link(&head, row.seq as u64, &line);
        earlier.extend(may_have_left(&line).then(|| head.clone()));
        Ok(())
    })?;
    earlier.pop_if(|mark| *mark == head);
    Ok((earlier, head))
}

/// Drops the rows from before `cutoff`. Both chains then start after them.
pub fn prune(db: &WriteDb, cutoff: Time) -> Result<()> {
    chain::prune(db, cutoff, |last| {
        let start = start(db)?;
        if last > start.seq as i64 { db.set_meta(START, follow(db, start, last)?.1.digest) } else { Ok(()) }
    })
}
