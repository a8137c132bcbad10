//! Where an entry belongs in the spatial index: its place along a Z-order curve.
//!
//! No search reads a key. Keys only keep neighbours together, so their rounding cannot change a result.

/// The bits of three coordinates, interleaved, and then those of a slot, which divide the targets on one spot.
pub(super) type Key = u128;

const AXIS_BITS: u32 = 36;
const SLOT_BITS: u32 = Key::BITS - 3 * AXIS_BITS;
const STEPS_A_UNIT: f32 = 1024.0;
/// Beyond this, steps grow with the coordinate, as an `f32`'s own do.
const EVEN_UP_TO: f32 = (1 << 24) as f32;
/// Far from any large power of two, so that ground near height 0 is not divided into an upper and a lower layer.
const ORIGIN: i64 = (1 << AXIS_BITS) / 3;

#[inline]
pub(super) fn key([x, y, z]: [f32; 3], slot: u32) -> Key {
    let position = spread(steps(x)) | spread(steps(y)) << 1 | spread(steps(z)) << 2;
    position << SLOT_BITS | Key::from(slot % (1 << SLOT_BITS))
}

/// The roundest key that is above `before`, and not above `after`: the edge of the largest cell between them.
pub(super) fn boundary(before: Key, after: Key) -> Key {
    let level = (before ^ after).checked_ilog2().unwrap_or(0);
    after >> level << level
}

#[inline]
fn steps(coordinate: f32) -> u64 {
    let even = coordinate.clamp(-EVEN_UP_TO, EVEN_UP_TO) * STEPS_A_UNIT;
    let beyond = coordinate
        .abs()
        .to_bits()
        .saturating_sub(EVEN_UP_TO.to_bits());
    (ORIGIN + even as i64 + i64::from(beyond) * coordinate.signum() as i64).cast_unsigned()
}

/// Puts two zeros between each bit and the next.
#[inline]
fn spread(steps: u64) -> Key {
    const HALF: u32 = AXIS_BITS / 2;
    let half = |mut bits: u64| {
        bits = (bits | bits << 32) & 0x001F_0000_0000_FFFF;
        bits = (bits | bits << 16) & 0x001F_0000_FF00_00FF;
        bits = (bits | bits << 8) & 0x100F_00F0_0F00_F00F;
        bits = (bits | bits << 4) & 0x10C3_0C30_C30C_30C3;
        Key::from((bits | bits << 2) & 0x1249_2492_4924_9249)
    };
    half(steps >> HALF) << (3 * HALF) | half(steps % (1 << HALF))
}
