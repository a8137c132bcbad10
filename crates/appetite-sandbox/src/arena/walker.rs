//! Walking round the walls by the shortest way.

use super::{BODY, CLEARANCE, WALLS, nearest_free};
use glam::Vec2;
use pathfinding::directed::astar::astar;

/// A body in the arena. The path is cached, so walking on to the same point costs little.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    position: Vec2,
    /// The points still to pass, in reverse order.
    path: Vec<Vec2>,
}

impl Walker {
    /// A walker at a point, or as near the point as the walls allow.
    pub(crate) fn at(point: Vec2) -> Self {
        Self {
            position: nearest_free(point),
            path: Vec::new(),
        }
    }

    pub(crate) fn position(&self) -> Vec2 {
        self.position
    }

    /// Goes `stride` metres toward a point, and says whether the walker is now as near as the walls allow.
    pub(crate) fn walk(&mut self, to: Vec2, mut stride: f32) -> bool {
        let to = nearest_free(to);
        if self.path.first() != Some(&to) {
            self.path = reversed_path(to, self.position);
        }
        while let Some(&next) = self.path.last() {
            let gap = self.position.distance(next);
            if gap > stride {
                // Rounding can carry a body that grazes a wall just inside it.
                self.position = nearest_free(self.position.lerp(next, stride / gap));
                return false;
            }
            (self.position, stride) = (next, stride - gap);
            self.path.pop();
        }
        true
    }
}

/// The ends and turning points of the shortest way between two free points.
fn reversed_path(to: Vec2, from: Vec2) -> Vec<Vec2> {
    if is_open(from, to) {
        return vec![to];
    }
    // A shortest way turns only at corners.
    let corners = WALLS
        .iter()
        .flat_map(|wall| wall.grown(CLEARANCE).corners());
    let points = &Vec::from_iter([to, from].into_iter().chain(corners));
    let millimetres =
        |one: usize, other: usize| (points[one].distance(points[other]) * 1000.0) as u32;
    let onward = |&here: &usize| {
        (0..points.len())
            .filter(move |&next| is_open(points[here], points[next]))
            .map(move |next| (next, millimetres(here, next)))
    };
    let (path, _) = astar(&0, onward, |&here| millimetres(here, 1), |&here| here == 1)
        .expect("the walls stand apart, so they shut nothing in");
    path.into_iter().map(|index| points[index]).collect()
}

/// Whether a body fits all along a straight line.
fn is_open(from: Vec2, to: Vec2) -> bool {
    !WALLS.iter().any(|wall| wall.grown(BODY).blocks(from, to))
}
