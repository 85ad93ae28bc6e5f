//! The clients' own files: finding them, watching them, and their off switches. The engine reads and changes them.

pub mod finding;
pub mod switches;
pub mod transcripts;
pub mod watching;
