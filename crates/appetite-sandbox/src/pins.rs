//! Inputs that are held by hand, whatever the world says of them.

use appetite::{AgentId, Crowd, Error, Sense};

#[derive(Debug, Default)]
pub(crate) struct Pins(Vec<(AgentId, String, f32)>);

impl Pins {
    pub fn insert(&mut self, agent: AgentId, input: &str, value: f32) {
        self.remove(agent, input);
        self.0.push((agent, input.into(), value));
    }

    pub fn remove(&mut self, agent: AgentId, input: &str) {
        self.0.retain(|pin| (pin.0, &*pin.1) != (agent, input));
    }

    pub fn get(&self, agent: AgentId, input: &str) -> Option<f32> {
        let pin = self.0.iter().find(|pin| (pin.0, &*pin.1) == (agent, input));
        pin.map(|&(.., value)| value)
    }

    pub fn answer(&self, sense: Sense) -> Option<f32> {
        sense.input().and(self.get(sense.agent(), sense.name()))
    }

    /// Writes the pinned values, and drops the pins of agents that are gone.
    pub fn apply(&mut self, crowd: &mut Crowd) {
        self.0
            .retain(|(agent, input, value)| write(crowd, *agent, input, *value).is_ok());
    }
}

/// Writes an agent's input, or the crowd's if it is shared.
pub(crate) fn write(
    crowd: &mut Crowd,
    agent: AgentId,
    input: &str,
    value: f32,
) -> Result<(), Error> {
    let brain = crowd.brain(crowd.agent(agent)?.brain())?;
    match brain.input(input).is_some_and(|input| input.is_shared()) {
        true => crowd.set_shared(input, value),
        false => crowd.set(agent, input, value),
    }
}
