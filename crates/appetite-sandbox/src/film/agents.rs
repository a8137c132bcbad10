//! Picks the agents that a film shows.

use super::Film;
use crate::world::World;
use appetite::{AgentId, Crowd};
use std::collections::HashMap;

/// Returns the agents, and how many of the first of them have a track.
pub(super) fn pick(
    crowd: &Crowd,
    world: &dyn World,
    dithering: &[AgentId],
) -> (Vec<AgentId>, usize) {
    let in_turn = in_turn(crowd, world);
    let mut agents = Vec::new();
    // Half of the usual tracks are shared out however many agents dither, so that each team and brain is seen.
    fill(&mut agents, &in_turn, Film::TRACKS / 2);
    fill(&mut agents, dithering, Film::MOST_TRACKS);
    fill(&mut agents, &in_turn, Film::TRACKS);
    agents.sort_unstable();
    let followed = agents.len();
    fill(&mut agents, &in_turn, Film::AGENTS);
    (agents, followed)
}

fn fill(agents: &mut Vec<AgentId>, candidates: &[AgentId], most: usize) {
    for agent in candidates {
        if agents.len() < most && !agents.contains(agent) {
            agents.push(*agent);
        }
    }
}

/// Takes agents from each team and brain in turn, so that a large crowd's rare brains are seen too.
fn in_turn(crowd: &Crowd, world: &dyn World) -> Vec<AgentId> {
    let mut sent = HashMap::new();
    let mut agents = Vec::new();
    for agent in crowd.agents() {
        let role = (world.team(agent.id()), agent.brain());
        let turn = sent.entry(role).or_insert(0);
        if *turn < Film::AGENTS {
            agents.push((*turn, agent.id()));
        }
        *turn += 1;
    }
    agents.sort_unstable();
    agents.truncate(Film::AGENTS);
    agents.into_iter().map(|(_, agent)| agent).collect()
}
