//! Packing the Godot addon, and running Godot.

pub mod addon;
pub mod engine;

/// The Godot project: the addon, its demo and its tests.
pub const PROJECT: &str = "engines/godot";
