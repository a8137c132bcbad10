//! The points of a kind with `grid`: their ids, and where they are.

use crate::ids::{Position, TargetId};
use std::ops::RangeInclusive;

/// The index of a point runs from minus this to just below it, along each axis.
const HALF: i64 = 1 << 25;
const BITS: u32 = 26;

/// The most points that one search may reach.
pub(crate) const MOST_POINTS: usize = 4096;

/// A reach of this many spacings takes in just fewer than [`MOST_POINTS`].
pub(crate) const MOST_SPACINGS: f32 = 36.0;

/// The ground on which a kind has a target at every multiple of a spacing.
///
/// ```
/// let brain: appetite::Brain = "targets.spot = { grid = 2, within = 10 }\nactions.hide.target = 'spot'".parse()?;
/// let grid = brain.kind("spot").and_then(|kind| kind.grid()).unwrap();
/// let nearest = grid.point([3.2, -0.9]).unwrap();
/// assert_eq!(grid.position(nearest, [0.0, 0.0]), Some([4.0, 0.0, 0.0]));
/// # Ok::<(), appetite::BrainError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub(crate) spacing: f32,
    /// The axis that runs along the ground, besides x.
    pub(crate) axis: usize,
}

impl Grid {
    /// What one more step along x adds to an id.
    pub(crate) const NEXT_ROW: u64 = 1 << BITS;

    /// The distance between two neighbours.
    pub fn spacing(self) -> f32 {
        self.spacing
    }

    /// `"xy"` or `"xz"`.
    pub fn plane(self) -> &'static str {
        if self.axis == 1 { "xy" } else { "xz" }
    }

    /// The id of the point that is nearest to a position. `None` beyond the last, 2²⁵ spacings from the origin.
    pub fn point(self, position: impl Into<Position>) -> Option<TargetId> {
        let Position(position) = position.into();
        let index = |axis: usize| {
            let index = (f64::from(position[axis]) / f64::from(self.spacing) + 0.5).floor();
            (-HALF as f64..HALF as f64)
                .contains(&index)
                .then_some(index as i64)
        };
        Some(TargetId(Self::id(index(0)?, index(self.axis)?)))
    }

    /// Where a point is for an agent at `from`, whose height it takes. `None` if the id is no point's.
    #[inline]
    pub fn position(
        self,
        point: impl Into<TargetId>,
        from: impl Into<Position>,
    ) -> Option<[f32; 3]> {
        let id = point.into().0;
        let Position(mut position) = from.into();
        [position[0], position[self.axis]] = self.coordinates(id);
        Self::has(id).then_some(position)
    }

    /// Along the ground.
    #[inline]
    pub(crate) fn coordinates(self, id: u64) -> [f32; 2] {
        [id >> BITS, id % (1 << BITS)].map(|index| self.coordinate(index as i64 - HALF))
    }

    #[inline]
    pub(crate) fn has(id: u64) -> bool {
        id >> (2 * BITS) == 0
    }

    #[inline]
    pub(crate) fn id(i: i64, j: i64) -> u64 {
        ((i + HALF) << BITS | (j + HALF)).cast_unsigned()
    }

    #[inline]
    pub(crate) fn coordinate(self, index: i64) -> f32 {
        index as i32 as f32 * self.spacing
    }

    /// Along one axis, at least the indices that are within reach of a coordinate.
    #[inline]
    pub(crate) fn indices(self, coordinate: f32, reach: f32) -> RangeInclusive<i64> {
        let index =
            |offset: f32| (f64::from(coordinate) + f64::from(offset)) / f64::from(self.spacing);
        // Coordinates and distances round, and more so far from the origin.
        let slack = (1e-6 * (index(0.0).abs() + f64::from(MOST_SPACINGS))).min(3.0);
        ((index(-reach) - slack).ceil() as i64).clamp(-HALF, HALF)
            ..=((index(reach) + slack).floor() as i64).clamp(-HALF - 1, HALF - 1)
    }

    /// Whether an agent that stands on a point would have more than [`MOST_POINTS`] in reach.
    pub(crate) fn is_too_fine_for(self, reach: f32) -> bool {
        let radius =
            (f64::from(reach) / f64::from(self.spacing)).min(2.0 * f64::from(MOST_SPACINGS));
        let rows = -radius as i32..=radius as i32;
        let points = rows.map(|i| 2 * (radius * radius - f64::from(i * i)).sqrt() as usize + 1);
        points.sum::<usize>() > MOST_POINTS
    }
}
