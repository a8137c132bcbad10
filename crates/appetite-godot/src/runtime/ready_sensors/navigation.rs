//! Whether a place is on an actor's navigation mesh, in 2D or 3D.
//!
//! Godot calls its navigation classes experimental, so they have no Rust types here, and are called by name.

use crate::body::{Body, coordinates};
use godot::classes::Engine;
use godot::prelude::*;

/// How far above or below a place the mesh may be. A grid's points are at the agent's height, even on a slope.
const HEIGHT: f32 = 2.0;

/// What counts as being on the mesh.
#[derive(Clone, Copy)]
pub struct OnMesh {
    /// How far off the mesh a place may be, along the ground.
    pub tolerance: f32,
    pub needs_path: bool,
}

impl OnMesh {
    /// `None` if the actor is in no world.
    pub fn holds(self, actor: &Body, place: Vector3) -> Option<bool> {
        let start = actor.position()?;
        let mut map = Map::of(actor)?;
        let is_near = |point: Vector3| match actor {
            Body::Node3D(_) => {
                let offset = point - place;
                offset.x.hypot(offset.z) <= self.tolerance && offset.y.abs() <= HEIGHT
            }
            _ => point.distance_to(place) <= self.tolerance,
        };
        let Some(point) = map.nearest(actor, place).filter(|&point| is_near(point)) else {
            return Some(false);
        };
        let mut path_end = || map.path_end(actor.vector(start), actor.vector(point.to_array()));
        Some(!self.needs_path || path_end().is_some_and(is_near))
    }
}

struct Map {
    server: Gd<Object>,
    rid: Variant,
    layers: Variant,
}

impl Map {
    /// The map and the layers of the actor's navigation agent. With none, its world's map and every layer.
    fn of(actor: &Body) -> Option<Self> {
        let (node, world_map, dimensions): (Gd<Node>, _, _) = match actor {
            Body::Node2D(node) => {
                let map = node.get_world_2d()?.get_navigation_map();
                (node.clone().upcast(), map, "2D")
            }
            Body::Node3D(node) => {
                let map = node.get_world_3d()?.get_navigation_map();
                (node.clone().upcast(), map, "3D")
            }
            Body::Other => return None,
        };
        let class = GString::from(&format!("NavigationAgent{dimensions}"));
        let children = node.get_children();
        let agent = children.iter_shared().find(|it| it.is_class(&class));
        let (rid, layers) = match agent {
            Some(mut agent) => (
                agent.call("get_navigation_map", &[]),
                agent.get("navigation_layers"),
            ),
            None => (world_map.to_variant(), u32::MAX.to_variant()),
        };
        let server = Engine::singleton().get_singleton(&format!("NavigationServer{dimensions}"))?;
        Some(Self {
            server,
            rid,
            layers,
        })
    }

    /// `None` while the map has no mesh.
    fn nearest(&mut self, actor: &Body, place: Vector3) -> Option<Vector3> {
        // Any other question about a map that has never been built is an error.
        if !self.ask("map_get_iteration_id", &[]).booleanize() {
            return None;
        }
        let at = [actor.vector(place.to_array())];
        let point = match actor {
            Body::Node3D(_) => {
                let ends = [HEIGHT, -HEIGHT].map(|it| (place + Vector3::UP * it).to_variant());
                self.ask("map_get_closest_point_to_segment", &ends)
            }
            _ => self.ask("map_get_closest_point", &at),
        };
        let point = Vector3::from_array(coordinates(&point)?);
        // An empty map answers with the origin.
        let is_real =
            point != Vector3::ZERO || self.ask("map_get_closest_point_owner", &at).booleanize();
        is_real.then_some(point)
    }

    fn path_end(&mut self, from: Variant, to: Variant) -> Option<Vector3> {
        let arguments = [from, to, true.to_variant(), self.layers.clone()];
        let path = self.ask("map_get_path", &arguments);
        let end = match path.get_type() {
            VariantType::PACKED_VECTOR2_ARRAY => path
                .to::<PackedVector2Array>()
                .as_slice()
                .last()?
                .to_variant(),
            _ => path
                .to::<PackedVector3Array>()
                .as_slice()
                .last()?
                .to_variant(),
        };
        coordinates(&end).map(Vector3::from_array)
    }

    fn ask(&mut self, method: &str, arguments: &[Variant]) -> Variant {
        let arguments = [std::slice::from_ref(&self.rid), arguments].concat();
        self.server.call(method, &arguments)
    }
}
