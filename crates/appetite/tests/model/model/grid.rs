//! The points of a grid.

use super::targets::Point;
use crate::brain::Grid;
use crate::script::Id;

const HALF: i64 = 1 << 25;

impl Grid {
    fn second_axis(self) -> usize {
        if self.plane == "xy" { 1 } else { 2 }
    }

    pub fn id([i, j]: [i64; 2]) -> Id {
        ((i + HALF) * 2 * HALF + (j + HALF)) as Id
    }

    pub fn has(id: Id) -> bool {
        id <= Grid::id([HALF - 1; 2])
    }

    pub fn position(self, id: Id, agent_at: Point) -> Point {
        let [i, j] = [id as i64 / (2 * HALF), id as i64 % (2 * HALF)];
        let mut position = agent_at;
        position[0] = (i - HALF) as f32 * self.spacing;
        position[self.second_axis()] = (j - HALF) as f32 * self.spacing;
        position
    }

    /// The points of a square that holds all within reach.
    pub fn around(self, at: Point, reach: f32) -> Vec<Id> {
        let indices = |middle: f32| {
            let index =
                |offset: f32| (f64::from(middle) + f64::from(offset)) / f64::from(self.spacing);
            (index(-reach).floor() as i64).max(-HALF)..=(index(reach).ceil() as i64).min(HALF - 1)
        };
        let row = |i| indices(at[self.second_axis()]).map(move |j| Grid::id([i, j]));
        indices(at[0]).flat_map(row).collect()
    }
}
