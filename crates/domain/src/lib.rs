//! What Mempane keeps, and the rules about it that need no store: lifetimes, sources, names, and who may see what.

mod caller;
pub mod countdown;
mod directory;
mod ids;
mod labels;
pub mod lifetime;
mod metadata;
pub mod names;
mod reach;
mod records;
mod scope;
mod secret;
pub mod source;
pub mod text;
mod time;

pub use caller::Caller;
pub use directory::{AllowedValues, Directory};
pub use ids::{ActorId, MemoryId, PersonId, ProjectId, SessionId, as_ids, as_strings};
pub use labels::{distinct, is_among, is_same_label, tidy, tidy_all};
pub use metadata::{Attributes, Base, Labels, Metadata, NEVER, digest};
pub use reach::Reach;
pub use records::*;
pub use scope::{Purview, Scope, Stance, Visible};
pub use secret::{Hash, Secret};
pub use time::{Day, from_micros, micros, start_of_running_day};
