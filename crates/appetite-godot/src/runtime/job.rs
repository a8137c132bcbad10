//! What a step has besides its target: picks, a leader and a length.

use super::agent::Agent;
use super::place::Place;
use appetite::{Crowd, Kind, Run, TargetId};
use godot::prelude::*;
use std::time::Duration;

/// Copied from the crowd, since a script can keep a run after its end.
#[derive(Clone, Default)]
pub struct Job {
    /// By label.
    pub needs: Vec<(String, Vec<Pick>)>,
    /// The pick at which the step takes place, if that is not at the action's target.
    pub to: Option<Pick>,
    pub leader: Option<u64>,
    pub seconds: Option<Duration>,
    pub finishes_by_itself: bool,
}

#[derive(Clone)]
pub struct Pick {
    pub place: Place,
    pub value: Variant,
}

impl Job {
    /// `None` if the agent is no longer at this step.
    pub fn of(run: Run, crowd: &Crowd, performer: &Agent) -> Option<Self> {
        let agent = crowd.agent(run.agent()).ok()?;
        agent.doing().filter(|now| now.ticket() == run.ticket())?;
        let pick = |(kind, id): (Kind, TargetId)| Pick {
            place: Place::new(kind, id, crowd, performer),
            value: performer.target_value(crowd.name(kind), id),
        };
        let needs = agent.needs().into_iter().map(|need| {
            let picks = need.targets.iter().map(|&id| pick((need.kind, id)));
            (crowd.name(need.label).into(), picks.collect())
        });
        let target = run.kind().zip(run.target());
        Some(Self {
            needs: needs.collect(),
            to: agent
                .destination()
                .filter(|&to| Some(to) != target)
                .map(pick),
            leader: agent.leader().map(|leader| leader.get()),
            seconds: agent.step_seconds(),
            finishes_by_itself: agent.finishes_by_itself(),
        })
    }

    pub fn id_of_pick(&self, value: &Variant) -> Option<TargetId> {
        Some(self.picks().find(|pick| pick.value == *value)?.place.id)
    }

    pub fn picks(&self) -> impl Iterator<Item = &Pick> {
        self.needs.iter().flat_map(|(_, picks)| picks)
    }
}
