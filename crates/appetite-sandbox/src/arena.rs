//! The map that `skirmish` and `hide-and-seek` share.
//!
//! The map is centred on the origin, and looks the same after a half turn. So it is fair to two teams
//! that start at its left and right ends, one at `point` and the other at `-point`.

use crate::walls::{BODY, Wall, Walls};
use crate::{Random, Shape};
use glam::Vec2;
use std::sync::LazyLock;

/// From the centre to the highest corner, in metres.
pub(crate) const HALF_SIZE: Vec2 = Vec2::new(18.0, 12.0);

pub(crate) static WALLS: LazyLock<Walls> = LazyLock::new(|| {
    let walls = vec![
        Wall::new([-0.5, -3.0], [0.5, 3.0]),
        Wall::new([-12.0, -1.0], [-11.0, 5.0]),
        Wall::new([11.0, -5.0], [12.0, 1.0]),
        Wall::new([-7.5, -9.0], [-6.5, -4.0]),
        Wall::new([6.5, 4.0], [7.5, 9.0]),
        Wall::new([-7.0, 7.0], [-1.0, 8.0]),
        Wall::new([1.0, -8.0], [7.0, -7.0]),
    ];
    Walls::new([BODY - HALF_SIZE, HALF_SIZE - BODY], walls)
});

/// A point drawn evenly from those where a body can stand.
pub(crate) fn random_point(random: &mut Random) -> Vec2 {
    loop {
        let point = Vec2::from(random.point(-1.0..=1.0)) * HALF_SIZE;
        if WALLS.is_free(point) {
            return point;
        }
    }
}

/// The floor and the walls.
pub(crate) fn shapes() -> Vec<Shape> {
    let floor = Shape::Floor {
        from: (-HALF_SIZE).into(),
        to: HALF_SIZE.into(),
    };
    [floor].into_iter().chain(WALLS.shapes()).collect()
}
