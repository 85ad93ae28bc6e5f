//! What undo needs to know about a change.

use mempane_protocol::{State, Time};

use super::review::ReviewRow;
use crate::{
    ids::{MemoryId, PersonId, ProjectId},
    time::Day,
};

/// Each field is undone as a whole, or not at all.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Standing {
    pub revision: u32,
    /// Its state, when it was retired, and its successor.
    pub place: (State, Option<Time>, Option<MemoryId>),
    pub paused: bool,
    pub pinned: bool,
    pub rule: bool,
    pub project: ProjectId,
    /// Whether it is confirmed, its trust, and its review date.
    pub trust: (bool, u8, Option<Time>),
    /// The date that somebody set, and whether that is firm.
    pub term: (Option<Time>, bool),
    pub used: (Time, Day),
    /// The running days on which it was written, and first seen to be over.
    pub countdown: (Day, Option<Day>),
    pub subjects: Vec<PersonId>,
    pub spared_until: Option<i64>,
    /// Without their project, which is the memory's.
    pub reviews: Vec<ReviewRow>,
}

/// The text of a proposal that was approved lives on as the difference between two revisions.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct ApprovedEdit {
    pub review: String,
    pub from: u32,
    pub to: u32,
}
