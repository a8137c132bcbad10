//! Hash maps for ids and handles, and the mixer behind draws.

use std::collections::{HashMap, HashSet};

/// 2⁶⁴ divided by the golden ratio. Its multiples spread evenly, whatever they are multiples by.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// The keys are the game's own, so they need no defence against flooding. No result may depend on a map's order, which differs with its history.
pub(crate) type Map<K, V> = HashMap<K, V, foldhash::fast::FixedState>;
pub(crate) type Set<T> = HashSet<T, foldhash::fast::FixedState>;

/// One step of SplitMix64. Draws rest on its exact bits, so no crate that may change them can stand in.
pub fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(GOLDEN);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// A hash of bytes that is the same on every system, and in every version: saves hold these.
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    bytes.chunks(8).fold(bytes.len() as u64, |hash, chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        mix(hash ^ u64::from_le_bytes(word))
    })
}
