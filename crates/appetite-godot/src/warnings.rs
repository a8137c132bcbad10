//! What the editor says is missing from a node.

use crate::bindings::{Binding, Bindings};
use crate::body::Body;
use crate::convert::label;
use crate::refusal::warn_once_for;
use crate::{brain_files, convert, declarations};
use appetite::{Brain, InputInfo, KindInfo, Meta};
use godot::prelude::*;
use std::collections::BTreeSet;

/// `sensed` has the lazy values that sensor nodes answer.
pub fn of_agent(
    file: &str,
    resource: Option<&Gd<Resource>>,
    actor: Option<Gd<Node>>,
    sensed: &[String],
    bindings: &Bindings,
) -> Vec<String> {
    let brain = match brain_files::compose(file, resource).brain {
        Ok(brain) => brain,
        Err(mistakes) => return vec![format!("This agent cannot think: {mistakes}")],
    };
    let Some(actor) = actor else {
        return vec!["Put it under the node that it decides for, or set its `actor`.".into()];
    };
    let sensors = convert::call_for_dictionary(resource, "_get_sensors");
    let members = members(&actor.clone().upcast());
    let object = actor.clone().upcast();
    let own_inputs = || {
        brain
            .inputs()
            .filter(|it| !it.is_shared() && !it.is_measured())
    };
    let unread = own_inputs().filter(|input| {
        let name = input.name();
        let is_sensed = input.is_lazy()
            && (sensors.contains_key(name)
                || sensed.iter().any(|other| other == name)
                || members.contains(&format!("_sense_{name}")));
        !is_sensed && !members.contains(name) && bindings.get(&name.into()).is_none()
    });
    let unread = unread.map(|input| {
        unread_input(
            &object,
            input,
            members.contains(&format!("_sense_{}", input.name())),
        )
    });
    let inputs = Vec::from_iter(own_inputs().map(|input| input.name().into()));
    let bound = of_bindings(&object, bindings, Some(&inputs));
    let grids = upright_grids(&brain, &Body::of(&actor));
    unread.chain(bound).chain(grids).collect()
}

/// A warning for each binding that leads nowhere, or whose name is not among those `declared`.
pub fn of_bindings(
    owner: &Gd<Object>,
    bindings: &Bindings,
    declared: Option<&[String]>,
) -> Vec<String> {
    let warning = |name: StringName| {
        let binding = bindings.get(&name)?;
        if declared.is_some_and(|declared| !declared.contains(&name.to_string())) {
            return Some(format!(
                "`{name}` is bound, but the brain reads no such input from its actor. Clear it under Bindings."
            ));
        }
        let (holder, path) = binding.locate(owner)?;
        let is_there = path.get_subname_count() > 0
            && members(&holder).contains(&path.get_subname(0).to_string());
        (!is_there).then(|| lost_binding(owner, &name, &binding))
    };
    bindings
        .stored_names()
        .into_iter()
        .filter_map(warning)
        .collect()
}

/// Says in the running game that an input has read as null. Actors of one script share a warning.
pub fn report_unread_input(actor: &Gd<Object>, bindings: &Bindings, input: InputInfo) {
    let name = input.name();
    report_unread(actor, bindings, &name.into(), || {
        unread_input(actor, input, actor.has_method(&format!("_sense_{name}")))
    });
}

/// As `report_unread_input`, for a field that is bound or lazy. Any other field may well be left at its default.
pub fn report_unread_field(
    object: &Gd<Object>,
    bindings: &Bindings,
    variable: &str,
    field: &StringName,
) {
    report_unread(object, bindings, field, || {
        let owner = label(&object.to_variant());
        format!(
            "Nothing answers for `{variable}` of {owner}. Add `func _sense_{field}(target)` to the actor's script, an AppetiteSensor under the agent, or a property `{field}` to {owner}."
        )
    });
}

/// Says in the running game that a value is far past the end of a curve whose domain was never set.
pub fn report_beyond_curve(name: &StringName, value: f32) {
    if value > 2.0 {
        warn_once_for(format!("{name} beyond"), || {
            format!(
                "`{name}` is {value}, but its curve ends at 1, so every value above that scores the same. Set the curve's Max Domain, or the consideration's Input Range."
            )
        });
    }
}

