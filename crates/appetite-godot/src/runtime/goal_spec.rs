//! A goal, or the source of a noise, as a script describes it.

use super::world::World;
use crate::body;
use crate::convert::{is_freed, label};
use crate::refusal::{Outcome, Refusal};
use crate::value::{Value, property};
use godot::prelude::*;

const GOAL_KEYS: [&str; 6] = [
    "target",
    "position",
    "fields",
    "payload",
    "capacity",
    "stable_id",
];
const STIMULUS_KEYS: [&str; 4] = ["target", "position", "fields", "stable_id"];

pub struct GoalSpec {
    pub target: Variant,
    pub payload: Option<Variant>,
    pub position: Option<[f32; 3]>,
    pub fields: Vec<(String, f32)>,
    pub capacity: Option<u32>,
    pub stable_id: String,
}

impl GoalSpec {
    /// `None` if the goal's object has been freed.
    pub fn parse_goal(goal: &Variant, kind: &str, world: &World) -> Outcome<Option<Self>> {
        Self::parse(goal, "goal", &GOAL_KEYS, kind, world)
    }

    pub fn parse_stimulus(source: &Variant, kind: &str, world: &World) -> Outcome<Option<Self>> {
        Self::parse(source, "source", &STIMULUS_KEYS, kind, world)
    }

    fn parse(
        given: &Variant,
        noun: &str,
        keys: &[&str],
        kind: &str,
        world: &World,
    ) -> Outcome<Option<Self>> {
        let entries = given.try_to::<AnyDictionary>().ok();
        let entry = |key: &str| {
            let value = entries.as_ref()?.get(&key.to_variant())?;
            (!value.is_nil()).then_some(value)
        };
        for (key, _) in entries.iter().flat_map(|entries| entries.iter_shared()) {
            if !keys.contains(&&*key.to_string()) {
                let keys = keys.join(", ");
                return Refusal::because(format!("a {noun} has no key `{key}`: pick from {keys}"));
            }
        }
        let target = match entries {
            Some(_) => entry("target"),
            None => Some(given.clone()),
        };
        let Some(target) = target.filter(|target| !target.is_nil()) else {
            return Refusal::because(format!(
                "a {noun} needs a `target`: a node, or any other value that stands for it"
            ));
        };
        if is_freed(&target) {
            return Ok(None);
        }
        let wrong = |key: &str, right: &str| {
            let name = label(&target);
            Refusal::Because(format!("the `{key}` of the {noun} {name} must be {right}"))
        };
        // A goal on a shared target holds only what this agent knows differently, so nothing is read from the node.
        let id = world.ids.find(&target);
        let is_shared = id.is_some_and(|id| world.targets.get(kind, id).is_some())
            || world.targets.kinds.grid(kind).is_some();
        let not_a_vector = || wrong("position", "a Vector2 or a Vector3");
        let position = match entry("position") {
            Some(position) => Some(body::position(&position).ok_or_else(not_a_vector)?),
            None => body::position(&target).filter(|_| !is_shared),
        };
        let mut fields = Vec::new();
        if !is_shared
            && let Ok(object) = target.try_to::<Gd<Object>>()
            && let Some(view) = world.targets.kinds.get(kind)
        {
            for name in view.fields.iter().map(|field| &field.property) {
                let field = name.to_string();
                let find = |value: &str| Ok(world.crowd()?.field_value(kind, &field, value)?);
                fields.extend(property(&object, name, find).map(|value| (field, value)));
            }
        }
        if let Some(given) = entry("fields") {
            let wrong = |_| wrong("fields", "a dictionary of numbers, or names of values");
            fields.extend(parse_fields(&given.try_to().map_err(wrong)?, kind, world)?);
        }
        let not_whole = |_| wrong("capacity", "a whole number from 0");
        let capacity = entry("capacity").map(|capacity| capacity.try_to());
        Ok(Some(Self {
            payload: entry("payload"),
            capacity: capacity.transpose().map_err(not_whole)?,
            stable_id: entry("stable_id").map_or(String::new(), |id| id.to_string()),
            position,
            fields,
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
