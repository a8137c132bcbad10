//! What agents run from. A hazard roams, and never hunts.

use crate::random::Random;
use crate::scenario::plan::{Area, Hazard};
use crate::world::Shape;
use glam::Vec2;

pub(super) struct Hazards {
    all: Vec<ActiveHazard>,
    random: Random,
}

struct ActiveHazard {
    /// An index into the plan's hazards.
    plan_index: usize,
    position: Vec2,
    destination: Vec2,
}

impl Hazards {
    pub fn new(plan: &[Hazard], mut random: Random) -> Self {
        let mut all = Vec::new();
        for (plan_index, Hazard { count, at, .. }) in plan.iter().enumerate() {
            all.extend((0..*count).map(|_| ActiveHazard {
                plan_index,
                position: at.draw(&mut random),
                destination: at.draw(&mut random),
            }));
        }
        Self { all, random }
    }

    pub fn roam(&mut self, plan: &[Hazard], seconds: f32) {
        for ActiveHazard {
            plan_index,
            position,
            destination,
        } in &mut self.all
        {
            let Hazard { at, speed, .. } = plan[*plan_index];
            roam(position, destination, speed * seconds, at, &mut self.random);
        }
    }

    /// Moves a hazard, which then roams on from there.
    pub fn put(&mut self, hazard: usize, position: Vec2) {
        if let Some(hazard) = self.all.get_mut(hazard) {
            hazard.position = position;
        }
    }

    /// The strongest threat of the chosen hazards along a straight route, which may have no length.
    pub fn threat(
        &self,
        plan: &[Hazard],
        is_chosen: impl Fn(&Hazard) -> bool,
        route: [Vec2; 2],
    ) -> f32 {
        let chosen = self
            .all
            .iter()
            .filter(|hazard| is_chosen(&plan[hazard.plan_index]));
        let threat =
            chosen.map(|hazard| 1.0 - gap(hazard.position, route) / plan[hazard.plan_index].reach);
        threat.fold(0.0, f32::max)
    }

    /// The direction away from the hazard that is nearest for its reach.
    pub fn escape(&self, plan: &[Hazard], from: Vec2) -> Vec2 {
        let safety =
            |hazard: &ActiveHazard| hazard.position.distance(from) / plan[hazard.plan_index].reach;
        let worst = self
            .all
            .iter()
            .min_by(|a, b| safety(a).total_cmp(&safety(b)));
        worst.map_or(Vec2::ZERO, |hazard| {
            (from - hazard.position).normalize_or(Vec2::X)
        })
    }

    pub fn shapes(&self, plan: &[Hazard]) -> impl Iterator<Item = Shape> {
        self.all.iter().map(|hazard| Shape::Hazard {
            name: plan[hazard.plan_index].name.clone(),
            at: hazard.position.into(),
            reach: plan[hazard.plan_index].reach,
        })
    }
}

/// Takes a stride toward a destination, and draws the next on arrival.
pub(super) fn roam(
    position: &mut Vec2,
    destination: &mut Vec2,
    stride: f32,
    area: Area,
    random: &mut Random,
) {
    *position = position.move_towards(*destination, stride);
    if position == destination {
        *destination = area.draw(random);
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
