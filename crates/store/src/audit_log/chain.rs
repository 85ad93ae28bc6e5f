//! Each row's keyed hash covers the row before it. Two sealed marks fix where the chain starts and ends, so that
//! cutting off either end shows too.

use mempane_domain::{ActorId, Hash, ProjectId, SessionId, micros};
use mempane_protocol::{AuditVerified, Result, Time};
use rusqlite::params;

use crate::db::{ReadDb, WriteDb};

const START: &str = "audit_start";
const END: &str = "audit_end";
pub(crate) const COLUMNS: &str = "seq, at, actor, action, project, session, memories, codes, target";

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct AuditRow {
    pub seq: i64,
    pub at: i64,
    pub actor: ActorId,
    pub action: String,
    pub project: Option<ProjectId>,
    pub session: Option<SessionId>,
    pub memories: String,
    pub codes: String,
    pub target: Option<String>,
}

impl AuditRow {
    pub(crate) fn read(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        Ok(Self {
            seq: row.get(0)?,
            at: row.get(1)?,
            actor: row.get(2)?,
            action: row.get(3)?,
            project: row.get(4)?,
            session: row.get(5)?,
            memories: row.get(6)?,
            codes: row.get(7)?,
            target: row.get(8)?,
        })
    }

    /// Each id with its revision.
    pub fn memories(&self) -> impl Iterator<Item = (&str, u32)> {
        let pairs = self.memories.split(' ').filter_map(|pair| pair.split_once('@'));
        pairs.map(|(id, revision)| (id, revision.parse().unwrap_or(0)))
    }

    fn mac(&self, db: &ReadDb, previous: &[u8]) -> Hash {
        let optional = [self.project.as_deref(), self.session.as_deref(), self.target.as_deref()]
            .map(|id| id.unwrap_or("\0").as_bytes());
        let required = [self.actor.as_str(), &self.action, &self.memories, &self.codes].map(str::as_bytes);
        let place = [previous, &self.seq.to_le_bytes(), &self.at.to_le_bytes()];
        db.secret.hash("audit row", &[&place[..], &required, &optional].concat())
    }
}

/// The row before the first, or the last row.
#[derive(Default, PartialEq)]
struct Mark {
    seq: i64,
    mac: Vec<u8>,
}

impl Mark {
    fn seal(&self, db: &ReadDb, name: &'static str) -> Vec<u8> {
        let seq = self.seq.to_le_bytes();
        [&seq[..], &db.secret.hash(name, &[&seq[..], &self.mac]), &self.mac].concat()
    }

    /// `None` if it is missing or was changed.
    fn load(db: &ReadDb, name: &'static str) -> Result<Option<Self>> {
        Ok(db.meta::<Vec<u8>>(name)?.and_then(|sealed| {
            let mark =
                Self { seq: i64::from_le_bytes(*sealed.first_chunk()?), mac: sealed.get(24..)?.into() };
            (mark.seal(db, name) == sealed).then_some(mark)
        }))
    }

    fn save(&self, db: &WriteDb, name: &'static str) -> Result<()> {
        db.set_meta(name, self.seal(db, name))
    }
}

pub fn begin(db: &WriteDb) -> Result<()> {
    [START, END].into_iter().try_for_each(|name| Mark::default().save(db, name))
}

/// The rows get their numbers here.
pub fn append(db: &WriteDb, rows: Vec<AuditRow>) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    // Work goes on after tampering, and the break stays visible: the next row links to nothing.
    let mut end = Mark::load(db, END)?.unwrap_or_default();
    end.seq = end.seq.max(last_number(db)?);
    for mut row in rows {
        row.seq = end.seq + 1;
        let mac = row.mac(db, &end.mac);
        db.run(
            "INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                row.seq,
                row.at,
                row.actor,
                row.action,
                row.project,
                row.session,
                row.memories,
                row.codes,
                row.target,
                mac
            ],
        )?;
        end = Mark { seq: row.seq, mac: mac.into() };
    }
    end.save(db, END)
}

pub fn first_number(db: &ReadDb) -> Result<i64> {
    Ok(db.value("SELECT min(seq) FROM audit", [])?.unwrap_or(0))
}

pub fn last_number(db: &ReadDb) -> Result<i64> {
    Ok(db.value("SELECT max(seq) FROM audit", [])?.unwrap_or(0))
}

/// Follows the chain up to and including `last`. Returns how far it holds, and whether that is all the way.
fn follow(db: &ReadDb, last: i64) -> Result<(Mark, bool)> {
    let start = Mark::load(db, START)?;
    let mut intact = start.is_some();
    let mut mark = start.unwrap_or_default();
    db.each(
        &format!("SELECT {COLUMNS}, mac FROM audit WHERE seq <= ? ORDER BY seq"),
        [last],
        |row| Ok(AuditRow::read(row).ok().zip(row.get::<_, Vec<u8>>(9).ok())),
        |found| {
            match found
                .filter(|(row, mac)| intact && row.seq == mark.seq + 1 && *mac == row.mac(db, &mark.mac))
            {
                Some((row, mac)) => mark = Mark { seq: row.seq, mac },
                None => intact = false,
            }
            Ok(())
        },
    )?;
    Ok((mark, intact))
}

pub fn verify(db: &ReadDb) -> Result<AuditVerified> {
    let (reached, intact) = follow(db, i64::MAX)?;
    let ok = intact && Mark::load(db, END)?.as_ref() == Some(&reached);
    let entries = db.count("SELECT count(*) FROM audit", [])?.into();
    Ok(AuditVerified { ok, entries, broken_at: (!ok).then_some(reached.seq as u64 + 1) })
}

/// Drops the rows from before `cutoff`, once `before` has seen the last one's number. It never prunes past a break,
/// which would hide it.
pub(super) fn prune(db: &WriteDb, cutoff: Time, before: impl FnOnce(i64) -> Result<()>) -> Result<()> {
    let first_kept: Option<i64> =
        db.value("SELECT seq FROM audit WHERE at >= ? ORDER BY seq LIMIT 1", [micros(cutoff)])?;
    let (start, _) = follow(db, first_kept.map_or(i64::MAX, |seq| seq - 1))?;
    before(start.seq)?;
    if db.run("DELETE FROM audit WHERE seq BETWEEN 1 AND ?", [start.seq])? > 0 {
        db.run("DELETE FROM mentions WHERE seq <= ?", [start.seq])?;
        start.save(db, START)?;
    }
    Ok(())
}
