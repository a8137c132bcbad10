//! A brain once it is checked: every name resolved to a place, every default filled in.
#![allow(
    missing_docs,
    reason = "`internals` shares these, but not with the public"
)]

use crate::curve::{Curve, Finish, Range};
use crate::expectation::Expectation;
use crate::expr::{Expr, Percept, Term};
use crate::grid::Grid;
use crate::meta::Meta;
use crate::time::{self, Nanos};

/// A higher `hearing` counts as this.
pub const KEENEST_HEARING: f32 = 4.0;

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
    pub flag: bool,
    pub whole: bool,
    /// Each stands for its index. Empty for a plain number.
    pub values: Vec<String>,
    pub lazy: bool,
    pub shared: bool,
    /// How the crowd works it out, if the game does not set it. `default` is then its value if no target counts.
    pub measure: Option<Measure>,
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
    pub sight: Option<Sight>,
    /// With this, each goal is a memory. A kind with `sight` always has it.
    pub forget: Option<Nanos>,
    pub hearing: Expr,
    pub grid: Option<Grid>,
    pub meta: Option<Meta>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub range: Expr,
    /// The whole cone, in degrees.
    pub angle: f32,
    pub near: f32,
    pub when: Option<Expr>,
    pub notice: Expr,
}

/// Its expressions read the fields of the kind that it is `over`.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    pub over: usize,
    pub within: Option<f32>,
    /// The `where`.
    pub condition: Option<Expr>,
    pub aggregate: Aggregate,
    pub term: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aggregate {
    Sum,
    Min,
    Max,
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
    pub cooldown: Time,
    pub timeout: Option<Time>,
    /// Empty for an action with no `steps`.
    pub steps: Vec<Step>,
    /// Its steps have inherited this. See [`Action::exit_at`].
    pub exit: Option<Exit>,
    pub needs: Vec<Need>,
    /// The name of an action, in the partner's own brain.
    pub partner: Option<String>,
    pub invited: bool,
    pub consumes: bool,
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
    pub seconds: Option<Time>,
    pub timeout: Option<Time>,
    /// The label of a need.
    pub to: Option<String>,
    pub meet: bool,
    pub exit: Option<Exit>,
    pub meta: Option<Meta>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    pub name: String,
    pub seconds: Option<Time>,
    pub timeout: Option<Time>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Time {
    Fixed(Nanos),
    /// In seconds.
    Computed(Expr),
}

/// Further targets that an option takes. What it inherits from its kind is filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub label: String,
    pub kind: usize,
    pub count: usize,
    pub from_agent: bool,
    pub within: Option<f32>,
    pub when: Option<Expr>,
    /// The name of an action, in each pick's own brain.
    pub action: Option<String>,
}

impl Definition {
    /// The name of each group and then of each action, and whether its switch is on for a new agent.
    pub fn switches(&self) -> impl Iterator<Item = (&str, bool)> + Clone {
        let groups = self.groups.iter().map(|it| (&*it.name, it.enabled));
        groups.chain(self.actions.iter().map(|it| (&*it.name, it.enabled)))
    }

    /// The input or field that a term reads, where targets are of this kind.
    #[inline(always)]
    pub fn variable(&self, kind: Option<usize>, term: Term) -> Option<&Variable> {
        match term {
            Term::Input(input) => Some(&self.inputs[input]),
            Term::Field(field) => Some(&self.kinds[kind?].fields[field]),
            Term::Pick { kind, field } => {
                Some(&self.kinds[usize::from(kind)].fields[usize::from(field)])
            }
            Term::Distance | Term::Running | Term::Elapsed | Term::Since | Term::X => None,
            Term::SinceTarget | Term::Claimants | Term::Percept(_) => None,
        }
    }

    #[inline(always)]
    pub fn is_lazy(&self, action: &Action, term: Term) -> bool {
        self.variable(action.kind, term)
            .is_some_and(|variable| variable.lazy)
    }

