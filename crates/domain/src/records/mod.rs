//! The rows of the store. A type that ends in `Content` is the text of its row, which must pass the gate.

mod agent;
mod file;
mod firm;
mod import;
mod memory;
mod person;
mod project;
mod review;
mod session;
mod step;
mod tombstone;

pub use agent::*;
pub use file::*;
pub use firm::*;
pub use import::*;
pub use memory::*;
pub use person::*;
pub use project::*;
pub use review::*;
pub use session::*;
pub use step::*;
pub use tombstone::*;
