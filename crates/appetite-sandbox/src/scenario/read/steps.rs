//! `[steps]`.

use super::brains::LoadedRoles;
use super::inputs::Inputs;
use super::values::{MapBounds, named, one_of, seconds, speed};
use super::{hazards, keys, sounds};
use crate::scenario::asked;
use crate::scenario::plan::{Amount, Change, Hazard, Movement, Quantity, Step, Subject};
use appetite::internals::{Code, Named, Place, Record, Setting, Value};
use appetite::{ActionInfo, Brain, KindInfo};
use std::collections::BTreeMap;

/// A step, with where it was written.
pub(super) struct Written {
    pub step: Step,
    pub place: Place,
    /// False if a mistake may have hidden one of the step's changes.
    pub has_all_changes: bool,
    /// False if its `emit` has a mistake.
    pub has_its_sound: bool,
}

const CHANGES: [&str; 3] = ["on_start", "per_second", "on_finish"];
/// The keys that mean nothing in a step that never finishes.
const ON_FINISHING: [&str; 3] = ["on_finish", "picks_up", "uses_up"];

pub(super) fn read<'a>(
    scenario: &Record<'a>,
    bounds: &MapBounds,
    loaded: &'a LoadedRoles<'a>,
    inputs: &Inputs,
    hazards: &[Hazard],
) -> Named<'a, Written> {
    let timed = BTreeMap::from_iter(loaded.roles.iter().flat_map(|member| {
        asked::timed_steps(&member.role.brain).map(|name| (name, member.place))
    }));
    let mut steps = Named::read(scenario, keys::STEPS, |table| {
        let record = Record::new(table, keys::STEP, "[steps.eat]");
        let mut has_all_changes = true;
        let [on_start, per_second, on_finish] = CHANGES.map(|key| {
            let changes = record.read(key, |it| {
                Setting::all(
                    it.entries()?
                        .map(|it| changes(it, key, loaded, inputs, hazards)),
                )
            });
            has_all_changes &= changes.is_some() || record.lacks(key);
            changes.unwrap_or_default().concat()
        });
        let [picks_up, uses_up] = ["picks_up", "uses_up"].map(|key| {
            let names = record.get(key).into_iter().flat_map(Setting::one_or_more);
            Vec::from_iter(names.filter_map(|it| subject(it.text()?, it.place, loaded)))
        });
        let scaled_by = record.read("scaled_by", |it| {
            let field = loaded.field(it)?;
            hazards::refuse_fed_field(field, it.place, hazards, it.report)?;
            Some(field.into())
        });
        let may_be_timed = timed.contains_key(table.key) || !loaded.is_complete;
        let step = Step {
            name: table.key.into(),
            movement: movement(&record, bounds),
            seconds: record.read("seconds", seconds),
            finishes: finishes(&record, may_be_timed),
            on_start,
            per_second,
            on_finish,
            picks_up,
            uses_up,
            scaled_by,
            emit: record.read("emit", |it| sounds::emit(it, bounds, loaded)),
            tell: record.read("tell", Setting::positive),
        };
        Written {
            has_its_sound: step.emit.is_some() || record.lacks("emit"),
            step,
            place: table.key_place,
            has_all_changes,
        }
    });
    // A step that a brain times has an empty table, so that a counter can name it.
    for (name, place) in timed {
        if steps.place(name).is_none() {
            let written = Written {
                step: Step::empty(name),
                place,
                has_all_changes: true,
                has_its_sound: true,
            };
            steps.add(name, place, written);
        }
    }
    steps
}

/// Reads `INPUT = 1`, or `SUBJECT = { FIELD = 1 }`.
fn changes(
    entry: Setting,
    key: &str,
    loaded: &LoadedRoles,
    inputs: &Inputs,
    hazards: &[Hazard],
) -> Option<Vec<Change>> {
    let change = |quantity: Option<Quantity>, names: Vec<String>, setting: Setting| {
        let amount = amount(setting, key, &names);
        Some(Change {
            quantity: quantity?,
            amount: amount?,
        })
    };
    if !matches!(entry.value, Value::Table(_)) {
        let input = inputs.changed_by(entry, hazards)?;
        let rules = inputs.all[input].rules.iter();
        let names = rules.flat_map(|rule| rule.names.clone()).collect();
        return Some(vec![change(Some(Quantity::Input(input)), names, entry)?]);
    }
    let subject = subject(entry.key, entry.key_place, loaded);
    Setting::all(entry.entries()?.map(|it| {
        let field = loaded.field_at(it.key, it.key_place)?;
        hazards::refuse_fed_field(field, it.key_place, hazards, it.report)?;
        let quantity = subject.clone().map(|of| Quantity::Field(of, field.into()));
        let fields = loaded.kinds().flat_map(KindInfo::fields);
        let names = fields
            .filter(|it| it.name() == field)
            .flat_map(|it| it.values());
        change(quantity, names.map(String::from).collect(), it)
    }))
}

/// A number to add, or one of `names` to set the value to.
fn amount(setting: Setting, key: &str, names: &[String]) -> Option<Amount> {
    if names.is_empty() || setting.value.as_text().is_none() {
        return Some(Amount::Added(setting.number()?.into()));
    }
    if key == "per_second" {
        let help = "move it to `on_start` or `on_finish`";
        return setting.refuse(Code::Conflict, "a named value is set all at once", help);
    }
    Some(Amount::Named(names[named(setting, names)?].clone()))
}

fn subject(name: &str, place: Place, loaded: &LoadedRoles) -> Option<Subject> {
    let actions = loaded.brains().flat_map(Brain::actions);
    let labels = actions.flat_map(ActionInfo::needs).map(|need| need.label());
    let advice = "write `target`, or a label under an action's `needs`";
    let known = ["target"].into_iter().chain(labels);
    Some(match loaded.find((name, place), ("need", advice), known)? {
        0 => Subject::Target,
        _ => Subject::Need(name.into()),
    })
}

fn movement(record: &Record, bounds: &MapBounds) -> Option<(Movement, f32)> {
    let keys = ["walk", "flee", "wander", "turn"];
    let setting = one_of(record, &keys, "a step", "make two steps of it")?;
    let movement = match setting.key {
        "walk" => Movement::Walk,
        "flee" => Movement::Flee,
        "wander" => Movement::Wander,
        _ => Movement::Turn,
    };
    bounds.needed_by(setting);
    Some((movement, speed(setting)?))
}

fn finishes(record: &Record, may_be_timed: bool) -> bool {
    if let (Some(_), Some(seconds)) = (record.get("walk"), record.get("seconds")) {
        let message = "a walk lasts until it arrives, so it cannot have `seconds`";
        let help = "put the wait in a step of its own, or give the action a `timeout`";
        seconds.refuse_key::<()>(Code::Conflict, message, help);
    }
    let is_endless = record.lacks("walk") && record.lacks("seconds");
    let in_vain = ON_FINISHING.into_iter().find_map(|key| record.get(key));
    if let Some(setting) = in_vain.filter(|_| is_endless && !may_be_timed) {
        let help = "give it `seconds`, here or in the brain, or use `on_start`";
        setting.refuse_key::<()>(Code::Conflict, "this step never finishes", help);
    }
    !is_endless
}
