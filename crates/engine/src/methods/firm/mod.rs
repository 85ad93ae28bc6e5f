//! An employee's computer in a firm: the policy, the status report, and the officer's requests.

pub mod answer;
mod findings;
pub mod policy;
pub mod requests;
pub mod status;

pub use findings::{rule, show};
