//! Mempane's queries, commands and jobs. It is synchronous, takes a clock, and can be called from many threads at once.
//!
//! Each module uses only those before it: `indexes`, `context`, `rules`, `transactions`, `methods`, `dispatch`, `engine`.

mod context;
mod dispatch;
mod engine;
mod events;
mod indexes;
mod jobs;
mod methods;
mod progress;
mod prompts;
mod rules;
mod throttle;
mod transactions;

pub use context::{Eraser, Host, Meaning};
pub use engine::{Answer, Engine, Notices, Occasion, Pauses, RequestsSource};
pub use mempane_domain::Caller;
pub use mempane_gate::inspect::credentials_in;
pub use mempane_search::{QueryVector, lookup::is_question};
pub use mempane_store::files::{
    backups::list as list_backups, give_up_reserve, opens_with, rekey, restore::replace_store,
    verify::inspect_file,
};
pub use methods::{
    files::manage::Sighting,
    model::Unencoded,
    transfer::import::{Import, WITHHELD_NAME},
};
pub use transactions::Clock;
