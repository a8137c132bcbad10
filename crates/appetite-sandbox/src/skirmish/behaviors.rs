//! How each action is performed. Whether and when is for the brain to say.

use super::battle::Battle;
use super::soldier::{Activity, FULL_HEALTH};
use crate::arena;
use crate::senses::{Remembered, flat};
use appetite::Reason;
use appetite::behavior::{Act, Behavior};
use glam::Vec2;
use std::time::Duration;

// Metres a second.
pub(super) const WALKING: f32 = 3.5;
pub(super) const STAGGERING: f32 = 1.0;
const RUNNING: f32 = 5.0;

/// How near a soldier presses, in metres.
const POINT_BLANK: f32 = 2.0;
/// Health a second.
const HEALING: f32 = 10.0;

const BURST: Duration = Duration::from_secs(1);
const LOOK: Duration = Duration::from_secs(1);
const EJECT: Duration = Duration::from_millis(400);
const INSERT: Duration = Duration::from_millis(1200);

/// Fires at someone, standing or closing in.
#[derive(Clone)]
pub(super) struct Shoot;

impl Behavior<Battle> for Shoot {
    fn update(&mut self, battle: &mut Battle, act: &mut Act) {
        let target = act.target().zip(destination(act));
        if act.step() == "burst" && act.step_elapsed() >= BURST {
            act.done();
        }
        // A locked burst outlasts a target that has fallen.
        let Some((target, at)) = target else { return };
        let soldier = &mut battle[act.agent()];
        if act.step() == "press" && soldier.position().distance(at) > POINT_BLANK {
            soldier.walk(at, WALKING, act.dt());
        }
        battle.fire(act.agent(), target.get().into(), at);
    }

    fn end(&mut self, battle: &mut Battle, act: &mut Act, _: Reason) {
        battle[act.agent()].activity = None;
    }
}

/// Where the soldier believes its target to be.
fn destination(act: &mut Act) -> Option<Vec2> {
    let agent = act.agent();
    act.crowd()
        .agent(agent)
        .ok()?
        .destination_position()
        .map(flat)
}

/// Goes toward the destination, and says whether the soldier is there.
fn go(battle: &mut Battle, act: &mut Act, speed: f32) -> bool {
    destination(act).is_some_and(|to| battle[act.agent()].walk(to, speed, act.dt()))
}

/// Turns the soldier toward the nearest enemy that it knows of.
fn face_enemy(battle: &mut Battle, act: &mut Act) {
    let agent = act.agent();
    let walker = &mut battle[agent].walker;
    let gap = |at: &Vec2| at.distance(walker.position());
    let view = act.crowd().agent(agent).into_iter();
    let enemies = view.flat_map(|view| Remembered::positions(view, "enemy"));
    if let Some(nearest) = enemies.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        walker.look_at(nearest);
    }
}

pub(super) fn flank(battle: &mut Battle, act: &mut Act) {
    if go(battle, act, RUNNING) {
        face_enemy(battle, act);
        act.done();
    }
}

pub(super) fn chase(battle: &mut Battle, act: &mut Act) {
    if act.step() == "walk" {
        if go(battle, act, WALKING) {
            act.done();
        }
    } else if act.step_elapsed() >= LOOK {
        act.done();
    } else {
        let share = act.dt().div_duration_f32(LOOK);
        battle[act.agent()].walker.turn(360.0 * share);
    }
}

#[derive(Clone)]
pub(super) struct Reload;

impl Behavior<Battle> for Reload {
    fn start(&mut self, battle: &mut Battle, act: &mut Act) {
        battle[act.agent()].activity = Some(Activity::Reloading);
    }

    fn update(&mut self, battle: &mut Battle, act: &mut Act) {
        match act.step() {
            "eject" if act.step_elapsed() >= EJECT => act.done(),
            "insert" if act.step_elapsed() >= INSERT => {
                battle[act.agent()].fill_clip();
                act.done();
            }
            _ => {}
        }
    }

    fn end(&mut self, battle: &mut Battle, act: &mut Act, _: Reason) {
        battle[act.agent()].activity = None;
    }
}

#[derive(Clone)]
pub(super) struct Escape;

impl Behavior<Battle> for Escape {
    fn update(&mut self, battle: &mut Battle, act: &mut Act) {
        if act.step() == "run" {
            if go(battle, act, RUNNING) {
                act.done();
            }
        } else if battle[act.agent()].health > 0.0 {
            face_enemy(battle, act);
            let soldier = &mut battle[act.agent()];
            soldier.activity = Some(Activity::Healing);
            soldier.health = FULL_HEALTH.min(soldier.health + HEALING * act.dt().as_secs_f32());
        }
    }

    fn end(&mut self, battle: &mut Battle, act: &mut Act, _: Reason) {
        battle[act.agent()].activity = None;
    }
}

pub(super) fn fetch(battle: &mut Battle, act: &mut Act) {
    let Some(pickup) = act.target().map(|id| id.get() as usize) else {
        return act.fail();
    };
    if go(battle, act, WALKING) {
        if battle.take(act.agent(), pickup) {
            act.done();
        } else {
            act.fail();
        }
    }
}

/// Goes to some point of the arena.
#[derive(Clone)]
pub(super) struct Roam {
    speed: f32,
    to: Vec2,
}

impl Roam {
    pub fn at(speed: f32) -> Self {
        let to = Vec2::ZERO;
        Self { speed, to }
    }
}

impl Behavior<Battle> for Roam {
    fn start(&mut self, battle: &mut Battle, _: &mut Act) {
        self.to = arena::random_point(&mut battle.random);
    }

    fn update(&mut self, battle: &mut Battle, act: &mut Act) {
        if battle[act.agent()].walk(self.to, self.speed, act.dt()) {
            act.done();
        }
    }
}
