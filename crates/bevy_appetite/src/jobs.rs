//! Picks and parties, by entities.

use crate::grids::Grids;
use crate::{Appetite, Run};
use appetite::{AgentView, Crowd, Error};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use std::sync::Arc;
use std::time::Duration;

/// What a step had as it began, besides its target.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Job {
    /// By label.
    pub needs: Vec<(String, Vec<Entity>)>,
    /// The pick at which the step takes place, if that is not at the action's target. A pick may have no entity.
    pub to: Option<Option<Entity>>,
    pub leader: Option<Entity>,
    pub seconds: Option<Duration>,
    pub finishes_by_itself: bool,
}

impl Job {
    /// `None` for a plain step, which so costs no allocation, and for one that is over already.
    pub fn of(
        run: appetite::Run,
        agent: AgentView,
        crowd: &Crowd,
        grids: &Grids,
    ) -> Option<Arc<Self>> {
        agent.doing().filter(|now| now.ticket() == run.ticket())?;
        let needs = agent.needs().into_iter();
        let needs = needs.map(|need| {
            (
                crowd.name(need.label).into(),
                grids.entities(need.kind, need.targets),
            )
        });
        let to = agent
            .destination()
            .filter(|&to| Some(to) != run.kind().zip(run.target()));
        let job = Self {
            needs: needs.collect(),
            to: to.map(|(kind, id)| grids.entity(Some(kind), Some(id))),
            leader: agent
                .leader()
                .and_then(|id| Entity::try_from_bits(id.get())),
            seconds: agent.step_seconds(),
            finishes_by_itself: agent.finishes_by_itself(),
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
        self.crowd
            .release_with(run.in_crowd.ticket(), kind, target.to_bits())
    }

    /// As [`claim`](Self::claim), but does nothing, and returns `false`, if the agent has moved on.
    pub fn claim_with(&mut self, run: &Run, kind: &str, target: Entity) -> Result<bool, Error> {
        let target = self.target_id(kind, target)?;
        self.crowd.claim_with(run.in_crowd.ticket(), kind, target)
    }

    /// What an agent still holds for one of its needs. [`Run::picks`] does not follow a release.
    pub fn picks(&self, agent: Entity, label: &str) -> Result<Vec<Entity>, Error> {
        let mut needs = self.agent(agent)?.needs().into_iter();
        let need = needs.find(|need| self.crowd.name(need.label) == label);
        Ok(need.map_or_else(Vec::new, |need| {
            self.grids.entities(need.kind, need.targets)
        }))
    }

    /// Where an agent knows those picks to be, which may be points of a grid.
    pub fn pick_positions(&self, agent: Entity, label: &str) -> Result<Vec<Vec3>, Error> {
        let agent = self.agent(agent)?;
        let mut positions = Vec::new();
        let needs = agent.needs().into_iter();
        for need in needs.filter(|need| self.crowd.name(need.label) == label) {
            for id in need.targets {
                let pick = agent.target(need.kind, id)?;
                positions.extend(pick.and_then(|pick| pick.position()).map(Vec3::from));
            }
        }
        Ok(positions)
    }

    /// Where an agent's step takes place now. [`Run::destination`] does not follow a release.
    pub fn destination(&self, agent: Entity) -> Result<Option<Entity>, Error> {
        let destination = self.agent(agent)?.destination();
        Ok(destination.and_then(|(kind, id)| self.grids.entity(Some(kind), Some(id))))
    }

    /// Where an agent now knows that destination to be. Walk here, since an entity's own transform would lead through walls.
    pub fn destination_position(&self, agent: Entity) -> Result<Option<Vec3>, Error> {
        Ok(self.agent(agent)?.destination_position().map(Vec3::from))
    }

    /// All who are left in an agent's party, itself too. Empty if it is in none.
    pub fn party(&self, agent: Entity) -> Result<Vec<Entity>, Error> {
        let members = self.agent(agent)?.party().into_iter();
        Ok(members
            .filter_map(|id| Entity::try_from_bits(id.get()))
            .collect())
    }
}
