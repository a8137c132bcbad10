//! Brains from Godot's files and resources.

use appetite::Brain;
use godot::classes::{FileAccess, ResourceUid};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::VecDeque;

/// A brain, or its mistakes as text, and every file that was read or looked for.
#[derive(Clone)]
pub struct Loaded {
    pub brain: Result<Brain, String>,
    pub files: Vec<File>,
}

#[derive(Clone)]
pub struct File {
    pub path: String,
    when_loaded: Option<Vec<u8>>,
    when_last_checked: Option<Vec<u8>>,
}

/// A change counts once two checks in a row have seen it, so a half-written file is never compiled.
pub fn have_changed(files: &mut [File]) -> bool {
    let mut has_changed = false;
    let mut is_steady = true;
    for file in files {
        let now = contents(&file.path);
        has_changed |= now != file.when_loaded;
        is_steady &= now == file.when_last_checked;
        file.when_last_checked = now;
    }
    has_changed && is_steady
}

/// Reads a file and lays some TOML over it. An empty path means no file.
///
/// Each copy of a resource asks for the same brain, so the last few are kept for as long as their files are unchanged.
pub fn load(file: &str, layer: &str) -> Loaded {
    const MOST_KEPT: usize = 16;
    thread_local!(static RECENT: RefCell<VecDeque<((String, String), Loaded)>> = RefCell::default());
    let key = (full_path(file), layer.to_owned());
    let known = RECENT.with_borrow_mut(|recent| {
        recent.remove(recent.iter().position(|(other, _)| *other == key)?)
    });
    let is_unchanged = |file: &File| contents(&file.path) == file.when_loaded;
    let known = known.filter(|(_, loaded)| loaded.files.iter().all(is_unchanged));
    let loaded = known.map_or_else(|| parse(file, layer), |(_, loaded)| loaded);
    RECENT.with_borrow_mut(|recent| {
        recent.push_front((key, loaded.clone()));
        recent.truncate(MOST_KEPT);
    });
    loaded
}

fn parse(file: &str, layer: &str) -> Loaded {
    let mut files = Vec::new();
    let brain = match file {
        "" => Brain::parse(layer).map_err(|mistakes| mistakes.to_string()),
        _ if layer.trim().is_empty() => read_file(&full_path(file), &mut files),
        _ => {
            let base = load(file, "");
            files = base.files;
            let lay_over = |brain: Brain| brain.with_layer(layer).map_err(|it| it.to_string());
            base.brain.and_then(lay_over)
        }
    };
    Loaded { brain, files }
}

/// The brain of an agent that has this file and this resource.
pub fn compose(file: &str, resource: Option<&Gd<Resource>>) -> Loaded {
    let refuse = |message: &str| Loaded {
        brain: Err(message.into()),
        files: Vec::new(),
    };
    let Some(resource) = resource else {
        return match file {
            "" => refuse("it has no brain: set its `brain_file`, or its `brain`"),
            _ => load(file, ""),
        };
    };
    if !resource.has_method("to_layer") {
        return refuse("its `brain` is not an AppetiteBrain");
    }
    // The agent's file wins over the resource's own.
    let file = match file {
        "" => resource.get("file").try_to().unwrap_or_default(),
        _ => file.to_owned(),
    };
    let layer = resource.clone().call("to_layer", &[file.to_variant()]);
    let mut loaded = load(&file, &layer.try_to::<String>().unwrap_or_default());
    let is_sound = loaded.brain.is_ok()
        && resource.has_method("_is_layer_sound")
        && resource.clone().call("_is_layer_sound", &[]).booleanize();
    // A resource describes its own mistakes, since its user has never seen the TOML that it makes.
    if !is_sound && resource.has_method("get_mistakes") {
        let mistakes = resource.clone().call("get_mistakes", &[file.to_variant()]);
        let mistakes: PackedStringArray = mistakes.try_to().unwrap_or_default();
        if !mistakes.is_empty() {
            loaded.brain = Err(GString::from("\n").join(&mistakes).to_string());
        }
    }
    loaded
}

/// The one full spelling of a path or a UID.
pub fn full_path(file: &str) -> String {
    let path = ResourceUid::ensure_path(file);
    match path.is_relative_path() && !path.is_empty() {
        true => GString::from(&format!("res://{path}"))
            .simplify_path()
            .to_string(),
        false => path.simplify_path().to_string(),
    }
}

/// Goes through `FileAccess`, since an exported game has its files in a pack.
fn read_file(path: &str, files: &mut Vec<File>) -> Result<Brain, String> {
    let scheme = path.split_once("://").map_or("", |(scheme, _)| scheme);
    let prefix = format!("{scheme}:/");
    let mut read = |path: &str| {
        // The core normalises paths, which drops one of the two slashes after the scheme.
        let path = match path.strip_prefix(&prefix).filter(|_| !scheme.is_empty()) {
            Some(rest) => format!("{scheme}://{}", rest.trim_start_matches('/')),
            None => path.into(),
        };
        let bytes = contents(&path);
        files.push(File {
            path,
            when_loaded: bytes.clone(),
            when_last_checked: bytes.clone(),
        });
        bytes.ok_or("there is no such file")
    };
    let bytes =
        read(path).map_err(|_| format!("there is no file {path}: pick another `brain_file`"))?;
    Brain::parse_with(path, bytes, read).map_err(|mistakes| {
        let shown = mistakes.to_string();
        let full = format!("{scheme}://");
        match scheme {
            "" => shown,
            _ => shown.replace(&full, &prefix).replace(&prefix, &full),
        }
    })
}

pub fn contents(path: &str) -> Option<Vec<u8>> {
    FileAccess::file_exists(path).then(|| FileAccess::get_file_as_bytes(path).to_vec())
}
