//! What an agent is doing, as a component and as events.

use appetite::{Action, ActionInfo, Brain, Crowd, Meta, Outcome, Reason, Ticket};
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

pub(crate) type Payload = Arc<dyn Any + Send + Sync>;

/// One step of one action of one agent.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) action: Arc<ActionView>,
    pub(crate) step: usize,
    pub(crate) ticket: Ticket,
    pub(crate) target: Option<Entity>,
    pub(crate) payload: Option<Payload>,
}

impl Run {
    /// The action's name in the brain.
    pub fn action(&self) -> &str {
        &self.action.name
    }

    /// The step's name, or the action's if it has no steps.
    pub fn step(&self) -> &str {
        self.action
            .steps
            .get(self.step)
            .map_or(self.action(), |(name, _)| name)
    }

    /// Counted from 0.
    pub fn step_index(&self) -> usize {
        self.step
    }

    /// What it acts on, if the action takes a target. The entity may be gone, if the step is locked or detached.
    pub fn target(&self) -> Option<Entity> {
        self.target
    }

    /// What its [`Goal`](crate::Goal) carried when this step began. It outlasts the goal.
    pub fn payload<T: Any>(&self) -> Option<&T> {
        self.payload.as_ref()?.downcast_ref()
    }

    /// The action's `meta` in the brain.
    pub fn meta(&self) -> Option<&Meta> {
        self.action.meta.as_ref()
    }

    /// The step's `meta` in the brain.
    pub fn step_meta(&self) -> Option<&Meta> {
        self.action.steps.get(self.step)?.1.as_ref()
    }
}

/// The step that an agent is at. An agent that is idle has none.
#[derive(Component, Debug)]
pub struct Running {
    pub(crate) run: Run,
    pub(crate) outcome: Option<Outcome>,
}

impl Running {
    /// Finishes this step: the next one begins, or after the last, the action ends.
    pub fn done(&mut self) {
        self.outcome.get_or_insert(Outcome::Done);
    }

    /// Ends the action, and keeps the agent from trying it on this target again for its `retry` time.
    pub fn fail(&mut self) {
        self.outcome.get_or_insert(Outcome::Failed);
    }
}

impl Deref for Running {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

/// An action has started. Exactly one [`ActionEnded`] follows before that agent's next.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ActionStarted {
    /// The agent.
    pub entity: Entity,
    /// At its first step, or if it is resumed, its saved one.
    pub run: Run,
    /// `None` if it was ordered or resumed.
    pub score: Option<f32>,
    /// It began before a save, and has been set going again by loading that.
    pub is_resumed: bool,
}

/// A step has begun. This comes for the first step too, and for an action that has none.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StepStarted {
    /// The agent.
    pub entity: Entity,
    /// The step.
    pub run: Run,
}

/// An action is over.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ActionEnded {
    /// The agent. If it has been despawned, only global observers hear of this.
    pub entity: Entity,
    /// At the step that it had reached.
    pub run: Run,
    /// Why.
    pub reason: Reason,
}

/// A brain's actions, in a form that runs can share.
pub(crate) struct BrainView(pub HashMap<Action, Arc<ActionView>>);

#[derive(Debug)]
pub(crate) struct ActionView {
    name: String,
    meta: Option<Meta>,
    steps: Vec<(String, Option<Meta>)>,
}

impl BrainView {
    pub fn new(brain: &Brain, crowd: &Crowd) -> Self {
        let view = |action: ActionInfo| {
            let steps = action
                .steps()
                .map(|step| (step.name().into(), step.meta().cloned()));
            let view = ActionView {
                name: action.name().into(),
                meta: action.meta().cloned(),
                steps: steps.collect(),
            };
            Some((crowd.action(action.name()).ok()?, Arc::new(view)))
        };
        Self(brain.actions().filter_map(view).collect())
    }
}
