//! What the editor says is missing from a node.

use crate::body::Body;
use crate::{brain_files, convert};
use appetite::{Brain, KindInfo, Meta};
use godot::classes::DirAccess;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// The editor asks every node at once, so one search of the project is kept for all the nodes.
const CACHE_TIME: Duration = Duration::from_secs(1);

/// `sensed` has the lazy values that sensor nodes answer.
pub fn of_agent(
    file: &str,
    resource: Option<&Gd<Resource>>,
    actor: Option<Gd<Node>>,
    sensed: &[String],
) -> Vec<String> {
    let brain = match brain_files::compose(file, resource).brain {
        Ok(brain) => brain,
        Err(mistakes) => return vec![format!("This agent cannot think: {mistakes}")],
    };
    let Some(actor) = actor else {
        return vec!["Put it under the node that it decides for, or set its `actor`.".into()];
    };
    let sensors = convert::call_for_dictionary(resource, "_get_sensors");
    let members = members(&actor);
    let owner = actor.get_name();
    let unread = brain.inputs().filter(|input| {
        let is_sensed = input.is_lazy()
            && (sensors.contains_key(input.name())
                || sensed.iter().any(|name| name == input.name())
                || members.contains(&format!("_sense_{}", input.name())));
        !input.is_shared() && !input.is_measured() && !is_sensed && !members.contains(input.name())
    });
    let warning = |input: appetite::InputInfo| {
        let name = input.name();
        let of_type = match input.values().next() {
            Some(_) => "StringName",
            None if input.is_flag() => "bool",
            None if input.is_whole() => "int",
            None => "float",
        };
        let advice = match input.is_lazy() {
            true => format!("`func _sense_{name}() -> {of_type}`"),
            false => format!("`var {name}: {of_type}`"),
        };
        format!(
            "The brain reads `{name}`, but {owner} has no such property. Add {advice} to its script, or call `set_input`."
        )
    };
    let grids = upright_grids(&brain, &Body::of(&actor));
    unread.map(warning).chain(grids).collect()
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
    let mut kinds = project_kinds();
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
fn members(node: &Gd<Node>) -> BTreeSet<String> {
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

fn project_kinds() -> BTreeSet<String> {
    thread_local!(static FOUND: RefCell<Option<(Instant, BTreeSet<String>)>> = const { RefCell::new(None) });
    FOUND.with_borrow_mut(|found| {
        found.take_if(|(time, _)| {
            time.elapsed() > CACHE_TIME || !godot::classes::Engine::singleton().is_editor_hint()
        });
        let (_, kinds) = found.get_or_insert_with(|| {
            let mut kinds = BTreeSet::new();
            search(&"res://".into(), 0, &mut kinds);
            (Instant::now(), kinds)
        });
        kinds.clone()
    })
}

fn search(folder: &GString, depth: usize, kinds: &mut BTreeSet<String>) {
    // Symbolic links can form a loop.
    if depth > 16 || brain_files::contents(&folder.path_join(".gdignore").to_string()).is_some() {
        return;
    }
    for file in DirAccess::get_files_at(folder).as_slice() {
        let path = folder.path_join(file).to_string();
        if path.ends_with(".toml") {
            let brain = brain_files::load(&path, "").brain;
            kinds.extend(
                brain
                    .iter()
                    .flat_map(Brain::kinds)
                    .map(|kind| kind.name().into()),
            );
        } else if path.ends_with(".tres") || path.ends_with(".tscn") {
            let bytes = brain_files::contents(&path).unwrap_or_default();
            kinds.extend(kinds_in_resources(&String::from_utf8_lossy(&bytes)));
        }
    }
    for inner in DirAccess::get_directories_at(folder).as_slice() {
        if !inner.begins_with(".") {
            search(&folder.path_join(inner), depth + 1, kinds);
        }
    }
}

/// The kinds that a scene's or a file's resources name. A need's label is its kind, unless it has one.
fn kinds_in_resources(text: &str) -> impl Iterator<Item = String> {
    const KEYS: [&str; 4] = ["target_kind", "kind", "measure_over", "label"];
    // Nodes come last, and an AppetiteTarget's own `kind` declares nothing.
    let resources = text.lines().take_while(|line| !line.starts_with("[node "));
    let names = resources.filter_map(|line| line.split_once(" = &"));
    let kinds = names.filter(|(key, _)| KEYS.contains(key));
    kinds.map(|(_, name)| name.trim_matches('"').into())
}
