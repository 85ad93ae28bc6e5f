//! The `memory.*` methods, apart from recall and export.

pub mod bulk;
mod consequences;
pub mod correct;
pub mod details;
pub mod draft;
pub mod edit;
pub mod erase;
pub mod list;
pub mod quoted;
pub mod repeat;
pub mod undo;
pub mod write;
