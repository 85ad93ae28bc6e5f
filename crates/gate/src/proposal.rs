//! What the gate is asked about, and what it is told of the store.

use std::sync::Arc;

use mempane_domain::{Caller, Content, PersonContent, PersonId, ProjectRow, Reach, Record, Severity};
use mempane_protocol::{PersonRef, Time};

/// Whose write it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Submitter {
    /// The owner is the reviewer, so nothing that they type is held.
    Owner,
    Agent,
    Import,
    /// The owner brings their own store. What it had is not judged anew, but for what is never stored.
    Move,
}

/// What the gate needs to know of the import that brings a memory.
#[derive(Default)]
pub struct Arrival {
    /// The full path of its file.
    pub file: Option<String>,
    /// It comes with the restriction of a person whom it is about, so storing it serves nobody.
    pub is_restricted: bool,
    /// It waited for review where it came from.
    pub is_held: bool,
    /// Mempane guesses at its category and at contradictions.
    pub is_compared: bool,
}

impl Submitter {
    pub fn of(caller: &Caller) -> Self {
        if caller.is_owner() { Self::Owner } else { Self::Agent }
    }
}

/// What came of looking for a write's `quote` among the user's prompts.
#[derive(Default)]
pub enum Quoted {
    #[default]
    Nothing,
    NotTyped,
    /// Its whole sentences.
    Typed(String),
}

pub struct Proposal<'a> {
    pub submitter: Submitter,
    pub project: &'a Arc<ProjectRow>,
    pub content: Content,
    pub trust: u8,
    pub named: &'a [PersonRef],
    /// People that it is about without naming them here: those of its sources, or of the memory that it edits.
    pub carried: Vec<PersonId>,
    pub editing: Option<&'a Record>,
    pub supersedes: Vec<Record>,
    pub quoted: Quoted,
    pub arrival: Option<&'a Arrival>,
}

pub struct Facts<'a> {
    pub reach: Reach<'a>,
    pub now: Time,
    /// The records that the people whom it names had before.
    pub named_people: Vec<PersonContent>,
    pub precedents: Precedents,
}

/// What the store has that bears on a proposal. Only memories within the caller's grant are among it.
#[derive(Default)]
pub struct Precedents {
    /// The ids of all whom it is about, sorted.
    pub subjects: Vec<PersonId>,
    /// All of them are the user.
    pub is_about_user: bool,
    /// It names somebody who was erased, and whose name nobody else on record has.
    pub names_erased: bool,
    /// They say the same about the same people.
    pub twins: Vec<Record>,
    pub key_holders: Vec<Record>,
    /// The owner has erased, rejected or corrected away this text.
    pub buried: Option<Severity>,
}