    pub fn is_measured(&self, kind: Option<usize>, term: Term) -> bool {
        self.variable(kind, term)
            .is_some_and(|variable| variable.measure.is_some())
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
            Term::SinceTarget => "since_target".into(),
            Term::Claimants => "claimants".into(),
            Term::Pick { kind, .. } => format!("{}.{name}", self.kinds[usize::from(kind)].name),
            Term::Percept(percept) => percept.name().into(),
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

    pub fn has_cooldown(&self) -> bool {
        self.cooldown != Time::Fixed(0)
    }

    pub fn exit_at(&self, step: usize) -> Option<&Exit> {
        self.steps
            .get(step)
            .map_or(&self.exit, |step| &step.exit)
            .as_ref()
    }

    /// Whether it has a partner or needs.
    #[inline]
    pub fn has_needs(&self) -> bool {
        self.partner.is_some() || !self.needs.is_empty()
    }

    /// The names of the actions that it invites others to.
    pub fn invitations(&self) -> impl Iterator<Item = &str> {
        let of_needs = self.needs.iter().filter_map(|need| need.action.as_deref());
        self.partner.as_deref().into_iter().chain(of_needs)
    }

    pub fn invites(&self) -> bool {
        self.invitations().next().is_some()
    }

    /// Every time that it or one of its steps has.
    pub fn times(&self) -> impl Iterator<Item = &Time> {
        let exits = (0..self.steps.len().max(1)).filter_map(|step| self.exit_at(step));
        let of_exits = exits.map(|exit| [&exit.seconds, &exit.timeout]);
        let of_steps = self.steps.iter().map(|step| [&step.seconds, &step.timeout]);
        let others = of_steps.chain(of_exits).flatten().chain([&self.timeout]);
        others.flatten().chain([&self.cooldown])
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

    /// Those that decide whether and how well one of its options can run, needs aside.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.conditions().chain(self.factors())
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.expressions().flat_map(Expr::terms)
    }

    /// Whether any of its expressions reads a term.
    pub fn reads(&self, term: Term) -> bool {
        self.all_expressions()
            .flat_map(Expr::terms)
            .any(|read| read == term)
    }

    /// Whether one of its runs can have more to it than a target and a step.
    pub fn is_a_job(&self) -> bool {
        let is_special = |step: &Step| {
            step.seconds.is_some() || step.timeout.is_some() || step.exit.is_some() || step.meet
        };
        self.has_needs()
            || self.consumes
            || self.exit.is_some()
            || self.steps.iter().any(is_special)
            || self.times().any(|time| time.expression().is_some())
            || self.reads(Term::SinceTarget)
    }

    /// With those of its needs and its times.
    pub fn all_expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_needs = self.needs.iter().filter_map(|need| need.when.as_ref());
        let of_times = self.times().filter_map(Time::expression);
        self.expressions().chain(of_needs).chain(of_times)
    }
}

impl Variable {
    /// Whether it is neither lazy nor measured, so that reading it costs nothing.
    pub fn is_plain(&self) -> bool {
        !self.lazy && self.measure.is_none()
    }
}

impl Kind {
    /// The range of a percept. `None` if the kind has no such value.
    pub fn range_of(&self, percept: Percept) -> Option<Range> {
        let (low, high) = match percept {
            Percept::Ahead => (-1.0, 1.0),
            Percept::Awareness | Percept::Seen => self.forget.map(|_| (0.0, 1.0))?,
            Percept::Age => (0.0, time::reading(self.forget?.max(time::ALLOWANCE))),
        };
        Some(Range { low, high })
    }
}

impl Time {
    pub fn expression(&self) -> Option<&Expr> {
        match self {
            Self::Fixed(_) => None,
            Self::Computed(expression) => Some(expression),
        }
    }

    /// A plain number follows a reload. An expression stands as it was last worked out, if it has been.
    #[inline]
    pub fn length(&self, worked_out: impl FnOnce() -> Option<Nanos>) -> Option<Nanos> {
        match *self {
            Self::Fixed(length) => Some(length),
            Self::Computed(_) => worked_out(),
        }
    }
}
