//! Who did what to which id, and when.

pub mod chain;
pub mod digests;
pub mod mentions;
mod search;

pub use chain::AuditRow;
pub use search::Search;

/// The last row that `mentions` has.
const INDEXED_UP_TO: &str = "mentions_up_to";
