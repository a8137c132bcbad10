//! `[places]`.

use super::brains::LoadedRoles;
use super::values::{CountLimit, MapBounds, interval};
use super::{hazards, keys};
use crate::scenario::plan::{Field, Hazard, Interval, Place};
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
        let given = record
            .read("fields", Setting::entries)
            .into_iter()
            .flatten();
        let given = Vec::from_iter(given.map(|entry| (entry, interval(entry))));

        let kind = kind(table, &record, loaded)?;
        let mut fields = declared_fields(kind, loaded);
        for (entry, value) in given {
            let known = fields.iter().map(|field| field.name.as_str());
            let advice = format!("declare it in a brain, under `[targets.{kind}]`");
            let found = loaded.find((entry.key, entry.key_place), ("field", &advice), known);
            hazards::refuse_fed_field(entry.key, entry.key_place, hazards, entry.report);
            if let Some((index, value)) = found.zip(value) {
                fields[index].value = value;
            }
        }
        Some(Place {
            name: table.key.into(),
            kind: kind.into(),
            count,
            at,
            capacity,
            fields,
        })
    })
}

/// The place's `kind`, or else its own name.
fn kind<'a>(table: Setting<'a>, record: &Record<'a>, loaded: &LoadedRoles) -> Option<&'a str> {
    let (name, place) = if record.lacks("kind") {
        (table.key, table.key_place)
    } else {
        record.read("kind", |it| Some((it.text()?, it.place)))?
    };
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
        if fields.iter().all(|known| known.name != field.name()) {
            fields.push(Field {
                name: field.name().into(),
                range: field.range().into(),
                value: Interval::exactly(field.default()),
            });
        }
    }
    fields
}
