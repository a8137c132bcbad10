//! A person's needs, and the steps that restore them.

use super::SIZE;
use super::furniture::Object;
use crate::Random;
use crate::world::step_name;
use appetite::{Crowd, Event, Outcome, Ticket};
use glam::Vec2;

/// Each need, and how far it falls in a second.
const NEEDS: [(&str, f32); 5] = [
    ("hunger", 0.005),
    ("energy", 0.003),
    ("hygiene", 0.003),
    ("fun", 0.005),
    ("social", 0.004),
];

/// In metres a second.
const WALK_SPEED: f32 = 1.5;

/// In metres a second.
const POTTER_SPEED: f32 = 0.4;

/// How near a person walks to an object or another person, in metres.
const REACH: f32 = 0.8;

/// How long a chat lasts, in seconds.
const CHAT_LENGTH: f32 = 8.0;

/// What a second of chat gives to `social`.
const CHAT_GAIN: f32 = 0.06;

/// How long a person waits for an answer, in seconds.
const PATIENCE: f32 = 1.5;

#[derive(Debug)]
pub(super) struct Person {
    pub position: Vec2,
    /// Each need by name, from 1 (content) down to 0.
    pub needs: [(&'static str, f32); 5],
    pub task: Option<Task>,
}

/// A step that is under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub step: Step,
    pub ticket: Ticket,
    /// Seconds of use, or of chat.
    pub progress: f32,
    /// Seconds of talk with no answer.
    waited: f32,
}

/// A step, with the index of the object or person that it is performed on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    WalkToObject(usize),
    WalkToPerson(usize),
    Use(usize),
    Talk(usize),
    Join(usize),
    /// Drifts toward a point, and then toward another.
    Potter(Vec2),
    /// The brain asked for a step on a target that does not suit it.
    Impossible,
}

impl Person {
    pub fn new(random: &mut Random) -> Self {
        Self {
            position: random_point(random),
            needs: NEEDS.map(|(name, _)| (name, random.within(0.4..=1.0))),
            task: None,
        }
    }

    pub fn step(&self) -> Option<Step> {
        self.task.map(|task| task.step)
    }

    /// The person that this person talks or listens to.
    pub fn addressee(&self) -> Option<usize> {
        match self.step()? {
            Step::Talk(other) | Step::Join(other) => Some(other),
            _ => None,
        }
    }

    pub fn decay_needs(&mut self, seconds: f32) {
        for (need, fall) in NEEDS {
            self.restore(need, -fall * seconds);
        }
    }

    pub fn walk(&mut self, to: Vec2, seconds: f32) -> Option<Outcome> {
        self.approach(to, WALK_SPEED * seconds)
            .then_some(Outcome::Done)
    }

    pub fn potter(&mut self, to: Vec2, seconds: f32, random: &mut Random) -> Option<Outcome> {
        if self.approach(to, POTTER_SPEED * seconds) {
            self.task.as_mut()?.step = Step::Potter(random_point(random));
        }
        None
    }

    pub fn use_object(&mut self, object: &Object, seconds: f32) -> Option<Outcome> {
        for &(need, gain) in object.restores {
            self.restore(need, gain * seconds / object.seconds);
        }
        self.progress(seconds, object.seconds)
    }

    /// Talks or listens. A chat is over when the talker has said it all.
    pub fn chat(&mut self, seconds: f32) -> Option<Outcome> {
        self.restore("social", CHAT_GAIN * seconds);
        match self.step()? {
            Step::Talk(_) => self.progress(seconds, CHAT_LENGTH),
            _ => None,
        }
    }

    pub fn wait_for_answer(&mut self, seconds: f32) -> Option<Outcome> {
        let task = self.task.as_mut()?;
        task.waited += seconds;
        (task.waited >= PATIENCE).then_some(Outcome::Failed)
    }

    fn progress(&mut self, seconds: f32, length: f32) -> Option<Outcome> {
        let task = self.task.as_mut()?;
        task.progress += seconds;
        (task.progress >= length).then_some(Outcome::Done)
    }

    /// Goes up to `stride` metres, and says whether the point is then within reach.
    fn approach(&mut self, to: Vec2, stride: f32) -> bool {
        let gap = self.position.distance(to) - REACH;
        self.position = self.position.move_towards(to, gap.clamp(0.0, stride));
        gap <= stride
    }

    fn restore(&mut self, need: &str, gain: f32) {
        for (_, level) in self.needs.iter_mut().filter(|(name, _)| *name == need) {
            *level = (*level + gain).clamp(0.0, 1.0);
        }
    }
}

impl Task {
    /// The step that an event begins.
    pub fn new(event: Event, crowd: &Crowd, random: &mut Random) -> Self {
        let name = step_name(event, crowd);
        let target = event.kind().zip(event.target());
        let step = match (
            name,
            target.map(|(kind, id)| (crowd.name(kind), id.get() as usize)),
        ) {
            ("walk", Some(("object", id))) => Step::WalkToObject(id),
            ("walk", Some(("person" | "invite", id))) => Step::WalkToPerson(id),
            ("use", Some(("object", id))) => Step::Use(id),
            ("talk", Some(("person", id))) => Step::Talk(id),
            ("join", Some(("invite", id))) => Step::Join(id),
            ("potter", _) => Step::Potter(random_point(random)),
            _ => Step::Impossible,
        };
        Self {
            step,
            ticket: event.ticket(),
            progress: 0.0,
            waited: 0.0,
        }
    }
}

fn random_point(random: &mut Random) -> Vec2 {
    Vec2::from(random.point(0.0..=1.0)) * SIZE
}
