//! Numbers Godot's objects and values in their order of arrival, so that a game repeats exactly.
//!
//! An object has one id, as an agent and as a target of any kind.

use crate::convert::{alive, scene_tree};
use godot::global::{str_to_var, var_to_str};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};

/// An id that nothing has.
pub const NOTHING: u64 = 0;

#[derive(Default)]
pub struct Ids {
    by_identity: RefCell<HashMap<Identity, u64>>,
    entries: RefCell<BTreeMap<u64, Entry>>,
    last: Cell<u64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Object(InstanceId),
    Value(String),
}

struct Entry {
    /// `None` for something that is gone, and only remembered.
    identity: Option<Identity>,
    value: Variant,
    stable_id: String,
    /// How many agents, targets and goals have this id, and one more if it is kept for memories.
    users: usize,
}

impl Ids {
    pub fn find(&self, value: &Variant) -> Option<u64> {
        let identity = identity(value);
        self.by_identity.borrow().get(&identity).copied()
    }

    /// Null if the id is unknown, or its object has been freed.
    pub fn value(&self, id: u64) -> Variant {
        let entries = self.entries.borrow();
        let value = entries.get(&id).map(|entry| alive(&entry.value));
        value.unwrap_or_default()
    }

    /// A value keeps its id until each `acquire` has had its `release`.
    pub fn acquire(&self, value: &Variant, stable_id: &str) -> u64 {
        let identity = identity(value);
        let mut by_identity = self.by_identity.borrow_mut();
        let id = *by_identity
            .entry(identity.clone())
            .or_insert_with(|| self.unused_id());
        let mut entries = self.entries.borrow_mut();
        let entry = entries.entry(id).or_insert_with(|| Entry {
            identity: Some(identity),
            value: value.clone(),
            stable_id: String::new(),
            users: 0,
        });
        if entry.stable_id.is_empty() {
            entry.stable_id = stable_id.into();
        }
        entry.users += 1;
        id
    }

    /// As `acquire`, by id. An id that is no longer in use stands for `value` again, unless that is gone or has a new id.
    pub fn acquire_id(&self, id: u64, value: &Variant) {
        let mut entries = self.entries.borrow_mut();
        let entry = entries.entry(id).or_insert_with(|| {
            let is_free = !alive(value).is_nil() && self.find(value).is_none();
            let identity = is_free.then(|| identity(value));
            let mut by_identity = self.by_identity.borrow_mut();
            by_identity.extend(identity.clone().map(|identity| (identity, id)));
            Entry {
                identity,
                value: if is_free {
                    value.clone()
                } else {
                    Variant::nil()
                },
                stable_id: String::new(),
                users: 0,
            }
        });
        entry.users += 1;
    }

    pub fn release(&self, id: u64) {
        let mut entries = self.entries.borrow_mut();
        let Some(entry) = entries.get_mut(&id) else {
            return;
        };
        entry.users -= 1;
        if entry.users == 0 {
            if let Some(identity) = &entry.identity {
                self.by_identity.borrow_mut().remove(identity);
            }
            // The value is dropped after the borrow has ended, since dropping may run its script.
            let _unused = entries.remove(&id);
            drop(entries);
        }
    }

    pub fn set_stable_id(&self, id: u64, stable_id: &GString) {
        if let Some(entry) = self.entries.borrow_mut().get_mut(&id) {
            entry.stable_id = stable_id.to_string();
        }
    }

    pub fn stable_id(&self, id: u64) -> String {
        let entries = self.entries.borrow();
        entries
            .get(&id)
            .map(|entry| entry.stable_id.clone())
            .unwrap_or_default()
    }

    pub fn unused_id(&self) -> u64 {
        self.last.update(|last| last + 1);
        self.last.get()
    }

    /// The name that a save gives each id. An object with no path and no stable id has no name.
    pub fn saved_names(&self) -> Vec<(u64, String)> {
        let name = |entry: &Entry| match entry.identity.as_ref()? {
            // A new object may have the stable id of one that is only remembered.
            _ if alive(&entry.value).is_nil() => None,
            _ if !entry.stable_id.is_empty() => Some(format!("id {}", entry.stable_id)),
            Identity::Value(text) => Some(format!("value {text}")),
            Identity::Object(_) => {
                let node: Gd<Node> = entry.value.try_to().ok()?;
                node.is_inside_tree()
                    .then(|| format!("node {}", node.get_path()))
            }
        };
        let entries = self.entries.borrow();
        let named = |(&id, entry)| Some((id, name(entry)?));
        entries.iter().filter_map(named).collect()
    }
}

/// The node or plain value that a name from [`Ids::saved_names`] stands for.
pub fn value_of_saved_name(name: &str) -> Option<Variant> {
    match name.split_once(' ')? {
        ("node", path) => Some(
            scene_tree()?
                .get_root()?
                .get_node_or_null(path)?
                .to_variant(),
        ),
        // Parsing an object would run code that a save names.
        ("value", text) if !text.contains("Object") && !text.contains("Resource") => {
            Some(str_to_var(text)).filter(|value| !value.is_nil())
        }
        _ => None,
    }
}

/// The path or the stable id in a name from [`Ids::saved_names`].
pub fn label_of_saved_name(name: &str) -> &str {
    name.split_once(' ').map_or(name, |(_, label)| label)
}

fn identity(value: &Variant) -> Identity {
    match value.object_id_unchecked() {
        Some(id) => Identity::Object(id),
        None => Identity::Value(var_to_str(value).to_string()),
    }
}
