//! Builders for actions and their steps.

use super::Expression;
use super::curve::ConsiderationBuilder;
use super::declaration::combine_name;
use super::draft::{
    Draft, UNSET, expression, flag, meta_setter, number, setters, text, texts, unsetters,
};
use crate::definition::Combine;

/// An action.
#[derive(Clone, Debug)]
#[must_use]
pub struct ActionBuilder(pub(super) Draft);

impl ActionBuilder {
    /// Adds a consideration. Unless it is given an `input`, it reads what its label names.
    pub fn consider(
        self,
        label: &str,
        build: impl FnOnce(ConsiderationBuilder) -> ConsiderationBuilder,
    ) -> Self {
        let consideration = build(ConsiderationBuilder(Draft::default()));
        Self(self.0.set_in("consider", label, consideration.0.into()))
    }

    /// Adds a step after those so far. A layer's steps replace all those of the brain below.
    pub fn step(self, name: &str) -> Self {
        Self(self.0.append("steps", text(name)))
    }

    /// Adds a step that has more than a name.
    pub fn step_with(self, name: &str, build: impl FnOnce(StepBuilder) -> StepBuilder) -> Self {
        let step = build(StepBuilder(Draft::default().set("name", text(name))));
        Self(self.0.append("steps", step.0.into()))
    }

    /// Holds it for this long from its start: see [`Self::hold`].
    pub fn hold_for(self, seconds: impl Into<f64>) -> Self {
        Self(self.0.set("hold", number(seconds)))
    }

    setters! {
        /// Multiplies the combined considerations. The default is 1.
        weight(weight: impl Into<Expression>) => expression;
        /// An eligible option of a higher priority beats all of a lower one. The default is 0.
        priority(priority: impl Into<Expression>) => expression;
        /// Must hold for it to start.
        when(condition: impl Into<Expression>) => expression;
        /// Must hold for it to start and to go on.
        require(condition: impl Into<Expression>) => expression;
        /// It goes on until `require` has failed for this long. The default is 0.
        grace(seconds: impl Into<f64>) => number;
        /// It is done once this holds, and does not start while it holds.
        until(condition: impl Into<Expression>) => expression;
        /// Scores it once for each target of this kind.
        target(kind: &str) => text;
        /// Whether running it takes one of its target's places. The default is true.
        claim(claim: bool) => flag;
        /// Stands in for the `within` of its target kind.
        within(distance: impl Into<f64>) => number;
        /// Stands in for the `nearest` of its target kind.
        nearest(count: u32) => number;
        /// Whether, while it runs, its score is ignored and only a higher priority displaces it.
        hold(hold: bool) => flag;
        /// It gives up after this long.
        timeout(seconds: impl Into<f64>) => number;
        /// It cannot start for this long after its last use. The default is 0.
        cooldown(seconds: impl Into<f64>) => number;
        /// Whether it cannot be interrupted.
        locked(locked: bool) => flag;
        /// The groups whose switches must all be on.
        groups(names: impl IntoIterator<Item = impl AsRef<str>>) => texts;
        /// Whether its own switch is on for a new agent. The default is true.
        enabled(enabled: bool) => flag;
        /// Stands in for the brain's `combine`.
        combine(combine: Combine) => combine_name;
        /// Stands in for the brain's `commitment`.
        commitment(factor: impl Into<f64>) => number;
        /// Stands in for the brain's `threshold`.
        threshold(score: impl Into<f64>) => number;
        /// Stands in for the brain's `retry`.
        retry(seconds: impl Into<f64>) => number;
    }
    meta_setter!();

    /// In a layer, removes a consideration of the brain below.
    pub fn without_consideration(self, label: &str) -> Self {
        Self(self.0.set_in("consider", label, UNSET))
    }

    unsetters!(without_target => "target", without_timeout => "timeout", without_steps => "steps");
    unsetters!(without_within => "within", without_nearest => "nearest");
}

/// One step of an action.
#[derive(Clone, Debug)]
#[must_use]
pub struct StepBuilder(Draft);

impl StepBuilder {
    setters! {
        /// Whether the action is held during this step.
        hold(hold: bool) => flag;
        /// Whether this step cannot be interrupted.
        locked(locked: bool) => flag;
        /// Whether this step is held, and goes on when its target is gone.
        detached(detached: bool) => flag;
        /// Whether any end from this step on is a use of the action, which starts its cooldown.
        spends(spends: bool) => flag;
    }
    meta_setter!();
}
