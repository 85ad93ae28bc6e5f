//! What several groups of methods build on.

pub mod admission;
pub mod erasure;
pub mod filing;
pub mod filter;
pub mod keys;
pub mod moving;
pub mod orders;
mod origin;
pub mod outcome;
pub mod paging;
pub mod pairs;
mod paths;
pub mod person;
pub mod present;
pub mod proposal;
pub mod queue;
pub mod readers;
pub mod reschedule;
pub mod restrictions;
pub mod schedule;
pub mod screening;
pub mod select;
pub mod sources;
mod staleness;
pub mod standing;
pub mod traces;
pub mod user;
