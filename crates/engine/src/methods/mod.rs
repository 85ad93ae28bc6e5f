//! A module for each group of methods.

pub mod about;
pub mod agent;
pub mod backup;
pub mod category;
pub mod evidence;
pub mod files;
pub mod firm;
pub mod gate;
pub mod hello;
pub mod housekeeping;
pub mod log;
pub mod memory;
pub mod model;
pub mod office;
pub mod opening;
mod parts;
pub mod privacy;
pub mod project;
pub mod recall;
pub mod review;
pub mod session;
pub mod settings;
pub mod signed_log;
pub mod transfer;
