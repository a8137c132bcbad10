//! Lays the trees of several files over one another.

use std::collections::{HashMap, HashSet};

use super::{Entry, Place, Table, Value, limits};
use crate::keys::{BRAIN, Type};

/// Merges trees, with the last on top. Each `false` that unsets or removes is applied and dropped.
pub(super) fn merge(layers: Vec<Table>, clashes: &mut Vec<CaseClash>) -> Table {
    merge_tables(layers, Type::Table(&BRAIN), &[], clashes)
}

/// A key that would have merged with one of a lower layer, but for its letter case.
#[derive(Clone)]
#[cfg_attr(not(feature = "internals"), expect(dead_code))]
pub struct CaseClash {
    /// The keys that lead to the clashing key's table.
    pub table: Vec<String>,
    pub key: String,
    /// The key as the lower layer spells it.
    pub included: String,
    /// Where the key is written, since the merged tree may no longer hold it.
    pub place: Place,
}

fn is_removed_by_false(table: Type, key: &str) -> bool {
    match table {
        Type::Named(section, _) => section.can_remove,
        _ => (table.keys().and_then(|keys| keys.get(key))).is_some_and(|key| key.can_unset),
    }
}

/// Takes all the layers at once, so that the work does not grow with their number.
fn merge_tables(
    layers: Vec<Table>,
    table_type: Type,
    path: &[&str],
    clashes: &mut Vec<CaseClash>,
) -> Table {
    find_clashes(&layers, path, clashes);
    let mut stacks: Vec<Vec<Entry>> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    for entry in layers.into_iter().flat_map(|layer| layer.0) {
        if matches!(entry.item.value, Value::Bool(false))
            && is_removed_by_false(table_type, &entry.key)
        {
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
    let merged = stacks
        .into_iter()
        .filter_map(|stack| flatten(stack, table_type, path, clashes));
    Table(merged.collect())
}

fn find_clashes(layers: &[Table], path: &[&str], clashes: &mut Vec<CaseClash>) {
    let mut spelled = HashSet::new();
    let mut by_lower_case = HashMap::new();
    for [below, layer] in layers.array_windows() {
        for Entry { key, .. } in &below.0 {
            spelled.insert(key);
            by_lower_case.entry(key.to_lowercase()).or_insert(key);
        }
        for entry in layer.0.iter().filter(|entry| !spelled.contains(&entry.key)) {
            if let Some(&included) = by_lower_case.get(&entry.key.to_lowercase())
                && clashes.len() < limits::MISTAKES
            {
                clashes.push(CaseClash {
                    table: path.iter().map(|&key| key.into()).collect(),
                    key: entry.key.clone(),
                    included: included.clone(),
                    place: entry.place,
                });
            }
        }
    }
}

/// Merges the entries that the layers have for one key.
fn flatten(
    mut stack: Vec<Entry>,
    table_type: Type,
    path: &[&str],
    clashes: &mut Vec<CaseClash>,
) -> Option<Entry> {
    let Some(inner @ (Type::Table(_) | Type::Named(..))) = table_type.child(&stack.first()?.key)
    else {
        return stack.pop();
    };
    let mut tables = Vec::new();
    for entry in &mut stack {
        match &mut entry.item.value {
            Value::Table(table) => tables.push(std::mem::take(table)),
            // A value that is no table stays, for the checker to refuse.
            _ => return Some(entry.clone()),
        }
    }
    let mut first = stack.swap_remove(0);
    let path = [path, &[&first.key]].concat();
    first.item.value = Value::Table(merge_tables(tables, inner, &path, clashes));
    Some(first)
}
