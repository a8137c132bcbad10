//! `[sounds]`, and a step's `emit`.

use super::brains::LoadedRoles;
use super::keys;
use super::values::{MapBounds, drawn, name_or_own, required, seconds};
use crate::scenario::plan::{Interval, Sound};
use appetite::KindInfo;
use appetite::internals::{Code, Keys, Named, Record, Setting, quoted};

/// The sounds that nobody makes. Each is `None` if it has a mistake.
pub(super) fn read<'a>(
    scenario: &Record<'a>,
    bounds: &MapBounds,
    loaded: &LoadedRoles,
) -> Named<'a, Option<Sound>> {
    Named::read(scenario, keys::SOUNDS, |table| {
        let sound = sound(table, keys::SOUND, bounds, loaded)?;
        if loaded.is_kind(&sound.kind, |it| it.is_agents()) {
            let message = format!(
                "{} is a kind of agent, and no agent makes this sound",
                quoted(&sound.kind)
            );
            return table.refuse_key(Code::Conflict, message, "give it to a step, as its `emit`");
        }
        Some(sound)
    })
}

pub(super) fn emit(setting: Setting, bounds: &MapBounds, loaded: &LoadedRoles) -> Option<Sound> {
    sound(setting, keys::EMIT, bounds, loaded)
}

fn sound(table: Setting, keys: Keys, bounds: &MapBounds, loaded: &LoadedRoles) -> Option<Sound> {
    let record = Record::new(table, keys, "{ kind = \"noise\", radius = 8 }");
    let radius = required(table, &record, "radius", "8").and_then(Setting::positive);
    let awareness = record.read("awareness", |it| {
        it.positive().and_then(|_| it.between(0.0, 1.0))
    });
    let every = record.read("every", every);
    let at = bounds.at(&record);
    if !keys.contains("at") {
        required(table, &record, "kind", "\"noise\"")?;
    }
    let (name, place) = name_or_own(table, &record, "kind")?;
    let kind = loaded.kind(name, place)?;
    if loaded.is_complete && !loaded.is_kind(kind, |it| it.forget().is_some()) {
        let message = format!(
            "no brain remembers the kind {}, so nobody would hear this",
            quoted(kind)
        );
        let help = "give that kind `forget` or `sight` in a brain";
        table.report.add(Code::Conflict, place, message, help);
        return None;
    }
    let entries = record
        .read("fields", Setting::entries)
        .into_iter()
        .flatten();
    let fields = Setting::all(entries.map(|entry| {
        let kinds = loaded.kinds().filter(|it| it.name() == kind);
        let declared = Vec::from_iter(kinds.flat_map(KindInfo::fields));
        let field = loaded.settable((entry.key, entry.key_place), "field", declared)?;
        let names = Vec::from_iter(field.values().map(String::from));
        Some((entry.key.into(), drawn(entry, &names)?))
    }));
    Some(Sound {
        kind: kind.into(),
        radius: radius?,
        awareness: awareness.unwrap_or(1.0),
        fields: fields?,
        every,
        at,
    })
}

fn every(setting: Setting) -> Option<Interval> {
    let every = seconds(setting)?;
    setting.require(every.low > 0.0, || "above 0".into())?;
    Some(every)
}
