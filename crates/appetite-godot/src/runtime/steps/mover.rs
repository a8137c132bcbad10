//! Moves a node in 2D or 3D, so that walking is written once for both.
//!
//! Every point is a `Vector3` with the ground in x and z. In 2D its height, y, is 0.

use crate::body::Body;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody2D, CharacterBody3D};
use godot::prelude::*;
use std::f32::consts::{PI, TAU};

pub struct Mover {
    actor: Actor,
    /// An ancestor of the agent is in the tree for as long as the step lasts, which saves two questions a frame.
    is_ancestor: bool,
}

enum Actor {
    Node2D(Gd<Node2D>, Option<Gd<CharacterBody2D>>),
    Node3D(Gd<Node3D>, Option<Gd<CharacterBody3D>>),
}

impl Mover {
    pub fn of(body: &Body, agent: &Gd<Node>) -> Option<Self> {
        body.position()?;
        let (actor, is_ancestor) = match body {
            Body::Node2D(node) => (
                Actor::Node2D(node.clone(), node.clone().try_cast().ok()),
                node.is_ancestor_of(agent),
            ),
            Body::Node3D(node) => (
                Actor::Node3D(node.clone(), node.clone().try_cast().ok()),
                node.is_ancestor_of(agent),
            ),
            Body::Other => return None,
        };
        Some(Self { actor, is_ancestor })
    }

    /// `None` if the node has left the tree. `body` is the one that this was made of.
    pub fn position(&self, body: &Body) -> Option<Vector3> {
        match &self.actor {
            Actor::Node2D(node, _) if self.is_ancestor => Some(raised(node.get_global_position())),
            Actor::Node3D(node, _) if self.is_ancestor => Some(node.get_global_position()),
            _ => body.position().map(|position| self.point(position)),
        }
    }

    /// Converts a position as the crowd holds it, with x and y in 2D.
    pub fn point(&self, [x, y, z]: [f32; 3]) -> Vector3 {
        match &self.actor {
            Actor::Node2D(..) => Vector3::new(x, 0.0, y),
            Actor::Node3D(..) => Vector3::new(x, y, z),
        }
    }

    /// Converts a point to the vector that the node's own space has.
    pub fn vector(&self, point: Vector3) -> Variant {
        match &self.actor {
            Actor::Node2D(..) => flat(point).to_variant(),
            Actor::Node3D(..) => point.to_variant(),
        }
    }

    /// Moves the node for one frame from `here`, which is where it is.
    pub fn advance(&self, here: Vector3, mut velocity: Vector3, delta: f32) {
        match &self.actor {
            Actor::Node2D(node, None) => node
                .clone()
                .set_global_position(flat(here + velocity * delta)),
            Actor::Node3D(node, None) => node.clone().set_global_position(here + velocity * delta),
            Actor::Node2D(_, Some(body)) => {
                let mut body = body.clone();
                body.set_velocity(flat(velocity));
                body.move_and_slide();
            }
            Actor::Node3D(_, Some(body)) => {
                let mut body = body.clone();
                if body.get_motion_mode() == MotionMode::GROUNDED {
                    velocity.y = body.get_velocity().y + body.get_gravity().y * delta;
                }
                body.set_velocity(velocity);
                body.move_and_slide();
            }
        }
    }

    /// What the last move ran into, if that was a wall: each body, its position, and the normal of its surface.
    pub fn collisions(&self) -> Vec<(Gd<Node>, Vector3, Vector3)> {
        match &self.actor {
            Actor::Node2D(_, Some(body)) if body.is_on_wall() => (0..body
                .get_slide_collision_count())
                .filter_map(|index| {
                    let hit = body.get_slide_collision(index)?;
                    let other = hit.get_collider()?.try_cast::<Node2D>().ok()?;
                    let position = raised(other.get_global_position());
                    Some((other.upcast(), position, raised(hit.get_normal())))
                })
                .collect(),
            Actor::Node3D(_, Some(body)) if body.is_on_wall() => (0..body
                .get_slide_collision_count())
                .filter_map(|index| {
                    let hit = body.get_slide_collision(index)?;
                    let other = hit.get_collider()?.try_cast::<Node3D>().ok()?;
                    let position = other.get_global_position();
                    Some((other.upcast(), position, hit.get_normal()))
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Turns the node towards a direction by at most `angle`. `front` is the agent's.
    pub fn turn(&self, front: Vector3, direction: Vector3, angle: f32) {
        let towards =
            |wanted: f32, now: f32| ((wanted - now + PI).rem_euclid(TAU) - PI).clamp(-angle, angle);
        match &self.actor {
            Actor::Node2D(node, _) => {
                let wanted = direction.z.atan2(direction.x) - front.y.atan2(front.x);
                let now = node.get_global_rotation();
                node.clone().set_global_rotation(now + towards(wanted, now));
            }
            Actor::Node3D(node, _) => {
                let front = if front == Vector3::ZERO {
                    Vector3::FORWARD
                } else {
                    front
                };
                let wanted = direction.x.atan2(direction.z) - front.x.atan2(front.z);
                let now = node.get_global_rotation().y;
                node.clone()
                    .global_rotate(Vector3::UP, towards(wanted, now));
            }
        }
    }

    pub fn halt(&self) {
        match &self.actor {
            Actor::Node2D(_, Some(body)) if body.is_instance_valid() => {
                body.clone().set_velocity(Vector2::ZERO)
            }
            Actor::Node3D(_, Some(body)) if body.is_instance_valid() => {
                body.clone().set_velocity(Vector3::ZERO)
            }
            _ => {}
        }
    }
}

pub fn along_ground(offset: Vector3) -> Vector3 {
    Vector3 { y: 0.0, ..offset }
}

/// The point of a `Vector2` or a `Vector3`.
pub fn point_of(vector: &Variant) -> Vector3 {
    match vector.get_type() {
        VariantType::VECTOR2 => raised(vector.to()),
        _ => vector.try_to().unwrap_or_default(),
    }
}

pub fn raised(Vector2 { x, y }: Vector2) -> Vector3 {
    Vector3::new(x, 0.0, y)
}

fn flat(point: Vector3) -> Vector2 {
    Vector2::new(point.x, point.z)
}
