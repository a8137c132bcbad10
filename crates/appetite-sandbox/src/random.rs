//! Seeded random numbers that will never change with a dependency's version.

use appetite::internals::mix;
use std::ops::RangeInclusive;

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The same seed gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A number drawn evenly from a range.
    pub fn within(&mut self, range: RangeInclusive<f32>) -> f32 {
        // The width of a range need not fit an `f32`.
        let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
        let fraction = (self.bits() >> 40) as f64 / f64::from(1 << 24);
        (low + (high - low) * fraction) as f32
    }

    /// A point drawn evenly from a square that spans `side` on both axes.
    pub fn point(&mut self, side: RangeInclusive<f32>) -> [f32; 2] {
        [self.within(side.clone()), self.within(side)]
    }

    /// Up to `count` of some items, each drawn once at most.
    pub(crate) fn some_of<T>(&mut self, mut items: Vec<T>, count: u32) -> Vec<T> {
        let count = items.len().min(count as usize);
        let draw = |_| items.swap_remove((self.bits() % items.len() as u64) as usize);
        (0..count).map(draw).collect()
    }

    /// One of some items, of which there must be at least one.
    pub(crate) fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.bits() % items.len() as u64) as usize]
    }

    fn bits(&mut self) -> u64 {
        let bits = mix(self.0);
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        bits
    }
}
