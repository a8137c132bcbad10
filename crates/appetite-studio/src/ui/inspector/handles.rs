//! The handles on each shape of curve, and what dragging one does. Places are the shape's own x and y.

use crate::workspace::{Change, Path, child, number};
use appetite::internals::{Shape, Value};

pub struct Handle {
    pub name: String,
    pub x: f32,
    /// `None` if the handle lies on the curve.
    pub y: Option<f32>,
}

/// How far from a logistic curve's midpoint its second handle is, times the steepness.
const SHOULDER: f32 = 2.0;
/// The least room between two points of a curve.
const GAP: f32 = 0.01;

pub fn handles(shape: &Shape) -> Vec<Handle> {
    let on_curve = |name: &str, x: f32| Handle {
        name: name.into(),
        x: x.clamp(0.0, 1.0),
        y: None,
    };
    let beside = |middle: f32, gap: f32| {
        if middle > 0.5 {
            middle - gap
        } else {
            middle + gap
        }
    };
    match *shape {
        Shape::Line => vec![on_curve("Bend", 0.5)],
        Shape::Power(power) => vec![on_curve("Bend", knee(power))],
        Shape::Logistic {
            steepness,
            midpoint,
        } => vec![
            on_curve("Midpoint", midpoint),
            on_curve("Steepness", beside(midpoint, SHOULDER / steepness)),
        ],
        Shape::Bell { center, width } => vec![
            on_curve("Center", center),
            on_curve("Width", beside(center, width)),
        ],
        Shape::Step(x) => vec![Handle {
            y: Some(0.5),
            ..on_curve("Mark", x)
        }],
        _ => (entries(shape).into_iter().enumerate())
            .map(|(place, [x, y])| Handle {
                y: Some(y),
                ..on_curve(&format!("Point {}", place + 1), x)
            })
            .collect(),
    }
}

/// `at` is the table that the shape is written in.
pub fn drag(shape: &Shape, at: &[String], handle: usize, [x, y]: [f32; 2]) -> Vec<Change> {
    let set = |keys: &[&str], value: f32| {
        let path = keys.iter().fold(at.to_vec(), |path, key| child(&path, key));
        Change::Set(path, number(round(value)))
    };
    match (shape, handle) {
        (Shape::Line | Shape::Power(_), _) => vec![set(&["power"], power_through([x, y]))],
        (Shape::Logistic { .. }, 0) => vec![set(&["logistic", "midpoint"], x)],
        (Shape::Logistic { midpoint, .. }, _) => vec![set(
            &["logistic", "steepness"],
            (SHOULDER / (x - midpoint).abs())
                .clamp(0.5, 200.0)
                .round()
                .max(0.5),
        )],
        (Shape::Bell { .. }, 0) => vec![set(&["bell", "center"], x)],
        (Shape::Bell { center, .. }, _) => {
            vec![set(&["bell", "width"], (x - center).abs().max(GAP))]
        }
        (Shape::Step(_), _) => vec![set(&["step"], x)],
        _ => {
            let entries = entries(shape);
            let list = child(&list(shape, at), handle);
            let gap = if matches!(shape, Shape::Smooth(_)) {
                GAP / 2.0
            } else {
                0.0
            };
            let low = handle
                .checked_sub(1)
                .map_or(0.0, |before| entries[before][0] + gap);
            let high = entries.get(handle + 1).map_or(1.0, |after| after[0] - gap);
            let x = if low <= high {
                round(x).clamp(low, high)
            } else {
                entries[handle][0]
            };
            vec![
                Change::Set(child(&list, 0), number(x)),
                Change::Set(child(&list, 1), number(round(y))),
            ]
        }
    }
}

/// `None` if the shape has no points, or already has a point at this x.
pub fn add_point(shape: &Shape, at: &[String], point: [f32; 2]) -> Option<Change> {
    let entries = entries(shape);
    let [x, y] = point.map(round);
    let slopes = matches!(shape, Shape::Keys(_)).then_some([0.0; 2]);
    let value = Value::list(
        [x, y]
            .into_iter()
            .chain(slopes.into_iter().flatten())
            .map(number),
    );
    let place = entries.partition_point(|entry| entry[0] < x);
    let has_room = !entries.is_empty() && entries.iter().all(|entry| entry[0] != x);
    has_room.then(|| Change::Insert(child(&list(shape, at), place), value))
}

/// `None` if the shape would be left with too few points.
pub fn remove_point(shape: &Shape, at: &[String], handle: usize) -> Option<Change> {
    (entries(shape).len() > 2).then(|| Change::Remove(child(&list(shape, at), handle)))
}

pub fn entries(shape: &Shape) -> Vec<[f32; 2]> {
    match shape {
        Shape::Points(points) | Shape::Smooth(points) => points.clone(),
        Shape::Keys(keys) => keys.iter().map(|&[x, y, ..]| [x, y]).collect(),
        _ => Vec::new(),
    }
}

pub fn power_through(point: [f32; 2]) -> f32 {
    let [x, y] = point.map(|it| it.clamp(0.02, 0.98));
    round((y.ln() / x.ln()).clamp(0.01, 100.0))
}

fn list(shape: &Shape, at: &[String]) -> Path {
    child(
        at,
        match shape {
            Shape::Smooth(_) => "smooth",
            Shape::Keys(_) => "keys",
            _ => "points",
        },
    )
}

/// Where a power curve crosses the diagonal that falls from the top left.
fn knee(power: f32) -> f32 {
    let halve = |[low, high]: [f32; 2], _| match (low + high) / 2.0 {
        middle if middle.powf(power) < 1.0 - middle => [middle, high],
        middle => [low, middle],
    };
    (0..16).fold([0.0, 1.0], halve)[0]
}

fn round(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}
