//! The privacy officer's desk.

pub mod access;
pub mod erase;
pub mod findings;
mod in_backups;
mod mask;
pub mod page;
pub mod processing;
pub mod receipts;
pub mod records;
pub mod report_page;
pub mod requests;
pub mod rulings;
