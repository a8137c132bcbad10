//! Rays and points in an actor's physics space, in 2D or 3D. In 2D, z is 0.

use crate::body::Body;
use godot::classes::{
    CharacterBody2D, CharacterBody3D, Engine, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsPointQueryParameters2D, PhysicsPointQueryParameters3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D, PhysicsServer2D, PhysicsServer3D, ProjectSettings,
};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;

thread_local! {
    /// Whether 2D and 3D physics have threads of their own. Godot reads these settings only as it starts.
    static IS_THREADED: [bool; 2] = ["2d", "3d"].map(|it| {
        let setting = format!("physics/{it}/run_on_separate_thread");
        ProjectSettings::singleton().get_setting_with_override(&setting).booleanize()
    });
    /// With such a thread: the direct state of each space, from an earlier physics frame.
    static STATES: RefCell<HashMap<Rid, InstanceId>> = RefCell::default();
}

/// The bodies that are on some collision layers. Areas are never obstacles.
pub struct Obstacles {
    state: State,
    mask: u32,
}

enum State {
    Flat(Gd<PhysicsDirectSpaceState2D>),
    Solid(Gd<PhysicsDirectSpaceState3D>),
}

impl Obstacles {
    /// `None` if the actor is in no world, or if physics has a thread and has had no frame yet.
    pub fn around(actor: &Body, mask: u32) -> Option<Self> {
        actor.position()?;
        let [is_2d_threaded, is_3d_threaded] = IS_THREADED.with(Clone::clone);
        let state = match actor {
            Body::Node2D(node) => {
                let world = node.get_world_2d()?;
                let fetch = || world.get_direct_space_state();
                let wait = |space| PhysicsServer2D::singleton().space_is_active(space);
                State::Flat(match is_2d_threaded {
                    true => threaded_state(world.get_space(), fetch, wait)?,
                    false => fetch()?,
                })
            }
            Body::Node3D(node) => {
                let world = node.get_world_3d()?;
                let fetch = || world.get_direct_space_state();
                let wait = |space| PhysicsServer3D::singleton().space_is_active(space);
                State::Solid(match is_3d_threaded {
                    true => threaded_state(world.get_space(), fetch, wait)?,
                    false => fetch()?,
                })
            }
            Body::Other => return None,
        };
        Some(Self { state, mask })
    }

    /// Whether `around` has to be called in some physics frame, before it can answer outside of one.
    pub fn need_a_first_frame() -> bool {
        IS_THREADED.with(|threads| threads.contains(&true))
    }

    /// A point this far above a position. 2D has no height.
    pub fn raise(&self, position: Vector3, height: f32) -> Vector3 {
        match self.state {
            State::Flat(_) => position,
            State::Solid(_) => position + Vector3::UP * height,
        }
    }

    /// Where a ray first meets an obstacle that is not ignored.
    pub fn first_hit(
        &mut self,
        from: Vector3,
        to: Vector3,
        is_ignored: impl Fn(&Gd<Node>) -> bool,
    ) -> Option<Vector3> {
        let mut excluded = Array::new();
        loop {
            let hit = self.cast(from, to, &excluded)?;
            if !collider(&hit).is_some_and(|node| is_ignored(&node)) {
                return crate::body::coordinates(&hit.get("position")?).map(Vector3::from_array);
            }
            excluded.push(hit.get("rid")?.to::<Rid>());
        }
    }

    /// Whether a point is inside an obstacle that is not ignored.
    pub fn contain(&mut self, point: Vector3, is_ignored: impl Fn(&Gd<Node>) -> bool) -> bool {
        let hits = match &mut self.state {
            State::Flat(state) => {
                let mut query = PhysicsPointQueryParameters2D::new_gd();
                query.set_position(flat(point));
                query.set_collision_mask(self.mask);
                state.intersect_point(&query)
            }
            State::Solid(state) => {
                let mut query = PhysicsPointQueryParameters3D::new_gd();
                query.set_position(point);
                query.set_collision_mask(self.mask);
                state.intersect_point(&query)
            }
        };
        let mut colliders = hits.iter_shared().map(|hit| collider(&hit));
        colliders.any(|node| !node.is_some_and(|node| is_ignored(&node)))
    }

    fn cast(&mut self, from: Vector3, to: Vector3, excluded: &Array<Rid>) -> Option<VarDictionary> {
        if from == to {
            return None;
        }
        let hit = match &mut self.state {
            State::Flat(state) => {
                let query = PhysicsRayQueryParameters2D::create_ex(flat(from), flat(to));
                state.intersect_ray(&query.collision_mask(self.mask).exclude(excluded).done()?)
            }
            State::Solid(state) => {
                let query = PhysicsRayQueryParameters3D::create_ex(from, to);
                state.intersect_ray(&query.collision_mask(self.mask).exclude(excluded).done()?)
            }
        };
        (!hit.is_empty()).then_some(hit)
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

/// Godot gives out a threaded space only in a physics frame, since its thread may be stepping at any other time.
/// But a question to the server waits for that step, and no other can begin until the main thread asks for it.
fn threaded_state<T: GodotClass>(
    space: Rid,
    fetch: impl FnOnce() -> Option<Gd<T>>,
    wait_for_server: impl FnOnce(Rid) -> bool,
) -> Option<Gd<T>> {
    if !Engine::singleton().is_in_physics_frame() {
        wait_for_server(space);
        let state = STATES.with_borrow(|states| states.get(&space).copied())?;
        return Gd::try_from_instance_id(state).ok();
    }
    let state = fetch()?;
    STATES.with_borrow_mut(|states| {
        if states.insert(space, state.instance_id()).is_none() {
            states.retain(|_, state| state.lookup_validity());
        }
    });
    Some(state)
}

/// `None` for a body that was made on the server, with no node.
fn collider(hit: &VarDictionary) -> Option<Gd<Node>> {
    hit.get("collider")?.try_to().ok()
}

fn flat(point: Vector3) -> Vector2 {
    Vector2::new(point.x, point.y)
}
