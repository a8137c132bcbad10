//! `[hazards]`.

use super::brains::LoadedRoles;
use super::inputs::Inputs;
use super::keys;
use super::values::{CountLimit, LARGEST, MapBounds, required};
use crate::scenario::plan::Hazard;
use appetite::internals::{Code, Named, Place, Record, Report, Setting, quoted};

const MOST: u32 = 100;

pub(super) fn read<'a>(
    scenario: &Record<'a>,
    bounds: &MapBounds,
    loaded: &LoadedRoles<'a>,
    inputs: &Inputs,
) -> Vec<Hazard> {
    let mut limit = CountLimit::new("hazards", MOST);
    let hazards = Named::read(scenario, keys::HAZARDS, |table| {
        let record = Record::new(table, keys::HAZARD, "[hazards.wolf]");
        // With an `at`, the missing map is reported there instead.
        if record.get("at").is_none() {
            bounds.needed_by(table);
        }
        let reach = required(table, &record, "reach", "8");
        Hazard {
            name: table.key.into(),
            count: limit.count(table, &record),
            at: bounds.at(&record),
            speed: record
                .read("speed", |it| it.between(0.0, LARGEST))
                .unwrap_or(0.0),
            reach: reach.and_then(Setting::positive).unwrap_or(1.0),
            input: record.read("input", |it| input(it, inputs)),
            field: record.read("field", |it| loaded.field(it)).map(Into::into),
        }
    });
    hazards.items
}

/// Refuses another use of a field that a hazard sets.
pub(super) fn refuse_fed_field(
    name: &str,
    place: Place,
    hazards: &[Hazard],
    report: &Report,
) -> Option<()> {
    match hazards
        .iter()
        .find(|hazard| hazard.field.as_deref() == Some(name))
    {
        Some(hazard) => refuse_fed(name, place, hazard, report),
        None => Some(()),
    }
}

pub(super) fn refuse_fed<T>(
    name: &str,
    place: Place,
    hazard: &Hazard,
    report: &Report,
) -> Option<T> {
    let name = quoted(name);
    let hazard = quoted(&hazard.name);
    let message = format!("{name} is set by the hazard {hazard}, for each agent and on every tick");
    report.add(
        Code::Conflict,
        place,
        message,
        "remove it here, or from the hazard",
    );
    None
}

fn input(setting: Setting, inputs: &Inputs) -> Option<usize> {
    let name = setting.text()?;
    let index = inputs.find(name, setting.place)?;
    if inputs.all[index].is_shared() {
        let message = format!(
            "{} is shared, but each agent feels a hazard for itself",
            quoted(name)
        );
        return setting.refuse(Code::Conflict, message, "remove `shared` in the brain");
    }
    Some(index)
}
