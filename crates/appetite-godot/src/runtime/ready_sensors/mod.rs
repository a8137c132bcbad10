//! Answers for lazy values that need no script: a line of sight, cover, and the navigation mesh.

mod cones;
mod navigation;
mod physics;

pub use navigation::OnMesh;

use super::agent::Agent;
use super::brain_view::BrainView;
use crate::convert::living;
use crate::refusal::log_once;
use appetite::{Sense, TargetId};
use godot::prelude::*;
use physics::{Obstacles, Physics, belongs_to};
use std::cell::{LazyCell, RefCell};
use std::collections::HashMap;

#[derive(Default)]
pub struct ReadySensors {
    /// The sensor nodes that are in the tree, by their agents' nodes.
    by_agent: RefCell<HashMap<InstanceId, Vec<ReadySensor>>>,
    pub physics: LazyCell<Physics>,
}

pub struct ReadySensor {
    pub node: InstanceId,
    /// The lazy value: `input`, or `kind.field`.
    pub name: String,
    /// Reads the node's properties as they are now. It runs no script.
    pub test: Box<dyn Fn() -> Test>,
}

pub enum Test {
    LineOfSight(Rays),
    /// From every target of this kind that the agent knows.
    HiddenFrom(String, Rays),
    OnNavigation(OnMesh),
}

#[derive(Clone, Copy)]
pub struct Rays {
    pub mask: u32,
    pub eye_height: f32,
    pub target_height: f32,
}

impl ReadySensors {
    pub fn add(&self, agent: InstanceId, sensor: ReadySensor) {
        self.by_agent
            .borrow_mut()
            .entry(agent)
            .or_default()
            .push(sensor);
    }

    pub fn remove(&self, agent: InstanceId, node: InstanceId) {
        let mut by_agent = self.by_agent.borrow_mut();
        let sensors = by_agent.entry(agent).or_default();
        sensors.retain(|sensor| sensor.node != node);
        if sensors.is_empty() {
            by_agent.remove(&agent);
        }
    }

    /// `None` if no sensor node answers this value, or if `set_sensor` has replaced the one that does.
    pub fn answer(&self, agent: &Agent, view: &BrainView, sense: Sense) -> Option<f32> {
        let key = (sense.input(), sense.kind(), sense.field());
        let name = &view.lazy.get(&key)?.name;
        let test = self.find_map(agent, |it| it == name, Some)?;
        if agent
            .setup
            .sensors
            .borrow()
            .get(name)
            .is_some_and(Callable::is_valid)
        {
            return None;
        }
        // A test that cannot be made does not hold, so nobody sees through a wall.
        Some(
            test.holds(agent, sense, &self.physics)
                .unwrap_or(false)
                .into(),
        )
    }

    fn find_map<T>(
        &self,
        agent: &Agent,
        is_wanted: impl Fn(&str) -> bool,
        convert: impl Fn(Test) -> Option<T>,
    ) -> Option<T> {
        let by_agent = self.by_agent.borrow();
        let sensors = by_agent.get(&agent.node.instance_id_unchecked())?.iter();
        let mut wanted = sensors.filter(|sensor| is_wanted(&sensor.name));
        wanted.find_map(|sensor| convert((sensor.test)()))
    }
}

impl Test {
    fn holds(&self, agent: &Agent, sense: Sense, physics: &Physics) -> Option<bool> {
        let here = Vector3::from_array(sense.agent_position());
        // An input is about the agent itself, and a target with no position is at distance 0.
        let place = sense.position().map_or(here, Vector3::from_array);
        let node_of = |id: TargetId| agent.world.ids.value(id.get()).try_to::<Gd<Node>>().ok();
        let actor = living(&agent.actor)?.try_cast::<Node>().ok();
        let target = sense.target().and_then(node_of);
        let is_own = |collider: &Gd<Node>| {
            let mut ends = actor.iter().chain(&target);
            ends.any(|end| belongs_to(collider, end))
        };
        match self {
            Self::OnNavigation(on_mesh) => on_mesh.holds(&agent.body, place),
            Self::LineOfSight(rays) => {
                let mut obstacles = physics.obstacles(&agent.body, rays.mask)?;
                Some(rays.hit(&mut obstacles, here, place, is_own).is_none())
            }
            Self::HiddenFrom(kind, rays) => {
                let mut obstacles = physics.obstacles(&agent.body, rays.mask)?;
                let view = sense.view();
                let report = |error: &_| log_once(&format!("a sensor's `hidden_from`: {error}"));
                let mut watchers = view.targets(kind).inspect_err(report).ok()?.into_iter();
                let is_hidden = watchers.all(|id| {
                    let eyes = view
                        .target(kind, id)
                        .ok()
                        .flatten()
                        .and_then(|it| it.position());
                    let Some(eyes) = eyes.filter(|_| id.get() != agent.id) else {
                        return true;
                    };
                    let watcher = node_of(id);
                    let is_ignored = |collider: &Gd<Node>| {
                        is_own(collider) || watcher.iter().any(|it| belongs_to(collider, it))
                    };
                    let eyes = Vector3::from_array(eyes);
                    rays.hit(&mut obstacles, eyes, place, is_ignored).is_some()
                });
                // No ray reaches a point inside a wall, but nobody can hide there.
                let point = obstacles.raise(place, rays.target_height);
                Some(is_hidden && !obstacles.contain(point, is_own))
            }
        }
    }
}

impl Rays {
    /// What stops the sight of somebody who stands at `from`.
    fn hit(
        self,
        obstacles: &mut Obstacles,
        from: Vector3,
        to: Vector3,
        is_ignored: impl Fn(&Gd<Node>) -> bool,
    ) -> Option<Vector3> {
        if from == to {
            return None;
        }
        let eyes = obstacles.raise(from, self.eye_height);
        obstacles.first_hit(eyes, obstacles.raise(to, self.target_height), is_ignored)
    }
}
