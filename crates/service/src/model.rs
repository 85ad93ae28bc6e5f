//! The sentence model that is on.

use std::sync::Arc;

use mempane_model::Encoder;
use mempane_protocol::ModelStatus;

#[derive(Default)]
pub struct Model {
    pub status: ModelStatus,
    pub encoder: Option<Arc<Encoder>>,
    /// Rises with each choice, so that the thread of an earlier one ends.
    pub choice: u64,
}

impl Model {
    pub fn switch_off(&mut self) {
        *self = Self { choice: self.choice + 1, ..Default::default() };
    }
}
