//! A floor with walls on it: who sees whom, where a body can stand, and the way from one point to another.

mod points;
#[cfg(test)]
mod tests;
mod walker;
mod wall;

pub(crate) use points::ClosedPoints;
pub(crate) use walker::{Progress, Walker};
pub(crate) use wall::Wall;

use crate::Shape;
use glam::Vec2;
use pathfinding::directed::astar::astar;

/// How near a body's centre may come to a wall, in metres.
pub(crate) const BODY: f32 = 0.3;

/// How far from a wall a path turns, in metres. More than `BODY`, to leave room for rounding.
const CLEARANCE: f32 = 0.5;

/// Sight takes walls to be this much larger, so that no ray slips between two that touch.
const SEAM: f32 = 0.001;

/// The walls may overlap, and may shut parts of the floor in.
#[derive(Debug)]
pub(crate) struct Walls {
    /// The lowest and highest points at which a body's centre can be.
    floor: [Vec2; 2],
    all: Vec<Wall>,
    /// Where a shortest way can turn, each with the others that a body can walk straight to.
    corners: Vec<(Vec2, Vec<usize>)>,
}

impl Walls {
    pub fn new(floor: [Vec2; 2], all: Vec<Wall>) -> Self {
        let mut walls = Self {
            floor,
            all,
            corners: Vec::new(),
        };
        let corners = walls
            .all
            .iter()
            .flat_map(|it| it.grown(CLEARANCE).corners());
        let corners = Vec::from_iter(corners.filter(|&corner| walls.is_free(corner)));
        let onward = |from| {
            let open = (0..corners.len()).filter(|&to| walls.is_open(from, corners[to]));
            (from, open.collect())
        };
        walls.corners = corners.iter().copied().map(onward).collect();
        walls
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.all.iter().map(|wall| wall.shape())
    }

    /// Whether no wall stands between two points.
    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        !self.all.iter().any(|it| it.grown(SEAM).blocks(from, to))
    }

    /// Whether a body can stand at a point, out of the sight of all who watch.
    pub fn hides(&self, point: Vec2, mut watchers: impl Iterator<Item = Vec2>) -> bool {
        self.is_free(point) && watchers.all(|watcher| !self.in_sight(watcher, point))
    }

    /// Whether a wall is less than so far off, along both axes.
    pub fn is_near(&self, point: Vec2, gap: f32) -> bool {
        self.all.iter().any(|wall| wall.grown(gap).contains(point))
    }

    /// Whether a body can stand at a point.
    pub fn is_free(&self, point: Vec2) -> bool {
        self.on_floor(point) == point && !self.is_near(point, BODY)
    }

    /// The point itself if a body can stand there, or else a free point close by, if there is one.
    pub fn nearest_free(&self, point: Vec2) -> Vec2 {
        let point = self.on_floor(point);
        if self.is_free(point) {
            return point;
        }
        let exits = Vec2::AXES.into_iter().flat_map(|axis| [-axis, axis]);
        let exits = exits.map(|direction| self.exit(point, direction));
        let corners = self.corners.iter().map(|&(corner, _)| corner);
        let free = exits.filter(|&exit| self.is_free(exit)).chain(corners);
        free.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
            .unwrap_or(point)
    }

    /// The first point along an axis that is clear of every wall.
    fn exit(&self, mut point: Vec2, direction: Vec2) -> Vec2 {
        while let Some(wall) = self.all.iter().find(|it| it.grown(BODY).contains(point)) {
            point = wall.grown(CLEARANCE).edge(point, direction);
        }
        point
    }

    fn on_floor(&self, point: Vec2) -> Vec2 {
        point.clamp(self.floor[0], self.floor[1])
    }

    /// Whether a body fits all along a straight line.
    fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        !self.all.iter().any(|it| it.grown(BODY).blocks(from, to))
    }

    /// The turning points of the shortest way between two free points, the last first. `None` if there is no way.
    fn turns(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        if self.is_open(from, to) {
            return Some(Vec::new());
        }
        let count = self.corners.len();
        let (start, end) = (count, count + 1);
        let point = |node: usize| match self.corners.get(node) {
            Some(&(corner, _)) => corner,
            None if node == start => from,
            None => to,
        };
        let millimetres = |one, other| (point(one).distance(point(other)) * 1000.0) as u64;
        let onward = |&here: &usize| {
            let is_open = |&next: &usize| self.is_open(point(here), point(next));
            let mut next = match self.corners.get(here) {
                Some((_, onward)) => onward.clone(),
                None => (0..count).filter(is_open).collect(),
            };
            next.extend(Some(end).filter(is_open));
            next.into_iter().map(move |it| (it, millimetres(here, it)))
        };
        let (path, _) = astar(&start, onward, |&it| millimetres(it, end), |&it| it == end)?;
        let turns = path.into_iter().rev().filter(|&node| node < count);
        Some(turns.map(point).collect())
    }
}
