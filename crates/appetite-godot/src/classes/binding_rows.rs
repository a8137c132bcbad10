//! Bindings as the properties `bindings/NAME`, which the Inspector shows and a scene stores.

use super::is_in_editor;
use crate::bindings::{Binding, Bindings};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use std::collections::BTreeSet;

const PREFIX: &str = "bindings/";
const MOST_SUGGESTIONS: usize = 200;

pub fn get(bindings: &Bindings, property: &StringName) -> Option<Variant> {
    let binding = bindings.get(&name_in(property)?);
    Some(
        binding
            .map(|it| it.text.clone())
            .unwrap_or_default()
            .to_variant(),
    )
}

/// Returns whether the property is a binding.
pub fn set(bindings: &Bindings, property: &StringName, path: &Variant) -> bool {
    let name = name_in(property);
    name.map(|name| bindings.set(name, Binding::new(path.stringify())))
        .is_some()
}

pub fn default(property: &StringName) -> Option<Variant> {
    name_in(property).map(|_| GString::new().to_variant())
}

/// A row for each binding. The editor also has one for each of the `declared` names, and suggests paths from `owner`.
pub fn list(
    bindings: &Bindings,
    owner: Option<Gd<Node>>,
    declared: impl FnOnce() -> Vec<String>,
) -> Vec<PropertyInfo> {
    let stored = BTreeSet::from_iter(bindings.stored_names().iter().map(StringName::to_string));
    let mut names = stored.clone();
    let mut paths = Vec::new();
    if let Some(owner) = owner.filter(|_| is_in_editor()) {
        names.extend(declared());
        suggest(&owner, &owner, &mut paths);
    }
    let row = |name: String| {
        let mut row = PropertyInfo::new_export::<GString>(&format!("{PREFIX}{name}"));
        row.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
        row.hint_info.hint_string = paths.join(",").as_str().into();
        if !stored.contains(&name) {
            row.usage = PropertyUsageFlags::EDITOR;
        }
        row
    };
    names.into_iter().map(row).collect()
}

fn name_in(property: &StringName) -> Option<StringName> {
    // Every property of the node is offered here first, and converting a name is slow.
    property
        .begins_with(PREFIX)
        .then(|| property.to_string()[PREFIX.len()..].into())
}

/// The variables of scripts at or under `node` that a brain could read.
fn suggest(owner: &Gd<Node>, node: &Gd<Node>, paths: &mut Vec<String>) {
    use VariantType as It;
    let lists = node.get_script().map(|it| it.get_script_property_list());
    for property in lists.iter().flat_map(|list| list.iter_shared()) {
        let name = property.get_or_nil("name").to_string();
        let of_type = property.get_or_nil("type").try_to().unwrap_or(It::NIL);
        if [It::FLOAT, It::INT, It::BOOL, It::STRING, It::STRING_NAME].contains(&of_type)
            && !name.starts_with('_')
        {
            paths.push(match node == owner {
                true => name,
                false => format!("{}:{name}", owner.get_path_to(node)),
            });
        }
    }
    for child in node.get_children().iter_shared() {
        if paths.len() < MOST_SUGGESTIONS && !child.is_class("AppetiteAgent") {
            suggest(owner, &child, paths);
        }
    }
}
