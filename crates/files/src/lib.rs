//! Other programs' files: where they are, and how to change one without harm. Nothing here knows a database.

pub mod disk;
pub mod places;
pub mod transcripts;

pub use places::{Belonging, Finder, Place};
