//! Who did what to which id, and when.

pub mod chain;
pub mod mentions;
mod search;

pub use chain::AuditRow;
pub use search::Search;
