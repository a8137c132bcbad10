//! Checks curves: named ones, and the shapes of considerations.

use super::declared::Declared;
use super::scope::{Context, Scope};
use super::{Named, Record, Section, Setting};
use crate::curve::{Curve, Finish, Range, Shape};
use crate::file::{Code, Place, Value};
use crate::keys;

pub(super) struct NamedCurve {
    pub curve: Curve,
    /// If false, a consideration that uses the curve takes the range of its input.
    pub has_range: bool,
}

/// The curves under `[curves]`, then the built-in curves that none of them hides.
pub(super) fn named<'a>(brain: &Record<'a>, declared: &Declared) -> Named<'a, NamedCurve> {
    let mut curves = Named::read(brain, Section::CURVES, |setting| {
        let record = Record::new(setting, keys::CURVE, "{ power = 2 }");
        let range = record.read("range", Setting::range);
        let shape = shape_setting(&record).and_then(|it| shape(&record, it, range, declared));
        let curve = Curve {
            name: Some(setting.key.to_owned()),
            shape: shape.unwrap_or(Shape::Line),
            finish: finish(&record),
            range: range.unwrap_or(Range::UNIT),
        };
        let has_range = !record.lacks("range");
        NamedCurve { curve, has_range }
    });
    for (name, invert) in [("rising", false), ("falling", true)] {
        if curves.place(name).is_none() {
            let curve = Curve {
                name: Some(name.to_owned()),
                finish: Finish { invert, floor: 0.0 },
                ..unnamed(Shape::Line)
            };
            let has_range = false;
            curves.add(name, Place::default(), NamedCurve { curve, has_range });
        }
    }
    curves
}

pub(super) fn unnamed(shape: Shape) -> Curve {
    Curve {
        name: None,
        shape,
        finish: Finish::default(),
        range: Range::UNIT,
    }
}

pub(super) fn finish(record: &Record) -> Finish {
    Finish {
        invert: record.value("invert"),
        floor: record.value("floor"),
    }
}

/// The one key that gives a curve or consideration its shape, or names a curve.
pub(super) fn shape_setting<'a>(record: &Record<'a>) -> Option<Setting<'a>> {
    let mut shapes = (record.settings.iter()).filter(|it| Shape::KEYS.contains(&it.key));
    let first = shapes.next()?;
    for other in shapes {
        let message = format!("`{}` and `{}` both give the shape", first.key, other.key);
        other.refuse_key::<()>(Code::Conflict, message, "keep one of them");
    }
    Some(*first)
}

/// `range` serves only to explain an x that was given in the game's units.
pub(super) fn shape(
    record: &Record,
    setting: Setting,
    range: Option<Range>,
    declared: &Declared,
) -> Option<Shape> {
    let position = |setting: Setting| position(setting, range);
    Some(match setting.key {
        "power" => Shape::Power(record.optional("power")?),
        "step" => Shape::Step(position(setting)?),
        "logistic" => {
            let example = "{ steepness = 10, midpoint = 0.5 }";
            let record = Record::new(setting, keys::LOGISTIC, example);
            Shape::Logistic {
                steepness: record.value("steepness"),
                midpoint: record.read_or_default("midpoint", position),
            }
        }
        "bell" => {
            let record = Record::new(setting, keys::BELL, "{ center = 0.5, width = 0.15 }");
            Shape::Bell {
                center: record.read_or_default("center", position),
                width: record.value("width"),
            }
        }
        "points" => Shape::Points(entries(setting, "[x, y]", range)?),
        "smooth" => Shape::Smooth(entries(setting, "[x, y]", range)?),
        "keys" => Shape::Keys(entries(setting, "[x, y, in, out]", range)?),
        _ => Shape::Formula(Scope::new(declared, Context::Formula).expression(setting)?),
    })
}

/// A place along the x axis.
fn position(setting: Setting, range: Option<Range>) -> Option<f32> {
    let x = setting.number()?;
    if (0.0..=1.0).contains(&x) {
        return Some(x);
    }
    let mut help = "x is a share of the range: 0 at its start, 1 at its end".to_owned();
    if let Some(Range { low, high }) = range
        && let share @ 0.0..=1.0 = (x - low) / (high - low)
    {
        let share = (share.abs() * 1e4).round() / 1e4;
        help = format!("x is a share of the range: {x} on [{low}, {high}] is written {share}");
    }
    setting.refuse(Code::BadValue, format!("x = {x} is outside 0 to 1"), help)
}

fn entries<const N: usize>(
    setting: Setting,
    form: &str,
    range: Option<Range>,
) -> Option<Vec<[f32; N]>> {
    let example = format!("[{form}, {form}]");
    let items: Vec<_> = setting.list(&example)?.collect();
    setting.limit(items.len(), Shape::MOST_ENTRIES, "a curve", "entries")?;
    if items.len() < 2 || !items.iter().any(|it| matches!(it.value, Value::List(_))) {
        let message = format!("`{}` needs at least two entries", setting.key);
        return setting.refuse(Code::BadValue, message, format!("write `{example}`"));
    }
    let entries = Setting::all(items.iter().map(|item| {
        let entry = item.numbers::<N>(form)?;
        position(item.list(form)?.next()?, range).map(|_| entry)
    }))?;
    for (pair, item) in entries.windows(2).zip(&items[1..]) {
        let (before, x) = (pair[0][0], pair[1][0]);
        if x < before {
            let message = format!("x goes back from {before} to {x}");
            return item.refuse(
                Code::BadValue,
                message,
                "list the entries from left to right",
            );
        } else if x == before && setting.key == "smooth" {
            let message = format!("a smooth curve cannot have two entries at x = {x}");
            return item.refuse(
                Code::BadValue,
                message,
                "use `points` for a curve that jumps",
            );
        }
    }
    Some(entries)
}
