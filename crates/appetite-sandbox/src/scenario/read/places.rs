//! `[places]`.

use super::brains::Cast;
use super::values::{Census, Ground, spread};
use super::{hazards, keys};
use crate::scenario::plan::{Field, Hazard, Place, Spread};
use appetite::KindInfo;
use appetite::internals::reader::{Named, Record, Setting};

const MOST: u32 = 10_000;

/// A place is `None` if its kind is in doubt.
pub(super) fn read<'a>(
    scenario: &Record<'a>,
    ground: &Ground,
    cast: &Cast,
    hazards: &[Hazard],
) -> Named<'a, Option<Place>> {
    let mut census = Census::new("places", MOST);
    Named::read(scenario, keys::PLACES, |table| {
        let record = Record::new(table, keys::PLACE, "[places.food]");
        let count = census.count(table, &record);
        let at = ground.at(&record);
        let capacity = record.read("capacity", |it| it.count(0));
        let given = record
            .read("fields", Setting::entries)
            .into_iter()
            .flatten();
        let given = Vec::from_iter(given.map(|entry| (entry, spread(entry))));

        let kind = kind(table, &record, cast)?;
        let mut fields = declared_fields(kind, cast);
        for (entry, value) in given {
            let known = fields.iter().map(|field| field.name.as_str());
            let advice = format!("declare it in a brain, under `[targets.{kind}]`");
            let found = cast.find((entry.key, entry.key_place), ("field", &advice), known);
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

/// Its `kind`, or else its own name.
fn kind<'a>(table: Setting<'a>, record: &Record<'a>, cast: &Cast) -> Option<&'a str> {
    let (name, place) = if record.lacks("kind") {
        (table.key, table.key_place)
    } else {
        record.read("kind", |it| Some((it.text()?, it.place)))?
    };
    let advice = "give this place a `kind` that a brain has under `[targets]`";
    cast.find(
        (name, place),
        ("target kind", advice),
        cast.kinds().map(KindInfo::name),
    )?;
    Some(name)
}

fn declared_fields(kind: &str, cast: &Cast) -> Vec<Field> {
    let mut fields = Vec::<Field>::new();
    let kinds = cast.kinds().filter(|each| each.name() == kind);
    for field in kinds.flat_map(KindInfo::fields) {
        if fields.iter().all(|known| known.name != field.name()) {
            fields.push(Field {
                name: field.name().into(),
                range: field.range().into(),
                value: Spread::exactly(field.default()),
            });
        }
    }
    fields
}
