//! Values that several tables have: intervals, positions, counts and speeds.

use crate::scenario::plan::{Area, Drawn, Interval};
use appetite::internals::{Code, Place, Record, Setting, Value, quoted};
use glam::Vec2;
use std::time::Duration;

/// The limit on metres, seconds, and metres a second, which keeps every sum finite.
pub(super) const LARGEST: f32 = 1e6;

/// A number, or `[low, high]`.
pub(super) fn interval(setting: Setting) -> Option<Interval> {
    let [low, high] = match setting.value {
        Value::List(_) => setting.numbers("[low, high]")?,
        Value::Integer(_) | Value::Float(_) => [setting.number()?; 2],
        _ => return setting.wrong_type("a number or a range", "5` or `[0, 10]"),
    };
    if low > high {
        let help = format!("write [{high}, {low}]");
        return setting.refuse(Code::BadValue, "this range must go from low to high", help);
    }
    Some(Interval { low, high })
}

/// An [`interval`], or for a value that has these `names`, one of them or a list to draw from.
pub(super) fn drawn(setting: Setting, names: &[String]) -> Option<Drawn> {
    let items = setting.one_or_more();
    if names.is_empty() || items.iter().all(|it| it.value.as_text().is_none()) {
        return interval(setting).map(Drawn::Between);
    }
    let indices = items.into_iter().map(|it| Some(named(it, names)? as f32));
    Setting::all(indices).map(Drawn::OneOf)
}

/// The index of a named value.
pub(super) fn named(setting: Setting, names: &[String]) -> Option<usize> {
    let name = setting.text()?;
    names.iter().position(|it| it == name).or_else(|| {
        let known = names.iter().map(String::as_str);
        let advice = "add it to the `values` in the brain";
        let help = setting.report.help_for_unknown(name, known, advice);
        setting.refuse(
            Code::UnknownName,
            format!("unknown value {}", quoted(name)),
            help,
        )
    })
}

pub(super) fn direction(setting: Setting) -> Option<Vec2> {
    let direction = Vec2::from(setting.numbers("[x, y]")?);
    (direction / direction.abs().max_element())
        .try_normalize()
        .or_else(|| {
            let help = "write `[1, 0]` for right on the map, or `[0, 1]` for up";
            setting.refuse(Code::BadValue, "this direction points nowhere", help)
        })
}

/// A length of time that is drawn.
pub(super) fn seconds(setting: Setting) -> Option<Interval> {
    let seconds = interval(setting)?;
    let is_time = Interval::from(0.0..=LARGEST).holds(seconds);
    setting.require(is_time, || format!("from 0 to {LARGEST} seconds"))?;
    Some(seconds)
}

/// A time that is not drawn.
pub(super) fn time(setting: Setting) -> Option<Duration> {
    setting.between(0.0, LARGEST)?;
    Some(Duration::from_nanos(setting.seconds()?.unsigned_abs()))
}

pub(super) fn speed(setting: Setting) -> Option<f32> {
    if let Value::Bool(_) = setting.value {
        return setting.wrong_type("a speed", &format!("{} = 3", setting.key));
    }
    setting.positive()?;
    setting.between(0.0, LARGEST)
}

/// A key that a table cannot do without.
pub(super) fn required<'a>(
    table: Setting,
    record: &Record<'a>,
    key: &str,
    example: &str,
) -> Option<Setting<'a>> {
    if record.lacks(key) {
        let message = format!("{} has no `{key}`", quoted(table.key));
        return table.refuse_key(Code::Missing, message, format!("add `{key} = {example}`"));
    }
    record.get(key)
}

/// The name that a key gives, or else the table's own, and where it was written.
pub(super) fn name_or_own<'a>(
    table: Setting<'a>,
    record: &Record<'a>,
    key: &str,
) -> Option<(&'a str, Place)> {
    if record.lacks(key) {
        return Some((table.key, table.key_place));
    }
    record.read(key, |it| Some((it.text()?, it.place)))
}

