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

/// Up to this many of an agent's values are kept in a list. Appending is far kinder to the cache than a map is.
const FEW: u32 = 8;

#[derive(Default)]
pub(crate) struct Fetched {
    agents: Map<u64, OfAgent>,
    /// Each value, with the place of its agent's value before it.
    listed: Vec<(Lazy, f32, u32)>,
    others: Map<Lazy, f32>,
}

#[derive(Clone, Copy, Default)]
struct OfAgent {
    /// The [bit](bit_of) of each target that it has asked about. So most targets need no look-up.
    targets: Bits,
    count: u32,
    last_listed: u32,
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
    pub fn fetch(&mut self, lazy: Lazy, last_set: impl FnOnce() -> f32) -> f32 {
        let Fetched {
            agents,
            listed,
            others,
        } = &mut *self.fetched;
        let agent = agents.entry(lazy.agent()).or_default();
        if let Some(value) = agent.find(lazy, listed, others) {
            return value;
        }
        let value = (self.ask)(lazy, last_set());
        if let Lazy::Field { target, .. } = lazy {
            agent.targets |= bit_of(target);
        }
        agent.count += 1;
        if agent.count > FEW {
            others.insert(lazy, value);
        } else {
            listed.push((lazy, value, agent.last_listed));
            agent.last_listed = listed.len() as u32 - 1;
        }
        value
    }
}

impl OfAgent {
    #[inline]
    fn find(
        &self,
        lazy: Lazy,
        listed: &[(Lazy, f32, u32)],
        others: &Map<Lazy, f32>,
    ) -> Option<f32> {
        if matches!(lazy, Lazy::Field { target, .. } if self.targets & bit_of(target) == 0) {
            return None;
        }
        let mut place = self.last_listed;
        for _ in 0..self.count.min(FEW) {
            let (key, value, earlier) = &listed[place as usize];
            if *key == lazy {
                return Some(*value);
            }
            place = *earlier;
        }
        (self.count > FEW).then(|| others.get(&lazy).copied())?
    }
}

impl Fetched {
    #[inline]
    pub fn get(&self, lazy: Lazy) -> Option<f32> {
        self.agents
            .get(&lazy.agent())?
            .find(lazy, &self.listed, &self.others)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.listed.len() + self.others.len()
    }

    /// Gives a test that is true of at least the targets whose fields an agent has fetched. `None` if there are none.
    #[inline]
    pub fn targets_of(&self, agent: u64) -> Option<impl Fn(u64) -> bool + use<>> {
        let bits = self
            .agents
            .get(&agent)
            .map(|it| it.targets)
            .filter(|&it| it != 0)?;
        Some(move |target| bits & bit_of(target) != 0)
    }

    pub fn clear(&mut self) {
        self.agents.clear();
        self.listed.clear();
        self.others.clear();
    }
}

#[inline]
fn bit_of(target: u64) -> Bits {
    1 << (target.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BLOCK.ilog2()))
}
