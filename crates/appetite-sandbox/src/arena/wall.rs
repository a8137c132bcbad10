//! The geometry of one wall.

use crate::Shape;
use glam::Vec2;

/// An axis-aligned box. A point on an edge counts as outside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    low: Vec2,
    high: Vec2,
}

impl Wall {
    pub(super) const fn new(low: [f32; 2], high: [f32; 2]) -> Self {
        Self {
            low: Vec2::from_array(low),
            high: Vec2::from_array(high),
        }
    }

    pub(super) fn grown(self, margin: f32) -> Self {
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    pub(super) fn contains(self, point: Vec2) -> bool {
        point.cmpgt(self.low).all() && point.cmplt(self.high).all()
    }

    /// Whether the straight line between two points passes through the wall.
    pub(super) fn blocks(self, from: Vec2, to: Vec2) -> bool {
        let overlaps = from.max(to).cmpgt(self.low).all() && from.min(to).cmplt(self.high).all();
        if !overlaps {
            return false;
        }
        // The line can now miss only by having the whole wall to one side.
        let across = (to - from).perp();
        let centre = self.low.midpoint(self.high);
        across.dot(centre - from).abs() <= across.abs().dot(self.high - centre)
    }

    /// The nearest point on an edge, from a point inside.
    pub(super) fn nearest_edge(self, point: Vec2) -> Vec2 {
        let exits = [
            point.with_x(self.low.x),
            point.with_x(self.high.x),
            point.with_y(self.low.y),
            point.with_y(self.high.y),
        ];
        let nearer = |one: Vec2, other: Vec2| {
            if one.distance(point) <= other.distance(point) {
                one
            } else {
                other
            }
        };
        exits.into_iter().fold(exits[0], nearer)
    }

    pub(super) fn corners(self) -> [Vec2; 4] {
        let Self { low, high } = self;
        [low, low.with_x(high.x), high, low.with_y(high.y)]
    }

    /// The middles of the two long sides.
    pub(super) fn flanks(self) -> [Vec2; 2] {
        let centre = self.low.midpoint(self.high);
        let size = self.high - self.low;
        if size.x < size.y {
            [centre.with_x(self.low.x), centre.with_x(self.high.x)]
        } else {
            [centre.with_y(self.low.y), centre.with_y(self.high.y)]
        }
    }

    pub(super) fn shape(self) -> Shape {
        Shape::Wall {
            from: self.low.into(),
            to: self.high.into(),
        }
    }
}
