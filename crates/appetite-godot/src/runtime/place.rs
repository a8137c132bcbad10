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
}

impl Place {
    pub fn new(kind: Kind, id: TargetId, crowd: &Crowd, agent: &Agent) -> Self {
        let shared = agent.world.targets.get(crowd.name(kind), id.get());
        Self { kind, id, shared }
    }

    /// Where the agent knows the target to be.
    pub fn position(&self, agent: &Agent) -> Option<[f32; 3]> {
        let known = |agent: AgentView| {
            Ok(agent
                .target(self.kind, self.id)?
                .and_then(|it| it.position()))
        };
        self.present_position(agent)
            .or_else(|| agent.ask(known).ok()?)
    }

    /// A dynamic shared target is read now, even between turns, but never for a memory or a goal.
    fn present_position(&self, agent: &Agent) -> Option<[f32; 3]> {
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
        let is_read =
            shared.is_dynamic.get() && !agent.view()?.remembered.contains(&self.kind) && !is_goal();
        is_read.then(|| shared.body.position())?
    }
}
