//! What agents run from. A hazard roams, and never hunts.

use crate::random::Random;
use crate::scenario::plan::Hazard;
use crate::world::Shape;
use glam::Vec2;

pub(super) struct Hazards {
    all: Vec<ActiveHazard>,
    random: Random,
}

struct ActiveHazard {
    plan: Hazard,
    position: Vec2,
    destination: Vec2,
}

impl Hazards {
    pub fn new(plans: &[Hazard], mut random: Random) -> Self {
        let mut all = Vec::new();
        for plan in plans {
            all.extend((0..plan.count).map(|_| ActiveHazard {
                plan: plan.clone(),
                position: plan.at.draw(&mut random),
                destination: plan.at.draw(&mut random),
            }));
        }
        Self { all, random }
    }

    pub fn roam(&mut self, seconds: f32) {
        for it in &mut self.all {
            it.position = (it.position).move_towards(it.destination, it.plan.speed * seconds);
            if it.position == it.destination {
                it.destination = it.plan.at.draw(&mut self.random);
            }
        }
    }

    /// Moves a hazard, which then roams on from there.
    pub fn put(&mut self, hazard: usize, position: Vec2) {
        if let Some(hazard) = self.all.get_mut(hazard) {
            hazard.position = position;
        }
    }

    /// The strongest threat of the chosen hazards along a straight route, which may have no length.
    pub fn threat(&self, is_chosen: impl Fn(&Hazard) -> bool, route: [Vec2; 2]) -> f32 {
        let chosen = self.all.iter().filter(|hazard| is_chosen(&hazard.plan));
        let threat = chosen.map(|hazard| 1.0 - gap(hazard.position, route) / hazard.plan.reach);
        threat.fold(0.0, f32::max)
    }

    /// The direction away from the hazard that is nearest for its reach.
    pub fn escape(&self, from: Vec2) -> Vec2 {
        let safety = |hazard: &ActiveHazard| hazard.position.distance(from) / hazard.plan.reach;
        let worst = self
            .all
            .iter()
            .min_by(|a, b| safety(a).total_cmp(&safety(b)));
        worst.map_or(Vec2::ZERO, |hazard| {
            (from - hazard.position).normalize_or(Vec2::X)
        })
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.all.iter().map(|hazard| Shape::Hazard {
            name: hazard.plan.name.clone(),
            at: hazard.position.into(),
            reach: hazard.plan.reach,
        })
    }
}

/// How near a straight route comes to a point.
fn gap(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let (direction, length) = (to - from).normalize_and_length();
    let nearest = (point - from).dot(direction).clamp(0.0, length);
    point.distance(from + direction * nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_is_as_near_as_its_nearest_point() {
        let gap = |from: [f32; 2], to: [f32; 2]| gap(Vec2::new(0.0, 2.0), [from.into(), to.into()]);
        assert_eq!(gap([-20.0, 0.0], [20.0, 0.0]), 2.0, "passing by");
        assert_eq!(gap([0.0, 20.0], [0.0, 6.0]), 4.0, "stopping short");
        assert_eq!(gap([0.0, 6.0], [0.0, 20.0]), 4.0, "walking away");
        assert_eq!(gap([0.0, 6.0], [0.0, 6.0]), 4.0, "there already");
    }
}
