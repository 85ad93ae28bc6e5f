//! Bringing memory in, and taking it out.

mod arrival;
pub mod batches;
mod destination;
pub mod export;
pub mod import;
mod marks;
mod since_last;
pub mod undo;
