//! The answers for the soldiers' lazy fields. A spot is judged by what its soldier knows, never by where the enemy truly is.

use super::soldier::is_beside;
use crate::arena::WALLS;
use crate::senses::{Remembered, flat};
use appetite::Sense;
use glam::Vec2;
use std::ops::RangeInclusive;

/// How far from an enemy a flanker stands, in metres.
const FLANKING_DISTANCE: RangeInclusive<f32> = 4.0..=7.0;

/// `None` for a value that takes no ray.
pub(super) fn cast(sense: Sense) -> Option<bool> {
    let (agent, at) = (sense.view(), flat(sense.position()?));
    Some(match sense.name() {
        "in_view" => WALLS.in_sight(flat(agent.position()), at),
        "hidden" => WALLS.hides(at, Remembered::positions(agent, "enemy")),
        "flanks" => Remembered::of_kind(agent, "enemy").any(|enemy| {
            let way = at - Vec2::from(enemy.at);
            FLANKING_DISTANCE.contains(&way.length())
                && is_beside(enemy.vector(agent, "enemy", ["facing_x", "facing_y"]), way)
                && WALLS.in_sight(enemy.at.into(), at)
        }),
        _ => return None,
    })
}