/// The first of some keys that rule one another out. Any others are refused.
pub(super) fn one_of<'a>(
    record: &Record<'a>,
    keys: &[&str],
    owner: &str,
    help: &str,
) -> Option<Setting<'a>> {
    let mut given = keys.iter().filter_map(|key| record.get(key));
    let first = given.next()?;
    for other in given {
        let message = format!(
            "{owner} cannot have both `{}` and `{}`",
            first.key, other.key
        );
        other.refuse_key::<()>(Code::Conflict, message, help);
    }
    Some(first)
}

/// Reads the `count` of each table in a section, and keeps their sum within a limit.
pub(super) struct CountLimit {
    things: &'static str,
    most: u32,
    so_far: u64,
}

impl CountLimit {
    pub fn new(things: &'static str, most: u32) -> Self {
        Self {
            things,
            most,
            so_far: 0,
        }
    }

    pub fn count(&mut self, table: Setting, record: &Record) -> u32 {
        let count = record.read("count", |it| it.count(0)).unwrap_or(1);
        let Self {
            things,
            most,
            so_far: before,
        } = *self;
        self.so_far += u64::from(count);
        if before <= most.into() && self.so_far > most.into() {
            let message = format!("a scenario may have at most {most} {things} in all");
            let setting = record.get("count").unwrap_or(table);
            setting.refuse_key::<()>(Code::Limit, message, "lower a `count`");
        }
        count
    }
}

/// The scenario's `map`, against which positions are checked.
pub(super) struct MapBounds {
    pub map: Option<Area>,
    /// A map that has a mistake is not missing.
    is_missing: bool,
}

impl MapBounds {
    pub fn read(scenario: &Record) -> Self {
        let map = scenario.read("map", |setting| {
            let size = setting.numbers::<2>("[width, height]")?;
            let is_sound = size.iter().all(|&side| side > 0.0 && side <= LARGEST);
            setting.require(is_sound, || {
                format!("a width and a height, above 0 and up to {LARGEST}")
            })?;
            let high = Vec2::from(size) / 2.0;
            Some(Area { low: -high, high })
        });
        let is_missing = scenario.lacks("map");
        Self { map, is_missing }
    }

    /// Refuses a setting that means nothing without a map, if there is none.
    pub fn needed_by(&self, setting: Setting) -> Option<Area> {
        if self.is_missing {
            let message = format!(
                "{} needs a map, and this world has none",
                quoted(setting.key)
            );
            let help = "add `map = [40, 40]`, above the first `[table]`";
            return setting.refuse_key(Code::Unavailable, message, help);
        }
        self.map
    }

    /// A table's `at`, or else the whole map.
    pub fn at(&self, record: &Record) -> Area {
        let at = record.read("at", |setting| self.area(setting));
        at.or(self.map).unwrap_or_default()
    }

    fn area(&self, setting: Setting) -> Option<Area> {
        let map = self.needed_by(setting);
        let axes = Vec::from_iter(setting.list("[3, -5]")?.map(interval));
        let [x, y] = axes[..] else {
            let message = format!("`at` needs an x and a y, but has {} values", axes.len());
            let help = "write `[3, -5]` for a point, or `[[0, 3], [-5, 5]]` for anywhere in between, \
                        with decimals as 0.5, not 0,5";
            return setting.refuse(Code::BadValue, message, help);
        };
        let (x, y, map) = (x?, y?, map?);
        let (low, high) = (Vec2::new(x.low, y.low), Vec2::new(x.high, y.high));
        if map.nearest(low) != low || map.nearest(high) != high {
            let [x, y] = map.high.to_array();
            let help = format!(
                "x goes from -{x} to {x} and y from -{y} to {y}: move it, or enlarge `map`"
            );
            return setting.refuse(Code::BadValue, "this is off the map", help);
        }
        Some(Area { low, high })
    }
}
