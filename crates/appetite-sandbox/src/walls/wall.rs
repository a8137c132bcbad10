//! The geometry of one wall.

use crate::Shape;
use glam::Vec2;

/// An axis-aligned box. A point on an edge counts as outside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    low: Vec2,
    high: Vec2,
}

impl Wall {
    pub const fn new(low: [f32; 2], high: [f32; 2]) -> Self {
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

    /// Where a line along an axis leaves the wall, from a point inside.
    pub(super) fn edge(self, point: Vec2, direction: Vec2) -> Vec2 {
        let edges = Vec2::select(direction.cmplt(Vec2::ZERO), self.low, self.high);
        Vec2::select(direction.cmpeq(Vec2::ZERO), point, edges)
    }

    pub(super) fn corners(self) -> [Vec2; 4] {
        let Self { low, high } = self;
        [low, low.with_x(high.x), high, low.with_y(high.y)]
    }

    pub(super) fn shape(self) -> Shape {
        Shape::Wall {
            from: self.low.into(),
            to: self.high.into(),
        }
    }
}
