use std::collections::{HashMap, VecDeque};

use mempane_domain::ActorId;
use mempane_protocol::{Result, Time, errors, limits};

/// Each agent's writes in the last minute, by second.
#[derive(Default)]
pub struct Throttle(HashMap<ActorId, VecDeque<(i64, usize)>>);

impl Throttle {
    pub fn admit(&mut self, agent: &ActorId, writes: usize, now: Time) -> Result<()> {
        let recent = self.0.entry(agent.clone()).or_default();
        let second = now.timestamp();
        // Seconds in the future are dropped too, in case the clock was set back.
        recent.retain(|(at, _)| (0..60).contains(&(second - at)));
        if recent.iter().map(|(_, count)| count).sum::<usize>() + writes > limits::WRITES_PER_MINUTE {
            return Err(errors::too_many_writes(limits::WRITES_PER_MINUTE));
        }
        match recent.back_mut() {
            Some((at, count)) if *at == second => *count += writes,
            _ => recent.push_back((second, writes)),
        }
        Ok(())
    }

    /// For a call that starts again.
    pub fn refund(&mut self, agent: &ActorId, writes: usize) {
        if let Some((_, count)) = self.0.get_mut(agent).and_then(VecDeque::back_mut) {
            *count = count.saturating_sub(writes);
        }
    }
}
