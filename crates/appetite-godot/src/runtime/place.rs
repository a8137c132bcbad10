//! A target whose position a step may need on every frame.

use super::agent::Agent;
use super::targets::SharedTarget;
use appetite::{AgentView, Crowd, Kind, TargetId};
use std::rc::Rc;

#[derive(Clone)]
pub struct Place {
    pub kind: Kind,
    pub id: TargetId,
    /// Found once, since finding it costs more than reading its position.
    shared: Option<Rc<SharedTarget>>,
    /// Whether the crowd works out the position, as it does for agents and the points of a grid.
    is_derived: bool,
}

impl Place {
    pub fn new(kind: Kind, id: TargetId, crowd: &Crowd, agent: &Agent) -> Self {
        let name = crowd.name(kind);
        let is_derived = agent.view().is_none_or(|view| {
            let declared = view.brain.kinds().find(|it| it.name() == name);
            declared.is_none_or(|it| it.is_agents() || it.grid().is_some())
        });
        Self {
            kind,
            id,
            shared: agent.world.targets.get(name, id.get()),
            is_derived,
        }
    }

    /// Where the agent knows the target to be.
    pub fn position(&self, agent: &Agent) -> Option<[f32; 3]> {
        let known = |agent: AgentView| {
            Ok(agent
                .target(self.kind, self.id)?
                .and_then(|it| it.position()))
        };
        self.followed(agent)
            .and_then(|shared| shared.body.position())
            .or_else(|| agent.ask(known).ok()?)
    }

    /// Whether the position changes only in ways that `Watchers` hears of.
    pub fn can_be_watched(&self, agent: &Agent) -> bool {
        !self.is_derived && !self.is_memory(agent) && self.followed(agent).is_none()
    }

    fn is_memory(&self, agent: &Agent) -> bool {
        agent
            .view()
            .is_none_or(|view| view.remembered.contains(&self.kind))
    }

    /// A dynamic shared target is read now, even between turns, but never for a memory or a goal.
    fn followed(&self, agent: &Agent) -> Option<Rc<SharedTarget>> {
        let mut shared = self.shared.clone()?;
        // Changing some of a target's properties removes it and adds it again.
        if shared.is_removed.get() {
            shared = agent.world.targets.get(&shared.kind, shared.id)?;
        }
        let is_goal = || {
            agent
                .goals
                .by_target
                .borrow()
                .contains_key(&(self.kind, shared.id))
        };
        (shared.is_dynamic.get() && !self.is_memory(agent) && !is_goal()).then_some(shared)
    }
}
