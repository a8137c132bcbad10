//! One number of a report, and the range that a scenario wants it in.

use crate::report::{AgentKindReport, Reading, Report};
use appetite::internals::Table;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

/// One line of a scenario's `[[expect]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// What is measured.
    pub subject: Subject,
    /// What is wanted. Either end may be infinite.
    pub range: RangeInclusive<f64>,
    /// The indices of the kinds of agent that count. Empty for all.
    pub(crate) kinds: Vec<usize>,
    /// The names of an input's values. Empty for a plain number.
    pub(crate) names: Vec<String>,
}

/// What a [`Figure`] measures. It displays as its key in the file.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// An action's share of the agents' time.
    Share(String),
    /// The share of the agents' time in which no action ran.
    Nothing,
    /// An input, of every agent at every tick.
    Input(String),
    /// How often an agent starts an action, as a mean over the agents.
    StartsPerMinute,
    /// A counter's total.
    Counter(String),
}

impl Figure {
    /// The figure in a run of its scenario, finished or not. `None` if it has had no value.
    pub fn read(&self, report: &Report) -> Option<Reading> {
        let kinds = report.agent_kinds.iter().enumerate();
        let kinds = kinds.filter(|(index, _)| self.kinds.is_empty() || self.kinds.contains(index));
        let kinds = Vec::from_iter(kinds.map(|(_, kind)| kind));
        let pooled = |read: &dyn Fn(&AgentKindReport) -> Option<Reading>| {
            Reading::pooled(kinds.iter().filter_map(|it| Some((read(it)?, it.agents))))
        };
        let agents: usize = kinds.iter().map(|kind| kind.agents).sum();
        let all = report.length.as_nanos() * agents as u128;
        let share = |nanos: u128| (all > 0).then(|| Reading::of(nanos as f64 / all as f64));
        match &self.subject {
            Subject::Share(name) => {
                // A brain that stands in for the scenario's may lack the action.
                let action = report.actions.iter().position(|it| it.name == *name);
                let times = kinds.iter().filter_map(|kind| Some(kind.times[action?]));
                share(times.sum::<Duration>().as_nanos())
            }
            Subject::Nothing => {
                let busy: Duration = kinds.iter().flat_map(|kind| &kind.times).sum();
                share(all.saturating_sub(busy.as_nanos()))
            }
            Subject::Input(name) => {
                let input = report.inputs.iter().position(|it| it.name == *name)?;
                pooled(&|kind| kind.inputs[input])
            }
            Subject::StartsPerMinute => {
                pooled(&|kind| kind.starts_per_minute).map(|it| Reading::of(it.mean))
            }
            Subject::Counter(name) => report.fact(name).map(Reading::of),
        }
    }

    /// Whether a reading lies wholly in the range. A figure with no value is not met.
    pub fn is_met(&self, reading: Option<Reading>) -> bool {
        reading
            .is_some_and(|it| self.range.contains(&it.lowest) && self.range.contains(&it.highest))
    }

    /// A value in few digits, but never so few that a miss looks like a hit.
    pub fn show(&self, value: f64) -> String {
        if let Some(name) = self.names.get(value.round() as usize) {
            return name.clone();
        }
        let (factor, unit) = self.unit();
        let fewest = match (&self.subject, value.abs()) {
            (Subject::Counter(_), _) if value.fract() == 0.0 => 0,
            (Subject::Input(_), ..1.0) => 2,
            _ => 1,
        };
        let mut texts = (fewest..10).map(|decimals| format!("{:.decimals$}", value * factor));
        let is_met = self.range.contains(&value);
        let faithful = texts.find(|text| {
            is_met
                || text
                    .parse()
                    .is_ok_and(|it: f64| !self.range.contains(&self.narrow(it / factor)))
        });
        faithful.unwrap_or_else(|| (value * factor).to_string()) + unit
    }

    /// The range in words: `35% to 45%`, `at least 60`.
    pub fn wanted(&self) -> String {
        let (factor, unit) = self.unit();
        let show = |end: f64| match self.names.get(end as usize) {
            Some(name) => name.clone(),
            None => format!("{}{unit}", (end * factor) as f32),
        };
        match self.range.clone().into_inner() {
            (low, high) if low == high => show(low),
            (low, f64::INFINITY) => format!("at least {}", show(low)),
            (f64::NEG_INFINITY, high) => format!("at most {}", show(high)),
            (low, high) => format!("{} to {}", show(low), show(high)),
        }
    }

    fn unit(&self) -> (f64, &'static str) {
        match self.subject {
            Subject::Share(_) | Subject::Nothing => (100.0, "%"),
            _ => (1.0, ""),
        }
    }

    /// A number as it is compared. Inputs are 32-bit, and 0.3 in 32 bits is above 0.3 in 64.
    pub(crate) fn narrow(&self, number: f64) -> f64 {
        match self.subject {
            Subject::Input(_) => (number as f32).into(),
            _ => number,
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Share(action) => write!(formatter, "share.{}", Table::key(action)),
            Self::Nothing => write!(formatter, "share.nothing"),
            Self::Input(input) => write!(formatter, "input.{input}"),
            Self::StartsPerMinute => write!(formatter, "starts_per_minute"),
            Self::Counter(counter) => write!(formatter, "counter.{}", Table::key(counter)),
        }
    }
}
