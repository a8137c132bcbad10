//! `[places]`.

use super::brains::LoadedRoles;
use super::values::{CountLimit, MapBounds, drawn, name_or_own, seconds, time};
use super::{hazards, keys};
use crate::scenario::plan::{Drawn, Field, Hazard, Place};
use appetite::KindInfo;
use appetite::internals::{Named, Record, Setting};

const MOST: u32 = 10_000;

/// A place is `None` if its kind is in doubt.
pub(super) fn read<'a>(
    scenario: &Record<'a>,
    bounds: &MapBounds,
    loaded: &LoadedRoles,
    hazards: &[Hazard],
) -> Named<'a, Option<Place>> {
    let mut limit = CountLimit::new("places", MOST);
    Named::read(scenario, keys::PLACES, |table| {
        let record = Record::new(table, keys::PLACE, "[places.food]");
        let count = limit.count(table, &record);
        let at = bounds.at(&record);
        let capacity = record.read("capacity", |it| it.count(0));
        let respawn = record.read("respawn", seconds);
        let blocked_until = record.read("blocked_until", time).unwrap_or_default();
        let entries = |key| record.read(key, Setting::entries).into_iter().flatten();
        let values = entries("fields");
        let drifts = Vec::from_iter(entries("per_second").map(|it| (it, it.number())));

        let kind = kind(table, &record, loaded)?;
        let mut fields = declared_fields(kind, loaded);
        let find = |entry: Setting, fields: &[Field]| {
            let kinds = loaded.kinds().filter(|it| it.name() == kind);
            loaded.refuse_measure(entry.key, entry.key_place, kinds.flat_map(KindInfo::fields))?;
            let known = fields.iter().map(|field| field.name.as_str());
            let advice = format!("declare it in a brain, under `[targets.{kind}]`");
            let found = loaded.find((entry.key, entry.key_place), ("field", &advice), known);
            hazards::refuse_fed_field(entry.key, entry.key_place, hazards, entry.report);
            found
        };
        for entry in values {
            if let Some(index) = find(entry, &fields)
                && let Some(value) = drawn(entry, &fields[index].names)
            {
                fields[index].value = value;
            }
        }
        for (entry, drift) in drifts {
            if let Some((index, drift)) = find(entry, &fields).zip(drift) {
                fields[index].per_second = drift;
            }
        }
        Some(Place {
            name: table.key.into(),
            kind: kind.into(),
            count,
            at,
            capacity,
            respawn,
            blocked_until,
            fields,
        })
    })
}

/// The place's `kind`, or else its own name.
fn kind<'a>(table: Setting<'a>, record: &Record<'a>, loaded: &LoadedRoles) -> Option<&'a str> {
    let (name, place) = name_or_own(table, record, "kind")?;
    let advice = "give this place a `kind` that a brain has under `[targets]`";
    loaded.find(
        (name, place),
        ("target kind", advice),
        loaded.kinds().map(KindInfo::name),
    )?;
    Some(name)
}

fn declared_fields(kind: &str, loaded: &LoadedRoles) -> Vec<Field> {
    let mut fields = Vec::<Field>::new();
    let kinds = loaded.kinds().filter(|each| each.name() == kind);
    for field in kinds.flat_map(KindInfo::fields) {
        if !field.is_measured() && fields.iter().all(|known| known.name != field.name()) {
            fields.push(Field {
                name: field.name().into(),
                range: field.range().into(),
                names: field.values().map(String::from).collect(),
                value: Drawn::exactly(field.default()),
                per_second: 0.0,
            });
        }
    }
    fields
}
