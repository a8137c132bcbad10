//! A body that walks round the walls by the shortest way, and faces the way that it goes.

use super::Walls;
use glam::Vec2;

/// The way is kept, so walking on to the same point costs little.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    position: Vec2,
    /// With a length of 1.
    facing: Vec2,
    /// Where `turns` lead.
    goal: Option<Vec2>,
    /// The corners still to pass, the last first.
    turns: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    UnderWay,
    /// As near as the walls allow.
    Arrived,
    NoWay,
}

impl Walker {
    /// A walker at a point, or as near the point as the walls allow. It faces along x.
    pub fn at(point: Vec2, walls: &Walls) -> Self {
        Self {
            position: walls.nearest_free(point),
            facing: Vec2::X,
            goal: None,
            turns: Vec::new(),
        }
    }

    pub fn position(&self) -> Vec2 {
        self.position
    }

    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// A direction of no length changes nothing.
    pub fn face(&mut self, direction: Vec2) {
        self.facing = direction.normalize_or(self.facing);
    }

    pub fn look_at(&mut self, point: Vec2) {
        self.face(point - self.position);
    }

    /// Turns to the left.
    pub fn turn(&mut self, degrees: f32) {
        // The system's sine differs between systems. A 64th of a turn is small enough for a series.
        let part = (degrees % 360.0).to_radians() / 64.0;
        let mut rotation = Vec2::new(1.0, part + part * part * part / 3.0).normalize();
        for _ in 0..6 {
            rotation = rotation.rotate(rotation);
        }
        self.face(rotation.rotate(self.facing));
    }

    /// Goes `stride` metres toward a point.
    pub fn walk(&mut self, to: Vec2, mut stride: f32, walls: &Walls) -> Progress {
        let to = walls.nearest_free(to);
        if self.goal != Some(to) {
            let Some(turns) = walls.turns(self.position, to) else {
                return Progress::NoWay;
            };
            (self.goal, self.turns) = (Some(to), turns);
        }
        loop {
            let next = self.turns.last().copied().unwrap_or(to);
            let gap = self.position.distance(next);
            self.look_at(next);
            // Rounding can carry a body that grazes a wall just inside it.
            self.position = walls.nearest_free(self.position.move_towards(next, stride));
            if self.position != next {
                return Progress::UnderWay;
            }
            if self.turns.pop().is_none() {
                return Progress::Arrived;
            }
            stride = (stride - gap).max(0.0);
        }
    }

    /// Takes a stride in a straight line, or slides along whatever is in the way.
    pub fn push(&mut self, stride: Vec2, walls: &Walls) {
        let strides = [stride, stride.with_y(0.0), stride.with_x(0.0)];
        let mut ends = strides
            .into_iter()
            .map(|it| walls.on_floor(self.position + it));
        if let Some(end) = ends.find(|&end| walls.is_open(self.position, end)) {
            self.look_at(end);
            (self.position, self.goal) = (end, None);
        }
    }
}
