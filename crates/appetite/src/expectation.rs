//! An `[[expect]]` once it is checked.
#![allow(
    missing_docs,
    reason = "`internals` shares these, but not with the public"
)]

use crate::expr::{Expr, Percept};

/// What an agent must choose over a region of situations. Everything goes by its place in the brain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expectation {
    pub name: Option<String>,
    pub inputs: Vec<(usize, Given)>,
    /// Of the inputs.
    pub gaps: Vec<Gap>,
    /// The kinds that are given. Each has no target, one with no name, or some that have names.
    pub targets: Vec<(usize, Vec<GivenTarget>)>,
    pub groups: Vec<(usize, bool)>,
    /// The `where`, which reads nothing but inputs.
    pub condition: Option<Expr>,
    pub running: Option<ExpectedOption>,
    /// The step that the running action is at.
    pub step: usize,
    pub elapsed: Option<Given>,
    /// For some actions, the seconds since the last use.
    pub since: Vec<(usize, Given)>,
    /// For some actions, whether their partner and needs can be had.
    pub needs_met: Vec<(usize, bool)>,
    /// `Some` of an empty list expects that nothing is chosen.
    pub choose: Option<Vec<ExpectedOption>>,
    pub never: Vec<ExpectedOption>,
    /// Each option with the least share of the region in which it wins.
    pub sometimes: Vec<(ExpectedOption, f64)>,
}

/// An action, on any target or on a named one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpectedOption {
    pub action: usize,
    /// A place among the targets that are given of the action's kind.
    pub target: Option<usize>,
}

/// Every value from a low to a high one, which may be equal.
pub type Given = [f32; 2];

/// A named value that lies between the ends of what an expectation gives, and is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The place of the input or field.
    pub variable: usize,
    pub value: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GivenTarget {
    pub name: Option<String>,
    pub distance: Option<Given>,
    pub claimants: Option<Given>,
    pub fields: Vec<(usize, Given)>,
    pub percepts: Vec<(Percept, Given)>,
    /// Of the fields.
    pub gaps: Vec<Gap>,
}

impl Expectation {
    /// The targets that are given of a kind. `None` if the kind is left open.
    pub fn targets_of(&self, kind: usize) -> Option<&[GivenTarget]> {
        let (_, targets) = self.targets.iter().find(|(given, _)| *given == kind)?;
        Some(targets)
    }
}

#[cfg(feature = "internals")]
impl Expectation {
    /// Whether `choose` and `never` let this option be chosen.
    pub fn allows(&self, action: usize, target: Option<crate::TargetId>) -> bool {
        let has = |options: &[ExpectedOption]| options.iter().any(|it| it.covers(action, target));
        self.choose.as_deref().is_none_or(has) && !has(&self.never)
    }
}

#[cfg(feature = "internals")]
impl ExpectedOption {
    /// Whether it stands for this option. The ids of a kind's named targets count from 1.
    pub fn covers(self, action: usize, target: Option<crate::TargetId>) -> bool {
        let is_it = |place: usize| target.is_some_and(|id| id.get() == place as u64 + 1);
        self.action == action && self.target.is_none_or(is_it)
    }
}
