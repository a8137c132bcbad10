//! What agents are running: starts, steps and ends, the events that tell of them, and their deadlines.

pub mod events;
pub mod life;
pub mod runner;
pub mod schedule;
mod times;
