//! The `review.*` methods.

pub mod decide;
pub mod list;
mod pair;
