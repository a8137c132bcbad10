//! The work of an `AppetiteMoveStep` during one step.

use super::mover::{Mover, along_ground};
use super::names::Names;
use super::navigation::{Navigation, Path};
use super::running::RunningStep;
use crate::convert::living;
use appetite::Outcome;
use godot::prelude::*;
use std::cell::Cell;
use std::hint::black_box;

/// An actor that makes less than this share of its speed counts as standing still.
const CRAWL: f32 = 0.1;
/// The cosine of the widest angle at which a surface is in the way. At a wider one, the actor only brushes past.
const HEAD_ON: f32 = 0.7;
/// A change to a navigation mesh takes some frames to reach the map, so a path must fall short for this many seconds to be believed.
const MAP_DELAY: f32 = 0.25;

pub struct Walk {
    node: Gd<Node>,
    mover: Mover,
    navigation: Option<Box<Navigation>>,
    settings: Cell<Settings>,
    has_set_out: Cell<bool>,
    last_headway: Cell<Vector3>,
    seconds_still: Cell<f32>,
    /// What the present path was asked for.
    path_destination: Cell<Vector3>,
    /// For how long the path has ended short of the destination.
    seconds_short: Cell<f32>,
    /// How far the end of a partial path was on the last frame.
    last_gap: Cell<f32>,
}

/// The node's properties of the same names.
#[derive(Clone, Copy, Default)]
struct Settings {
    speed: f32,
    arrive_distance: f32,
    arrive_height: f32,
    turn_speed: f32,
    stuck_seconds: f32,
    allow_partial_path: bool,
}

impl Walk {
    /// `None` if the actor cannot be moved.
    pub fn new(step: &RunningStep, node: &Gd<Node>, navigation: Option<Gd<Node>>) -> Option<Self> {
        let mover = Mover::of(&step.agent.body, &step.agent.node)?;
        Some(Self {
            node: node.clone(),
            navigation: navigation.map(|node| Box::new(Navigation::new(node, &step.names))),
            settings: Cell::default(),
            has_set_out: Cell::default(),
            last_headway: Cell::new(mover.position(&step.agent.body)?),
            seconds_still: Cell::default(),
            path_destination: Cell::new(Vector3::INF),
            seconds_short: Cell::default(),
            last_gap: Cell::new(f32::INFINITY),
            mover,
        })
    }

    pub fn read_settings(&self, names: &Names) {
        let number = |name| self.node.get(name).try_to().unwrap_or_default();
        self.settings.set(Settings {
            speed: number(&names.speed),
            arrive_distance: number(&names.arrive_distance),
            arrive_height: number(&names.arrive_height),
            turn_speed: number(&names.turn_speed),
            stuck_seconds: number(&names.stuck_seconds),
            allow_partial_path: self.node.get(&names.allow_partial_path).booleanize(),
        });
    }

    /// Walks for one frame, and gives the step's outcome once it has one.
    pub fn advance(
        &self,
        step: &RunningStep,
        destination: Option<[f32; 3]>,
        delta: f64,
    ) -> Option<Outcome> {
        let delta = delta as f32;
        let has_set_out = self.has_set_out.replace(true);
        let Some((destination, here)) = destination.zip(self.mover.position(&step.agent.body))
        else {
            if !has_set_out {
                self.report_no_destination(step);
            }
            return Some(Outcome::Failed);
        };
        let destination = self.mover.point(destination);
        if self.is_near(here, destination) || has_set_out && self.touches(step, here, destination) {
            return Some(Outcome::Done);
        }
        if self.is_stuck(here, delta) {
            return Some(Outcome::Failed);
        }
        match self.navigation.as_deref().filter(|it| it.is_alive()) {
            Some(navigation) => self.navigate(step, navigation, destination, delta),
            None => {
                self.head_for(step, here, destination, delta, None);
                None
            }
        }
    }

    pub fn load(&self) {
        black_box((self.settings.get(), self.last_headway.get()));
        black_box((self.has_set_out.get(), self.mover.point([0.0; 3])));
    }

    /// Brings the actor to rest.
    pub fn halt(&self) {
        self.mover.halt();
        if let Some(navigation) = &self.navigation {
            navigation.halt(&self.mover);
        }
    }

