//! What an agent is doing, as a component and as events.

use crate::jobs::Job;
use appetite::{Action, BrainId, Crowd, Meta, Outcome, Reason, Step};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_platform::collections::HashMap;
use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

pub(crate) type Payload = Arc<dyn Any + Send + Sync>;

/// One step of one action of one agent.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) step: Arc<StepView>,
    pub(crate) in_crowd: appetite::Run,
    pub(crate) position: Option<Vec3>,
    pub(crate) target: Option<Entity>,
    pub(crate) payload: Option<Payload>,
    pub(crate) job: Option<Arc<Job>>,
    pub(crate) exit_reason: Option<Reason>,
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

    /// The entity that the action is on, if it takes a target. A point of a grid has none, nor has a noise of no entity.
    ///
    /// The entity may be gone, if it is only remembered, or the step is locked or detached.
    pub fn target(&self) -> Option<Entity> {
        self.target
    }

    /// Where the step takes place: at the first pick of its `to` that was held as it began, or else at the target.
    pub fn destination(&self) -> Option<Entity> {
        self.job
            .as_ref()
            .and_then(|job| job.to)
            .unwrap_or(self.target)
    }

    /// Where the agent knew its destination to be as the step began: a point of a grid, or where a memory was last sensed.
    ///
    /// To follow what moves, use [`Appetite::destination_position`](crate::Appetite::destination_position).
    pub fn destination_position(&self) -> Option<Vec3> {
        self.position
    }

    /// What the action held for one of its needs as this step began.
    pub fn picks(&self, label: &str) -> &[Entity] {
        let mut needs = self.job.iter().flat_map(|job| &job.needs);
        needs
            .find(|(known, _)| known == label)
            .map_or(&[], |(_, picks)| picks)
    }

    /// Who invited the agent, if it was a guest in a party as this step began.
    pub fn leader(&self) -> Option<Entity> {
        self.job.as_ref()?.leader
    }

    /// In an exit step: the reason that the action will end with.
    pub fn exit_reason(&self) -> Option<Reason> {
        self.exit_reason
    }

    /// How long the step takes in all, if it has `seconds`.
    pub fn step_seconds(&self) -> Option<Duration> {
        self.job.as_ref()?.seconds
    }

    /// Whether the step needs no [`done`](Running::done), since it has `seconds` or `meet`.
    pub fn finishes_by_itself(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.finishes_by_itself)
    }

    /// What the [`Goal`](crate::Goal) carried when this step began. The payload outlasts the goal.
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

/// The step that an agent is at. An idle agent lacks this component.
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
    /// The action's first step, or if the action is resumed, its saved step.
    pub run: Run,
    /// `None` if the action was ordered or resumed.
    pub score: Option<f32>,
    /// Whether the action began before a save, and has been restarted by a load.
    pub is_resumed: bool,
}

/// A step has begun. This comes for the first step too, for an exit step, and for an action that has no steps.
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
    /// The agent. If it has been despawned, only global observers hear of this. If it has been disabled, a query needs `Allow` to find it.
    pub entity: Entity,
    /// The step that the action had reached.
    pub run: Run,
    /// Why the action ended.
    pub reason: Reason,
}

/// The steps of one brain that have run so far, in a form that runs can share.
#[derive(Default)]
pub(crate) struct StepViews(HashMap<(Action, Option<Step>, usize), Arc<StepView>>);

/// An action with no steps gets one step, named after the action.
#[derive(Debug)]
pub(crate) struct StepView {
    action: String,
    action_meta: Option<Meta>,
    name: String,
    index: usize,
    meta: Option<Meta>,
}

impl StepViews {
    /// A loaded run may be at an action or a step that the brain no longer has, which then has no `meta`.
    pub fn get(&mut self, run: appetite::Run, brain: BrainId, crowd: &Crowd) -> Arc<StepView> {
        let key = (run.action(), run.step(), run.step_index());
        let view = self.0.entry(key).or_insert_with(|| {
            let action_name = crowd.name(run.action());
            let name = run.step().map_or(action_name, |step| crowd.name(step));
            let action = crowd
                .brain(brain)
                .ok()
                .and_then(|brain| brain.action(action_name));
            let step = action.and_then(|action| action.steps().nth(run.step_index()));
            let step = step.filter(|step| step.name() == name);
            Arc::new(StepView {
                action: action_name.into(),
                action_meta: action.and_then(|action| action.meta()).cloned(),
                name: name.into(),
                index: run.step_index(),
                meta: step.and_then(|step| step.meta()).cloned(),
            })
        });
        view.clone()
    }
}
