//! A brain as the TOML that the library reads.

use std::fmt::{self, Debug, Formatter};

use crate::brain::{
    Action, Brain, Consideration, Exit, Input, Measure, Need, Seconds, Shape, Sight, Step, Time,
};
use crate::expr::Expr;

/// Every brain has these curves, for `Expr::Inexact` to call.
const CURVES: &str = "[curves]
hump = { bell = { center = 0.4, width = 0.3 }, range = [0, 2] }
ramp = { logistic = {}, invert = true, floor = 0.1 }";

/// Writes a key, if it has a value. `Debug` spells numbers, text and lists as TOML does.
fn key(out: &mut Formatter, name: &str, value: Option<impl Debug>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{name} = {value:?}"))
}

/// Like `key`, for a value that spells its own TOML.
fn spelled(out: &mut Formatter, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{name} = {value}"))
}

/// Leaves a default out, so that the library's defaults are tested and a failing brain is short.
fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// Like `key`, for an expression.
fn quoted(out: &mut Formatter, name: &str, value: Option<&Expr>) -> fmt::Result {
    key(out, name, value.map(Expr::to_string))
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
            key(out, "forget", kind.forget)?;
            quoted(out, "hearing", unless(&kind.hearing, &Expr::Number(1.0)))?;
            if let Some(grid) = kind.grid {
                key(out, "grid", Some(grid.spacing))?;
                key(out, "plane", unless(grid.plane, "xy"))?;
            }
            if let Some(sight) = &kind.sight {
                write!(out, "[targets.{name}.sight]\n{sight}")?;
            }
            for (field, input) in &kind.fields {
                write!(out, "[targets.{name}.fields.{field}]\n{input}")?;
            }
        }
        self.actions.iter().try_for_each(|it| write!(out, "{it}"))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.values.is_empty() {
            return key(out, "values", Some(&self.values));
        }
        key(out, "range", unless(self.range, [0.0, 1.0]))?;
        key(out, "default", unless(self.default, self.implied_default()))?;
        self.mark
            .iter()
            .try_for_each(|mark| key(out, mark, Some(true)))?;
        self.measure.iter().try_for_each(|it| write!(out, "{it}"))?;
        key(out, "lazy", unless(self.lazy, false))?;
        key(out, "shared", unless(self.shared, false))
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        key(out, "over", Some(self.over))?;
        key(out, "within", self.within)?;
        quoted(out, "where", self.condition.as_ref())?;
        let is_a_count = (self.how, &self.term) == ("sum", &Expr::Number(1.0));
        quoted(out, self.how, (!is_a_count).then_some(&self.term))
    }
}

impl fmt::Display for Sight {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        quoted(out, "range", Some(&self.range))?;
        key(out, "angle", unless(self.angle, 360.0))?;
        key(out, "near", unless(self.near, 0.0))?;
        quoted(out, "when", self.when.as_ref())?;
        quoted(out, "notice", unless(&self.notice, &Expr::Number(0.0)))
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
            quoted(out, name, expr)?;
        }
        key(out, "commitment", unless(self.commitment, 1.25))?;
        key(out, "threshold", unless(self.threshold, 0.0))?;
        key(out, "grace", unless(self.grace, 0.0))?;
        match self.hold {
            Some(Seconds::INFINITY) => key(out, "hold", Some(true))?,
            time => key(out, "hold", time)?,
        }
        spelled(out, "timeout", self.timeout.as_ref())?;
        spelled(out, "cooldown", unless(&self.cooldown, &Time::Plain(0.0)))?;
        key(out, "retry", unless(self.retry, 1.0))?;
        key(out, "locked", unless(self.locked, false))?;
        key(out, "groups", unless(&self.groups[..], &[]))?;
        key(out, "enabled", unless(self.enabled, true))?;
        spelled(out, "exit", self.exit.as_ref())?;
        key(out, "partner", self.partner)?;
        key(out, "invited", unless(self.invited, false))?;
        key(out, "consumes", unless(self.consumes, false))?;
        for need in &self.needs {
            write!(out, "[actions.{}.needs.{}]\n{need}", self.name, need.label)?;
        }
        for step in &self.steps {
            write!(out, "[[actions.{}.steps]]\n{step}", self.name)?;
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

impl fmt::Display for Step {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        key(out, "name", Some(self.name))?;
        key(out, "hold", unless(self.hold, false))?;
        key(out, "locked", unless(self.locked, false))?;
        key(out, "detached", unless(self.detached, false))?;
        key(out, "spends", unless(self.spends, false))?;
        spelled(out, "seconds", self.seconds.as_ref())?;
        spelled(out, "timeout", self.timeout.as_ref())?;
        key(out, "to", self.to)?;
        key(out, "meet", unless(self.meet, false))?;
        match &self.exit {
            Some(None) => key(out, "exit", Some(false)),
            Some(exit) => spelled(out, "exit", exit.as_ref()),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if self.seconds.is_none() && self.timeout.is_none() {
            return write!(out, "{:?}", self.name);
        }
        write!(out, "{{ name = {:?}", self.name)?;
        if let Some(seconds) = &self.seconds {
            write!(out, ", seconds = {seconds}")?;
        }
        if let Some(timeout) = &self.timeout {
            write!(out, ", timeout = {timeout}")?;
        }
        write!(out, " }}")
    }
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Time::Plain(seconds) => write!(out, "{seconds:?}"),
            Time::Computed(expr) => write!(out, "\"{expr}\""),
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        key(out, "kind", unless(self.kind, self.label))?;
        key(out, "count", unless(self.count, 1))?;
        key(out, "from", self.from_agent.then_some("agent"))?;
        key(out, "within", self.within)?;
        quoted(out, "when", self.when.as_ref())?;
        key(out, "action", self.action)
    }
}
