//! Read-only views of what a brain declares, for games and tools.

use std::ops::RangeInclusive;

use crate::definition::{Action, Definition, Group, Kind, Step, Variable};
use crate::meta::Meta;

/// An input of a brain, or a field of a target kind.
#[derive(Clone, Copy, Debug)]
pub struct InputInfo<'a>(pub(crate) &'a Variable);

impl<'a> InputInfo<'a> {
    /// The name that expressions and the game use.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The usual values, in the game's units. Values are not clamped to this range.
    pub fn range(self) -> RangeInclusive<f32> {
        self.0.range.low..=self.0.range.high
    }

    /// The value until the game sets one.
    pub fn default(self) -> f32 {
        self.0.default
    }

    /// Whether the value is fetched from the game only when it could change the choice.
    pub fn is_lazy(self) -> bool {
        self.0.lazy
    }

    /// Whether the whole crowd shares one value.
    pub fn is_shared(self) -> bool {
        self.0.shared
    }

    /// The game's own notes, from `meta`.
    pub fn meta(self) -> Option<&'a Meta> {
        self.0.meta.as_ref()
    }
}

/// A kind of target.
#[derive(Clone, Copy, Debug)]
pub struct KindInfo<'a>(pub(crate) &'a Kind);

impl<'a> KindInfo<'a> {
    /// The kind's name under `[targets]`.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The numbers that each target carries, in file order.
    pub fn fields(self) -> impl ExactSizeIterator<Item = InputInfo<'a>> {
        self.0.fields.iter().map(InputInfo)
    }

    /// How many agents may claim one target, if there is a limit.
    pub fn capacity(self) -> Option<u32> {
        self.0.capacity
    }

    /// Whether the ids of these targets are the ids of agents.
    pub fn is_agents(self) -> bool {
        self.0.agents
    }

    /// The game's own notes, from `meta`.
    pub fn meta(self) -> Option<&'a Meta> {
        self.0.meta.as_ref()
    }
}

/// Something that an agent can do.
#[derive(Clone, Copy, Debug)]
pub struct ActionInfo<'a> {
    action: &'a Action,
    kind: Option<&'a Kind>,
}

impl<'a> ActionInfo<'a> {
    pub(crate) fn new(action: &'a Action, definition: &'a Definition) -> Self {
        let kind = action.kind.map(|kind| &definition.kinds[kind]);
        Self { action, kind }
    }

    /// The action's name under `[actions]`.
    pub fn name(self) -> &'a str {
        &self.action.name
    }

    /// The kind of target that the action takes, if any.
    pub fn target(self) -> Option<KindInfo<'a>> {
        self.kind.map(KindInfo)
    }

    /// What the game performs, in order. Empty for an action with no `steps`.
    pub fn steps(self) -> impl ExactSizeIterator<Item = StepInfo<'a>> {
        self.action.steps.iter().map(StepInfo)
    }

    /// The game's own notes, from `meta`.
    pub fn meta(self) -> Option<&'a Meta> {
        self.action.meta.as_ref()
    }
}

/// One step of an action.
#[derive(Clone, Copy, Debug)]
pub struct StepInfo<'a>(&'a Step);

impl<'a> StepInfo<'a> {
    /// What events call the step.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The game's own notes, from `meta`.
    pub fn meta(self) -> Option<&'a Meta> {
        self.0.meta.as_ref()
    }
}

/// A switch over several actions.
#[derive(Clone, Copy, Debug)]
pub struct GroupInfo<'a>(pub(crate) &'a Group);

impl<'a> GroupInfo<'a> {
    /// The group's name under `[groups]`.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// Whether the switch is on for a new agent.
    pub fn is_enabled(self) -> bool {
        self.0.enabled
    }
}
