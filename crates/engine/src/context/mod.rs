//! What a method is handed: a `ReadContext`, which cannot change the store, or a `WriteContext`, which can.

mod attempt;
pub mod audit;
mod known_people;
mod read;
mod trail;
mod typed;
mod write;

pub use attempt::{Attempt, Committed, Host, Meaning, Prerequisite, Resident, Restart, Seat};
pub use read::ReadContext;
pub use trail::{Eraser, Notice, Trail, Visit};
pub use write::WriteContext;
