//! The rules as tables: each case says how it differs from the usual world, and what follows.

mod lifetimes;
mod names;
mod scope;
mod world;
