//! What a simulation needs of a world.

use crate::setup;
use appetite::{AgentId, Brain, Crowd, Error, Event, Sense, TargetId};
use std::time::Duration;

/// The game's half of a simulation: it performs actions, and decides nothing.
pub trait World: Send {
    /// What to call it, and its agents.
    fn title(&self) -> Title;

    /// How much time one step takes.
    fn tick_length(&self) -> Duration;

    /// Tells the crowd how things stand: inputs, positions and targets.
    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error>;

    /// Answers for a lazy value. It may also be asked for a picture, so it must change nothing.
    fn sense(&self, sense: Sense) -> f32 {
        sense.last_set()
    }

    /// Starts or stops what an event says.
    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error>;

    /// Lets one tick's time pass, and tells the crowd which steps are finished.
    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error>;

    /// Everything on its map just now, but the agents. A world with no map has nothing.
    fn shapes(&self) -> Vec<Shape> {
        Vec::new()
    }

    /// What its map calls a target, if that is not the target's kind and id: `bakery` for `food 3`.
    fn target_name(&self, _kind: &str, _id: TargetId) -> Option<String> {
        None
    }

    /// The side that an agent is on, counted from 0, in a world that has sides.
    fn team(&self, _agent: AgentId) -> Option<usize> {
        None
    }

    /// Its own counts so far. `sensed` is how many lazy values the crowd has fetched in all.
    fn facts(&self, _sensed: u64) -> Vec<Fact> {
        Vec::new()
    }

    /// What keeps `other` from taking over, in the middle of a run, from one of its own brains.
    fn misfit(&self, own: &Brain, other: &Brain) -> Option<String> {
        setup::misfit(own, other)
    }

    /// Catches up with a brain of the crowd that has just been reloaded.
    fn adopt(&mut self, _brain: &Brain, _crowd: &mut Crowd) -> Result<(), Error> {
        Ok(())
    }

    /// Changes what an agent's input tells of, such as its health. False if the world keeps no such
    /// thing, or works it out anew on each tick.
    fn set_input(&mut self, _agent: AgentId, _input: &str, _value: f32) -> bool {
        false
    }

    /// Whether [`move_hazard`](Self::move_hazard) does anything.
    fn has_movable_hazards(&self) -> bool {
        false
    }

    /// Puts a hazard somewhere else, and tells the crowd. They count in the order of its shapes.
    fn move_hazard(
        &mut self,
        _hazard: usize,
        _to: [f32; 2],
        _crowd: &mut Crowd,
    ) -> Result<(), Error> {
        Ok(())
    }
}

/// How a report speaks of a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    /// Such as "The village".
    pub world: String,
    /// One of its agents, such as "villager".
    pub agent: String,
    /// Several, such as "villagers".
    pub agents: String,
}

impl Title {
    /// From the name of the world, and of one and of several of its agents.
    pub fn new(world: &str, agent: &str, agents: &str) -> Self {
        Self {
            world: world.into(),
            agent: agent.into(),
            agents: agents.into(),
        }
    }
}

/// Something on a world's map. Positions and lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Shape {
    /// The ground that the map should show, by its lowest and highest corners.
    Floor { from: [f32; 2], to: [f32; 2] },
    /// What blocks walking and sight, by its lowest and highest corners.
    Wall { from: [f32; 2], to: [f32; 2] },
    /// Something to go to. An empty name makes it a small mark.
    Place { name: String, at: [f32; 2] },
    /// Something to keep away from, and how far off it is felt.
    Hazard {
        name: String,
        at: [f32; 2],
        reach: f32,
    },
    /// A shot, or a bond between two agents.
    Line { from: [f32; 2], to: [f32; 2] },
}

/// Something that a world counts for itself, such as the wood in the store.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// In a few plain words.
    pub name: String,
    /// How many, or how much.
    pub value: f64,
}

impl Fact {
    /// From its name and its value.
    pub fn new(name: &str, value: impl Into<f64>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
        }
    }
}
