//! Random brains and scripts. Names come from short lists, so that brains overlap and commands hit.

mod brain;
mod game;
mod jobs;
mod orders;
mod script;
mod senses;
mod stimuli;
mod tours;

use crate::brain::{Grid, Name};

pub use script::script;

const BRAINS: [Name; 3] = ["first", "second", "third"];
const INPUTS: [Name; 5] = ["hunger", "fear", "mood", "ammo", "night"];
const GROUPS: [Name; 2] = ["daily", "charmed"];
const KINDS: [Name; 3] = ["food", "bed", "friend"];
const FIELDS: [Name; 2] = ["quality", "risk"];
/// The field that is most often measured, and the one that has named values.
const MEASURED_FIELD: Name = "crowding";
const NAMED_FIELD: Name = "sort";
const ACTIONS: [Name; 7] = ["eat", "flee", "sleep", "greet", "idle", "haul", "sing"];
/// Those that invitations are mostly for, so that brains can serve each other.
const GUEST_ACTIONS: [Name; 2] = ["haul", "sing"];

/// The name of a kind, or of an input or a field that can be lazy.
pub fn spelling(text: &str) -> Name {
    let mut names = KINDS.into_iter().chain(INPUTS).chain(FIELDS);
    names.find(|name| *name == text).unwrap_or(MEASURED_FIELD)
}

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
    /// Enough agents of one brain to search together, among more targets than a block holds.
    Crowded,
    /// Several blocks of agents, and several leaves of the spatial tree.
    Large,
}

/// What a game and its brains are like.
#[derive(Clone, Copy)]
pub struct Style {
    pub arithmetic: Arithmetic,
    pub size: Size,
    /// Timed steps, exit steps, needs, partners and orders that wait.
    pub has_jobs: bool,
    /// Facing, memories, sight, hearing, measures, grids and kinds of value.
    pub has_senses: bool,
    /// The kind that is a grid. A script picks it.
    pub grid: Option<(Name, Grid)>,
}
