//! Sets a client up for Mempane, takes that out again, and says what the client's model gets.

mod change;
mod clients;
mod connecting;
mod connector;
mod edit;
mod entries;
mod inspect;
mod setting;
pub mod shell;
mod switches;
pub mod tools;

pub use change::{Change, FileChange};
pub use clients::{CLIENTS, Client, Moment, Options, Product};
pub use connecting::Call;
pub use connector::{Connector, InstalledHook, Standing};
pub use inspect::Obstacles;
pub use switches::{Paused, ProjectFolder};
