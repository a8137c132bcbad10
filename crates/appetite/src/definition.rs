//! A brain once it is checked: every name resolved to a place, every default filled in.
#![allow(
    missing_docs,
    reason = "`internals` shares these, but not with the public"
)]

use crate::curve::{Curve, Finish, Range};
use crate::expr::{Expr, Term};
use crate::meta::Meta;
use crate::time::{self, Nanos};

/// Every list is in file order.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub name: String,
    pub interval: Nanos,
    pub variety: f32,
    pub top: Option<usize>,
    pub inputs: Vec<Variable>,
    /// Named curves, built-in ones, and the shapes of considerations.
    pub curves: Vec<Curve>,
    pub groups: Vec<Group>,
    pub kinds: Vec<Kind>,
    pub actions: Vec<Action>,
    pub expectations: Vec<Expectation>,
    pub meta: Option<Meta>,
}

/// An input, or a field of a target.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub range: Range,
    pub default: f32,
    pub lazy: bool,
    pub shared: bool,
    pub meta: Option<Meta>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub name: String,
    pub enabled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub name: String,
    pub fields: Vec<Variable>,
    pub capacity: Option<u32>,
    pub within: Option<f32>,
    pub nearest: Option<usize>,
    pub agents: bool,
    pub meta: Option<Meta>,
}

/// What an action inherits from `[decide]` or from its target kind is filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub considerations: Vec<Consideration>,
    pub combine: Combine,
    pub weight: Expr,
    pub priority: Expr,
    pub when: Option<Expr>,
    pub require: Option<Expr>,
    pub until: Option<Expr>,
    pub commitment: f32,
    pub threshold: f32,
    pub kind: Option<usize>,
    pub claim: bool,
    pub within: Option<f32>,
    pub nearest: Option<usize>,
    pub hold: Hold,
    pub grace: Nanos,
    pub retry: Nanos,
    pub cooldown: Nanos,
    pub timeout: Option<Nanos>,
    /// Empty for an action with no `steps`.
    pub steps: Vec<Step>,
    pub locked: bool,
    pub groups: Vec<usize>,
    pub enabled: bool,
    pub meta: Option<Meta>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Consideration {
    pub label: String,
    pub input: Expr,
    pub range: Range,
    /// A place in [`Definition::curves`]. That curve's own range plays no part here.
    pub curve: usize,
    /// Applied after the curve's own.
    pub finish: Finish,
}

/// How an action's considerations make one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// All multiplied. One zero vetoes.
    #[default]
    Product,
    /// A product that does not punish an action for having many considerations. One zero vetoes.
    Compensated,
    /// The geometric mean. One zero vetoes.
    Geomean,
    /// The lowest. One zero vetoes.
    Min,
    /// The average.
    Mean,
    /// The highest.
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Never,
    For(Nanos),
    Always,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub name: String,
    pub hold: bool,
    pub locked: bool,
    pub detached: bool,
    pub spends: bool,
    pub meta: Option<Meta>,
}

/// What a new agent must choose over a region of situations.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub name: Option<String>,
    /// The inputs that are given, each with its place in [`Definition::inputs`].
    pub inputs: Vec<(usize, Given)>,
    /// The targets that are given, by kind. `None` says that no such target is there.
    pub targets: Vec<(usize, Option<GivenTarget>)>,
    /// The groups that are given, each with its place in [`Definition::groups`].
    pub groups: Vec<(usize, bool)>,
    /// The `where`, which reads nothing but inputs.
    pub condition: Option<Expr>,
    pub running: Option<usize>,
    /// `Some` of an empty list expects that nothing is chosen.
    pub choose: Option<Vec<usize>>,
    pub never: Vec<usize>,
}

/// Every value from a low to a high one, which may be equal.
pub type Given = [f32; 2];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GivenTarget {
    pub distance: Option<Given>,
    /// The fields that are given, each with its place in [`Kind::fields`].
    pub fields: Vec<(usize, Given)>,
}

impl Definition {
    /// The name of each group and then of each action, and whether its switch is on for a new agent.
    pub fn switches(&self) -> impl Iterator<Item = (&str, bool)> + Clone {
        let groups = self.groups.iter().map(|it| (&*it.name, it.enabled));
        groups.chain(self.actions.iter().map(|it| (&*it.name, it.enabled)))
    }

    /// The input or field that a term reads, where targets are of this kind.
    pub fn variable(&self, kind: Option<usize>, term: Term) -> Option<&Variable> {
        match term {
            Term::Input(input) => Some(&self.inputs[input]),
            Term::Field(field) => Some(&self.kinds[kind?].fields[field]),
            Term::Distance | Term::Running | Term::Elapsed | Term::Since | Term::X => None,
        }
    }

    pub fn is_lazy(&self, action: &Action, term: Term) -> bool {
        self.variable(action.kind, term)
            .is_some_and(|variable| variable.lazy)
    }

    /// A term of this action, as an expression spells it.
    pub fn spelling(&self, action: &Action, term: Term) -> String {
        self.spelling_for_kind(action.kind, term)
    }

    pub fn spelling_for_kind(&self, kind: Option<usize>, term: Term) -> String {
        let name = self
            .variable(kind, term)
            .map_or("", |variable| &variable.name);
        match term {
            Term::Input(_) => name.into(),
            Term::Field(_) => format!("target.{name}"),
            Term::Distance => "distance".into(),
            Term::Running => "running".into(),
            Term::Elapsed => "elapsed".into(),
            Term::Since => "since".into(),
            Term::X => "x".into(),
        }
    }
}

impl Action {
    pub fn is_locked(&self, step: usize) -> bool {
        self.locked || self.steps.get(step).is_some_and(|step| step.locked)
    }

    /// Whether the action's score is ignored at this step, this long after the start.
    #[inline(always)]
    pub fn is_held(&self, step: usize, elapsed: Nanos) -> bool {
        let step = self.steps.get(step);
        step.is_some_and(|step| step.hold || step.detached)
            || match self.hold {
                Hold::Never => false,
                Hold::For(time) => !time::is_over(time, elapsed),
                Hold::Always => true,
            }
    }

    /// Whether the cooldown still lasts, this long after the last use.
    #[inline(always)]
    pub fn is_cooling(&self, since: Option<Nanos>) -> bool {
        since.is_some_and(|since| !time::is_over(self.cooldown, since))
    }

    /// Whether the action has a `hold` of its own, whatever its steps have.
    pub fn has_hold(&self) -> bool {
        self.hold != Hold::Never
    }

    pub fn may_hold(&self) -> bool {
        self.has_hold() || self.steps.iter().any(|step| step.hold || step.detached)
    }

    pub fn is_detached(&self, step: usize) -> bool {
        self.steps.get(step).is_some_and(|step| step.detached)
    }

    /// Whether the action's switch and its groups' switches are on, for a new agent.
    pub fn is_enabled_at_first(&self, groups: &[Group]) -> bool {
        self.enabled && self.groups.iter().all(|&group| groups[group].enabled)
    }

    /// Whichever of `when`, `require` and `until` the action has.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        [&self.when, &self.require, &self.until]
            .into_iter()
            .flatten()
    }

    /// The expressions that make the action's score and priority.
    pub fn factors(&self) -> impl Iterator<Item = &Expr> {
        let considered = self.considerations.iter().map(|each| &each.input);
        [&self.priority, &self.weight].into_iter().chain(considered)
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.conditions().chain(self.factors())
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.expressions().flat_map(Expr::terms)
    }
}
