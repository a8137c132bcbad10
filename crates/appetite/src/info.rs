//! Read-only views of what a brain declares, for games and tools.

use std::ops::RangeInclusive;

use crate::definition::{Action, Definition, Group, Kind, Need, Sight, Step, Variable};
use crate::grid::Grid;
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

    /// Whether it is only ever 0 or 1.
    pub fn is_flag(self) -> bool {
        self.0.flag
    }

    /// Whether it is only ever a whole number, as a flag and a named value are too.
    pub fn is_whole(self) -> bool {
        self.0.is_whole()
    }

    /// The names of its values, each of which stands for its index. None for a plain number.
    pub fn values(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.0.values.iter().map(String::as_str)
    }

    /// The number that one of its [`values`](Self::values) stands for, as a sensor or a [`Situation`](crate::Situation) takes it.
    pub fn value(self, name: &str) -> Result<f32, crate::Error> {
        crate::values::find(&self.0.values, name)
    }

    /// Whether the value is fetched from the game only when it could change the choice.
    pub fn is_lazy(self) -> bool {
        self.0.lazy
    }

    /// Whether the crowd works the value out, so that the game cannot set it.
    pub fn is_measured(self) -> bool {
        self.0.measure.is_some()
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

    /// How agents see these targets, if they know only those that they have seen or heard.
    pub fn sight(self) -> Option<SightInfo<'a>> {
        self.0.sight.as_ref().map(SightInfo)
    }

    /// How long a memory lasts, if goals of this kind are memories.
    pub fn forget(self) -> Option<std::time::Duration> {
        self.0.forget.map(crate::time::to_duration)
    }

    /// Where its targets are, if they are the points of a grid.
    pub fn grid(self) -> Option<Grid> {
        self.0.grid
    }

    /// The game's own notes, from `meta`.
    pub fn meta(self) -> Option<&'a Meta> {
        self.0.meta.as_ref()
    }
}

/// The cone in which agents see a kind. Its length is [an agent's own](crate::AgentView::sight_range).
#[derive(Clone, Copy, Debug)]
pub struct SightInfo<'a>(&'a Sight);

impl SightInfo<'_> {
    /// The whole cone, in degrees.
    pub fn angle(self) -> f32 {
        self.0.angle
    }

    /// The distance within which the cone does not matter.
    pub fn near(self) -> f32 {
        self.0.near
    }
}

/// Something that an agent can do.
#[derive(Clone, Copy, Debug)]
pub struct ActionInfo<'a> {
    action: &'a Action,
    kinds: &'a [Kind],
}

impl<'a> ActionInfo<'a> {
    pub(crate) fn new(action: &'a Action, definition: &'a Definition) -> Self {
        Self {
            action,
            kinds: &definition.kinds,
        }
    }

    /// The action's name under `[actions]`.
    pub fn name(self) -> &'a str {
        &self.action.name
    }

    /// The kind of target that the action takes, if any.
    pub fn target(self) -> Option<KindInfo<'a>> {
        self.action.kind.map(|kind| KindInfo(&self.kinds[kind]))
    }

    /// The names of the exit steps that it can perform, each once.
    pub fn exits(self) -> Vec<&'a str> {
        let exits =
            (0..self.action.steps.len().max(1)).filter_map(|step| self.action.exit_at(step));
        let mut names = Vec::from_iter(exits.map(|exit| &*exit.name));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Its needs, in file order.
    pub fn needs(self) -> impl ExactSizeIterator<Item = NeedInfo<'a>> {
        self.action.needs.iter().map(move |need| NeedInfo {
            need,
            kind: &self.kinds[need.kind],
        })
    }

    /// The action that it invites its target to.
    pub fn partner(self) -> Option<&'a str> {
        self.action.partner.as_deref()
    }

    /// Whether its own switch is on for a new agent.
    pub fn is_enabled(self) -> bool {
        self.action.enabled
    }

    /// Whether it starts only by invitation or by order.
    pub fn is_invited(self) -> bool {
        self.action.invited
    }

    /// Whether the agent's goal on its target is removed when it is done, unless it is `seen`.
    pub fn consumes(self) -> bool {
        self.action.consumes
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
    /// The label of the need at whose first pick it takes place.
    pub fn to(self) -> Option<&'a str> {
        self.0.to.as_deref()
    }

    /// Whether it finishes by itself, by `seconds` or by `meet`.
    pub fn finishes_by_itself(self) -> bool {
        self.0.seconds.is_some() || self.0.meet
    }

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

/// One of an action's needs.
#[derive(Clone, Copy, Debug)]
pub struct NeedInfo<'a> {
    need: &'a Need,
    kind: &'a Kind,
}

impl<'a> NeedInfo<'a> {
    /// Its key under `needs`.
    pub fn label(self) -> &'a str {
        &self.need.label
    }

    /// The kind of target that it picks.
    pub fn kind(self) -> KindInfo<'a> {
        KindInfo(self.kind)
    }

    /// How many it picks.
    pub fn count(self) -> usize {
        self.need.count
    }

    /// The action that it invites each pick to.
    pub fn action(self) -> Option<&'a str> {
        self.need.action.as_deref()
    }
}
