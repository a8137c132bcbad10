//! The answers for the soldiers' lazy fields. A spot is judged by what its soldier knows, never by where the enemy truly is.

use super::battle::Battle;
use super::soldier::is_beside;
use crate::arena::WALLS;
use crate::senses::{Remembered, flat};
use appetite::{AgentId, AgentView, Sense};
use glam::Vec2;
use std::ops::RangeInclusive;

/// How far from an enemy a flanker stands, in metres.
const FLANKING_DISTANCE: RangeInclusive<f32> = 4.0..=7.0;

/// One of the crowd's memories, copied out, since a sensor cannot ask the crowd during a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct KnownEnemy {
    pub at: Vec2,
    facing: Vec2,
}

pub(super) fn known_enemies(agent: AgentView) -> Vec<KnownEnemy> {
    let known = Remembered::of_kind(agent, "enemy").map(|memory| KnownEnemy {
        at: memory.at.into(),
        facing: memory.vector(agent, "enemy", ["facing_x", "facing_y"]),
    });
    known.collect()
}

/// `None` for a value that takes no ray.
pub(super) fn cast(battle: &Battle, sense: Sense) -> Option<bool> {
    let at = flat(sense.position()?);
    let mut enemies = battle[sense.agent()].enemies.iter();
    Some(match sense.name() {
        "in_view" => WALLS.in_sight(flat(sense.agent_position()), at),
        "hidden" => WALLS.hides(at, enemies.map(|enemy| enemy.at)),
        "flanks" => enemies.any(|enemy| {
            FLANKING_DISTANCE.contains(&enemy.at.distance(at))
                && is_beside(enemy.facing, at - enemy.at)
                && WALLS.in_sight(enemy.at, at)
        }),
        _ => return None,
    })
}

/// Turns a soldier toward the nearest enemy that it knows of.
pub(super) fn face_enemy(battle: &mut Battle, agent: AgentId) {
    let soldier = &mut battle[agent];
    let gap = |at: &Vec2| at.distance(soldier.position());
    let enemies = soldier.enemies.iter().map(|enemy| enemy.at);
    if let Some(nearest) = enemies.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        soldier.walker.look_at(nearest);
    }
}
