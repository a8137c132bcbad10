//! A block of targets in the spatial index, laid out for vectors.

use crate::lanes::{BLOCK, Lanes, Row};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub position: [f32; 3],
    pub id: u64,
    pub slot: u32,
    /// The lowest capacity under which it would have room.
    pub need: u32,
}

#[derive(Clone)]
pub(super) struct Leaf {
    pub positions: [Row; 3],
    /// Each entry's need as a [`count_as_float`]. NaN where there is no entry.
    pub needs: Row,
    /// Each entry's id and slot.
    pub names: [(u64, u32); BLOCK],
}

/// Bounds that hold for every entry of a leaf or a subtree.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub low: [f32; 3],
    pub high: [f32; 3],
    pub lowest_need: u32,
    pub lowest_id: u64,
}

const LOWEST_RUNG: u32 = f32::MIN_POSITIVE.to_bits();
/// Above any number of claims that could fit in memory.
const HIGHEST_COUNT: u32 = 1 << 30;

/// A count as a float of the same order, so that vectors of floats can compare counts exactly.
#[inline(always)]
pub(super) fn count_as_float(count: u32) -> f32 {
    if count == u32::MAX {
        f32::INFINITY
    } else {
        f32::from_bits(LOWEST_RUNG + count.min(HIGHEST_COUNT))
    }
}

#[inline(always)]
fn count(rung_bits: u32) -> u32 {
    if rung_bits >= f32::INFINITY.to_bits() {
        u32::MAX
    } else {
        rung_bits - LOWEST_RUNG
    }
}

impl Leaf {
    pub const EMPTY: Self = Self {
        positions: [Row::ZERO; 3],
        needs: Row([f32::from_bits(0x7FC0_0000); BLOCK]),
        names: [(0, 0); BLOCK],
    };

    #[inline]
    pub fn get(&self, at: usize) -> Entry {
        let ([xs, ys, zs], (id, slot)) = (&self.positions, self.names[at]);
        Entry {
            position: [xs.0[at], ys.0[at], zs.0[at]],
            id,
            slot,
            need: count(self.needs.0[at].to_bits()),
        }
    }

    #[inline]
    pub fn set(&mut self, at: usize, entry: &Entry) {
        for (axis, coordinate) in self.positions.iter_mut().zip(entry.position) {
            axis.0[at] = coordinate;
        }
        (self.names[at], self.needs.0[at]) = ((entry.id, entry.slot), count_as_float(entry.need));
    }

    pub fn clear(&mut self, at: usize) {
        self.needs.0[at] = Self::EMPTY.needs.0[0];
    }

    pub fn lowest_need(&self) -> u32 {
        count(
            self.needs
                .0
                .iter()
                .map(|need| need.to_bits().cast_signed())
                .fold(i32::MAX, i32::min)
                .cast_unsigned(),
        )
    }
}

impl Bounds {
    pub const EMPTY: Self = Self {
        low: [f32::INFINITY; 3],
        high: [f32::NEG_INFINITY; 3],
        lowest_need: u32::MAX,
        lowest_id: u64::MAX,
    };

    pub fn of(entries: impl Iterator<Item = Entry>) -> Self {
        entries.fold(Self::EMPTY, |bounds, entry| bounds.with(entry.bounds()))
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].lowered_to(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].raised_to(other.high[axis])),
            lowest_need: self.lowest_need.min(other.lowest_need),
            lowest_id: self.lowest_id.min(other.lowest_id),
        }
    }

    pub fn width(&self, axis: usize) -> f32 {
        self.high[axis] - self.low[axis]
    }

    /// Whether the bounds could shrink if an entry left this position.
    #[inline]
    pub fn rest_on(&self, position: [f32; 3]) -> bool {
        (0..3).any(|axis| {
            self.low[axis] < self.high[axis]
                && (position[axis] == self.low[axis] || position[axis] == self.high[axis])
        })
    }
}

impl Entry {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds {
            low: self.position,
            high: self.position,
            lowest_need: self.need,
            lowest_id: self.id,
        }
    }
}
