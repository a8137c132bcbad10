//! What an agent is doing, as a component and as events.

use appetite::{Action, Brain, Crowd, Meta, Outcome, Reason, Step, Ticket};
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

pub(crate) type Payload = Arc<dyn Any + Send + Sync>;

/// One step of one action of one agent.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) step: Arc<StepView>,
    pub(crate) ticket: Ticket,
    pub(crate) target: Option<Entity>,
    pub(crate) payload: Option<Payload>,
}

impl Run {
    /// The action's name in the brain.
    pub fn action(&self) -> &str {
        &self.step.action
    }

    /// The step's name, or the action's if it has no steps.
    pub fn step(&self) -> &str {
        &self.step.name
    }

    /// Counted from 0.
    pub fn step_index(&self) -> usize {
        self.step.index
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
        self.step.action_meta.as_ref()
    }

    /// The step's `meta` in the brain.
    pub fn step_meta(&self) -> Option<&Meta> {
        self.step.meta.as_ref()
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

/// A brain's steps, in a form that runs can share. An action with no steps has one, of its own name.
pub(crate) struct BrainView(HashMap<(Action, Option<Step>, usize), Arc<StepView>>);

#[derive(Debug)]
pub(crate) struct StepView {
    action: String,
    action_meta: Option<Meta>,
    name: String,
    index: usize,
    meta: Option<Meta>,
}

impl BrainView {
    pub fn new(brain: &Brain, crowd: &Crowd) -> Self {
        let mut views = HashMap::new();
        for action in brain.actions() {
            let Ok(handle) = crowd.action(action.name()) else {
                continue;
            };
            let steps = action
                .steps()
                .map(Some)
                .chain((action.steps().len() == 0).then_some(None));
            for (index, step) in steps.enumerate() {
                let view = StepView {
                    action: action.name().into(),
                    action_meta: action.meta().cloned(),
                    name: step.map_or(action.name(), |step| step.name()).into(),
                    index,
                    meta: step.and_then(|step| step.meta()).cloned(),
                };
                let step = step.and_then(|step| crowd.handle(step.name()).ok());
                views.insert((handle, step, index), Arc::new(view));
            }
        }
        Self(views)
    }

    /// A load also tells of runs whose step the brain no longer has. Those have only their names.
    pub fn step(&self, run: appetite::Run, crowd: &Crowd) -> Arc<StepView> {
        let known = self.0.get(&(run.action(), run.step(), run.step_index()));
        known.cloned().unwrap_or_else(|| {
            let action = crowd.name(run.action());
            Arc::new(StepView {
                action: action.into(),
                action_meta: None,
                name: run.step().map_or(action, |step| crowd.name(step)).into(),
                index: run.step_index(),
                meta: None,
            })
        })
    }
}
