//! A `NavigationAgent2D` or `NavigationAgent3D`, in the points of `mover`.
//!
//! It is called by name, since godot-rust leaves out the classes that Godot marks as experimental.
//! Any call may emit its signals, whose handlers may free it.

use super::mover::{Mover, point_of, raised};
use super::names::Names;
use crate::convert::living;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Navigation {
    node: Gd<Node>,
    names: Rc<Names>,
    safe_velocity: Rc<Cell<Vector3>>,
    /// Connected to `velocity_computed` from the first frame with avoidance.
    on_velocity: RefCell<Option<Callable>>,
}

pub struct Path {
    pub start: Vector3,
    /// The point to head for.
    pub next: Vector3,
    pub end: Vector3,
    /// Whether the navigation agent has gone as far as it will.
    pub is_finished: bool,
}

impl Navigation {
    pub fn new(node: Gd<Node>, names: &Rc<Names>) -> Self {
        Self {
            node,
            names: names.clone(),
            safe_velocity: Rc::default(),
            on_velocity: RefCell::default(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.node.is_instance_valid()
    }

    pub fn find_path(&self, destination: Vector3, mover: &Mover) {
        self.set(&self.names.target_position, &mover.vector(destination));
    }

    /// `None` while there is no path. The navigation agent finds a new one by itself when the map changes.
    pub fn follow_path(&self) -> Option<Path> {
        let call = |method| Some(living(&self.node)?.call(method, &[]));
        let next = point_of(&call(&self.names.get_next_path_position)?);
        let is_finished = call(&self.names.is_navigation_finished)?.booleanize();
        let points = call(&self.names.get_current_navigation_path)?;
        let [start, end] = match points.get_type() {
            VariantType::PACKED_VECTOR2_ARRAY => {
                ends(points.to::<PackedVector2Array>().as_slice())?.map(raised)
            }
            _ => ends(points.try_to::<PackedVector3Array>().ok()?.as_slice())?,
        };
        Some(Path {
            start,
            // The navigation agent may stop farther from the target than the step allows.
            next: if is_finished { end } else { next },
            end,
            is_finished,
        })
    }

    /// Whether a path begins so far from the actor that the mesh under the actor must be missing.
    pub fn starts_elsewhere(&self, path: &Path, here: Vector3) -> bool {
        let limit = self.get(&self.names.path_max_distance).try_to();
        path.start.distance_to(here) > limit.unwrap_or(f32::INFINITY)
    }

    /// The velocity to use in place of the wanted one.
    pub fn avoid(&self, wanted: Vector3, mover: &Mover) -> Vector3 {
        if !self.get(&self.names.avoidance_enabled).booleanize() {
            return wanted;
        }
        self.on_velocity.borrow_mut().get_or_insert_with(|| {
            let safe_velocity = self.safe_velocity.clone();
            let on_velocity = Callable::from_fn("appetite_velocity", move |arguments| {
                safe_velocity.set(arguments.first().map_or(Vector3::ZERO, |it| point_of(it)));
            });
            self.node
                .clone()
                .connect(&self.names.velocity_computed, &on_velocity);
            on_velocity
        });
        // The server answers at the end of the frame, so its last answer is the one to use.
        self.set(&self.names.velocity, &mover.vector(wanted));
        self.safe_velocity.get()
    }

    pub fn halt(&self, mover: &Mover) {
        self.set(&self.names.velocity, &mover.vector(Vector3::ZERO));
    }

    fn get(&self, property: &StringName) -> Variant {
        living(&self.node)
            .map(|node| node.get(property))
            .unwrap_or_default()
    }

    fn set(&self, property: &StringName, value: &Variant) {
        if let Some(mut node) = living(&self.node) {
            node.set(property, value);
        }
    }
}

impl Drop for Navigation {
    fn drop(&mut self) {
        if let Some((mut node, on_velocity)) = living(&self.node).zip(self.on_velocity.take()) {
            node.disconnect(&self.names.velocity_computed, &on_velocity);
        }
    }
}

fn ends<T: Copy>(points: &[T]) -> Option<[T; 2]> {
    Some([*points.first()?, *points.last()?])
}
