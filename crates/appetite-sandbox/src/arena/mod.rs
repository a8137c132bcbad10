//! Walls, sight and paths.
