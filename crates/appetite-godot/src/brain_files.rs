//! Brains from Godot's files and resources.

use appetite::Brain;
use godot::classes::{FileAccess, ResourceUid};
use godot::prelude::*;

/// A brain, or its mistakes as text, and every file that was read or looked for.
pub struct Loaded {
    pub brain: Result<Brain, String>,
    pub files: Vec<String>,
}

/// Reads a file and lays some TOML over it. An empty path means no file.
pub fn load(file: &str, layer: &str) -> Loaded {
    let mut files = Vec::new();
    let brain = match file {
        "" => Brain::parse(layer).map_err(|mistakes| mistakes.to_string()),
        _ => read_file(&full_path(file), &mut files).and_then(|brain| match layer.trim() {
            "" => Ok(brain),
            _ => brain
                .with_layer(layer)
                .map_err(|mistakes| mistakes.to_string()),
        }),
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
    let file = base_file(file, resource);
    let layer = resource.clone().call("to_layer", &[file.to_variant()]);
    // A resource describes its own mistakes, since its user has never seen the TOML that it makes.
    let faults = resource
        .has_method("get_mistakes")
        .then(|| resource.clone().call("get_mistakes", &[file.to_variant()]));
    let faults = faults
        .and_then(|faults| faults.try_to::<PackedStringArray>().ok())
        .unwrap_or_default();
    let mut loaded = load(&file, &layer.try_to::<String>().unwrap_or_default());
    if !faults.is_empty() {
        loaded.brain =
            Err(Vec::from_iter(faults.as_slice().iter().map(GString::to_string)).join("\n"));
    }
    loaded
}

/// The file that a resource is laid over: the agent's file, or else the resource's own.
fn base_file(file: &str, resource: &Gd<Resource>) -> String {
    match file {
        "" => resource.get("file").try_to().unwrap_or_default(),
        _ => file.into(),
    }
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
fn read_file(path: &str, files: &mut Vec<String>) -> Result<Brain, String> {
    let scheme = path.split_once("://").map_or("", |(scheme, _)| scheme);
    let mut read = |path: &str| {
        // The core normalises paths, which drops one of the two slashes after the scheme.
        let path = match path
            .strip_prefix(&format!("{scheme}:/"))
            .filter(|_| !scheme.is_empty())
        {
            Some(rest) => format!("{scheme}://{}", rest.trim_start_matches('/')),
            None => path.into(),
        };
        files.push(path.clone());
        contents(&path).ok_or("there is no such file")
    };
    let bytes =
        read(path).map_err(|_| format!("there is no file {path}: pick another `brain_file`"))?;
    Brain::parse_with(path, bytes, read).map_err(|mistakes| {
        let shown = mistakes.to_string();
        match scheme {
            "" => shown,
            _ => shown
                .replace(&format!("{scheme}://"), &format!("{scheme}:/"))
                .replace(&format!("{scheme}:/"), &format!("{scheme}://")),
        }
    })
}

pub fn contents(path: &str) -> Option<Vec<u8>> {
    FileAccess::file_exists(path).then(|| FileAccess::get_file_as_bytes(path).to_vec())
}
