//! A brain as plain data, so that the model needs no parser, and the TOML that the library reads.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Formatter};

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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub fields: BTreeMap<Name, Input>,
    pub capacity: Option<usize>,
    pub within: Option<f32>,
    pub nearest: Option<usize>,
    pub agents: bool,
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
    pub timeout: Option<Seconds>,
    pub cooldown: Seconds,
    pub retry: Seconds,
    pub steps: Vec<Step>,
    pub locked: bool,
    pub groups: Vec<Name>,
    pub enabled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub name: Name,
    pub hold: bool,
    pub locked: bool,
    pub detached: bool,
    pub spends: bool,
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

/// Every brain has these curves, for `Expr::Inexact` to call.
const CURVES: &str = "[curves]
hump = { bell = { center = 0.4, width = 0.3 }, range = [0, 2] }
ramp = { logistic = {}, invert = true, floor = 0.1 }";

impl Brain {
    pub fn action(&self, name: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.name == name)
    }
}

impl Action {
    /// Everything that any of its expressions reads.
    pub fn terms(&self) -> Vec<Term> {
        let conditions = [&self.when, &self.require, &self.until].into_iter();
        (self.considerations.iter().map(|each| &each.input))
            .chain([&self.weight, &self.priority])
            .chain(conditions.flatten())
            .flat_map(Expr::terms)
            .collect()
    }
}

/// Writes a key, if it has a value. `Debug` spells numbers, text and lists as TOML does.
fn key(out: &mut Formatter, name: &str, value: Option<impl Debug>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{name} = {value:?}"))
}

/// Leaves a default out, so that the library's defaults are tested and a failing brain is short.
fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

impl fmt::Display for Brain {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "name = {:?}\n{CURVES}\n[decide]", self.name)?;
        key(out, "interval", unless(self.interval, 0.25))?;
        key(out, "variety", unless(self.variety, 0.0))?;
        key(out, "top", self.top)?;
        for (name, input) in &self.inputs {
            write!(out, "[inputs.{name}]\n{input}")?;
        }
        writeln!(out, "[groups]")?;
        for (name, on) in &self.groups {
            key(out, name, Some(on))?;
        }
        for (name, kind) in &self.kinds {
            writeln!(out, "[targets.{name}]")?;
            key(out, "capacity", kind.capacity)?;
            key(out, "within", kind.within)?;
            key(out, "nearest", kind.nearest)?;
            key(out, "agents", unless(kind.agents, false))?;
            for (field, input) in &kind.fields {
                write!(out, "[targets.{name}.fields.{field}]\n{input}")?;
            }
        }
        self.actions.iter().try_for_each(|it| write!(out, "{it}"))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        key(out, "range", unless(self.range, [0.0, 1.0]))?;
        key(out, "default", unless(self.default, self.range[0]))?;
        key(out, "lazy", unless(self.lazy, false))?;
        key(out, "shared", unless(self.shared, false))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "[actions.{}]", self.name)?;
        key(out, "target", self.target)?;
        key(out, "claim", unless(self.claim, true))?;
        key(out, "within", self.within)?;
        key(out, "nearest", self.nearest)?;
        for (index, consideration) in self.considerations.iter().enumerate() {
            writeln!(out, "consider.term{index} = {consideration}")?;
        }
        key(out, "combine", unless(self.combine, "product"))?;
        for (name, expr) in [
            ("weight", unless(&self.weight, &Expr::Number(1.0))),
            ("priority", unless(&self.priority, &Expr::Number(0.0))),
            ("when", self.when.as_ref()),
            ("require", self.require.as_ref()),
            ("until", self.until.as_ref()),
        ] {
            key(out, name, expr.map(Expr::to_string))?;
        }
        key(out, "commitment", unless(self.commitment, 1.25))?;
        key(out, "threshold", unless(self.threshold, 0.0))?;
        key(out, "grace", unless(self.grace, 0.0))?;
        match self.hold {
            Some(Seconds::INFINITY) => key(out, "hold", Some(true))?,
            time => key(out, "hold", time)?,
        }
        key(out, "timeout", self.timeout)?;
        key(out, "cooldown", unless(self.cooldown, 0.0))?;
        key(out, "retry", unless(self.retry, 1.0))?;
        key(out, "locked", unless(self.locked, false))?;
        key(out, "groups", unless(&self.groups[..], &[]))?;
        key(out, "enabled", unless(self.enabled, true))?;
        for step in &self.steps {
            writeln!(out, "[[actions.{}.steps]]", self.name)?;
            key(out, "name", Some(step.name))?;
            key(out, "hold", unless(step.hold, false))?;
            key(out, "locked", unless(step.locked, false))?;
            key(out, "detached", unless(step.detached, false))?;
            key(out, "spends", unless(step.spends, false))?;
        }
        Ok(())
    }
}

impl fmt::Display for Consideration {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{{ input = \"{}\"", self.input)?;
        if let Some(range) = self.range {
            write!(out, ", range = {range:?}")?;
        }
        match self.shape {
            Shape::Linear => {}
            Shape::Square => write!(out, ", power = 2")?,
            Shape::Step(edge) => write!(out, ", step = {edge:?}")?,
            Shape::Inexact(text) => write!(out, ", {text}")?,
        }
        if self.invert {
            write!(out, ", invert = true")?;
        }
        if self.floor != 0.0 {
            write!(out, ", floor = {:?}", self.floor)?;
        }
        write!(out, " }}")
    }
}
