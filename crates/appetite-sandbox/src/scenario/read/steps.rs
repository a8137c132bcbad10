//! `[steps]`, and the `[counters]` that add up what they do.

use super::brains::LoadedRoles;
use super::inputs::Inputs;
use super::values::{LARGEST, MapBounds, interval, required, speed};
use super::{hazards, keys};
use crate::scenario::plan::{Change, Counter, Hazard, Interval, Movement, Step};
use appetite::internals::{Code, Named, Place, Record, Setting, quoted};

/// A step, with where it was written.
pub(super) struct Written {
    pub step: Step,
    pub place: Place,
    /// False if a mistake may have hidden one of the step's changes.
    has_all_changes: bool,
}

const MOVEMENTS: [(&str, Movement); 3] = [
    ("walk", Movement::Walk),
    ("flee", Movement::Flee),
    ("wander", Movement::Wander),
];
const CHANGES: [&str; 3] = ["on_start", "per_second", "on_finish"];

pub(super) fn read<'a>(
    scenario: &Record<'a>,
    bounds: &MapBounds,
    loaded: &LoadedRoles<'a>,
    inputs: &Inputs,
    hazards: &[Hazard],
) -> Named<'a, Written> {
    Named::read(scenario, keys::STEPS, |table| {
        let record = Record::new(table, keys::STEP, "[steps.eat]");
        let mut has_all_changes = true;
        let [on_start, per_second, on_finish] = CHANGES.map(|key| {
            let changes = record.read(key, |it| {
                Setting::all(it.entries()?.map(|entry| change(entry, inputs, hazards)))
            });
            has_all_changes &= changes.is_some() || record.lacks(key);
            changes.unwrap_or_default()
        });
        let scaled_by = record.read("scaled_by", |it| {
            let field = loaded.field(it)?;
            hazards::refuse_fed_field(field, it.place, hazards, it.report)?;
            Some(field.into())
        });
        let step = Step {
            name: table.key.into(),
            movement: movement(&record, bounds),
            seconds: record.read("seconds", seconds),
            finishes: finishes(&record),
            on_start,
            per_second,
            on_finish,
            scaled_by,
        };
        Written {
            step,
            place: table.key_place,
            has_all_changes,
        }
    })
}

pub(super) fn counters(scenario: &Record, steps: &Named<Written>, inputs: &Inputs) -> Vec<Counter> {
    let counters = Named::read(scenario, keys::COUNTERS, |table| {
        let record = Record::new(table, keys::COUNTER, "{ step = \"eat\" }");
        let step = required(table, &record, "step", "\"eat\"").and_then(|it| steps.find(it));
        let input = record.read("input", |setting| {
            let input = inputs.find(setting.text()?, setting.place)?;
            steps.items[step?].require_change(input, setting)?;
            Some(input)
        });
        Some(Counter {
            name: table.key.into(),
            step: step?,
            input,
        })
    });
    counters.items.into_iter().flatten().collect()
}

impl Written {
    /// Refuses to count an input that the step leaves alone.
    fn require_change(&self, input: usize, counter: Setting) -> Option<()> {
        let Step {
            name,
            on_start,
            per_second,
            on_finish,
            ..
        } = &self.step;
        let mut changes = on_start.iter().chain(per_second).chain(on_finish);
        if self.has_all_changes && changes.all(|change| change.input != input) {
            let message = format!("the step {} never changes this input", quoted(name));
            let help = "name an input that it changes, or none to count how often it begins";
            return counter.refuse(Code::Conflict, message, help);
        }
        Some(())
    }
}

fn change(entry: Setting, inputs: &Inputs, hazards: &[Hazard]) -> Option<Change> {
    let input = inputs.changed_by(entry, hazards);
    let amount = entry.number();
    Some(Change {
        input: input?,
        amount: amount?,
    })
}

fn movement(record: &Record, bounds: &MapBounds) -> Option<(Movement, f32)> {
    let given = MOVEMENTS.map(|(key, movement)| Some((movement, record.get(key)?)));
    let mut given = given.into_iter().flatten();
    let (movement, setting) = given.next()?;
    for (_, other) in given {
        let message = format!("a step cannot both `{}` and `{}`", setting.key, other.key);
        other.refuse_key::<()>(Code::Conflict, message, "make two steps of it");
    }
    bounds.needed_by(setting);
    Some((movement, speed(setting)?))
}

fn seconds(setting: Setting) -> Option<Interval> {
    let seconds = interval(setting)?;
    let is_time = Interval::from(0.0..=LARGEST).holds(seconds);
    setting.require(is_time, || format!("from 0 to {LARGEST} seconds"))?;
    Some(seconds)
}

fn finishes(record: &Record) -> bool {
    if let (Some(_), Some(seconds)) = (record.get("walk"), record.get("seconds")) {
        let message = "a walk lasts until it arrives, so it cannot have `seconds`";
        let help = "put the wait in a step of its own, or give the action a `timeout`";
        seconds.refuse_key::<()>(Code::Conflict, message, help);
    }
    let is_endless = record.lacks("walk") && record.lacks("seconds");
    if let Some(on_finish) = record.get("on_finish").filter(|_| is_endless) {
        let help = "give it `seconds`, or use `on_start`";
        on_finish.refuse_key::<()>(Code::Conflict, "this step never finishes", help);
    }
    !is_endless
}
