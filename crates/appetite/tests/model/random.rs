//! Seeded randomness.

use std::collections::BTreeMap;

pub const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// One step of SplitMix64.
pub fn mix(state: u64) -> u64 {
    let bits = state.wrapping_add(GOLDEN);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

pub struct Random {
    state: u64,
    /// The share of features that are in use.
    richness: f64,
    features: BTreeMap<&'static str, bool>,
}

impl Random {
    pub fn new(seed: u64) -> Random {
        let mut random = Random {
            state: mix(seed),
            richness: 0.0,
            features: BTreeMap::new(),
        };
        random.richness = random.pick(&[0.15, 0.4, 0.6, 0.8, 1.0]);
        random
    }

    /// A generator with its own set of features.
    pub fn fork(&mut self) -> Random {
        Random::new(self.bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN);
        mix(self.state)
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.fraction() < odds
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of the items, if there are any.
    pub fn any<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.into_iter().collect();
        (!items.is_empty()).then(|| self.pick(&items))
    }

    /// Like `chance`, but each generator leaves some features out altogether. The library skips the
    /// stages that a brain does not use, so brains that used everything would miss those paths.
    pub fn uses(&mut self, feature: &'static str, odds: f64) -> bool {
        let on = self.chance(self.richness);
        *self.features.entry(feature).or_insert(on) && self.chance(odds)
    }

    /// One of the items, if the feature is used this time.
    pub fn maybe<T: Copy>(&mut self, feature: &'static str, odds: f64, items: &[T]) -> Option<T> {
        self.uses(feature, odds).then(|| self.pick(items))
    }
}
