//! The game's sensor, and the lazy values that it has given in this tick.

use crate::hash::Map;
use crate::lanes::{BLOCK, Bits};

pub(crate) struct Senses<'a> {
    /// The sensor, which is also given the value that was last set.
    pub ask: &'a mut dyn FnMut(Lazy, f32) -> f32,
    pub fetched: &'a mut Fetched,
}

/// A lazy value of one agent, named by places in its brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lazy {
    Input {
        agent: u64,
        input: usize,
    },
    Field {
        agent: u64,
        kind: usize,
        field: usize,
        target: u64,
    },
}

#[derive(Default)]
pub(crate) struct Fetched {
    values: Map<Lazy, f32>,
    /// For each agent, the [bit](bit_of) of each target that it has asked about. So most targets need no look-up.
    targets: Map<u64, Bits>,
}

impl Lazy {
    pub fn agent(self) -> u64 {
        match self {
            Self::Input { agent, .. } | Self::Field { agent, .. } => agent,
        }
    }
}

impl Senses<'_> {
    /// Asks the sensor, unless it has been asked.
    #[inline]
    pub fn fetch(&mut self, lazy: Lazy, last_set: impl FnOnce() -> f32) {
        let Fetched { values, targets } = &mut *self.fetched;
        values.entry(lazy).or_insert_with(|| {
            if let Lazy::Field { agent, target, .. } = lazy {
                *targets.entry(agent).or_default() |= bit_of(target);
            }
            (self.ask)(lazy, last_set())
        });
    }
}

impl Fetched {
    #[inline]
    pub fn get(&self, lazy: Lazy) -> Option<f32> {
        self.values.get(&lazy).copied()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Gives a test that is true of at least the targets whose fields an agent has fetched. `None` if there are none.
    #[inline]
    pub fn targets_of(&self, agent: u64) -> Option<impl Fn(u64) -> bool + use<>> {
        let bits = *self.targets.get(&agent)?;
        Some(move |target| bits & bit_of(target) != 0)
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.targets.clear();
    }
}

#[inline]
fn bit_of(target: u64) -> Bits {
    1 << (target.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BLOCK.ilog2()))
}
