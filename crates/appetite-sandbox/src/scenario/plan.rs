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
    /// Those of all the brains, whether or not the file speaks of them.
    pub inputs: Vec<Input>,
    pub places: Vec<Place>,
    pub hazards: Vec<Hazard>,
    pub steps: Vec<Step>,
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
    /// One for each role that has the input, or one for all if it is shared.
    pub courses: Vec<Course>,
}

/// How an input goes when it is left alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    /// `None` if the input is shared.
    pub role: Option<usize>,
    pub range: Spread,
    pub start: Spread,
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
    /// All that the brains declare for its kind.
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub(super) struct Field {
    pub name: String,
    pub range: Spread,
    pub value: Spread,
}

/// Some hazards that are alike.
#[derive(Debug)]
pub(super) struct Hazard {
    pub name: String,
    pub count: u32,
    pub at: Area,
    pub speed: f32,
    pub reach: f32,
    pub input: Option<usize>,
    pub field: Option<String>,
}

#[derive(Debug)]
pub(super) struct Step {
    pub name: String,
    /// With its speed.
    pub movement: Option<(Movement, f32)>,
    pub seconds: Option<Spread>,
    /// Whether the world ever says that it is done. If not, only the brain can end it.
    pub finishes: bool,
    pub on_start: Vec<Change>,
    pub per_second: Vec<Change>,
    pub on_finish: Vec<Change>,
    /// The field of the target that multiplies its changes.
    pub scaled_by: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Movement {
    Walk,
    Flee,
    Wander,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub input: usize,
    pub amount: f32,
}

/// Adds up how much a step has changed an input, or with no input, how often it has begun.
#[derive(Debug)]
pub(super) struct Counter {
    pub name: String,
    pub step: usize,
    pub input: Option<usize>,
}

/// The numbers from `low` to `high`, which may be the same.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spread {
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
        self.courses[0].role.is_none()
    }
}

impl Place {
    /// Where a field comes among its fields.
    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}

impl Spread {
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

impl From<std::ops::RangeInclusive<f32>> for Spread {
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
