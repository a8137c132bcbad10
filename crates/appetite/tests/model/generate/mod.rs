//! Random brains and scripts. Names come from short lists, so that brains overlap and commands hit.

mod brain;
mod game;
mod jobs;
mod orders;
mod script;
mod tours;

use crate::brain::Name;

pub use script::script;

const BRAINS: [Name; 3] = ["first", "second", "third"];
const INPUTS: [Name; 5] = ["hunger", "fear", "mood", "ammo", "night"];
const GROUPS: [Name; 2] = ["daily", "charmed"];
const KINDS: [Name; 3] = ["food", "bed", "friend"];
const FIELDS: [Name; 2] = ["quality", "risk"];
const ACTIONS: [Name; 7] = ["eat", "flee", "sleep", "greet", "idle", "haul", "sing"];
/// Those that invitations are mostly for, so that brains can serve each other.
const GUEST_ACTIONS: [Name; 2] = ["haul", "sing"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    /// Only what plain `f32` reproduces, so that scores can be compared with the model's.
    Exact,
    /// Every curve and function.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// A few agents and targets, which meet often.
    Small,
    /// Several blocks of agents, and several leaves of the spatial tree.
    Large,
}
