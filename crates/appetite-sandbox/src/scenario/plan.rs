//! A checked scenario: every name resolved, and every default filled in. Nothing is drawn yet.

use crate::random::Random;
use crate::world::Title;
use appetite::Brain;
use glam::Vec2;
use std::time::Duration;

pub(super) const MOST_AGENTS: u32 = 1_000_000;

#[derive(Debug)]
pub(super) struct Plan {
    pub title: Title,
    pub tick: Duration,
    pub map: Option<Area>,
    pub roles: Vec<Role>,
    /// The inputs of all the brains, whether or not the scenario mentions them.
    pub inputs: Vec<Input>,
    pub places: Vec<Place>,
    pub hazards: Vec<Hazard>,
    pub steps: Vec<Step>,
    pub orders: Vec<Order>,
    pub counters: Vec<Counter>,
}

/// A kind of agent.
#[derive(Debug)]
pub(super) struct Role {
    pub brain: Brain,
    pub count: u32,
    pub at: Area,
}

#[derive(Debug)]
pub(super) struct Input {
    pub name: String,
    /// A rule for each role that has the input, or a single rule if the input is shared.
    pub rules: Vec<InputRule>,
}

/// How an input starts and drifts.
#[derive(Clone, Copy, Debug)]
pub(super) struct InputRule {
    /// `None` if the input is shared.
    pub role: Option<usize>,
    pub range: Interval,
    pub start: Interval,
    pub per_second: f32,
    pub wrap: bool,
}

/// Some places that are alike.
#[derive(Debug)]
pub(super) struct Place {
    pub name: String,
    pub kind: String,
    pub count: u32,
    pub at: Area,
    pub capacity: Option<u32>,
    /// How many seconds after it is used up a place is drawn anew.
    pub respawn: Option<Interval>,
    /// Until this time, a walk to the place fails.
    pub blocked_until: Duration,
    /// Every field that the brains declare for the place's kind.
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub(super) struct Field {
    pub name: String,
    pub range: Interval,
    pub value: Interval,
    pub per_second: f32,
}

/// Some hazards that are alike.
#[derive(Clone, Debug)]
pub(super) struct Hazard {
    pub name: String,
    pub count: u32,
    pub at: Area,
    pub speed: f32,
    pub reach: f32,
    pub input: Option<usize>,
    pub field: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Step {
    pub name: String,
    /// How the agent moves, and how fast.
    pub movement: Option<(Movement, f32)>,
    pub seconds: Option<Interval>,
    /// Whether the world ever finishes the step. If not, only the brain can end it.
    pub finishes: bool,
    pub on_start: Vec<Change>,
    pub per_second: Vec<Change>,
    pub on_finish: Vec<Change>,
    pub picks_up: Vec<Subject>,
    pub uses_up: Vec<Subject>,
    /// The target's field that multiplies the step's changes.
    pub scaled_by: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Movement {
    Walk,
    Flee,
    Wander,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub quantity: Quantity,
    pub amount: f32,
}

#[derive(Clone, Debug)]
pub(super) enum Quantity {
    Input(usize),
    Field(Subject, String),
}

/// Which of an action's targets a step acts on.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Target,
    /// The picks of the need that has this label.
    Need(String),
}

/// An order that is given to some agents, once or again and again.
#[derive(Debug)]
pub(super) struct Order {
    pub action: String,
    /// The only role that it is given to.
    pub role: Option<usize>,
    /// How many agents are given it.
    pub count: u32,
    /// The only places that it is on.
    pub place: Option<usize>,
    /// How many times each agent is given it, on different targets.
    pub times: u32,
    pub after: Duration,
    pub every: Option<Duration>,
    pub priority: Option<f32>,
    pub is_queued: bool,
}

#[derive(Debug)]
pub(super) struct Counter {
    pub name: String,
    pub step: usize,
    pub counted: Counted,
}

/// How often a step has begun or finished, or how far it has moved an input or a field.
#[derive(Debug, PartialEq)]
pub(super) enum Counted {
    Starts,
    Finishes,
    Input(usize),
    Field(String),
}

/// The numbers from `low` to `high`, which may be the same.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Interval {
    pub low: f32,
    pub high: f32,
}

/// A rectangle, which may be as small as a point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    pub low: Vec2,
    pub high: Vec2,
}

impl Input {
    pub fn is_shared(&self) -> bool {
        self.rules[0].role.is_none()
    }
}

impl Place {
    /// A field's index in `fields`.
    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}

impl Step {
    /// A step that stands still.
    pub fn empty(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        let lists = [&self.on_start, &self.per_second, &self.on_finish];
        lists.into_iter().flatten()
    }

    /// What the step takes off the map as it finishes.
    pub fn takes(&self) -> impl Iterator<Item = &Subject> {
        self.picks_up.iter().chain(&self.uses_up)
    }
}

impl Change {
    pub fn field(&self) -> Option<(&Subject, &str)> {
        match &self.quantity {
            Quantity::Input(_) => None,
            Quantity::Field(subject, field) => Some((subject, field)),
        }
    }
}

impl Counted {
    pub fn adds_up(&self, change: &Change) -> bool {
        match (self, &change.quantity) {
            (Self::Input(counted), Quantity::Input(input)) => counted == input,
            (Self::Field(counted), Quantity::Field(_, field)) => counted == field,
            _ => false,
        }
    }
}

impl Interval {
    pub fn exactly(value: f32) -> Self {
        (value..=value).into()
    }

    pub fn draw(self, random: &mut Random) -> f32 {
        random.within(self.low..=self.high)
    }

    /// `low` for a fraction of 0, and `high` for 1.
    pub fn at(self, fraction: f32) -> f32 {
        self.low + (self.high - self.low) * fraction
    }

    pub fn holds(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }
}

impl From<std::ops::RangeInclusive<f32>> for Interval {
    fn from(range: std::ops::RangeInclusive<f32>) -> Self {
        let (low, high) = range.into_inner();
        Self { low, high }
    }
}

impl Area {
    pub fn draw(self, random: &mut Random) -> Vec2 {
        let x = random.within(self.low.x..=self.high.x);
        Vec2::new(x, random.within(self.low.y..=self.high.y))
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.clamp(self.low, self.high)
    }
}
