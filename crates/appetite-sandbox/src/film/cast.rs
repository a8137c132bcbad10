//! Picks the agents that a film shows.

use super::Film;
use crate::world::World;
use appetite::{AgentId, Crowd};
use std::collections::HashMap;

/// Gives the cast, and how many of its first agents have a track.
pub(super) fn pick(
    crowd: &Crowd,
    world: &(impl World + ?Sized),
    dithering: &[AgentId],
) -> (Vec<AgentId>, usize) {
    let in_turn = in_turn(crowd, world);
    let mut cast = Vec::new();
    // Some tracks go in turn however many agents dither, so that each team and brain is seen.
    fill(&mut cast, &in_turn, Film::TRACKS / 2);
    fill(&mut cast, dithering, Film::MOST_TRACKS);
    fill(&mut cast, &in_turn, Film::TRACKS);
    cast.sort_unstable();
    let followed = cast.len();
    fill(&mut cast, &in_turn, Film::CAST);
    (cast, followed)
}

fn fill(cast: &mut Vec<AgentId>, candidates: &[AgentId], most: usize) {
    for agent in candidates {
        if cast.len() < most && !cast.contains(agent) {
            cast.push(*agent);
        }
    }
}

/// Each team's brains take turns to send an agent, so that a large crowd's rare ones are seen too.
fn in_turn(crowd: &Crowd, world: &(impl World + ?Sized)) -> Vec<AgentId> {
    let (mut sent, mut cast) = (HashMap::new(), Vec::new());
    for agent in crowd.agents() {
        let role = (world.team(agent.id()), agent.brain());
        let turn = sent.entry(role).or_insert(0);
        if *turn < Film::CAST {
            cast.push((*turn, agent.id()));
        }
        *turn += 1;
    }
    cast.sort_unstable();
    cast.truncate(Film::CAST);
    cast.into_iter().map(|(_, agent)| agent).collect()
}