fn report_unread(
    owner: &Gd<Object>,
    bindings: &Bindings,
    name: &StringName,
    unbound: impl FnOnce() -> String,
) {
    if owner.is_instance_valid() {
        let binding = bindings.get(name);
        let path = binding.as_ref().map(|it| &it.text);
        let script = owner.get_script().map(|script| script.instance_id());
        warn_once_for(format!("{name} {path:?} {script:?}"), || match &binding {
            Some(binding) => lost_binding(owner, name, binding),
            None => unbound(),
        });
    }
}

fn unread_input(actor: &Gd<Object>, input: InputInfo, has_sensor: bool) -> String {
    let name = input.name();
    let owner = label(&actor.to_variant());
    let of_type = match input.values().next() {
        Some(_) => "StringName",
        None if input.is_flag() => "bool",
        None if input.is_whole() => "int",
        None => "float",
    };
    let advice = match input.is_lazy() {
        true => format!("Add `func _sense_{name}() -> {of_type}` to its script"),
        false if has_sensor => format!("To have `_sense_{name}` answer, make the input lazy"),
        false => format!("Add `var {name}: {of_type}` to its script"),
    };
    format!(
        "The brain reads `{name}`, but {owner} has no such property, so it keeps its default. {advice}, bind it to another property, or call `set_input`."
    )
}

fn lost_binding(owner: &Gd<Object>, name: &StringName, binding: &Binding) -> String {
    format!(
        "`{name}` is bound to `{}`, but {} has nothing there. Give a node's path from it, a colon and a property, such as `Health:current`.",
        binding.text,
        label(&owner.to_variant())
    )
}

/// A warning for each grid that does not lie on the actor's ground.
pub fn upright_grids(brain: &Brain, body: &Body) -> Vec<String> {
    let warning = |kind: KindInfo| {
        let name = kind.name();
        let is_meant = matches!(
            kind.meta().and_then(|it| it.get("upright")),
            Some(Meta::Bool(true))
        );
        match (kind.grid()?.plane(), body) {
            ("xy", Body::Node3D(_)) if !is_meant => Some(format!(
                "The grid `{name}` stands upright, since y is up in 3D. Add `plane = \"xz\"` to [targets.{name}], or for a game that is seen from the side, `meta.upright = true`."
            )),
            ("xz", Body::Node2D(_)) => Some(format!(
                "The grid `{name}` stands upright, since 2D has no z. Remove `plane = \"xz\"` from [targets.{name}]."
            )),
            _ => None,
        }
    };
    brain.kinds().filter_map(warning).collect()
}

/// `known` has the kinds that the running game's brains declare.
pub fn of_target(kind: &str, known: impl IntoIterator<Item = String>) -> Vec<String> {
    if kind.is_empty() {
        return vec!["Set its `kind` to one that a brain declares under [targets].".into()];
    }
    let mut kinds = BTreeSet::from_iter(declarations::of_project().into_keys());
    kinds.extend(known);
    if kinds.contains(kind) {
        return Vec::new();
    }
    let others = match kinds.is_empty() {
        true => String::new(),
        false => format!(
            ", or pick from {}",
            Vec::from_iter(kinds.into_iter().take(20)).join(", ")
        ),
    };
    vec![format!(
        "No brain declares the kind `{kind}`. Add `[targets.{kind}]` to one{others}."
    )]
}

/// The names of a node's properties and methods. Scripts are asked too, since most do not run in the editor.
fn members(node: &Gd<Object>) -> BTreeSet<String> {
    let mut lists = vec![node.get_property_list()];
    for script in std::iter::successors(node.get_script(), |script| script.get_base_script()) {
        lists.extend([
            script.get_script_property_list(),
            script.get_script_method_list(),
        ]);
    }
    let entries = lists.iter().flat_map(|list| list.iter_shared());
    entries
        .map(|entry| entry.get_or_nil("name").to_string())
        .collect()
}
