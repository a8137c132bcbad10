//! Picks and parties, by entities.

use crate::resource::entities;
use crate::{Appetite, Run};
use appetite::{AgentView, Crowd, Error};
use bevy_ecs::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// What a step had as it began, besides its target.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Job {
    /// By label.
    pub needs: Vec<(String, Vec<Entity>)>,
    /// The pick at which the step takes place, if that is not at the action's target.
    pub to: Option<Entity>,
    pub leader: Option<Entity>,
    pub seconds: Option<Duration>,
}

impl Job {
    /// `None` for a plain step, which so costs no allocation, and for one that is over already.
    pub fn of(run: appetite::Run, agent: AgentView, crowd: &Crowd) -> Option<Arc<Self>> {
        agent.doing().filter(|now| now.ticket() == run.ticket())?;
        let needs = agent.needs().into_iter();
        let needs = needs.map(|need| (crowd.name(need.label).into(), entities(need.targets)));
        let to = agent
            .destination()
            .filter(|&(_, id)| Some(id) != run.target());
        let job = Self {
            needs: needs.collect(),
            to: to.and_then(|(_, id)| Entity::try_from_bits(id.get())),
            leader: agent
                .leader()
                .and_then(|id| Entity::try_from_bits(id.get())),
            seconds: agent.step_seconds(),
        };
        (job != Self::default()).then(|| Arc::new(job))
    }
}

/// Picks and parties
impl Appetite {
    /// Gives up a pick, or a place that was taken with [`claim`](Self::claim), as when an ingredient is used up.
    pub fn release(&mut self, agent: Entity, kind: &str, target: Entity) -> Result<(), Error> {
        self.crowd.release(agent.to_bits(), kind, target.to_bits())
    }

    /// As [`release`](Self::release), but does nothing, and returns `false`, if the agent has moved on.
    pub fn release_with(&mut self, run: &Run, kind: &str, target: Entity) -> Result<bool, Error> {
        self.crowd.release_with(run.ticket, kind, target.to_bits())
    }

    /// As [`claim`](Self::claim), but does nothing, and returns `false`, if the agent has moved on.
    pub fn claim_with(&mut self, run: &Run, kind: &str, target: Entity) -> Result<bool, Error> {
        self.crowd.claim_with(run.ticket, kind, target.to_bits())
    }

    /// What an agent still holds for one of its needs. [`Run::picks`] does not follow a release.
    pub fn picks(&self, agent: Entity, label: &str) -> Result<Vec<Entity>, Error> {
        let mut needs = self.agent(agent)?.needs().into_iter();
        let need = needs.find(|need| self.crowd.name(need.label) == label);
        Ok(need.map_or_else(Vec::new, |need| entities(need.targets)))
    }

    /// Where an agent's step takes place now. [`Run::destination`] does not follow a release.
    pub fn destination(&self, agent: Entity) -> Result<Option<Entity>, Error> {
        let destination = self.agent(agent)?.destination();
        Ok(destination.and_then(|(_, id)| Entity::try_from_bits(id.get())))
    }

    /// All who are left in an agent's party, itself too. Empty if it is in none.
    pub fn party(&self, agent: Entity) -> Result<Vec<Entity>, Error> {
        let members = self.agent(agent)?.party().into_iter();
        Ok(members
            .filter_map(|id| Entity::try_from_bits(id.get()))
            .collect())
    }
}
