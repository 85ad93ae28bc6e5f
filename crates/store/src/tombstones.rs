//! Keyed hashes of what the owner rejected, erased or corrected away, so that it does not come back unseen.

use chrono::TimeDelta;
use mempane_domain::{Hash, Severity, Tombstone, micros, text};
use mempane_protocol::{Result, Time};

use crate::{
    db::{ReadDb, WriteDb},
    people, projects,
};

const LIFETIME: TimeDelta = TimeDelta::days(365);
const ABOUT_ANYONE: &[u8] = b"anyone";
const ABOUT_NOBODY: &[u8] = b"nobody";

/// People are hashed by their names and outside ids, which outlast their record here.
fn hashes(db: &ReadDb, tombstone: &Tombstone, markers: &[&[u8]]) -> Result<Vec<Hash>> {
    let text = text::canonical(tombstone.text);
    let text = text.trim_end_matches(['.', '!', ' ']);
    let hash =
        |about: &[u8]| db.secret.hash("tombstone", &[tombstone.project.as_bytes(), text.as_bytes(), about]);
    let mut hashes: Vec<_> = markers.iter().map(|marker| hash(marker)).collect();
    for person in tombstone.subjects {
        let keys = people::keys(db, &people::get(db, person)?.unwrap_or_default());
        hashes.extend(keys.iter().map(|key| hash(key)));
    }
    Ok(hashes)
}

fn sought(db: &ReadDb, tombstone: &Tombstone) -> Result<Vec<Hash>> {
    let markers: &[_] =
        if tombstone.subjects.is_empty() { &[ABOUT_ANYONE, ABOUT_NOBODY] } else { &[ABOUT_ANYONE] };
    let mut sought = hashes(db, tombstone, markers)?;
    for project in &projects::former_ids(db, tombstone.project)? {
        sought.extend(hashes(db, &Tombstone { project, ..*tombstone }, markers)?);
    }
    Ok(sought)
}

pub fn bury(db: &WriteDb, tombstone: &Tombstone, severity: Severity, now: Time) -> Result<()> {
    let marker = if tombstone.subjects.is_empty() { ABOUT_ANYONE } else { ABOUT_NOBODY };
    for hash in hashes(db, tombstone, &[marker])? {
        db.run(
            "INSERT INTO tombstones VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET refuse = refuse OR ?3, until = ?4",
            (hash, tombstone.project, severity == Severity::Refuse, micros(now + LIFETIME)),
        )?;
    }
    Ok(())
}

pub fn buried(db: &ReadDb, tombstone: &Tombstone, now: Time) -> Result<Option<Severity>> {
    let mut severity = None;
    for hash in sought(db, tombstone)? {
        match db.value("SELECT refuse FROM tombstones WHERE hash = ? AND until > ?", (hash, micros(now)))? {
            Some(true) => return Ok(Some(Severity::Refuse)),
            Some(false) => severity = Some(Severity::Hold),
            None => {}
        }
    }
    Ok(severity)
}

/// The owner has accepted it after all.
pub fn unbury(db: &WriteDb, tombstone: &Tombstone) -> Result<()> {
    for hash in sought(db, tombstone)? {
        db.run("DELETE FROM tombstones WHERE hash = ? AND NOT refuse", [hash])?;
    }
    Ok(())
}

pub fn drop_lapsed(db: &WriteDb, now: Time) -> Result<()> {
    db.run("DELETE FROM tombstones WHERE until <= ?", [micros(now)]).map(drop)
}
