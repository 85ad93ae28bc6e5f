//! Housekeeping that takes understanding, and so is handed to the connected model.

pub mod list;
pub mod propose;
