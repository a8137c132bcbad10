//! What the game sets about ticks, and what it can learn about them.

use godot::classes::Os;
use godot::obj::Singleton;
use std::cell::Cell;
use std::time::Duration;

pub struct Settings {
    pub auto_tick: Cell<bool>,
    /// 0 is no limit.
    pub budget: Cell<u32>,
    pub seed: Cell<u64>,
    pub hot_reload: Cell<bool>,
}

/// Figures of the last tick.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub agents: usize,
    pub turns: usize,
    pub sensed: usize,
    /// The sum of all ticks' lengths so far.
    pub time: Duration,
    pub tick: Duration,
    /// The part of `tick` that the crowd took to choose.
    pub decide: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            auto_tick: Cell::new(true),
            budget: Cell::new(0),
            seed: Cell::new(0),
            hot_reload: Cell::new(Os::singleton().has_feature("editor")),
        }
    }
}
