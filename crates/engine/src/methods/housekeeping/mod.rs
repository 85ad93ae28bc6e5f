//! Keeps memory small and true: summaries, forgetting, and the nightly review.

pub mod chores;
mod digest;
mod forgetting;
pub mod nightly;
pub mod overview;
pub mod summaries;
pub mod tidy;
