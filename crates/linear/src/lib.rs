//! The weights of a linear model, by the names of its features.

use std::hash::BuildHasher;

use foldhash::HashMap;

pub const BIAS: &str = "(bias)";

/// Stands for a feature's name.
pub fn key(feature: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(feature)
}

pub struct Weights(HashMap<u64, f32>);

impl Weights {
    /// From rows of a feature, a tab and its weight, as `crates/training` prints them.
    pub fn parse(table: &str) -> Self {
        let rows = table.lines().filter_map(|row| row.split_once('\t'));
        Self(rows.filter_map(|(feature, weight)| Some((key(feature), weight.parse().ok()?))).collect())
    }

    pub fn of(&self, key: u64) -> f32 {
        self.0.get(&key).copied().unwrap_or(0.0)
    }

    pub fn bias(&self) -> f32 {
        self.of(key(BIAS))
    }
}
