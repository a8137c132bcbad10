//! Rays and points in an actor's physics space, in 2D or 3D. In 2D, z is 0.

use crate::body::{Body, coordinates};
use godot::classes::{
    CharacterBody2D, CharacterBody3D, Engine, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsPointQueryParameters2D, PhysicsPointQueryParameters3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D, PhysicsServer2D, PhysicsServer3D, ProjectSettings,
};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;

/// What is kept from ray to ray, since making it costs more than the ray does.
pub struct Physics {
    flat_ray: Gd<PhysicsRayQueryParameters2D>,
    solid_ray: Gd<PhysicsRayQueryParameters3D>,
    collider_key: Variant,
    position_key: Variant,
    /// Whether each has a thread of its own. Godot reads these settings only as it starts.
    is_2d_threaded: bool,
    is_3d_threaded: bool,
    /// With such a thread: the direct state of each space, from an earlier physics frame.
    states: RefCell<HashMap<Rid, InstanceId>>,
}

/// The bodies that are on some collision layers. Areas are never obstacles.
pub struct Obstacles<'a> {
    physics: &'a Physics,
    state: State,
    mask: u32,
}

enum State {
    Flat(
        Gd<PhysicsDirectSpaceState2D>,
        Gd<PhysicsRayQueryParameters2D>,
    ),
    Solid(
        Gd<PhysicsDirectSpaceState3D>,
        Gd<PhysicsRayQueryParameters3D>,
    ),
}

impl Default for Physics {
    fn default() -> Self {
        let is_threaded = |dimensions| {
            let setting = format!("physics/{dimensions}/run_on_separate_thread");
            ProjectSettings::singleton()
                .get_setting_with_override(&setting)
                .booleanize()
        };
        Self {
            flat_ray: PhysicsRayQueryParameters2D::new_gd(),
            solid_ray: PhysicsRayQueryParameters3D::new_gd(),
            collider_key: "collider".to_variant(),
            position_key: "position".to_variant(),
            is_2d_threaded: is_threaded("2d"),
            is_3d_threaded: is_threaded("3d"),
            states: RefCell::default(),
        }
    }
}

impl Physics {
    /// `None` if the actor is in no world, or if physics has a thread and this has not been asked in a physics frame yet.
    pub fn obstacles(&self, actor: &Body, mask: u32) -> Option<Obstacles<'_>> {
        let state = match actor {
            Body::Node2D(node) if node.is_instance_valid() && node.is_inside_tree() => {
                let world = node.get_world_2d()?;
                let fetch = || world.get_direct_space_state();
                let wait = |space| PhysicsServer2D::singleton().space_is_active(space);
                let state = match self.is_2d_threaded {
                    true => self.threaded_state(world.get_space(), fetch, wait),
                    false => fetch(),
                };
                State::Flat(state?, self.flat_ray.clone())
            }
            Body::Node3D(node) if node.is_instance_valid() && node.is_inside_tree() => {
                let world = node.get_world_3d()?;
                let fetch = || world.get_direct_space_state();
                let wait = |space| PhysicsServer3D::singleton().space_is_active(space);
                let state = match self.is_3d_threaded {
                    true => self.threaded_state(world.get_space(), fetch, wait),
                    false => fetch(),
                };
                State::Solid(state?, self.solid_ray.clone())
            }
            _ => return None,
        };
        Some(Obstacles {
            physics: self,
            state,
            mask,
        })
    }

    /// Godot gives out a threaded space only in a physics frame, since its thread may be stepping at any other time.
    /// But a question to the server waits for that step, and no other can begin until the main thread asks for it.
    fn threaded_state<T: GodotClass>(
        &self,
        space: Rid,
        fetch: impl FnOnce() -> Option<Gd<T>>,
        wait_for_server: impl FnOnce(Rid) -> bool,
    ) -> Option<Gd<T>> {
        let mut states = self.states.borrow_mut();
        if !Engine::singleton().is_in_physics_frame() {
            wait_for_server(space);
            return Gd::try_from_instance_id(*states.get(&space)?).ok();
        }
        let state = fetch()?;
        if states.insert(space, state.instance_id()).is_none() {
            states.retain(|_, state| state.lookup_validity());
        }
        Some(state)
    }

    /// A body that was made on the server has no node, and always blocks.
    fn blocks(&self, hit: &VarDictionary, is_ignored: impl Fn(&Gd<Node>) -> bool) -> bool {
        let collider = hit.get_or_nil(&self.collider_key).try_to();
        !collider.is_ok_and(|node| is_ignored(&node))
    }
}

