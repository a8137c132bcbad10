//! Hash maps for ids and handles, and the mixer behind draws.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// 2⁶⁴ divided by the golden ratio. Its multiples spread evenly, whatever they are multiples by.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Never let a result depend on the order of one of these: it differs with a map's history.
pub(crate) type Map<K, V> = HashMap<K, V, BuildHasherDefault<Folding>>;

/// One step of SplitMix64.
pub fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(GOLDEN);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// A hash of bytes that is the same on every system, and in every version: saves hold these.
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    words(bytes).fold(bytes.len() as u64, |hash, word| mix(hash ^ word))
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.chunks(8).map(|chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        u64::from_le_bytes(word)
    })
}

/// One multiplication a word. The keys are the game's own, so they need no defence against flooding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Folding(u64);

impl Hasher for Folding {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x2545_F491_4F6C_DD1D) * u128::from(GOLDEN);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    /// The variant of an enum.
    #[inline]
    fn write_isize(&mut self, word: isize) {
        self.write_u64(word as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        words(bytes).for_each(|word| self.write_u64(word));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
