//! Keeps memory small and true: filing, contradictions, summaries, forgetting, and the nightly review.

pub mod chores;
pub mod clash;
pub mod filing;
pub mod forgetting;
mod likeness;
mod nightly;
pub mod overview;
pub mod pairs;
pub mod renaming;
pub mod summaries;
