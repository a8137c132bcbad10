//! A goal, or the source of a noise, as a script describes it.

use super::world::World;
use crate::bindings::Bindings;
use crate::body;
use crate::convert::{is_freed, label};
use crate::refusal::{Outcome, Refusal};
use crate::value::{Value, number_of};
use godot::prelude::*;

const GOAL_KEYS: [&str; 7] = [
    "target",
    "position",
    "fields",
    "payload",
    "capacity",
    "stable_id",
    "follows",
];
const STIMULUS_KEYS: [&str; 4] = ["target", "position", "fields", "stable_id"];

/// What a script has written, with its keys checked. This needs no crowd.
pub struct GoalEntries {
    pub target: Variant,
    /// By plain strings, with no null.
    entries: VarDictionary,
}

pub struct GoalSpec {
    pub target: Variant,
    pub payload: Option<Variant>,
    pub position: Option<[f32; 3]>,
    pub fields: Vec<(String, f32)>,
    pub capacity: Option<u32>,
    pub stable_id: String,
    /// Whether what is not given is left to the shared target.
    pub follows: bool,
}

impl GoalEntries {
    pub fn of_goal(goal: &Variant) -> Outcome<Self> {
        Self::new(goal, "goal", &GOAL_KEYS)
    }

    fn new(given: &Variant, noun: &str, keys: &[&str]) -> Outcome<Self> {
        let mut entries = VarDictionary::new();
        match given.try_to::<AnyDictionary>() {
            Ok(given) => {
                for (key, value) in given.iter_shared() {
                    let key = key.to_string();
                    if !keys.contains(&&*key) {
                        let keys = keys.join(", ");
                        return Refusal::because(format!(
                            "a {noun} has no key `{key}`: pick from {keys}"
                        ));
                    }
                    // The script may go on to change its own dictionary of fields.
                    let fields = value.try_to::<AnyDictionary>().ok();
                    match fields.filter(|_| key == "fields") {
                        Some(fields) => entries.set("fields", &merged([fields])),
                        None if value.is_nil() => {}
                        None => entries.set(key.as_str(), &value),
                    }
                }
            }
            Err(_) => entries.set("target", given),
        }
        match entries.get_or_nil("target") {
            target if target.is_nil() => Refusal::because(format!(
                "a {noun} needs a `target`: a node, or any other value that stands for it"
            )),
            target => Ok(Self { target, entries }),
        }
    }

    /// As setting a goal again does: what is left out keeps its value.
    pub fn update(&mut self, newer: Self) {
        let fields = [&*self, &newer].map(|it| it.entry("fields")?.try_to().ok());
        // The position of a node is read anew.
        self.entries.remove("follows");
        if newer.target.try_to::<Gd<Node>>().is_ok() {
            self.entries.remove("position");
        }
        self.entries.extend_dictionary(&newer.entries, true);
        if let [Some(old), Some(new)] = fields {
            self.entries.set("fields", &merged([old, new]));
        }
    }

    pub fn to_variant(&self) -> Variant {
        self.entries.to_variant()
    }

    fn entry(&self, key: &str) -> Option<Variant> {
        self.entries.get(key)
    }
}

fn merged(dictionaries: impl IntoIterator<Item = AnyDictionary>) -> Variant {
    let mut all = VarDictionary::new();
    for dictionary in dictionaries {
        for (key, value) in dictionary.iter_shared() {
            all.set(key.to_string().as_str(), &value);
        }
    }
    all.to_variant()
}

/// Whether two values stand for one target, as they would in the crowd.
pub fn same_target(one: &Variant, other: &Variant) -> bool {
    one.get_type() == other.get_type() && one == other
}

impl GoalSpec {
    /// `None` if the goal's object has been freed.
    pub fn parse_goal(goal: &Variant, kind: &str, world: &World) -> Outcome<Option<Self>> {
        let given = GoalEntries::of_goal(goal)?;
        let follows = given.entry("follows").is_some_and(|it| it.booleanize());
        Self::parse(given, "goal", follows, kind, world)
    }

    /// A memory of a shared target begins as a copy of it, so nothing is read from its node.
    pub fn parse_stimulus(source: &Variant, kind: &str, world: &World) -> Outcome<Option<Self>> {
        let given = GoalEntries::new(source, "source", &STIMULUS_KEYS)?;
        Self::parse(given, "source", true, kind, world)
    }

    fn parse(
        given: GoalEntries,
        noun: &str,
        follows: bool,
        kind: &str,
        world: &World,
    ) -> Outcome<Option<Self>> {
        let target = given.target.clone();
        if is_freed(&target) {
            return Ok(None);
        }
        let wrong = |key: &str, right: &str| {
            let name = label(&target);
            Refusal::Because(format!("the `{key}` of the {noun} {name} must be {right}"))
        };
        let shared = world.ids.find(&target);
        let shared = shared.and_then(|id| world.targets.get(kind, id));
        let view = world.targets.kinds.get(kind);
        let is_point = view.as_ref().is_some_and(|view| view.grid.is_some());
        let is_read = !(is_point || follows && shared.is_some());
        let not_a_vector = || wrong("position", "a Vector2 or a Vector3");
        let position = match given.entry("position") {
            Some(position) => Some(body::position(&position).ok_or_else(not_a_vector)?),
            None => body::position(&target).filter(|_| is_read),
        };
        let mut fields = Vec::new();
        if is_read
            && let Ok(object) = target.try_to::<Gd<Object>>()
            && let Some(view) = view
        {
            let unbound = Bindings::default();
            for name in view.fields.iter().map(|field| &field.property) {
                let field = name.to_string();
                let find = |value: &str| Ok(world.crowd()?.field_value(kind, &field, value)?);
                let set = shared.as_ref().and_then(|it| it.given_field(&field));
                let bindings = shared.as_ref().map_or(&unbound, |it| &it.bindings);
                let value = match set {
                    Some(value) => value.number(find).ok(),
                    None => number_of(&bindings.read(&object, name), name, find),
                };
                fields.extend(value.map(|value| (field, value)));
            }
        }
        if let Some(given) = given.entry("fields") {
            let wrong = |_| wrong("fields", "a dictionary of numbers, or names of values");
            fields.extend(parse_fields(&given.try_to().map_err(wrong)?, kind, world)?);
        }
        let not_whole = |_| wrong("capacity", "a whole number from 0");
        let capacity = given.entry("capacity").map(|capacity| capacity.try_to());
        Ok(Some(Self {
            payload: given.entry("payload"),
            capacity: capacity.transpose().map_err(not_whole)?,
            stable_id: given
                .entry("stable_id")
                .map_or(String::new(), |id| id.to_string()),
            position,
            fields,
            follows,
            target,
        }))
    }
}

pub fn parse_fields(
    fields: &AnyDictionary,
    kind: &str,
    world: &World,
) -> Outcome<Vec<(String, f32)>> {
    let parse = |(name, value): (Variant, Variant)| {
        let field = name.to_string();
        let crowd = world.crowd()?;
        let find = |value: &str| crowd.field_value(kind, &field, value);
        let number = Value::given(&field, &value)?.number(find)?;
        Ok((field, number))
    };
    fields.iter_shared().map(parse).collect()
}

/// Fields as the crowd takes them.
pub fn borrowed(fields: &[(String, f32)]) -> Vec<(&str, f32)> {
    Vec::from_iter(fields.iter().map(|(name, value)| (&**name, *value)))
}
