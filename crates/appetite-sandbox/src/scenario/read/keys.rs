//! The tables of a scenario, and the keys that each may have.

use appetite::internals::reader::{Format, Keys, Section, keys};

pub(in crate::scenario) const FORMAT: Format = Format {
    noun: "scenario",
    version: 1,
    homes: &[SCENARIO, ROLE, STEP, INPUT, PLACE, HAZARD, COUNTER],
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
    ],
};

#[rustfmt::skip]
pub(super) const SCENARIO: Keys = keys("the top level of the file", &[
    "format", "name", "noun", "map", "tick", "agents", "inputs", "places", "hazards", "steps",
    "counters",
]);

pub(super) const ROLE: Keys = keys("a kind of agent", &["brain", "count", "at", "inputs"]);

pub(super) const INPUT: Keys = keys("an input", &["start", "per_second", "wrap"]);

pub(super) const PLACE: Keys = keys("a place", &["kind", "count", "at", "capacity", "fields"]);

#[rustfmt::skip]
pub(super) const HAZARD: Keys = keys("a hazard", &[
    "count", "at", "speed", "reach", "input", "field",
]);

#[rustfmt::skip]
pub(super) const STEP: Keys = keys("a step", &[
    "walk", "flee", "wander", "seconds", "on_start", "per_second", "on_finish", "scaled_by",
]);

pub(super) const COUNTER: Keys = keys("a counter", &["step", "input"]);

pub(super) const ROLES: Section = section("agents", "agent kind", 64);
pub(super) const PLACES: Section = section("places", "named place", 1024);
pub(super) const HAZARDS: Section = section("hazards", "hazard", 100);
pub(super) const STEPS: Section = section("steps", "step", 1024);
pub(super) const COUNTERS: Section = section("counters", "counter", 64);

const fn section(key: &'static str, noun: &'static str, most: usize) -> Section {
    Section::new(key, noun, "a scenario", most)
}
