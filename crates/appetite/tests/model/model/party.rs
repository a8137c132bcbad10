//! A leader and its guests, once they have started.

use super::{Agent, Model, World};
use crate::brain::Name;
use crate::script::Id;

/// Each member's run has a copy.
#[derive(Clone, Copy, PartialEq)]
pub struct Party {
    pub leader: Id,
    /// The tick that it began in, since its leader may go on to lead another.
    pub formed: u64,
    /// The reason for which its members are due to end.
    pub fate: Option<Name>,
}

impl Model {
    pub(super) fn leave_party(&mut self, id: Id, reason: Name) {
        let Some(party) = self.agent(id).run.as_mut().and_then(|run| run.party.take()) else {
            return;
        };
        let fate = match reason {
            "done" if id == party.leader => party.fate.or(Some("done")),
            "done" => party.fate,
            _ => Some("abandoned"),
        };
        for run in self.world.agents.values_mut().flat_map(|it| &mut it.run) {
            if run.party == Some(party) {
                run.party = Some(Party { fate, ..party });
            }
        }
    }
}

impl World {
    /// Whether the agent is at a `meet` step that can finish.
    pub fn has_met(&self, agent: &Agent) -> bool {
        if !is_meeting(agent) {
            return false;
        }
        let Some(party) = agent.party() else {
            return true;
        };
        let mut members = self.agents.values().filter(|it| it.party() == Some(party));
        party.fate.is_none()
            && members.all(|it| !it.paused && (is_meeting(it) || !has_meeting_ahead(it)))
    }
}

fn is_meeting(agent: &Agent) -> bool {
    agent.leaving().is_none() && agent.step().is_some_and(|step| step.meet)
}

fn has_meeting_ahead(agent: &Agent) -> bool {
    (agent.running())
        .is_some_and(|(run, action)| action.steps.iter().skip(run.step).any(|step| step.meet))
}
