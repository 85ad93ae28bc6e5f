//! What is relevant, what is alike, and what disagrees. It works on an index in memory, and knows no store.

mod candidates;
pub mod contradictions;
mod dates;
mod index;
mod languages;
pub mod likeness;
pub mod lives;
pub mod lookup;
mod matching;
mod meaning;
pub mod plans;
pub mod rank;
mod synonyms;
mod terms;
pub mod topics;
mod typos;

pub use candidates::Candidates;
pub use index::ProjectIndex;
pub use meaning::QueryVector;
pub use terms::SearchTerms;
