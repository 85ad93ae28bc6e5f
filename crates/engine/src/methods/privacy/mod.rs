//! The privacy officer's desk.

pub mod access;
pub mod erase;
pub mod findings;
mod in_backups;
mod mask;
mod page;
pub mod receipts;
pub mod records;
mod report_page;
pub mod requests;
pub mod rulings;
