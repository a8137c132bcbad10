//! The kinds and fields that the project's brains declare, for the editor.

use crate::brain_files;
use appetite::Brain;
use godot::classes::{DirAccess, Engine};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

/// The editor asks every node at once, so one search of the project is kept for all the nodes.
const CACHE_TIME: Duration = Duration::from_secs(1);

/// Each kind, with the fields that are read from its targets.
type Kinds = BTreeMap<String, BTreeSet<String>>;

pub fn of_project() -> Kinds {
    thread_local!(static FOUND: RefCell<Option<(Instant, Kinds)>> = const { RefCell::new(None) });
    FOUND.with_borrow_mut(|found| {
        found.take_if(|(time, _)| {
            time.elapsed() > CACHE_TIME || !Engine::singleton().is_editor_hint()
        });
        let (_, kinds) = found.get_or_insert_with(|| {
            let mut kinds = Kinds::new();
            search(&"res://".into(), 0, &mut kinds);
            (Instant::now(), kinds)
        });
        kinds.clone()
    })
}

fn search(folder: &GString, depth: usize, kinds: &mut Kinds) {
    // Symbolic links can form a loop.
    if depth > 16 || brain_files::contents(&folder.path_join(".gdignore").to_string()).is_some() {
        return;
    }
    for file in DirAccess::get_files_at(folder).as_slice() {
        let path = folder.path_join(file).to_string();
        if path.ends_with(".toml") {
            for kind in brain_files::load(&path, "")
                .brain
                .iter()
                .flat_map(Brain::kinds)
            {
                let fields = kind.fields().filter(|field| !field.is_measured());
                let known = kinds.entry(kind.name().into()).or_default();
                known.extend(fields.map(|field| field.name().into()));
            }
        } else if path.ends_with(".tres") || path.ends_with(".tscn") {
            let bytes = brain_files::contents(&path).unwrap_or_default();
            add_resources(&String::from_utf8_lossy(&bytes), kinds);
        }
    }
    for inner in DirAccess::get_directories_at(folder).as_slice() {
        if !inner.begins_with(".") {
            search(&folder.path_join(inner), depth + 1, kinds);
        }
    }
}

/// Loading a scene would be slow, so its text is searched. Each of its kinds gets every `target.FIELD` in it.
fn add_resources(text: &str, kinds: &mut Kinds) {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let fields = text.split("target.").skip(1).filter_map(|rest| {
        let name = rest.split(|letter| !is_in_name(letter)).next()?;
        // Scripts and scenes may be named `target`.
        (!["", "gd", "tscn", "tres", "svg", "png"].contains(&name)).then_some(name)
    });
    for kind in kinds_in_resources(text) {
        let known = kinds.entry(kind).or_default();
        known.extend(fields.clone().map(String::from));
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
