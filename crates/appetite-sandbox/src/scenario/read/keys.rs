//! The tables of a scenario, and the keys that each may have.

use appetite::internals::{Format, Keys, Section};

pub(in crate::scenario) const FORMAT: Format = Format {
    noun: "scenario",
    version: 1,
    homes: &[
        SCENARIO,
        ROLE,
        STEP,
        INPUT,
        PLACE,
        HAZARD,
        ORDER,
        COUNTER,
        WALL,
        RAY,
        SOUND,
        EXPECTATION,
    ],
    synonyms: &[
        ("title", "name"),
        ("size", "map"),
        ("targets", "places"),
        ("actions", "steps"),
        ("position", "at"),
        ("number", "count"),
        ("default", "start"),
        ("initial", "start"),
        ("drift", "per_second"),
        ("rate", "per_second"),
        ("rates", "per_second"),
        ("cost", "on_start"),
        ("duration", "seconds"),
        ("time", "seconds"),
        ("speed", "walk"),
        ("radius", "reach"),
        ("range", "reach"),
        ("replenish", "respawn"),
        ("regrow", "per_second"),
        ("consumes", "uses_up"),
        ("takes", "picks_up"),
        ("target", "place"),
        ("at", "after"),
        ("obstacles", "walls"),
        ("noises", "sounds"),
        ("sound", "emit"),
        ("footsteps", "emit"),
        ("shout", "tell"),
        ("expectations", "expect"),
        ("starts", "starts_per_minute"),
    ],
};

#[rustfmt::skip]
pub(super) const SCENARIO: Keys = Keys::plain("the top level of the file", &[
    "format", "name", "noun", "map", "tick", "seconds", "agents", "inputs", "places", "hazards", "steps",
    "orders", "counters", "walls", "rays", "sounds", "expect",
]);

#[rustfmt::skip]
pub(super) const ROLE: Keys = Keys::plain("a kind of agent", &[
    "brain", "count", "at", "inputs", "facing", "kind", "shows",
]);

pub(super) const INPUT: Keys = Keys::plain("an input", &["start", "per_second", "wrap"]);

#[rustfmt::skip]
pub(super) const PLACE: Keys = Keys::plain("a place", &[
    "kind", "count", "at", "capacity", "fields", "per_second", "respawn", "blocked_until",
]);

#[rustfmt::skip]
pub(super) const HAZARD: Keys = Keys::plain("a hazard", &[
    "count", "at", "speed", "reach", "input", "field",
]);

#[rustfmt::skip]
pub(super) const STEP: Keys = Keys::plain("a step", &[
    "walk", "flee", "wander", "seconds", "on_start", "per_second", "on_finish", "scaled_by",
    "picks_up", "uses_up", "turn", "emit", "tell",
]);

#[rustfmt::skip]
pub(super) const ORDER: Keys = Keys::plain("an order", &[
    "action", "agents", "count", "place", "times", "after", "every", "priority", "queue",
]);

pub(super) const COUNTER: Keys = Keys::plain("a counter", &["step", "input", "field", "finished"]);

#[rustfmt::skip]
pub(super) const EXPECTATION: Keys = Keys::plain("an expectation", &[
    "name", "agents", "passes", "share", "input", "starts_per_minute", "counter",
]);

pub(super) const WALL: Keys = Keys::plain("a wall", &["x", "y"]);

pub(super) const RAY: Keys = Keys::plain("a ray", &["hidden_from"]);

#[rustfmt::skip]
pub(super) const SOUND: Keys = Keys::plain("a sound", &[
    "kind", "radius", "awareness", "fields", "every", "at",
]);

#[rustfmt::skip]
pub(super) const EMIT: Keys = Keys::plain("`emit`", &[
    "kind", "radius", "awareness", "fields", "every",
]);

pub(super) const WALLS: Section = section("walls", "wall", 100);
pub(super) const RAYS: Section = section("rays", "ray", 64);
pub(super) const SOUNDS: Section = section("sounds", "sound", 64);
pub(super) const ROLES: Section = section("agents", "agent kind", 64);
pub(super) const PLACES: Section = section("places", "named place", 1024);
pub(super) const HAZARDS: Section = section("hazards", "hazard", 100);
pub(super) const STEPS: Section = section("steps", "step", 1024);
pub(super) const ORDERS: Section = section("orders", "order", 1024);
pub(super) const COUNTERS: Section = section("counters", "counter", 64);

const fn section(key: &'static str, noun: &'static str, most: usize) -> Section {
    Section::new(key, noun, "a scenario", most)
}

#[cfg(test)]
mod tests {
    use super::*;
    use appetite::internals::{Value, Written};
    use std::collections::BTreeSet;

    /// Where each table stands. `*` is any name, or any item of a list.
    const PATHS: [(Keys, &str); 13] = [
        (SCENARIO, ""),
        (ROLE, "agents *"),
        (STEP, "steps *"),
        (EMIT, "steps * emit"),
        (INPUT, "inputs *"),
        (PLACE, "places *"),
        (HAZARD, "hazards *"),
        (ORDER, "orders *"),
        (COUNTER, "counters *"),
        (WALL, "walls *"),
        (RAY, "rays *"),
        (SOUND, "sounds *"),
        (EXPECTATION, "expect *"),
    ];

    /// A key that no frozen scenario has could change its meaning unnoticed.
    #[test]
    fn every_key_is_in_a_frozen_scenario() {
        let tables = FORMAT.homes.iter().chain([&EMIT]);
        let all = tables.flat_map(|keys| keys.names().map(|name| [keys.noun, name]));
        let mut unused = BTreeSet::from_iter(all);
        // Reading a file takes this key out of it.
        unused.remove(&[SCENARIO.noun, "format"]);
        for file in std::fs::read_dir("tests/scenarios/fixtures").unwrap() {
            let file = file.unwrap().path();
            if !crate::Scenario::is_at(&file) {
                continue;
            }
            let bytes = std::fs::read(file).unwrap();
            let written = Written::unpack("", &bytes, &mut |_| Err(String::new())).unwrap();
            for (keys, path) in PATHS {
                for name in keys.names() {
                    let path = Vec::from_iter(path.split_whitespace().chain([name]));
                    if has(written.get(&path[..1]), &path[1..]) {
                        unused.remove(&[keys.noun, name]);
                    }
                }
            }
        }
        assert!(unused.is_empty(), "add a fixture that has {unused:?}");
    }

    fn has(value: Option<&Value>, path: &[&str]) -> bool {
        match (value, path) {
            (Some(Value::List(items)), ["*", rest @ ..]) => {
                items.iter().any(|item| has(Some(&item.value), rest))
            }
            (Some(Value::Table(table)), [key, rest @ ..]) => {
                let mut entries = table.0.iter().filter(|it| *key == "*" || it.key == *key);
                entries.any(|entry| has(Some(&entry.item.value), rest))
            }
            _ => value.is_some() && path.is_empty(),
        }
    }
}
