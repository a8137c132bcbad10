//! The steady workload of `appetite bench`, for a CPU on which that cannot run.

use crate::random::Random;
use crate::{Result, simd};
use appetite::{Brain, Crowd};
use std::time::Duration;

/// Takes `SET AGENTS TICKS`, and gives the number of events.
pub fn tick(words: &str, brain: &str) -> Result<usize> {
    let [set, agents, ticks] = Vec::from_iter(words.split(' '))[..] else {
        return Err("`tick` takes a set, agents and ticks".into());
    };
    let agents: u64 = agents.parse()?;
    let brain = Brain::parse(brain)?;
    let mut crowd = Crowd::new(0);
    crowd.set_simd(simd(set)?);
    let id = crowd.add_brain(brain.clone())?;
    let inputs = brain.inputs().map(|input| crowd.input(input.name()));
    let inputs = inputs.collect::<std::result::Result<Vec<_>, _>>()?;
    (0..agents).try_for_each(|agent| crowd.spawn(agent, id))?;

    let mut random = Random::new(0);
    let mut events = 0;
    for round in 0..ticks.parse()? {
        let stride = if round == 0 { 1 } else { 50 };
        for agent in (round % stride..agents).step_by(stride as usize) {
            for &input in &inputs {
                crowd.set(agent, input, random.below(1000) as f32 / 1000.0)?;
            }
        }
        crowd.tick(Duration::from_secs(1) / 60)?;
        events += crowd.drain_events().count();
    }
    Ok(events)
}
