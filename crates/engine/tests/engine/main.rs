//! What needs an injected clock, or more cases than a socket test has time for.

mod gate;
mod harness;
mod model;
mod time;
mod year;
