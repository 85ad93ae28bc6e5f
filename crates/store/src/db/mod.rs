//! Connections: one that writes, and a pool of those that read.

pub(crate) mod blanking;
mod columns;
mod failure;
mod open;
mod read;
mod readers;
mod write;

pub(crate) use columns::Columns;
pub(crate) use failure::failure;
pub use failure::lacks_room;
pub(crate) use open::{FORMAT, connect};
pub use read::ReadDb;
pub use readers::{Readers, Snapshot};
pub(crate) use write::Recording;
pub use write::{Durability, WriteDb};