impl Obstacles<'_> {
    /// A point this far above a position. 2D has no height.
    pub fn raise(&self, position: Vector3, height: f32) -> Vector3 {
        match self.state {
            State::Flat(..) => position,
            State::Solid(..) => position + Vector3::UP * height,
        }
    }

    /// Where a ray first meets an obstacle that is not ignored.
    pub fn first_hit(
        &mut self,
        from: Vector3,
        to: Vector3,
        is_ignored: impl Fn(&Gd<Node>) -> bool,
    ) -> Option<Vector3> {
        let mut excluded = None;
        let point = loop {
            let hit = self.cast(from, to);
            if hit.is_empty() || self.physics.blocks(&hit, &is_ignored) {
                break hit.get(&self.physics.position_key);
            }
            let excluded = excluded.get_or_insert_with(Array::new);
            excluded.push(hit.at("rid").to::<Rid>());
            self.exclude(excluded);
        };
        if excluded.is_some() {
            self.exclude(&Array::new());
        }
        coordinates(&point?).map(Vector3::from_array)
    }

    /// Whether a point is inside an obstacle that is not ignored.
    pub fn contain(&mut self, point: Vector3, is_ignored: impl Fn(&Gd<Node>) -> bool) -> bool {
        let hits = match &mut self.state {
            State::Flat(state, _) => {
                let mut query = PhysicsPointQueryParameters2D::new_gd();
                query.set_position(flat(point));
                query.set_collision_mask(self.mask);
                state.intersect_point(&query)
            }
            State::Solid(state, _) => {
                let mut query = PhysicsPointQueryParameters3D::new_gd();
                query.set_position(point);
                query.set_collision_mask(self.mask);
                state.intersect_point(&query)
            }
        };
        hits.iter_shared()
            .any(|hit| self.physics.blocks(&hit, &is_ignored))
    }

    fn cast(&mut self, from: Vector3, to: Vector3) -> VarDictionary {
        match &mut self.state {
            _ if from == to => VarDictionary::new(),
            State::Flat(state, ray) => {
                ray.set_from(flat(from));
                ray.set_to(flat(to));
                ray.set_collision_mask(self.mask);
                state.intersect_ray(&*ray)
            }
            State::Solid(state, ray) => {
                ray.set_from(from);
                ray.set_to(to);
                ray.set_collision_mask(self.mask);
                state.intersect_ray(&*ray)
            }
        }
    }

    fn exclude(&mut self, bodies: &Array<Rid>) {
        match &mut self.state {
            State::Flat(_, ray) => ray.set_exclude(bodies),
            State::Solid(_, ray) => ray.set_exclude(bodies),
        }
    }
}

/// Whether a collider is a node's own: the node, one under it, or the character that it is a part of.
pub fn belongs_to(collider: &Gd<Node>, node: &Gd<Node>) -> bool {
    let is_character = || {
        collider.clone().try_cast::<CharacterBody3D>().is_ok()
            || collider.clone().try_cast::<CharacterBody2D>().is_ok()
    };
    collider == node
        || node.is_ancestor_of(collider)
        || collider.is_ancestor_of(node) && is_character()
}

fn flat(point: Vector3) -> Vector2 {
    Vector2::new(point.x, point.y)
}
