//! One soldier's body, kit and memory.

use crate::Random;
use crate::arena::{HALF_SIZE, Walker};
use appetite::AgentId;
use glam::Vec2;
use std::collections::BTreeMap;
use std::time::Duration;

pub(super) const FULL_HEALTH: f32 = 100.0;
const CLIP: u8 = 8;
const MOST_SPARE: u8 = 4 * CLIP;

/// Even ids start on the left, and odd ones on the right.
pub(super) fn team(agent: AgentId) -> usize {
    (agent.get() % 2) as usize
}

#[derive(Debug)]
pub(super) struct Soldier {
    pub walker: Walker,
    /// The direction of the last shot or stride, of any length.
    pub facing: Vec2,
    pub health: f32,
    pub clip: u8,
    pub spare: u8,
    pub weapon: f32,
    pub next_shot: Duration,
    pub activity: Option<Activity>,
    /// The last sighting of each enemy that the soldier has not forgotten.
    pub sightings: BTreeMap<AgentId, Sighting>,
}

/// What an onlooker can tell that a soldier is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    ShootingAt(AgentId),
    Reloading,
    Healing,
}

/// What one soldier saw of another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub of: AgentId,
    pub time: Duration,
    pub at: Vec2,
    pub facing: Vec2,
    pub activity: Option<Activity>,
}

impl Soldier {
    pub fn new(agent: AgentId, random: &mut Random) -> Self {
        let facing = [Vec2::X, Vec2::NEG_X][team(agent)];
        let start = Vec2::new(-0.9 * facing.x, random.within(-0.9..=0.9)) * HALF_SIZE;
        Self {
            walker: Walker::at(start),
            facing,
            health: FULL_HEALTH,
            clip: CLIP,
            spare: CLIP * (random.within(0.0..=2.99) as u8),
            weapon: 0.3,
            next_shot: Duration::ZERO,
            activity: None,
            sightings: BTreeMap::new(),
        }
    }

    pub fn position(&self) -> Vec2 {
        self.walker.position()
    }

    /// Goes toward a point at so many metres a second, and says whether it is there.
    pub fn walk(&mut self, to: Vec2, speed: f32, dt: Duration) -> bool {
        let from = self.position();
        let arrived = self.walker.walk(to, speed * dt.as_secs_f32());
        if self.position() != from {
            self.facing = self.position() - from;
        }
        arrived
    }

    /// Whether a point is more than 60° from where the soldier faces.
    pub fn is_flanked_from(&self, point: Vec2) -> bool {
        let toward = (point - self.position()).normalize_or_zero();
        self.facing.normalize_or_zero().dot(toward) < 0.5
    }

    /// Sets the quantity behind the input of this name. False if there is no such quantity.
    pub fn set(&mut self, input: &str, value: f32) -> bool {
        match input {
            "health" => self.health = value,
            "weapon" => self.weapon = value,
            "clip" => self.clip = (value.round() as u8).min(CLIP),
            "spare" => self.spare = (value.round() as u8).min(MOST_SPARE),
            _ => return false,
        }
        true
    }

    pub fn fill_clip(&mut self) {
        let rounds = self.spare.min(CLIP - self.clip);
        (self.clip, self.spare) = (self.clip + rounds, self.spare - rounds);
    }

    pub fn add_ammo(&mut self) {
        self.spare = (self.spare + 2 * CLIP).min(MOST_SPARE);
    }
}
