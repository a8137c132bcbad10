//! The runtime, written to be obviously right: it keeps no index, skips nothing, and follows the
//! design's sentences in their order. It shares no code with the library.

mod agent;
mod bars;
mod choose;
mod commands;
mod explain;
mod grid;
mod guests;
mod hearing;
mod measure;
mod memory;
mod needs;
mod orders;
mod party;
mod runs;
mod score;
mod serve;
mod sight;
mod standing;
mod targets;
mod tick;
mod times;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::brain::{Brain, Grid, Name, Seconds};
use crate::expr::Term;
use crate::script::{Event, Id};

pub use agent::Agent;
pub use orders::Order;
pub use targets::{Key, Point, Target};

type Nanos = i64;

#[derive(Default)]
pub struct Model {
    pub brains: BTreeMap<Name, Arc<Brain>>,
    pub world: World,
    pub tally: Tally,
    /// The inputs, switches, actions and kinds that any brain has ever had.
    pub inputs: BTreeSet<Name>,
    pub switches: BTreeSet<Name>,
    actions: BTreeSet<Name>,
    past_kinds: BTreeSet<Name>,
    /// The brains' names, in the order in which they were added.
    arrivals: Vec<Name>,
    saves: BTreeMap<Name, World>,
    events: Vec<Event>,
}

/// What a save holds.
#[derive(Clone, Default)]
pub struct World {
    pub agents: BTreeMap<Id, Agent>,
    pub targets: BTreeMap<Key, Target>,
    pub shared: BTreeMap<Name, f32>,
    /// The kinds that any brain declares with `agents`: a kind is one thing for everybody.
    agent_kinds: BTreeSet<Name>,
    grids: BTreeMap<Name, Grid>,
    /// The inputs that the game has ever set, for an agent and for the crowd.
    ever_set: BTreeSet<Name>,
    ever_set_shared: BTreeSet<Name>,
    /// The woken took all the turns of the last tick, while others were due.
    others_starved: bool,
    /// During a tick: what the sensor answers in the place of the values last set.
    sensed: BTreeMap<Reading, f32>,
    seed: u64,
    floor: u64,
    ticks: u64,
}

/// What happened inside ticks, which no answer shows.
#[derive(Default)]
pub struct Tally {
    /// A word for each rule that has come into play.
    pub rules: BTreeSet<&'static str>,
    /// The lazy values that fetching everything would have taken in the last tick.
    pub lazy_values: LazyValues,
}

/// An agent's input, or a field of a target as that agent reads it.
pub type Reading = (Id, Term, Option<Key>);

/// Each with the position that a sensor is told of.
pub type LazyValues = BTreeMap<Reading, Option<Point>>;

impl Model {
    fn agent(&mut self, id: Id) -> &mut Agent {
        self.world.agents.get_mut(&id).expect("the agent is there")
    }

    fn note(&mut self, rule: &'static str, applies: bool) {
        self.tally.rules.extend(applies.then_some(rule));
    }
}

impl World {
    fn input(&self, agent: &Agent, name: Name) -> f32 {
        if agent.brain.inputs[name].shared {
            self.shared[name]
        } else if let Some(answer) = self.sensed(agent, Term::Input(name), None) {
            answer
        } else {
            agent.inputs[name]
        }
    }

    fn sensed(&self, agent: &Agent, term: Term, target: Option<Key>) -> Option<f32> {
        let answer = self.sensed.get(&(agent.id, term, target))?;
        let declared = agent.brain.declared(term, target.map(|(kind, _)| kind))?;
        declared.lazy.then_some(*answer)
    }

    /// A shared input that has no value yet takes this brain's default.
    fn take_defaults(&mut self, brain: &Brain) {
        for (name, input) in brain.inputs.iter().filter(|(_, input)| input.shared) {
            self.shared.entry(name).or_insert(input.default);
        }
    }
}

fn nanos(seconds: Seconds) -> Nanos {
    (seconds * 1e9).round() as Nanos
}

/// A time as an expression reads it: to the nearest microsecond.
fn seconds(time: Nanos) -> f32 {
    (((time + 500) / 1_000) as f64 / 1e6) as f32
}

/// A wait is over when at most 1 µs of it is left.
fn is_over(wait: Nanos, passed: Nanos) -> bool {
    wait <= passed + 1_000
}
