//! A player's body, and the steps that it can perform.

use super::REACH;
use crate::arena::WALLS;
use crate::walls::{Progress, Walker};
use crate::world::step_name;
use appetite::{Crowd, Event, Outcome, Ticket};
use glam::Vec2;
use std::time::Duration;

/// How far a player goes from one footstep to the next, in metres.
const PACE: f32 = 1.5;

/// How long it takes to look or to tag, in seconds.
const STEP_TIME: f32 = 1.0;

/// The top speed of a player with no stamina, in metres a second.
const SPENT_SPEED: f32 = 2.5;

#[derive(Debug)]
pub(super) struct Player {
    pub walker: Walker,
    /// In metres a second.
    pub velocity: Vec2,
    /// From 0 to 1.
    pub stamina: f32,
    pub task: Option<Task>,
    /// In metres.
    since_footstep: f32,
}

/// A step that is under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub step: Step,
    /// The step's target, if that is a hider.
    pub hider: Option<usize>,
    pub ticket: Ticket,
    /// In seconds.
    elapsed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Walk,
    Jog,
    Run,
    Look,
    Tag,
    Rest,
    Sneak,
    Dash,
    Crouch,
    Peek,
}

impl Player {
    pub fn at(point: Vec2) -> Self {
        Self {
            walker: Walker::at(point, &WALLS),
            velocity: Vec2::ZERO,
            stamina: 1.0,
            task: None,
            since_footstep: 0.0,
        }
    }

    pub fn position(&self) -> Vec2 {
        self.walker.position()
    }

    /// How far a footstep is heard, in metres, if the player has just made one.
    pub fn take_footstep(&mut self) -> Option<f32> {
        if self.since_footstep < PACE {
            return None;
        }
        self.since_footstep = 0.0;
        match self.task?.step {
            Step::Walk | Step::Jog | Step::Dash => Some(7.0),
            Step::Run => Some(10.0),
            _ => None,
        }
    }

    pub fn is_crouching(&self) -> bool {
        self.task.is_some_and(|task| task.step == Step::Crouch)
    }

    pub fn stand(&mut self) {
        self.velocity = Vec2::ZERO;
    }

    /// Advances the task, whose target is now at `destination`. Returns the task if it is over.
    pub fn perform(&mut self, destination: Option<Vec2>, dt: Duration) -> Option<(Task, Outcome)> {
        let seconds = dt.as_secs_f32();
        self.stand();
        let task = self.task.as_mut()?;
        task.elapsed += seconds;
        let task = *task;
        self.stamina = (self.stamina + task.step.recovery() * seconds).clamp(0.0, 1.0);
        let done = match (task.step.speed(), destination) {
            (Some(speed), Some(destination)) => {
                let arrived = self.go(destination, speed, seconds);
                arrived || task.step == Step::Run && self.position().distance(destination) <= REACH
            }
            (Some(_), None) => return Some((self.task.take()?, Outcome::Failed)),
            (None, _) => {
                if task.step == Step::Look {
                    self.walker.turn(360.0 * seconds / STEP_TIME);
                }
                matches!(task.step, Step::Look | Step::Tag) && task.elapsed >= STEP_TIME
            }
        };
        Some((self.task.take_if(|_| done)?, Outcome::Done))
    }

    fn go(&mut self, destination: Vec2, speed: f32, seconds: f32) -> bool {
        let speed = if self.stamina > 0.0 {
            speed
        } else {
            speed.min(SPENT_SPEED)
        };
        let before = self.position();
        let progress = self.walker.walk(destination, speed * seconds, &WALLS);
        self.since_footstep += self.position().distance(before);
        self.velocity = (self.position() - before) / seconds;
        progress == Progress::Arrived
    }
}

impl Task {
    /// The step that an event begins.
    pub fn new(event: Event, crowd: &Crowd) -> Self {
        let name = step_name(event, crowd);
        let is_hider = event.kind().is_some_and(|kind| crowd.name(kind) == "hider");
        Self {
            step: Step::named(name),
            hider: event
                .target()
                .filter(|_| is_hider)
                .map(|id| id.get() as usize),
            ticket: event.ticket(),
            elapsed: 0.0,
        }
    }
}

impl Step {
    fn named(name: &str) -> Self {
        match name {
            "walk" => Self::Walk,
            "jog" => Self::Jog,
            "run" => Self::Run,
            "look" => Self::Look,
            "tag" => Self::Tag,
            "sneak" => Self::Sneak,
            "dash" => Self::Dash,
            "crouch" => Self::Crouch,
            "peek" => Self::Peek,
            _ => Self::Rest,
        }
    }

    /// In metres a second, for a step that goes somewhere.
    fn speed(self) -> Option<f32> {
        match self {
            Self::Walk => Some(2.5),
            Self::Jog | Self::Sneak => Some(3.0),
            Self::Dash => Some(4.5),
            Self::Run => Some(5.0),
            Self::Look | Self::Tag | Self::Rest | Self::Crouch | Self::Peek => None,
        }
    }

    /// Stamina gained in a second.
    fn recovery(self) -> f32 {
        match self {
            Self::Run | Self::Dash => -0.2,
            Self::Rest | Self::Crouch => 0.25,
            _ => 1.0 / 60.0,
        }
    }
}
