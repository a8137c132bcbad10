//! Lays the trees of several files over one another.

use std::collections::HashMap;

use super::tree::{Entry, Table, Value};

/// One tree from several, the last on top. It holds no `false` that unsets or removes.
pub(super) fn merge(layers: Vec<Table>) -> Table {
    merge_level(layers, Level::Brain)
}

/// A table that merges key by key. Any other value is replaced whole.
#[derive(Clone, Copy)]
enum Level {
    Brain,
    Decide,
    Declarations,
    Kinds,
    Kind,
    Actions,
    Action,
    Considerations,
}

impl Level {
    fn inner(self, key: &str) -> Option<Self> {
        match (self, key) {
            (Self::Brain, "decide") => Some(Self::Decide),
            (Self::Brain, "inputs" | "constants" | "curves" | "groups") => Some(Self::Declarations),
            (Self::Brain, "targets") => Some(Self::Kinds),
            (Self::Brain, "actions") => Some(Self::Actions),
            (Self::Kinds, _) => Some(Self::Kind),
            (Self::Kind, "fields") => Some(Self::Declarations),
            (Self::Actions, _) => Some(Self::Action),
            (Self::Action, "consider") => Some(Self::Considerations),
            _ => None,
        }
    }

    fn is_removed_by_false(self, key: &str) -> bool {
        matches!(
            (self, key),
            (Self::Considerations, _)
                | (Self::Decide, "top")
                | (Self::Kind, "capacity")
                | (Self::Kind | Self::Action, "within" | "nearest")
                | (Self::Action, "target" | "timeout" | "steps")
        )
    }
}

/// Takes all the layers at once, so that the work does not grow with their number.
fn merge_level(layers: Vec<Table>, level: Level) -> Table {
    let mut stacks: Vec<Vec<Entry>> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    for entry in layers.into_iter().flat_map(|layer| layer.0) {
        if matches!(entry.item.value, Value::Bool(false)) && level.is_removed_by_false(&entry.key) {
            if let Some(place) = places.remove(&entry.key) {
                stacks[place].clear();
            }
        } else if let Some(&place) = places.get(&entry.key) {
            stacks[place].push(entry);
        } else {
            places.insert(entry.key.clone(), stacks.len());
            stacks.push(vec![entry]);
        }
    }
    let merged = stacks.into_iter().filter_map(|stack| flatten(stack, level));
    Table(merged.collect())
}

/// One entry from all those with one key.
fn flatten(mut stack: Vec<Entry>, level: Level) -> Option<Entry> {
    let Some(inner) = level.inner(&stack.first()?.key) else {
        return stack.pop();
    };
    let mut tables = Vec::new();
    for entry in &mut stack {
        match &mut entry.item.value {
            Value::Table(table) => tables.push(std::mem::take(table)),
            // It stays for the checker to refuse.
            _ => return Some(entry.clone()),
        }
    }
    let mut first = stack.swap_remove(0);
    first.item.value = Value::Table(merge_level(tables, inner));
    Some(first)
}