    fn navigate(
        &self,
        step: &RunningStep,
        navigation: &Navigation,
        destination: Vector3,
        delta: f32,
    ) -> Option<Outcome> {
        let settings = self.settings.get();
        // A path is costly, so the path is kept until the target has moved some way.
        if self.path_destination.get().distance_to(destination) > settings.arrive_distance / 2.0 {
            self.path_destination.set(destination);
            navigation.find_path(destination, &self.mover);
        }
        // A map is empty for its first few frames. If the map stays empty, the actor is stuck.
        let path = navigation.follow_path()?;
        // The navigation agent's signals may have ended the step, or moved the actor along a link.
        let here = (!step.is_over.get()).then(|| self.mover.position(&step.agent.body))??;
        if self.is_near(path.end, self.path_destination.get()) {
            self.seconds_short.set(0.0);
        } else if self.is_waiting_for_map(navigation, &path, here) {
            self.halt();
            return None;
        } else {
            self.seconds_short.update(|seconds| seconds + delta);
            let is_certain = self.seconds_short.get() >= MAP_DELAY;
            if !settings.allow_partial_path {
                self.halt();
                return is_certain.then_some(Outcome::Failed);
            }
            if self.is_as_near_as_possible(&path, here) {
                self.halt();
                return is_certain.then_some(Outcome::Done);
            }
        }
        // The old path may end too far from where the target has moved to.
        if path.is_finished && self.path_destination.get() != destination {
            self.path_destination.set(Vector3::INF);
        }
        let avoidance = Some(navigation).filter(|_| !path.is_finished);
        self.head_for(step, here, path.next, delta, avoidance);
        None
    }

    /// After a change of level, the map still has the last level's mesh, which may be anywhere.
    fn is_waiting_for_map(&self, navigation: &Navigation, path: &Path, here: Vector3) -> bool {
        self.seconds_short.get() == 0.0 && navigation.starts_elsewhere(path, here)
    }

    /// Walls and other bodies may keep the actor from the very end of the path.
    fn is_as_near_as_possible(&self, path: &Path, here: Vector3) -> bool {
        let gap = along_ground(path.end - here).length();
        let is_closing_in = gap < self.last_gap.replace(gap);
        self.is_near(here, path.end) && !is_closing_in
    }

    fn head_for(
        &self,
        step: &RunningStep,
        here: Vector3,
        point: Vector3,
        delta: f32,
        avoidance: Option<&Navigation>,
    ) {
        let settings = self.settings.get();
        let offset = along_ground(point - here);
        if delta <= 0.0 || offset.is_zero_approx() {
            return;
        }
        let wanted = (offset / delta).limit_length(Some(settings.speed));
        let velocity = avoidance.map_or(wanted, |it| it.avoid(wanted, &self.mover));
        if settings.turn_speed > 0.0 {
            let angle = settings.turn_speed * delta;
            self.mover.turn(step.agent.front.get(), offset, angle);
        }
        self.mover.advance(here, velocity, delta);
    }

    fn is_near(&self, point: Vector3, destination: Vector3) -> bool {
        let settings = self.settings.get();
        let offset = destination - point;
        along_ground(offset).length() <= settings.arrive_distance
            && offset.y.abs() <= settings.arrive_height
    }

    /// A solid target may keep the actor farther off than `arrive_distance`, and is reached all the same.
    fn touches(&self, step: &RunningStep, here: Vector3, destination: Vector3) -> bool {
        if !step.may_meet_target {
            return false;
        }
        let way = along_ground(destination - here).normalized_or_zero();
        let is_target = |node: &Gd<Node>| step.run.run.involves(node.instance_id());
        self.mover
            .collisions()
            .iter()
            .any(|(body, position, normal)| {
                normal.dot(way) < -HEAD_ON
                    && self.is_near(*position, destination)
                    && (is_target(body) || body.get_parent().as_ref().is_some_and(is_target))
            })
    }

    fn is_stuck(&self, here: Vector3, delta: f32) -> bool {
        let settings = self.settings.get();
        self.seconds_still.update(|seconds| seconds + delta);
        let headway = along_ground(here - self.last_headway.get()).length();
        if headway > CRAWL * settings.speed * settings.stuck_seconds {
            self.last_headway.set(here);
            self.seconds_still.set(0.0);
        }
        self.seconds_still.get() > settings.stuck_seconds
    }

    fn report_no_destination(&self, step: &RunningStep) {
        let run = &step.run.run;
        // An exit step or a locked step can outlast its destination, by no fault of the scene.
        let is_mistake = run.exit_reason.is_none() && run.job.needs.is_empty();
        if let Some(mut node) = living(&self.node).filter(|_| is_mistake) {
            let action = &run.step.action;
            let message =
                format!("The action \"{action}\" has no target with a position to move to.");
            node.call("refuse", vslice![step.run.object(&step.agent), message]);
        }
    }
}
