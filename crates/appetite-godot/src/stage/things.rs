//! Numbers Godot's objects and values, in the order in which they come, so that runs repeat.
//!
//! An object has one id, as an agent and as a target of any kind.

use crate::convert::alive;
use godot::global::{str_to_var, var_to_str};
use godot::prelude::*;
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Default)]
pub struct Things {
    ids: HashMap<Identity, u64>,
    things: BTreeMap<u64, Thing>,
    last: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Object(InstanceId),
    Value(String),
}

#[derive(Clone)]
struct Thing {
    identity: Identity,
    value: Variant,
    stable_id: String,
    /// How many agents, targets and goals it is.
    roles: usize,
}

impl Things {
    pub fn find(&self, value: &Variant) -> Option<u64> {
        self.ids.get(&identity(value)).copied()
    }

    /// Null if there is none, or it has been freed.
    pub fn value(&self, id: u64) -> Variant {
        self.things
            .get(&id)
            .map_or(Variant::nil(), |thing| alive(&thing.value))
    }

    /// Gives its id, which it keeps until it has been released as often.
    pub fn hold(&mut self, value: &Variant, stable_id: &str) -> u64 {
        let id = self.find(value).unwrap_or_else(|| self.unused_id());
        let thing = self.things.entry(id).or_insert_with(|| {
            self.ids.insert(identity(value), id);
            Thing {
                identity: identity(value),
                value: value.clone(),
                stable_id: String::new(),
                roles: 0,
            }
        });
        if thing.stable_id.is_empty() {
            thing.stable_id = stable_id.into();
        }
        thing.roles += 1;
        id
    }

    /// Gives back the value if this was its last role, to be dropped where its script may run.
    #[must_use]
    pub fn release(&mut self, id: u64) -> Option<Variant> {
        let thing = self.things.get_mut(&id)?;
        thing.roles -= 1;
        if thing.roles > 0 {
            return None;
        }
        self.ids.remove(&thing.identity);
        self.things.remove(&id).map(|thing| thing.value)
    }

    pub fn rename(&mut self, id: u64, stable_id: &str) {
        if let Some(thing) = self.things.get_mut(&id) {
            thing.stable_id = stable_id.into();
        }
    }

    pub fn unused_id(&mut self) -> u64 {
        self.last += 1;
        self.last
    }

    /// The ids of all that can be known again in another run of the game, each with what it is known by.
    pub fn names(&self) -> impl Iterator<Item = (u64, String)> {
        self.things.iter().filter_map(|(&id, thing)| {
            let name = match &thing.identity {
                _ if !thing.stable_id.is_empty() => format!("id {}", thing.stable_id),
                Identity::Value(text) => format!("value {text}"),
                Identity::Object(_) => {
                    let node = thing
                        .value
                        .try_to::<Gd<Node>>()
                        .ok()
                        .filter(|node| node.is_inside_tree())?;
                    format!("node {}", node.get_path())
                }
            };
            Some((id, name))
        })
    }
}

/// What a name from [`Things::names`] stands for, if that can be told from the name alone.
pub fn revive(name: &str, root: &Gd<Node>) -> Option<Variant> {
    match name.split_once(' ')? {
        ("node", path) => root.get_node_or_null(path).map(|node| node.to_variant()),
        // Parsing an object would run code that a save names.
        ("value", text) if !text.contains("Object") && !text.contains("Resource") => {
            Some(str_to_var(text)).filter(|value| !value.is_nil())
        }
        _ => None,
    }
}

fn identity(value: &Variant) -> Identity {
    match value.object_id_unchecked() {
        Some(id) => Identity::Object(id),
        None => Identity::Value(var_to_str(value).to_string()),
    }
}
