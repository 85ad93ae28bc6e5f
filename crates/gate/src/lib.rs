//! May this be stored? The answer depends on the arguments alone. The store takes text only as `Screened`, which
//! nothing but `judge` makes.

mod checks;
mod claims;
mod fields;
pub mod inspect;
pub mod judge;
mod label;
mod proposal;
pub mod quote;

pub use checks::steering;
pub use claims::check_claims;
pub use fields::Fields;
pub use judge::{Cleared, Screened, Verdict};
pub use label::{Label, Text};
pub use proposal::{Arrival, Facts, Precedents, Proposal, Quoted, Submitter};
