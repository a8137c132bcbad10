//! A brain as plain data, so that the model needs no parser.

use std::collections::BTreeMap;

use crate::expr::{Expr, Term};

pub type Name = &'static str;
pub type Seconds = f64;

#[derive(Clone, Debug, PartialEq)]
pub struct Brain {
    pub name: Name,
    pub interval: Seconds,
    pub variety: f32,
    pub top: Option<usize>,
    pub inputs: BTreeMap<Name, Input>,
    pub groups: BTreeMap<Name, bool>,
    pub kinds: BTreeMap<Name, Kind>,
    pub actions: Vec<Action>,
}

/// An input, or a field of a kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub range: [f32; 2],
    pub default: f32,
    pub lazy: bool,
    pub shared: bool,
    pub measure: Option<Measure>,
    /// Names out of `VALUE_NAMES`, the default first. Empty for a number.
    pub values: Vec<Name>,
    /// `flag` or `whole`, which must change nothing that a crowd does.
    pub mark: Option<&'static str>,
}

/// The model holds a named value as its place in this list, whatever a brain lists.
pub const VALUE_NAMES: [Name; 4] = ["wood", "stone", "iron", "gold"];

#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    pub over: Name,
    pub within: Option<f32>,
    pub condition: Option<Expr>,
    /// `sum`, `min` or `max`.
    pub how: &'static str,
    pub term: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub fields: BTreeMap<Name, Input>,
    pub capacity: Option<usize>,
    pub within: Option<f32>,
    pub nearest: Option<usize>,
    pub agents: bool,
    pub sight: Option<Sight>,
    /// As it is written.
    pub forget: Option<Seconds>,
    pub hearing: Expr,
    pub grid: Option<Grid>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub range: Expr,
    pub angle: f32,
    pub near: f32,
    pub when: Option<Expr>,
    pub notice: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub spacing: f32,
    pub plane: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: Name,
    pub considerations: Vec<Consideration>,
    pub combine: &'static str,
    pub weight: Expr,
    pub priority: Expr,
    pub commitment: f32,
    pub threshold: f32,
    pub when: Option<Expr>,
    pub require: Option<Expr>,
    pub until: Option<Expr>,
    pub grace: Seconds,
    pub target: Option<Name>,
    pub claim: bool,
    pub within: Option<f32>,
    pub nearest: Option<usize>,
    /// Infinite for `hold = true`.
    pub hold: Option<Seconds>,
    pub timeout: Option<Time>,
    pub cooldown: Time,
    pub retry: Seconds,
    pub steps: Vec<Step>,
    pub locked: bool,
    pub groups: Vec<Name>,
    pub enabled: bool,
    pub exit: Option<Exit>,
    pub needs: Vec<Need>,
    pub partner: Option<Name>,
    pub invited: bool,
    pub consumes: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub name: Name,
    pub hold: bool,
    pub locked: bool,
    pub detached: bool,
    pub spends: bool,
    pub seconds: Option<Time>,
    pub timeout: Option<Time>,
    /// `Some(None)` opts out of the action's.
    pub exit: Option<Option<Exit>>,
    pub to: Option<Name>,
    pub meet: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    pub name: Name,
    pub seconds: Option<Time>,
    pub timeout: Option<Time>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Time {
    Plain(Seconds),
    Computed(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub label: Name,
    pub kind: Name,
    pub count: usize,
    pub from_agent: bool,
    pub within: Option<f32>,
    pub when: Option<Expr>,
    pub action: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Consideration {
    pub input: Expr,
    pub range: Option<[f32; 2]>,
    pub shape: Shape,
    pub invert: bool,
    pub floor: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Linear,
    Square,
    Step(f32),
    /// The TOML of a shape whose rounding is open. As with `Expr::Inexact`, the model takes y = x.
    Inexact(&'static str),
}

impl Brain {
    pub fn action(&self, name: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.name == name)
    }

    /// How it declares an input, or a field of this kind.
    pub fn declared(&self, term: Term, kind: Option<Name>) -> Option<&Input> {
        match term {
            Term::Input(name) => self.inputs.get(name),
            Term::Field(name) | Term::Is(name, _) => self.kinds.get(kind?)?.fields.get(name),
            _ => None,
        }
    }
}

impl Input {
    pub fn is_plain(&self) -> bool {
        !self.lazy && self.measure.is_none()
    }

    /// The default that need not be written.
    pub fn implied_default(&self) -> f32 {
        match self.measure.as_ref().map(|measure| measure.how) {
            Some("sum") => 0.0,
            Some("min") => self.range[1],
            _ => self.range[0],
        }
    }
}

impl Kind {
    pub fn forget(&self) -> Option<Seconds> {
        self.forget.or(self.sight.as_ref().map(|_| 5.0))
    }
}

impl Action {
    pub fn invites(&self) -> bool {
        self.partner.is_some() || self.needs.iter().any(|need| need.action.is_some())
    }

    pub fn has_partner_or_needs(&self) -> bool {
        self.partner.is_some() || !self.needs.is_empty()
    }

    /// Everything that any of its expressions reads, its times aside.
    pub fn terms(&self) -> Vec<Term> {
        let conditions = [&self.when, &self.require, &self.until].into_iter();
        (self.considerations.iter().map(|each| &each.input))
            .chain([&self.weight, &self.priority])
            .chain(conditions.flatten())
            .chain(self.needs.iter().flat_map(|need| &need.when))
            .flat_map(Expr::terms)
            .collect()
    }
}
