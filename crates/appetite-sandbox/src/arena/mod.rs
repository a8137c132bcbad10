//! The map that `skirmish` and `hide-and-seek` share: walls, sight, cover spots and paths.
//!
//! The map is centred on the origin, and looks the same after a half turn. So it is fair to two teams
//! that start at its left and right ends, one at `point` and the other at `-point`.

#[cfg(test)]
mod tests;
mod walker;
mod wall;

pub(crate) use walker::Walker;

use crate::{Random, Shape};
use glam::Vec2;
use wall::Wall;

/// From the centre to the highest corner, in metres.
pub(crate) const HALF_SIZE: Vec2 = Vec2::new(18.0, 12.0);

/// How near a body's centre may come to a wall or to the edge, in metres.
const BODY: f32 = 0.3;

/// How far from a wall a path turns, in metres. More than `BODY`, to leave room for rounding.
const CLEARANCE: f32 = 0.5;

/// How far a cover spot lies from its wall, in metres.
const SPOT_GAP: f32 = 0.8;

const WALLS: [Wall; 7] = [
    Wall::new([-0.5, -3.0], [0.5, 3.0]),
    Wall::new([-12.0, -1.0], [-11.0, 5.0]),
    Wall::new([11.0, -5.0], [12.0, 1.0]),
    Wall::new([-7.5, -9.0], [-6.5, -4.0]),
    Wall::new([6.5, 4.0], [7.5, 9.0]),
    Wall::new([-7.0, 7.0], [-1.0, 8.0]),
    Wall::new([1.0, -8.0], [7.0, -7.0]),
];

/// Whether no wall stands between two points.
pub(crate) fn in_sight(from: Vec2, to: Vec2) -> bool {
    !WALLS.iter().any(|wall| wall.blocks(from, to))
}

/// Whether a body can stand at a point.
pub(crate) fn is_free(point: Vec2) -> bool {
    nearest_free(point) == point
}

/// The point itself if a body can stand there, or else a free point close by.
pub(crate) fn nearest_free(point: Vec2) -> Vec2 {
    let point = point.clamp(BODY - HALF_SIZE, HALF_SIZE - BODY);
    match WALLS.iter().find(|wall| wall.grown(BODY).contains(point)) {
        Some(wall) => wall.grown(CLEARANCE).nearest_edge(point),
        None => point,
    }
}

/// A point drawn evenly from those where a body can stand.
pub(crate) fn random_point(random: &mut Random) -> Vec2 {
    loop {
        let point = Vec2::from(random.point(-1.0..=1.0)) * HALF_SIZE;
        if is_free(point) {
            return point;
        }
    }
}

/// The 14 cover spots, one at each long side of each wall.
pub(crate) fn spots() -> impl Iterator<Item = Vec2> {
    WALLS.iter().flat_map(|wall| wall.grown(SPOT_GAP).flanks())
}

/// The floor, the walls, and a mark for each spot.
pub(crate) fn shapes() -> Vec<Shape> {
    let mut shapes = vec![Shape::Floor {
        from: (-HALF_SIZE).into(),
        to: HALF_SIZE.into(),
    }];
    shapes.extend(WALLS.map(Wall::shape));
    shapes.extend(spots().map(|spot| Shape::place("", spot)));
    shapes
}
