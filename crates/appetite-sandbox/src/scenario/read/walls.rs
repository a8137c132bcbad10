//! `[walls]`.

use super::keys;
use super::values::{MapBounds, interval, required};
use crate::walls::Wall;
use appetite::internals::{Code, Named, Record};
use glam::Vec2;

/// How thick a wall is that is given as a line, in metres.
const THICKNESS: f32 = 0.5;

pub(super) fn read(scenario: &Record, bounds: &MapBounds) -> Vec<Wall> {
    let walls = Named::read(scenario, keys::WALLS, |table| {
        let record = Record::new(table, keys::WALL, "{ x = [-5, 5], y = 3 }");
        let map = bounds.needed_by(table);
        let [x, y] = [("x", 0), ("y", 1)].map(|(key, axis)| {
            let setting = required(table, &record, key, "[-5, 5]")?;
            let (span, edge) = (interval(setting)?, map?.high[axis]);
            if span.low < -edge || span.high > edge {
                let help = format!("{key} goes from -{edge} to {edge}: move it, or enlarge `map`");
                return setting.refuse(Code::BadValue, "this is off the map", help);
            }
            let spare = if span.low == span.high {
                THICKNESS
            } else {
                0.0
            };
            Some(Vec2::new(span.low - spare / 2.0, span.high + spare / 2.0))
        });
        let (x, y) = (x?, y?);
        Some(Wall::new([x[0], y[0]], [x[1], y[1]]))
    });
    walls.items.into_iter().flatten().collect()
}
