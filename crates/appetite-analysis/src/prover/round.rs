//! Turns a situation that a search stumbled on into one that a person would have picked.

use super::Effort;
use super::judge::Judge;

/// A number below this is no round one, however few digits it has.
const TINY: f32 = 1e-6;

/// Rounds one axis after another, for as long as what is looked for still happens.
pub(super) fn round(mut point: Vec<f32>, judge: &mut Judge, effort: &mut Effort) -> Vec<f32> {
    let model = judge.model;
    // Rounding one axis can make room to round another.
    for _ in 0..3 {
        for (place, axis) in model.graph.axes.iter().enumerate() {
            if !effort.spend(500) {
                return point;
            }
            let value = point[place];
            let bounds = axis.bounds;
            let tries = [model.region.default_value(axis.quantity), bounds.low].into_iter();
            let tries = tries.chain(rounder_values(value)).chain([bounds.high]);
            let tries = tries.map(|value| axis.snap(value));
            let mut tries =
                Vec::from_iter(tries.filter(|value| (bounds.low..=bounds.high).contains(value)));
            // Any number but 0 would do for a flag, and a game gives it 1.
            if value != tries[0] && bounds.high == 1.0 && model.region.is_flag(axis.quantity) {
                tries.insert(1, 1.0);
            }
            let is_tiny = |value: f32| value != 0.0 && value.abs() < TINY;
            tries[1..].sort_by_key(|&value| (is_tiny(value), digits(value)));
            let found = tries.into_iter().find(|&tried| {
                point[place] = tried;
                tried == value || effort.spend(1) && judge.happens_at(&point, effort)
            });
            point[place] = found.unwrap_or(value);
        }
    }
    point
}

/// A value rounded both ways to one significant digit, then to two, and so on. The nearer comes first.
pub(crate) fn rounder_values(value: f32) -> impl Iterator<Item = f32> {
    (0..8).flat_map(move |decimals: usize| {
        let text = format!("{value:.decimals$e}");
        let (digits, exponent) = text.split_once('e').unwrap_or(("0", "0"));
        let nearest: i64 = digits.replace('.', "").parse().unwrap_or(0);
        let exponent = exponent.parse().unwrap_or(0) - decimals as i32;
        let number = move |digits: i64| format!("{digits}e{exponent}").parse().unwrap_or(value);
        [
            number(nearest),
            number(nearest + if number(nearest) < value { 1 } else { -1 }),
        ]
    })
}

fn digits(value: f32) -> usize {
    format!("{:e}", value.abs()).find('e').unwrap_or(0)
}
