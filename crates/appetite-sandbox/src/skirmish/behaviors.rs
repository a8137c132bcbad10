//! How each action is performed. Whether and when is for the brain to say.

use super::battle::Battle;
use super::soldier::{Activity, FULL_HEALTH, Sighting};
use crate::arena;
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

impl Behavior<Battle, Sighting> for Shoot {
    fn update(&mut self, battle: &mut Battle, act: &mut Act<Sighting>) {
        let soldier = &mut battle[act.agent()];
        let target = act.payload();
        match act.step() {
            "burst" if act.step_elapsed() >= BURST => act.done(),
            "press" if soldier.position().distance(target.at) > POINT_BLANK => {
                soldier.walk(target.at, WALKING, act.dt());
            }
            _ => {}
        }
        battle.fire(act.agent(), target.of);
    }

    fn end(&mut self, battle: &mut Battle, act: &mut Act<Sighting>, _: Reason) {
        battle[act.agent()].activity = None;
    }
}

pub(super) fn flank(battle: &mut Battle, act: &mut Act<Vec2>) {
    if battle[act.agent()].walk(*act.payload(), RUNNING, act.dt()) {
        act.done();
    }
}

pub(super) fn chase(battle: &mut Battle, act: &mut Act<Sighting>) {
    let soldier = &mut battle[act.agent()];
    let enemy = act.payload();
    if act.step() == "walk" {
        if soldier.walk(enemy.at, WALKING, act.dt()) {
            act.done();
        }
    } else if act.step_elapsed() >= LOOK {
        soldier.sightings.remove(&enemy.of);
        act.done();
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

impl Behavior<Battle, Vec2> for Escape {
    fn update(&mut self, battle: &mut Battle, act: &mut Act<Vec2>) {
        let soldier = &mut battle[act.agent()];
        if act.step() == "run" {
            if soldier.walk(*act.payload(), RUNNING, act.dt()) {
                act.done();
            }
        } else if soldier.health > 0.0 {
            soldier.activity = Some(Activity::Healing);
            soldier.health = FULL_HEALTH.min(soldier.health + HEALING * act.dt().as_secs_f32());
        }
    }

    fn end(&mut self, battle: &mut Battle, act: &mut Act<Vec2>, _: Reason) {
        battle[act.agent()].activity = None;
    }
}

/// A pickup is a shared target, so it has an id and no payload.
pub(super) fn fetch(battle: &mut Battle, act: &mut Act) {
    let Some(pickup) = act.target().map(|id| id.get() as usize) else {
        return act.fail();
    };
    let at = battle.pickups[pickup].at;
    if battle[act.agent()].walk(at, WALKING, act.dt()) {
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
