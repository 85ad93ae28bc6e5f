use crate::ids::{PersonId, ProjectId};

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Hold,
    Refuse,
}

/// A text about certain people. The same words about somebody else are another statement.
pub struct Tombstone<'a> {
    pub project: &'a ProjectId,
    pub text: &'a str,
    pub subjects: &'a [PersonId],
}
