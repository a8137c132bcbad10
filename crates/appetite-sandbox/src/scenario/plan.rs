//! A checked scenario: every name resolved, and every default filled in. Nothing is drawn yet.

use crate::outcomes::Expectation;
use crate::random::Random;
use crate::walls::Walls;
use crate::world::Title;
use appetite::Brain;
use glam::Vec2;
use std::time::Duration;

pub(super) const MOST_AGENTS: u32 = 1_000_000;

#[derive(Debug)]
pub(super) struct Plan {
    pub title: Title,
    pub tick: Duration,
    /// How long a run lasts, unless it is told otherwise.
    pub length: Duration,
    pub map: Option<Area>,
    pub walls: Walls,
    pub roles: Vec<Role>,
    /// The inputs of all the brains, whether or not the scenario mentions them, but for measures.
    pub inputs: Vec<Input>,
    pub places: Vec<Place>,
    pub hazards: Vec<Hazard>,
    pub rays: Vec<Ray>,
    /// The sounds that nobody makes.
    pub sounds: Vec<Sound>,
    pub steps: Vec<Step>,
    pub orders: Vec<Order>,
    pub counters: Vec<Counter>,
    pub expectations: Vec<Expectation>,
}

/// A kind of agent.
#[derive(Debug)]
pub(super) struct Role {
    pub brain: Brain,
    pub count: u32,
    pub at: Area,
    pub facing: Vec2,
    pub appearance: Appearance,
}

/// What others know of an agent.
#[derive(Debug, Default)]
pub(super) struct Appearance {
    /// The kinds of target that name it. See [`Plan::is_of_kind`].
    pub kinds: Vec<String>,
    /// The inputs that are also its fields as a target.
    pub shows: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Input {
    pub name: String,
    /// A rule for each role that has the input, or a single rule if the input is shared.
    pub rules: Vec<InputRule>,
}

/// How an input starts and drifts.
#[derive(Clone, Debug)]
pub(super) struct InputRule {
    /// `None` if the input is shared.
    pub role: Option<usize>,
    pub range: Interval,
    /// Empty for a plain number.
    pub names: Vec<String>,
    pub start: Drawn,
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
    /// Every field that the brains declare for the place's kind, but for measures.
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub(super) struct Field {
    pub name: String,
    pub range: Interval,
    /// Empty for a plain number.
    pub names: Vec<String>,
    pub value: Drawn,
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

/// A lazy field or input that the world answers from its walls.
#[derive(Debug)]
pub(super) struct Ray {
    pub name: String,
    pub test: RayTest,
}

#[derive(Debug, PartialEq)]
pub(super) enum RayTest {
    LineOfSight,
    /// From every target of this kind, where the agent believes it to be.
    HiddenFrom(String),
}

#[derive(Debug)]
pub(super) struct Sound {
    pub kind: String,
    pub radius: f32,
    pub awareness: f32,
    pub fields: Vec<(String, Drawn)>,
    /// How many seconds later it is made again.
    pub every: Option<Interval>,
    /// Where it is made, if no agent makes it.
    pub at: Area,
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
    pub emit: Option<Sound>,
    /// How far the agent is heard, as it tells of its target.
    pub tell: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Movement {
    Walk,
    Flee,
    Wander,
    /// On the spot, in degrees.
    Turn,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub quantity: Quantity,
    pub amount: Amount,
}

#[derive(Clone, Debug)]
pub(super) enum Amount {
    Added(f64),
    /// The named value that the quantity is set to.
    Named(String),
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

/// A value that is drawn for each agent or place.
#[derive(Clone, Debug)]
pub(super) enum Drawn {
    Between(Interval),
    /// The indices of some named values.
    OneOf(Vec<f32>),
}

/// A rectangle, which may be as small as a point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    pub low: Vec2,
    pub high: Vec2,
}

impl Plan {
    /// Whether a role's agents are targets of a kind that has `agents = true`. A kind that no role names has them all.
    pub fn is_of_kind(&self, role: usize, kind: &str) -> bool {
        let names = |role: &Role| role.appearance.kinds.iter().any(|it| it == kind);
        names(&self.roles[role]) || !self.roles.iter().any(names)
    }
}

impl Amount {
    pub fn times(&self, factor: f64) -> Self {
        match self {
            Self::Added(amount) => Self::Added(amount * factor),
            named => named.clone(),
        }
    }

    /// What to add to a value that has these names.
    pub fn for_value(&self, value: f64, names: &[String]) -> f64 {
        match self {
            Self::Added(amount) => *amount,
            Self::Named(name) => {
                let index = names.iter().position(|it| it == name);
                index.map_or(0.0, |index| index as f64 - value)
            }
        }
    }
}

impl Drawn {
    pub fn exactly(value: f32) -> Self {
        Self::Between((value..=value).into())
    }

    pub fn draw(&self, random: &mut Random) -> f32 {
        match self {
            Self::Between(interval) => interval.draw(random),
            Self::OneOf(values) => random.one_of(values),
        }
    }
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
