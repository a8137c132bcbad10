//! Packing the Godot addon, running Godot, and measuring the two.

pub mod addon;
pub mod bench;
pub mod engine;

/// The Godot project: the addon, its demo and its tests.
pub const PROJECT: &str = "engines/godot";
