//! Generators, which list what a soldier could act on, and the answers for their lazy fields.
//! Which goal is worth acting on is for the brain to say.

use super::battle::Battle;
use super::soldier::{Activity, Sighting, team};
use crate::arena;
use appetite::behavior::{GoalGenerator, Goals};
use appetite::{AgentId, TargetId};
use glam::Vec2;
use std::collections::BTreeMap;
use std::time::Duration;

/// How long an enemy who has ducked out of sight is still a combat goal.
const COMBAT_MEMORY: Duration = Duration::from_secs(1);
/// How far from an enemy its side is, in metres.
const FLANKING_DISTANCE: f32 = 5.0;
/// How far away a soldier looks for cover, in metres.
pub(super) const COVER_RADIUS: f32 = 12.0;

/// Each enemy who was in sight a moment ago.
pub(super) fn combat(battle: &Battle, goals: &mut Goals<Sighting>) {
    let sightings = battle[goals.agent()].sightings.values();
    for &sighting in sightings.filter(|it| battle.now - it.time < COMBAT_MEMORY) {
        let is = |activity| f32::from(sighting.activity == Some(activity));
        goals
            .add(sighting.of, sighting)
            .at(sighting.at.to_array())
            .field("reloading", is(Activity::Reloading))
            .field("healing", is(Activity::Healing));
    }
}

/// Where each enemy was last seen.
pub(super) fn chase(battle: &Battle, goals: &mut Goals<Sighting>) {
    for &sighting in battle[goals.agent()].sightings.values() {
        goals
            .add(sighting.of, sighting)
            .at(sighting.at.to_array())
            .field("age", (battle.now - sighting.time).as_secs_f32());
    }
}

/// A place at the side of each enemy.
#[derive(Default)]
pub(super) struct Flank {
    /// The offset from each enemy to that place. It is kept, or a flanker would swerve whenever the enemy turned.
    offsets: BTreeMap<AgentId, Vec2>,
}

impl GoalGenerator<Battle, Vec2> for Flank {
    fn generate(&mut self, battle: &Battle, goals: &mut Goals<Vec2>) {
        let agent = goals.agent();
        let soldier = &battle[goals.agent()];
        let pursued = goals.pursued();
        self.offsets.retain(|&of, _| Some(of.into()) == pursued);
        for sighting in soldier.sightings.values() {
            let kept = self.offsets.get(&sighting.of).copied();
            let Some(offset) = kept.or_else(|| nearer_side(sighting, soldier.position())) else {
                continue;
            };
            self.offsets.insert(sighting.of, offset);
            let is_pinned = battle.now - sighting.time < COMBAT_MEMORY
                && matches!(sighting.activity, Some(Activity::ShootingAt(other)) if other != agent);
            let at = sighting.at + offset;
            goals
                .add(sighting.of, at)
                .at(at.to_array())
                .field("pinned", is_pinned.into());
        }
    }
}

/// From an enemy to the nearer of its sides that has a clear shot.
fn nearer_side(enemy: &Sighting, from: Vec2) -> Option<Vec2> {
    let left = enemy.facing.perp().try_normalize()? * FLANKING_DISTANCE;
    let near = left * left.dot(from - enemy.at).signum();
    [near, -near].into_iter().find(|&offset| {
        arena::is_free(enemy.at + offset) && arena::in_sight(enemy.at + offset, enemy.at)
    })
}

/// The cover spots around a soldier, and the spot that the soldier is running for.
pub(super) fn cover(battle: &Battle, goals: &mut Goals<Vec2>) {
    let soldier = &battle[goals.agent()];
    let pursued = goals.pursued();
    for (id, spot) in (0..).map(TargetId::from).zip(arena::spots()) {
        if spot.distance(soldier.position()) <= COVER_RADIUS || pursued == Some(id) {
            let gaps = soldier.sightings.values().map(|it| it.at.distance(spot));
            goals
                .add(id, spot)
                .at(spot.to_array())
                .field("clearance", gaps.fold(2.0 * COVER_RADIUS, f32::min));
        }
    }
}

/// The rest of a soldier's own team.
pub(super) fn allies(battle: &Battle, goals: &mut Goals<Sighting>) {
    let agent = goals.agent();
    for ally in battle.agents() {
        if ally != agent && team(ally) == team(agent) {
            let sighting = battle.sighting(ally);
            goals.add(ally, sighting).at(sighting.at.to_array());
        }
    }
}

pub(super) fn is_visible(battle: &Battle, agent: AgentId, other: &Sighting) -> bool {
    battle.sees(agent, other.of)
}

pub(super) fn is_hidden(battle: &Battle, agent: AgentId, spot: &Vec2) -> bool {
    let mut enemies = battle[agent].sightings.values();
    enemies.all(|enemy| !arena::in_sight(enemy.at, *spot))
}
