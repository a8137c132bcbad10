//! One soldier's body and kit.

use crate::Random;
use crate::arena::{HALF_SIZE, WALLS};
use crate::walls::{Progress, Walker};
use appetite::AgentId;
use glam::Vec2;
use std::time::Duration;

pub(super) const FULL_HEALTH: f32 = 100.0;
const CLIP: u8 = 8;
const MOST_SPARE: u8 = 4 * CLIP;

/// Even ids start on the left, and odd ones on the right.
pub(super) fn team(agent: AgentId) -> usize {
    (agent.get() % 2) as usize
}

/// Whether a direction is more than 60° from a facing.
pub(super) fn is_beside(facing: Vec2, direction: Vec2) -> bool {
    facing.dot(direction.normalize_or_zero()) < 0.5
}

#[derive(Debug)]
pub(super) struct Soldier {
    pub walker: Walker,
    pub health: f32,
    pub clip: u8,
    pub spare: u8,
    pub weapon: f32,
    pub next_shot: Duration,
    pub activity: Option<Activity>,
}

/// What an onlooker can tell that a soldier is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    ShootingAt(AgentId),
    Reloading,
    Healing,
}

impl Soldier {
    pub fn new(agent: AgentId, random: &mut Random) -> Self {
        let facing = [Vec2::X, Vec2::NEG_X][team(agent)];
        let start = Vec2::new(-0.9 * facing.x, random.within(-0.9..=0.9)) * HALF_SIZE;
        let mut walker = Walker::at(start, &WALLS);
        walker.face(facing);
        Self {
            walker,
            health: FULL_HEALTH,
            clip: CLIP,
            spare: CLIP * (random.within(0.0..=2.99) as u8),
            weapon: 0.3,
            next_shot: Duration::ZERO,
            activity: None,
        }
    }

    pub fn position(&self) -> Vec2 {
        self.walker.position()
    }

    /// Goes toward a point at so many metres a second, and says whether it is there.
    pub fn walk(&mut self, to: Vec2, speed: f32, dt: Duration) -> bool {
        self.walker.walk(to, speed * dt.as_secs_f32(), &WALLS) == Progress::Arrived
    }

    pub fn is_flanked_from(&self, point: Vec2) -> bool {
        is_beside(self.walker.facing(), point - self.position())
    }

    /// Its fields as a target.
    pub fn appearance(&self, agent: AgentId) -> [(&'static str, f32); 6] {
        let is = |activity| f32::from(self.activity == Some(activity));
        let aims_at = match self.activity {
            Some(Activity::ShootingAt(other)) => other.get() as f32,
            _ => -1.0,
        };
        [
            ("team", team(agent) as f32),
            ("reloading", is(Activity::Reloading)),
            ("healing", is(Activity::Healing)),
            ("aims_at", aims_at),
            ("facing_x", self.walker.facing().x),
            ("facing_y", self.walker.facing().y),
        ]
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
