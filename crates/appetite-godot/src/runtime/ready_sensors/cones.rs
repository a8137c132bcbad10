//! An agent's cones of sight as outlines, for drawing.

use super::physics::belongs_to;
use super::{ReadySensors, Test};
use crate::body::Body;
use crate::convert::{dictionary, living};
use crate::refusal::Outcome;
use crate::runtime::Agent;
use godot::prelude::*;
use std::f32::consts::{PI, TAU};

/// The widest gap between two points of an outline, in radians.
const STEP: f32 = PI / 60.0;
/// How often a gap is halved to find the corner of an obstacle.
const HALVINGS: u32 = 4;
/// A sight with no limit still needs an outline.
const FARTHEST: f32 = 1e5;

struct Cone {
    origin: Vector3,
    facing: Vector3,
    /// At a right angle to `facing`, along the ground.
    side: Vector3,
    range: f32,
    /// Half of the cone, in radians.
    spread: f32,
    near: f32,
}

impl ReadySensors {
    /// One for each kind that the agent's brain gives `sight`.
    pub fn cones(&self, agent: &Agent) -> Outcome<Array<VarDictionary>> {
        let mut cones = Array::new();
        let Some((view, origin)) = agent.view().zip(agent.body.position()) else {
            return Ok(cones);
        };
        let facing = agent.facing().map(Vector3::from_array);
        let facing = facing.and_then(Vector3::try_normalized);
        let facing = facing.unwrap_or(Vector3::RIGHT);
        let side = match agent.body {
            Body::Node2D(_) => Vector3::BACK.cross(facing),
            _ => Vector3::UP.cross(facing),
        };
        for kind in view.brain.kinds() {
            let range = agent.ask(|agent| agent.sight_range(kind.name()))?;
            let Some((sight, range)) = kind.sight().zip(range.filter(|&it| it > 0.0)) else {
                continue;
            };
            let cone = Cone {
                origin: Vector3::from_array(origin),
                facing,
                side: side.try_normalized().unwrap_or(Vector3::RIGHT),
                range: range.min(FARTHEST),
                spread: sight.angle().to_radians() / 2.0,
                near: sight.near().min(range),
            };
            let points = self.outline(agent, kind.name(), &cone).into_iter();
            let outline = match agent.body {
                Body::Node2D(_) => {
                    let points = points.map(|it| Vector2::new(it.x, it.y));
                    PackedVector2Array::from_iter(points).to_variant()
                }
                _ => PackedVector3Array::from_iter(points).to_variant(),
            };
            cones.push(&dictionary! {
                kind: kind.name(),
                position: agent.body.vector(origin),
                facing: agent.body.vector(facing.to_array()),
                range: range,
                angle: sight.angle(),
                near: cone.near,
                outline: outline,
            });
        }
        Ok(cones)
    }

    /// Cut short by the obstacles of the kind's line of sight, if it has one.
    fn outline(&self, agent: &Agent, kind: &str, cone: &Cone) -> Vec<Vector3> {
        let is_of_kind = |name: &str| name.rsplit_once('.').is_some_and(|it| it.0 == kind);
        let rays = self.find_map(agent, is_of_kind, |test| match test {
            Test::LineOfSight(rays) => Some(rays),
            _ => None,
        });
        let mut obstacles = rays.and_then(|rays| self.physics.obstacles(&agent.body, rays.mask));
        let actor = living(&agent.actor).and_then(|it| it.try_cast::<Node>().ok());
        let is_ignored = |collider: &Gd<Node>| {
            let id = agent.world.ids.find(&collider.to_variant());
            id.is_some_and(|id| agent.world.targets.get(kind, id).is_some())
                || actor.iter().any(|actor| belongs_to(collider, actor))
        };
        cone.outline(|end| {
            let share = rays.zip(obstacles.as_mut()).and_then(|(rays, obstacles)| {
                let hit = rays.hit(obstacles, cone.origin, end, is_ignored)?;
                let eyes = obstacles.raise(cone.origin, rays.eye_height);
                let whole = eyes.distance_to(obstacles.raise(end, rays.target_height));
                Some(eyes.distance_to(hit) / whole)
            });
            share.unwrap_or(1.0)
        })
    }
}

impl Cone {
    /// `clear_share` says how much of the way to a point is free of obstacles.
    fn outline(&self, mut clear_share: impl FnMut(Vector3) -> f32) -> Vec<Vector3> {
        let mut points = Vec::new();
        self.add_arc(
            -self.spread,
            self.spread,
            self.range,
            &mut clear_share,
            &mut points,
        );
        if self.spread < PI && self.near > 0.0 {
            self.add_arc(
                self.spread,
                TAU - self.spread,
                self.near,
                &mut clear_share,
                &mut points,
            );
        } else if self.spread < PI {
            points.push(self.origin);
        }
        points
    }

    fn add_arc(
        &self,
        from: f32,
        to: f32,
        radius: f32,
        clear_share: &mut impl FnMut(Vector3) -> f32,
        points: &mut Vec<Vector3>,
    ) {
        let way = |angle: f32| (self.facing * angle.cos() + self.side * angle.sin()) * radius;
        let mut sample = |angle: f32| (angle, clear_share(self.origin + way(angle)));
        let mut add = |(angle, share): (f32, f32)| points.push(self.origin + way(angle) * share);
        // The short arc behind the agent needs fewer rays.
        let step = STEP * (self.range / radius).min(5.0);
        let gaps = ((to - from) / step).ceil().max(1.0);
        let mut last = sample(from);
        add(last);
        for gap in 1..=gaps as u32 {
            let next = sample(from + (to - from) * gap as f32 / gaps);
            // Without its corner, the edge of a shadow would jump from ray to ray as the agent turns.
            if (next.1 - last.1).abs() > step {
                let mut sides = [last, next];
                for _ in 0..HALVINGS {
                    let middle = sample((sides[0].0 + sides[1].0) / 2.0);
                    let [before, after] = sides.map(|side| (side.1 - middle.1).abs());
                    sides[usize::from(after < before)] = middle;
                }
                sides.into_iter().for_each(&mut add);
            }
            add(next);
            last = next;
        }
    }
}
