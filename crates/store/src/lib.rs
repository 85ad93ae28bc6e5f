//! One encrypted SQLite file, and the files beside it. All SQL is here, with a module for each group of tables.
//! What changes a row takes a `WriteDb`, and what stores a text takes it as `Screened`.

pub mod agents;
pub mod audit_log;
pub mod checks;
pub mod contents;
mod db;
pub mod directory;
pub mod files;
pub mod firm;
pub mod firm_requests;
pub mod idempotency;
mod ids;
pub mod imports;
pub mod ledger;
pub mod lineage;
pub mod managed;
pub mod memories;
pub mod office;
pub mod own_keys;
pub mod people;
pub mod projects;
pub mod receipts;
pub mod renamings;
pub mod requests;
pub mod reviews;
mod rows;
pub mod rulings;
pub mod running_days;
pub mod scans;
pub mod session_entries;
pub mod sessions;
pub mod settings;
pub mod steps;
pub mod tombstones;
pub mod upkeep;
pub mod vectors;

pub use db::{Durability, ReadDb, Readers, Snapshot, WriteDb, lacks_room};
pub use ids::{new_id, random_hex};
