//! One goal or memory of one agent.

use super::node::squared_length;
use crate::lanes::Lanes;
use crate::time::Nanos;

/// What a goal is on, and where. A measure reads no more of it, so this is kept apart.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Location {
    pub slot: u32,
    /// NaN for none.
    position: [f32; 3],
}

/// What else a look reads of a goal. The rest is with its [owner](super::owners::Owner).
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Goal {
    /// When it was last seen, heard or set, on the agent's clock. What was told can be from before that began.
    pub(super) sensed: Nanos,
    pub awareness: f32,
    /// Its [`Flag`]s, and above them its entry in its slot's list of owners.
    flags_and_link: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Seen = 1,
    /// The shared target under it has been removed. The goal is not known, and goes at the next tick unless that target is back.
    SetAside = 2,
    /// Its owner has a capacity that the game gave it.
    OwnCapacity = 4,
    /// It was not there at its agent's last look, so its owner has the time to count from.
    OwnTime = 8,
}

const FLAG_BITS: u32 = 4;

impl Location {
    #[inline]
    pub(super) fn new(slot: u32, position: [f32; 3]) -> Self {
        Self { slot, position }
    }

    #[inline]
    pub(super) fn nowhere(slot: u32) -> Self {
        Self::new(slot, [f32::NAN; 3])
    }

    #[inline]
    pub fn position(&self) -> Option<[f32; 3]> {
        (!self.position[0].is_nan()).then_some(self.position)
    }

    /// With no position, it stays where it is.
    #[inline]
    pub fn move_to(&mut self, position: Option<[f32; 3]>) {
        if let Some(position) = position {
            self.position = position;
        }
    }

    /// NaN if it has no position.
    #[inline(always)]
    pub fn squared_distance(&self, from: [f32; 3]) -> f32 {
        let [x, y, z] = self.position;
        squared_length([x - from[0], y - from[1], z - from[2]])
    }
}

impl Goal {
    /// One that has not begun to age.
    pub(super) const NEW: Self = Self {
        awareness: 1.0,
        sensed: Nanos::MIN,
        flags_and_link: 0,
    };

    #[inline(always)]
    pub fn has(&self, flag: Flag) -> bool {
        self.flags_and_link & flag as u32 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flag: Flag, is_on: bool) {
        self.flags_and_link =
            self.flags_and_link & !(flag as u32) | (flag as u32 * u32::from(is_on));
    }

    #[inline(always)]
    pub(super) fn link(&self) -> u32 {
        self.flags_and_link >> FLAG_BITS
    }

    #[inline(always)]
    pub(super) fn set_link(&mut self, link: u32) {
        assert!(
            link.leading_zeros() >= FLAG_BITS,
            "one kind has room for 268 million goals"
        );
        self.flags_and_link = (self.flags_and_link % (1 << FLAG_BITS)) | link << FLAG_BITS;
    }

    /// Whether it was in sight at its agent's last look, so that being in sight once more leaves its flags as they are.
    #[inline(always)]
    pub(super) fn is_watched(&self) -> bool {
        self.flags_and_link & (Flag::Seen as u32 | Flag::OwnTime as u32) == Flag::Seen as u32
    }

    /// Notes that its target is in sight.
    #[inline(always)]
    pub(super) fn notice(&mut self, gain: f32, clock: Nanos) {
        self.awareness = 1.0.lowered_to(self.awareness + gain.flushed());
        self.sensed = clock;
    }

    #[inline]
    pub fn is_aging(&self) -> bool {
        self.sensed != Nanos::MIN
    }

    #[inline]
    pub fn age(&self, clock: Nanos) -> Nanos {
        if self.is_aging() {
            clock - self.sensed
        } else {
            0
        }
    }

    /// For a goal of an agent whose brain has no memories of its kind.
    pub fn stop_aging(&mut self) {
        (self.sensed, self.awareness) = (Nanos::MIN, 1.0);
        self.set(Flag::Seen, false);
    }
}
