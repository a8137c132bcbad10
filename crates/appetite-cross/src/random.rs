//! The scripts' numbers. They are made from integers, so every CPU is given the same.

use appetite::internals::mix;

/// The numbers on which CPUs are likeliest to differ.
pub const AWKWARD: [f32; 21] = [
    f32::NAN,
    // Negative, signalling, and with a payload.
    f32::from_bits(0xff80_0123),
    f32::INFINITY,
    f32::NEG_INFINITY,
    0.0,
    -0.0,
    // The least subnormal, and the greatest with a minus sign.
    f32::from_bits(1),
    f32::from_bits(0x807f_ffff),
    f32::MIN_POSITIVE,
    appetite::internals::TINY,
    f32::MAX,
    f32::MIN,
    1.0,
    -1.0,
    1.0_f32.next_down(),
    0.5,
    2.0,
    -3.0,
    // Too large for a 32-bit integer.
    3e9,
    // `exp` of the first is all but infinite, and of the second subnormal.
    88.7,
    -100.0,
];

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = mix(self.0);
        self.0 % limit
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    /// From 0 to 1.
    pub fn share(&mut self) -> f32 {
        self.below(1 << 24) as f32 / 16_777_215.0
    }

    /// Mostly from 0 to 1, but sometimes any `f32`.
    pub fn value(&mut self) -> f32 {
        match self.below(10) {
            0 => self.pick(&AWKWARD),
            1 => f32::from_bits(self.below(1 << 32) as u32),
            2 => self.share() * 40.0 - 20.0,
            _ => self.share(),
        }
    }

    /// Some positions lie on a grid, so that distances tie.
    pub fn position(&mut self) -> [f32; 3] {
        match self.below(20) {
            0 => [-0.0, f32::from_bits(1), self.pick(&[0.0, 1e-20, 1e30])],
            1..5 => [0; 3].map(|_| self.below(4) as f32 * 10.0),
            _ => [0; 3].map(|_| self.share() * 40.0),
        }
    }
}
