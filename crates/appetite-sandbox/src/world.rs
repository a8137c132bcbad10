//! What a simulation needs of a world.

use crate::setup;
use appetite::{AgentId, Brain, Crowd, Error, Event, Sense, TargetId};
use std::any::Any;
use std::time::Duration;

/// The game's half of a simulation. A world performs actions, and decides nothing.
pub trait World: Any + Send {
    /// The names of the world and its agents.
    fn title(&self) -> Title;

    /// How much time one step takes.
    fn tick_length(&self) -> Duration;

    /// Tells the crowd how things stand: inputs, positions and targets.
    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error>;

    /// Returns a lazy value. Explanations call this too, so it must change nothing.
    fn sense(&self, sense: Sense) -> f32 {
        sense.last_set()
    }

    /// Starts or stops what an event says.
    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error>;

    /// Lets one tick's time pass, and tells the crowd which steps are finished.
    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error>;

    /// Everything on the map just now, but the agents. Empty for a world with no map.
    fn shapes(&self) -> Vec<Shape> {
        Vec::new()
    }

    /// What the map calls a target, if that is not the target's kind and id: `bakery` for `food 3`.
    fn target_name(&self, _kind: &str, _id: TargetId) -> Option<String> {
        None
    }

    /// The side that an agent is on, counted from 0, in a world that has sides.
    fn team(&self, _agent: AgentId) -> Option<usize> {
        None
    }

    /// For each kind of agent, the id after its last agent's. Empty if the world tells no kinds apart.
    fn agent_kind_ends(&self) -> Vec<u64> {
        Vec::new()
    }

    /// Whether the step of this name only takes an agent to where it will act.
    fn is_walk(&self, step: &str) -> bool {
        step == "walk"
    }

    /// The world's own counts so far. `sensed` is how many lazy values the crowd has fetched in all.
    fn facts(&self, _sensed: u64) -> Vec<Fact> {
        Vec::new()
    }

    /// Why `other` cannot replace the world's brain `own` in the middle of a run, if it cannot.
    fn mismatch(&self, own: &Brain, other: &Brain) -> Option<String> {
        setup::mismatch(own, other)
    }

    /// Catches up with a brain of the crowd that has just been reloaded.
    fn adopt(&mut self, _brain: &Brain, _crowd: &mut Crowd) -> Result<(), Error> {
        Ok(())
    }

    /// Changes the quantity behind an agent's input, such as its health. False if the world keeps no such
    /// quantity, or computes it anew on each tick.
    fn set_input(&mut self, _agent: AgentId, _input: &str, _value: f32) -> bool {
        false
    }

    /// Whether [`move_hazard`](Self::move_hazard) does anything.
    fn has_movable_hazards(&self) -> bool {
        false
    }

    /// Moves a hazard, and tells the crowd. Hazards are numbered in the order of [`shapes`](Self::shapes).
    fn move_hazard(
        &mut self,
        _hazard: usize,
        _to: [f32; 2],
        _crowd: &mut Crowd,
    ) -> Result<(), Error> {
        Ok(())
    }
}

/// The step that an event begins. An action with no steps is its own.
pub(crate) fn step_name(event: Event, crowd: &Crowd) -> &str {
    event
        .step()
        .map_or(crowd.name(event.action()), |step| crowd.name(step))
}

/// An explanation's text with `eat (bakery)` in place of `eat (food 3)`. `name` is as [`World::target_name`].
pub fn with_target_names(text: &str, name: impl Fn(&str, TargetId) -> Option<String>) -> String {
    // For `eat (food 3`, the length of `eat (` and the name. A kind's name may itself have brackets.
    let split = |before: &str| {
        let (before, id) = before.rsplit_once(' ')?;
        let id = TargetId::from(id.parse::<u64>().ok()?);
        let mut starts = before.rmatch_indices('(').map(|(bracket, _)| bracket + 1);
        starts.find_map(|start| Some((start, name(&before[start..], id)?)))
    };
    let mut named = String::new();
    let mut copied = 0;
    for (end, _) in text.match_indices(')') {
        if let Some((length, name)) = split(&text[copied..end]) {
            named.extend([&text[copied..][..length], &name]);
            copied = end;
        }
    }
    named + &text[copied..]
}

/// How a report speaks of a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    /// Such as "The village".
    pub world: String,
    /// The word for one agent, such as "villager".
    pub agent: String,
    /// The plural, such as "villagers".
    pub agents: String,
}

impl Title {
    /// From the world's name, and the singular and plural for its agents.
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

impl Shape {
    pub(crate) fn place(name: &str, at: impl Into<[f32; 2]>) -> Self {
        let (name, at) = (name.into(), at.into());
        Self::Place { name, at }
    }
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

#[test]
fn only_targets_with_names_are_renamed() {
    let name = |kind: &str, id: TargetId| {
        (["food", "food (hot)"].contains(&kind) && id.get() == 3).then(|| "café (food 3)".into())
    };
    let renamed = |text| with_target_names(text, name);
    assert_eq!(renamed("é (food 3)"), "é (café (food 3))");
    assert_eq!(renamed("a (food (hot) 3)"), "a (café (food 3))");
    assert_eq!(
        renamed("a (food 4) b (bed 3) c (food 3))"),
        "a (food 4) b (bed 3) c (café (food 3)))"
    );
}
