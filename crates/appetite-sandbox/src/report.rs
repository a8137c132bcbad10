//! What a simulation's agents did.

use crate::churn::Churn;
use crate::dithers::Dither;
use crate::timeline::Timeline;
use crate::world::{Fact, Title};
use appetite::Reason;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A summary of a simulation, whatever its world.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// What to call the world and its agents.
    pub title: Title,
    /// What the world counted for itself.
    pub facts: Vec<Fact>,
    /// How many agents there are.
    pub agents: usize,
    /// How much of the world's time has passed.
    pub length: Duration,
    /// Every action of every brain, started or not, in file order.
    pub actions: Vec<ActionReport>,
    /// The part of all agents' time in which no action ran. With the actions' shares, it makes 1.
    pub nothing_share: f64,
    /// Every input of every brain, in file order.
    pub inputs: Vec<InputReport>,
    /// How many starts were dithers.
    pub dithers: u64,
    /// The first dithers, up to [`Dither::KEPT`].
    pub first_dithers: Vec<Dither>,
    /// What wastes the agents' time more slowly than dithers do, the worst first.
    pub churn: Vec<Churn>,
    /// For each of a scenario's kinds of agent, in file order. Any other world has one.
    pub agent_kinds: Vec<AgentKindReport>,
    /// How the first agent began. `None` if there are no agents.
    pub timeline: Option<Timeline>,
}

/// How one action went, over all agents.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionReport {
    /// The action's name.
    pub name: String,
    /// How often the action started.
    pub starts: u64,
    /// The action's share of all agents' time, from 0 to 1.
    pub share: f64,
    /// The middle length of the runs that have ended, or the shorter of the middle two.
    pub median: Option<Duration>,
    /// How often the action ended for each reason.
    pub ends: BTreeMap<Reason, u64>,
    /// How many orders for the action were dropped before they could start.
    pub dropped: u64,
}

/// How far one input went, over all agents.
#[derive(Clone, Debug, PartialEq)]
pub struct InputReport {
    /// The input's name.
    pub name: String,
    /// The range that the brain declares.
    pub range: RangeInclusive<f32>,
    /// The names of its values, each of which stands for its index. Empty for a plain number, or if brains differ on them.
    pub values: Vec<String>,
    /// The lowest and highest values at any tick. `None` if the input was never a number.
    pub extremes: Option<RangeInclusive<f32>>,
}

/// How the agents of one kind fared.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentKindReport {
    /// How many there are.
    pub agents: usize,
    /// The time that they spent in all on each of [`Report::actions`].
    pub times: Vec<Duration>,
    /// Their values of each of [`Report::inputs`]. `None` for one that was never a number.
    pub inputs: Vec<Option<Reading>>,
    /// How often each started an action. `None` if there is no agent, or no time has passed.
    pub starts_per_minute: Option<Reading>,
}

/// Some values of one quantity, such as every agent's hunger at every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The least of them.
    pub lowest: f64,
    /// The greatest of them.
    pub highest: f64,
    /// Their mean.
    pub mean: f64,
}

impl Reading {
    pub(crate) fn of(value: f64) -> Self {
        Self {
            lowest: value,
            highest: value,
            mean: value,
        }
    }

    /// Several readings as one. Each comes with its weight in the mean.
    pub(crate) fn pooled(readings: impl Iterator<Item = (Self, usize)>) -> Option<Self> {
        let mut sum = Sum::default();
        readings.for_each(|(reading, weight)| sum.add(reading, weight));
        sum.reading()
    }
}

/// A [`Reading`] in the making.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    extremes: Option<(f64, f64)>,
    total: f64,
    weight: f64,
}

impl Sum {
    pub fn add(&mut self, reading: Reading, weight: usize) {
        let (low, high) = self.extremes.unwrap_or((reading.lowest, reading.highest));
        self.extremes = Some((low.min(reading.lowest), high.max(reading.highest)));
        self.total += reading.mean * weight as f64;
        self.weight += weight as f64;
    }

    pub fn reading(self) -> Option<Reading> {
        self.extremes.map(|(lowest, highest)| Reading {
            lowest,
            highest,
            // Rounding can take the mean of equal values past them.
            mean: (self.total / self.weight).max(lowest).min(highest),
        })
    }
}

impl Report {
    /// The action of this name.
    pub fn action(&self, name: &str) -> Option<&ActionReport> {
        self.actions.iter().find(|action| action.name == name)
    }

    /// The value of the world's fact of this name.
    pub fn fact(&self, name: &str) -> Option<f64> {
        let fact = self.facts.iter().find(|fact| fact.name == name)?;
        Some(fact.value)
    }

    /// How often each agent started an action. `None` if there is no agent, or no time has passed.
    pub fn starts_per_minute(&self) -> Option<Reading> {
        let kinds = self.agent_kinds.iter();
        Reading::pooled(kinds.filter_map(|kind| Some((kind.starts_per_minute?, kind.agents))))
    }

    /// How many starts there were in all.
    pub fn starts(&self) -> u64 {
        self.actions.iter().map(|action| action.starts).sum()
    }
}
