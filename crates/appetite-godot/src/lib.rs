//! Appetite for Godot.
