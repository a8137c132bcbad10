//! What the villagers run from. It wanders, and never hunts.

use crate::random::Random;
use glam::Vec2;
use std::ops::RangeInclusive;

/// Where it roams, in metres on both axes.
const TERRITORY: RangeInclusive<f32> = -16.0..=16.0;
/// In metres a second.
const SPEED: f32 = 1.2;
/// How far off it is felt, in metres.
const REACH: f32 = 8.0;

#[derive(Debug)]
pub(super) struct Threat {
    pub position: Vec2,
    destination: Vec2,
    random: Random,
}

impl Threat {
    pub fn new(mut random: Random) -> Self {
        Self {
            position: random.point(TERRITORY).into(),
            destination: random.point(TERRITORY).into(),
            random,
        }
    }

    pub fn roam(&mut self, seconds: f32) {
        self.position = self
            .position
            .move_towards(self.destination, SPEED * seconds);
        if self.position == self.destination {
            self.destination = self.random.point(TERRITORY).into();
        }
    }

    /// 1 where it stands, falling to 0 at its reach.
    pub fn at(&self, point: Vec2) -> f32 {
        (1.0 - self.position.distance(point) / REACH).max(0.0)
    }

    /// The worst of it on a straight way.
    pub fn along(&self, from: Vec2, to: Vec2) -> f32 {
        let (direction, length) = (to - from).normalize_and_length();
        let nearest = (self.position - from).dot(direction).clamp(0.0, length);
        self.at(from + direction * nearest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_way_is_as_dangerous_as_its_nearest_point() {
        let threat = Threat {
            position: Vec2::new(0.0, 2.0),
            ..Threat::new(Random::new(0))
        };
        let along = |from: [f32; 2], to: [f32; 2]| threat.along(from.into(), to.into());
        assert_eq!(along([-20.0, 0.0], [20.0, 0.0]), 0.75, "passing by");
        assert_eq!(along([0.0, 20.0], [0.0, 6.0]), 0.5, "stopping short");
        assert_eq!(along([0.0, 6.0], [0.0, 20.0]), 0.5, "walking away");
        assert_eq!(along([0.0, 6.0], [0.0, 6.0]), 0.5, "there already");
        assert_eq!(along([-20.0, 12.0], [20.0, 12.0]), 0.0, "out of reach");
    }
}
