//! When housekeeping last did what, and what it still owes.

use mempane_domain::{from_micros, micros};
use mempane_protocol::{Result, Time};

use crate::db::{ReadDb, WriteDb};

const LIFETIMES_OWED: &str = "lifetimes_owed";
const RULES_OWED: &str = "rules_owed";

#[derive(Clone, Copy)]
pub enum Routine {
    NightlyReview,
    HourlySweep,
    OfferAboutOthers,
}

impl Routine {
    fn name(self) -> &'static str {
        match self {
            Self::NightlyReview => "last_nightly_review",
            Self::HourlySweep => "last_hourly_sweep",
            Self::OfferAboutOthers => "last_offer_about_others",
        }
    }
}

pub fn last_done(db: &ReadDb, routine: Routine) -> Result<Option<Time>> {
    Ok(db.meta(routine.name())?.map(from_micros))
}

pub fn note_done(db: &WriteDb, routine: Routine, now: Time) -> Result<()> {
    db.set_meta(routine.name(), micros(now))
}

/// Memories have arrived, by a migration or a restore, without their projects' rules being applied to them.
pub fn are_lifetimes_owed(db: &ReadDb) -> Result<bool> {
    Ok(db.meta(LIFETIMES_OWED)? == Some(true))
}

pub fn set_lifetimes_owed(db: &WriteDb, are_owed: bool) -> Result<()> {
    db.set_meta(LIFETIMES_OWED, are_owed)
}

/// Whether memories have arrived from a format without rules. It is true once.
pub fn take_rules_owed(db: &WriteDb) -> Result<bool> {
    Ok(db.run("DELETE FROM meta WHERE name = ?", [RULES_OWED])? > 0)
}

/// Whether Personal is from a format that gave it the topics of a code project. It is true once.
pub fn take_topics_owed(db: &WriteDb) -> Result<bool> {
    Ok(db.run("DELETE FROM meta WHERE name = 'topics_owed'", [])? > 0)
}
