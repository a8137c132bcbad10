//! The values that one choice is made from.

use crate::ids::TargetId;

/// The values for one choice by [`Brain::decide`](crate::Brain::decide). What is not given has its default.
///
/// An array of inputs will do in its place.
///
/// ```
/// # use appetite::{Brain, Situation};
/// let brain = Brain::parse(
///     "targets.food.within = 30
///      actions.eat = { target = 'food', consider.distance = 'falling' }",
/// )?;
/// let situation = Situation::new().target("food", 1, 20.0, &[]).target("food", 2, 5.0, &[]);
/// assert_eq!(brain.decide(situation)?.unwrap().target, Some(2.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Situation<'a> {
    pub(super) inputs: Vec<(&'a str, f32)>,
    pub(super) targets: Vec<GivenTarget<'a>>,
    pub(super) switches: Vec<(&'a str, bool)>,
    pub(super) running: Option<(&'a str, Option<TargetId>)>,
    pub(super) step: Option<&'a str>,
    pub(super) elapsed: f32,
    pub(super) since: Vec<(&'a str, f32)>,
    pub(super) needs_met: Vec<(&'a str, bool)>,
    pub(super) seed: u64,
}

#[derive(Clone, Debug)]
pub(super) struct GivenTarget<'a> {
    pub(super) kind: &'a str,
    pub(super) id: TargetId,
    pub(super) distance: f32,
    pub(super) fields: Vec<(&'a str, f32)>,
}

impl<'a> Situation<'a> {
    /// An idle agent with default inputs, and no targets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives an input a value.
    pub fn set(mut self, input: &'a str, value: f32) -> Self {
        self.inputs.push((input, value));
        self
    }

    /// Adds a target, or replaces the one of this kind and id.
    ///
    /// Measured fields are given like any others. So are `ahead`, `awareness`, `age` and `seen`, which are otherwise 1, 1, 0 and 0,
    /// and `claimants`, which is otherwise 0 and fills the target once it reaches the kind's `capacity`.
    /// Where a field has one of those names, write `perceived.seen` for the built-in value.
    pub fn target(
        mut self,
        kind: &'a str,
        id: impl Into<TargetId>,
        distance: f32,
        fields: &[(&'a str, f32)],
    ) -> Self {
        self.targets.push(GivenTarget {
            kind,
            id: id.into(),
            distance,
            fields: fields.to_vec(),
        });
        self
    }

    /// Sets the switch of an action or a group.
    pub fn enable(mut self, switch: &'a str, on: bool) -> Self {
        self.switches.push((switch, on));
        self
    }

    /// Makes this the running option, by default just started. Its target must be one of the situation's.
    pub fn running(self, action: &'a str, target: Option<TargetId>) -> Self {
        Self {
            running: Some((action, target)),
            ..self
        }
    }

    /// Puts the running option at the step of this name.
    pub fn step(self, step: &'a str) -> Self {
        Self {
            step: Some(step),
            ..self
        }
    }

    /// Says how many seconds ago the running option started, which bears on its `hold` too.
    pub fn elapsed(self, seconds: f32) -> Self {
        Self {
            elapsed: seconds,
            ..self
        }
    }

    /// Says how many seconds ago an action was last used, which bears on its `cooldown` too, unless that is an expression.
    pub fn since(mut self, action: &'a str, seconds: f32) -> Self {
        self.since.push((action, seconds));
        self
    }

    /// Says whether an action's partner and needs can be had, whatever targets there are.
    pub fn needs_met(mut self, action: &'a str, are_met: bool) -> Self {
        self.needs_met.push((action, are_met));
        self
    }

    /// Decides the draw, in a brain that has `variety`. The same seed gives the same draw.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl<'a, const N: usize> From<[(&'a str, f32); N]> for Situation<'a> {
    fn from(inputs: [(&'a str, f32); N]) -> Self {
        Self {
            inputs: inputs.into(),
            ..Self::default()
        }
    }
}
