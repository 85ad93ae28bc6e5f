//! Managed files. `sync` brings one file and its memories to agree: `follow` takes in what changed in it, and
//! `rules::files::lead` plans what the owner's decisions change.

pub mod discover;
mod follow;
mod intake;
pub mod list;
pub mod manage;
mod matching;
pub mod requests;
pub mod restoring;
pub mod sync;
