//! Everything that crosses the socket. No I/O happens here.

#[macro_use]
mod macros;
#[macro_use]
mod error;
#[macro_use]
mod method_table;

mod about;
mod agent;
mod audit;
mod backup;
pub mod days;
mod decode;
mod delivery;
pub mod errors;
mod event;
mod files;
mod firm;
mod gate;
mod housekeeping;
mod job;
pub mod limits;
mod memory;
mod methods;
mod office;
mod policy;
mod privacy;
mod project;
mod quality;
mod query;
mod review;
pub mod rpc;
pub mod schema;
mod service;
mod session;
mod tidy;
mod transfer;
pub mod typescript;

pub use about::*;
pub use agent::*;
pub use audit::*;
pub use backup::*;
pub use decode::decode;
pub use delivery::*;
pub use error::*;
pub use event::*;
pub use files::*;
pub use firm::*;
pub use gate::*;
pub use housekeeping::*;
pub use job::*;
pub use memory::*;
pub use method_table::*;
pub use methods::*;
pub use office::*;
pub use policy::*;
pub use privacy::*;
pub use project::*;
pub use quality::*;
pub use query::*;
pub use review::*;
pub use service::*;
pub use session::*;
pub use tidy::*;
pub use transfer::*;

pub type Time = chrono::DateTime<chrono::Utc>;

pub const PROTOCOL_VERSION: u32 = 1;

/// The `author` and `actor` of what the owner does.
pub const OWNER: &str = "owner";
/// The `actor` of what the service does on a timer.
pub const SYSTEM: &str = "system";
/// The `author` of what was imported.
pub const IMPORT: &str = "import";

/// For replies and stored values, which are plain data.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data can be written as JSON")
}
