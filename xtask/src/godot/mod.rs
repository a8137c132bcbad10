//! Packing the Godot addon, and running Godot.

pub mod addon;
pub mod engine;

use crate::shell::{root, target};
use std::path::PathBuf;

/// The Godot project: the addon, its demo and its tests.
pub fn project() -> Result<PathBuf, String> {
    Ok(root()?.join("engines/godot"))
}

/// Where the chores keep what they make on the way.
pub fn scratch() -> Result<PathBuf, String> {
    Ok(target()?.join("godot"))
}
